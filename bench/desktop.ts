import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { _electron } from '@playwright/test'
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

async function timeLaunch(executablePath: string, dir: string): Promise<number> {
  const home = mkdtempSync(path.join(tmpdir(), 'whyform-bench-'))
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env
  const started = performance.now()
  const app = await _electron.launch({
    executablePath,
    args: [PROJECT, dir],
    // As from a terminal, so that no login shell is asked for its environment.
    env: { ...env, TERM: 'dumb', WHYFORM_HOME: home },
    chromiumSandbox: process.getuid?.() !== 0,
  })
  try {
    await drawn(await app.firstWindow())
    return (performance.now() - started) / 1000
  } finally {
    await app.close()
    rmSync(home, { recursive: true })
  }
}

/** Seconds from starting Electron with an empty store and cache until it shows a node. `undefined`, with the reason told, where it cannot start. */
export async function timeDesktopLaunch(dir: string): Promise<number | undefined> {
  try {
    const binary = electronBinary()
    const times: number[] = []
    while (times.length < OPENINGS) times.push(await timeLaunch(binary, dir))
    return median(times)
  } catch (error) {
    if (!(error instanceof NoDesktop)) throw error
    console.log(`${error.message}, so the launch of the desktop app is not timed.`)
    return undefined
  }
}
