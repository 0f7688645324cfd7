import { existsSync } from 'node:fs'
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

/** Where a distribution keeps its binary, as Electron's installer has it. */
function binaryIn(distribution: string): string {
  if (process.platform === 'darwin') return path.join(distribution, 'Electron.app/Contents/MacOS/Electron')
  return path.join(distribution, process.platform === 'win32' ? 'electron.exe' : 'electron')
}

/** The binary in ELECTRON_OVERRIDE_DIST_PATH, or else the package's own if it has been downloaded. */
export function installedElectron(): string | undefined {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH
  const binary = binaryIn(override ? path.resolve(override) : path.join(packageDir(), 'dist'))
  if (override && !existsSync(binary)) throw new NoDesktop(`ELECTRON_OVERRIDE_DIST_PATH is set, but there is no ${binary}`)
  // The installer writes path.txt last.
  return override || (existsSync(binary) && existsSync(path.join(packageDir(), 'path.txt'))) ? binary : undefined
}

/** The installer is named by its path: outside a checkout, `npx` would look for it in the registry. */
export async function downloadElectron(installer = path.join(packageDir(), 'install.js')): Promise<void> {
  const { failed } = await execa(process.execPath, [installer], { timeout: DOWNLOAD_TIMEOUT_MS, reject: false })
  if (failed) throw new NoDesktop(`Electron could not be downloaded (\`node "${installer}"\` shows why)`)
}

/** Returns the path of Electron's binary, which is downloaded on first use. */
export async function findElectron(): Promise<string> {
  if (!hasDisplay(process.platform, process.env)) throw new NoDesktop('There is no display')
  const installed = installedElectron()
  if (installed) return installed
  console.error('Downloading Electron, which happens once. `whyform serve` needs no download.')
  await downloadElectron()
  return binaryIn(path.join(packageDir(), 'dist'))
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
