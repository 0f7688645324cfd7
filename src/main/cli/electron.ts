import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import path from 'node:path'
import { execa } from 'execa'

const DOWNLOAD_TIMEOUT_MS = 180_000

/** Why the desktop app cannot be used, as the first half of a sentence. */
export class NoDesktop extends Error {}

export function hasDisplay(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): boolean {
  if (platform === 'darwin' || platform === 'win32') return !env.SSH_CONNECTION
  return Boolean(env.DISPLAY || env.WAYLAND_DISPLAY)
}

export function explainExit(stderr: string, binary: string): string {
  if (/Running as root without --no-sandbox/.test(stderr)) return 'Electron’s sandbox does not run as root'
  if (/SUID sandbox helper|No usable sandbox/.test(stderr)) {
    const helper = path.join(path.dirname(binary), 'chrome-sandbox')
    return `This system blocks Electron’s sandbox (allow userns for it in an AppArmor profile, or make ${helper} root-owned with mode 4755)`
  }
  return `Electron stopped (${stderr.trim().split('\n').at(-1) || 'it gave no reason'})`
}

/** Importing the package would start its download, so only its files are read. */
function packageDir(): string {
  try {
    return path.dirname(createRequire(import.meta.url).resolve('electron/package.json'))
  } catch {
    throw new NoDesktop('Electron is not installed')
  }
}

/** Returns the path of Electron's binary, which is downloaded on first use. */
export async function findElectron(): Promise<string> {
  if (!hasDisplay(process.platform, process.env)) throw new NoDesktop('There is no display')
  const dir = packageDir()
  const installed = async (): Promise<string> => path.join(dir, 'dist', await readFile(path.join(dir, 'path.txt'), 'utf8'))
  return installed().catch(async () => {
    console.error('Downloading Electron, which happens once. `whyform serve` needs no download.')
    const { failed } = await execa(process.execPath, [path.join(dir, 'install.js')], { timeout: DOWNLOAD_TIMEOUT_MS, reject: false })
    if (failed) throw new NoDesktop('Electron could not be downloaded (`npx install-electron` shows why)')
    return installed()
  })
}

export async function runElectron(binary: string, args: string[]): Promise<void> {
  // Terminals inside other Electron apps set this, and it would turn ours into plain Node.
  const result = await execa(binary, args, {
    env: { ELECTRON_RUN_AS_NODE: undefined },
    stdout: 'inherit',
    windowsHide: false,
    reject: false,
  })
  const stoppedByUser = result.signal === 'SIGINT' || result.signal === 'SIGTERM'
  if (result.failed && !stoppedByUser) throw new NoDesktop(explainExit(result.stderr || (result.originalMessage ?? ''), binary))
}
