import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { _electron, type ElectronApplication } from '@playwright/test'
import { hasDisplay, installedElectron, NoDesktop } from '../src/main/cli/electron.ts'
import { median } from './measure.ts'
import { drawn, OPENINGS } from './workbench.ts'

const PROJECT = path.resolve(import.meta.dirname, '..')

function electronBinary(): string {
  if (!hasDisplay(process.platform, process.env)) throw new NoDesktop('There is no display (xvfb-run gives one)')
  const binary = installedElectron()
  if (!binary) throw new NoDesktop('Electron has not been downloaded')
  return binary
}

/** Runs the desktop app on a folder or `--example=ID`, with an empty store and cache. */
export async function withDesktop<Value>(target: string, work: (app: ElectronApplication) => Promise<Value>): Promise<Value> {
  const executablePath = electronBinary()
  const home = mkdtempSync(path.join(tmpdir(), 'whyform-bench-'))
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env
  const app = await _electron.launch({
    executablePath,
    args: [PROJECT, target],
    // As from a terminal, so that no login shell is asked for its environment.
    env: { ...env, TERM: 'dumb', WHYFORM_HOME: home },
    chromiumSandbox: process.getuid?.() !== 0,
  })
  try {
    return await work(app)
  } finally {
    await app.close()
    rmSync(home, { recursive: true })
  }
}

function timeLaunch(dir: string): Promise<number> {
  const started = performance.now()
  return withDesktop(dir, async (app) => {
    await drawn(await app.firstWindow())
    return (performance.now() - started) / 1000
  })
}

/** Seconds from starting Electron with an empty store and cache until it shows a node. `undefined`, with the reason told, where it cannot start. */
export async function timeDesktopLaunch(dir: string): Promise<number | undefined> {
  try {
    const times: number[] = []
    while (times.length < OPENINGS) times.push(await timeLaunch(dir))
    return median(times)
  } catch (error) {
    if (!(error instanceof NoDesktop)) throw error
    console.log(`${error.message}, so the launch of the desktop app is not timed.`)
    return undefined
  }
}
