import path from 'node:path'
import { createInterface } from 'node:readline'
import { _electron, chromium, expect, type ElectronApplication, type Page } from '@playwright/test'
import { execa } from 'execa'
import { installedElectron } from '../../src/main/cli/electron'

export const PROJECT = path.resolve(import.meta.dirname, '../..')

/** Chromium's sandbox does not run as root. Everyone else tests with it on. */
const isRoot = process.getuid?.() === 0
const SANDBOX_FLAGS = isRoot ? ['--no-sandbox'] : []

const ARCH = process.arch === 'x64' ? '' : `-${process.arch}`
const PACKAGED_BINARY = {
  darwin: `mac${ARCH}/Whyform.app/Contents/MacOS/Whyform`,
  win32: `win${ARCH}-unpacked/Whyform.exe`,
  linux: `linux${ARCH}-unpacked/whyform-desktop`,
}[process.platform]

export interface Running {
  page: Page
  /** Missing in a browser, and in the packaged app, whose fuses keep debuggers out of the main process. */
  app?: ElectronApplication
  /** Only in a browser. `start` resolves to the new address. */
  host?: { stop(): Promise<void>; start(): Promise<string> }
  stop(): Promise<void>
}

export type Environment = Record<string, string | undefined>

/** As from a terminal, unless `env` takes TERM away. */
function environment(home: string, env: Environment = {}) {
  const all: Environment = { ...process.env, TERM: 'dumb', ELECTRON_RUN_AS_NODE: undefined, WHYFORM_HOME: home, ...env }
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined)) as Record<string, string>
}

function electronBinary() {
  const binary = installedElectron()
  if (!binary) throw new Error('Run `node node_modules/electron/install.js`, or set ELECTRON_OVERRIDE_DIST_PATH.')
  return binary
}

export async function launchFromSource(home: string, folder?: string, env?: Environment): Promise<Running> {
  const app = await _electron.launch({
    executablePath: electronBinary(),
    args: [PROJECT, folder ?? '--example=tag'],
    env: environment(home, env),
    chromiumSandbox: !isRoot,
  })
  return { app, page: await app.firstWindow(), stop: () => app.close() }
}

/** Starts Electron while the app is running. It ends once it has handed its launch over. */
export function launchAgain(home: string, args: string[], env?: Environment, cwd?: string) {
  return execa(electronBinary(), [...SANDBOX_FLAGS, PROJECT, ...args], { cwd, extendEnv: false, env: environment(home, env) })
}

/** Runs what `npm run package -- --dir` left in `dist`. */
export async function launchPackaged(home: string, folder?: string, env?: Environment): Promise<Running> {
  const args = [...SANDBOX_FLAGS, '--remote-debugging-port=0', folder ?? '--example=tag']
  const app = execa(path.join(PROJECT, 'dist', PACKAGED_BINARY), args, {
    cwd: path.dirname(home),
    extendEnv: false,
    env: environment(home, env),
    reject: false,
  })
  const endpoint = await new Promise<string>((resolve, reject) => {
    createInterface(app.stderr).on('line', (line) => line.startsWith('DevTools listening on ') && resolve(line.split(' ').at(-1)!))
    void app.then(({ message }) => reject(new Error(`The packaged app stopped. Has "npm run package -- --dir" been run?\n${message}`)))
  })
  const [context] = (await chromium.connectOverCDP(endpoint)).contexts()
  const page = context.pages()[0] ?? (await context.waitForEvent('page'))
  const stop = async () => {
    await page.evaluate(() => window.close()).catch(() => undefined)
    expect((await app).exitCode).toBe(0)
  }
  return { page, stop }
}
