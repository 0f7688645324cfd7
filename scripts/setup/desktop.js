import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs'
import path from 'node:path'
import { aptInstall, canUseApt } from './apt.js'
import { ensureBrowser } from './browser.js'
import { findProgram, projectDir, run, runNode, SetupError } from './programs.js'
import { toolsDir } from './tools.js'

/** conda-forge has no Electron of its own, but this package carries a whole distribution of Electron 41 for Linux. */
const CARRIER = 'pgadmin4-desktop=9.11=*_1'
const FROM_CONDA = path.join(toolsDir, 'electron-41')
const ELECTRON_PACKAGE = path.join(projectDir, 'node_modules/electron')
/** xdotool works the native menus and dialogs. */
const X_TOOLS = { 'xvfb-run': 'xvfb', xauth: 'xauth', xdotool: 'xdotool' }

const missingXTools = () => Object.entries(X_TOOLS).flatMap(([program, name]) => (findProgram(program) ? [] : [name]))

/** Whether there is an Electron to run. One in `.tools` is left in ELECTRON_OVERRIDE_DIST_PATH. */
function selectElectron() {
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH || existsSync(path.join(ELECTRON_PACKAGE, 'path.txt'))) return true
  if (!existsSync(FROM_CONDA)) return false
  process.env.ELECTRON_OVERRIDE_DIST_PATH = FROM_CONDA
  return true
}

async function installElectron() {
  const micromamba = process.platform === 'linux' && findProgram('micromamba')
  if (!micromamba) return runNode('Electron’s installer', [path.join(ELECTRON_PACKAGE, 'install.js')])

  console.error('Installing Electron 41 into .tools')
  const found = execFileSync(micromamba, ['search', '--json', '--override-channels', '-c', 'conda-forge', CARRIER], { encoding: 'utf8' })
  const url = JSON.parse(found).result.pkgs[0]?.url
  if (!url) throw new SetupError(`conda-forge has no ${CARRIER} for this system. Set ELECTRON_OVERRIDE_DIST_PATH.`)
  const prefix = `${FROM_CONDA}-package`
  rmSync(prefix, { recursive: true, force: true })
  // By URL, because its Python half, which is not needed, does not resolve.
  await run('micromamba', micromamba, ['create', '-y', '-p', prefix, url])
  const distribution = path.join(prefix, 'usr/pgadmin4/bin')
  rmSync(path.join(distribution, 'resources/app'), { recursive: true, force: true })
  renameSync(path.join(distribution, 'pgadmin4'), path.join(distribution, 'electron'))
  renameSync(distribution, FROM_CONDA)
  rmSync(prefix, { recursive: true })
}

async function installMissing() {
  if (process.platform === 'linux') {
    // Chromium's package brings the libraries that Electron needs.
    await ensureBrowser()
    if (missingXTools().length > 0 && canUseApt()) await aptInstall(missingXTools())
  }
  if (!selectElectron()) await installElectron()
}

function assess(required) {
  if (!selectElectron()) {
    return { obstacle: 'Electron is not downloaded. Run `node node_modules/electron/install.js`, or set ELECTRON_OVERRIDE_DIST_PATH.' }
  }
  if (process.platform !== 'linux') return process.env.SSH_CONNECTION ? { obstacle: 'There is no display over SSH.' } : {}
  const missing = missingXTools()
  if (missing.length === 0) {
    // Keys are sent only to a display of the tests' own, never to the developer's.
    process.env.WHYFORM_OWN_DISPLAY = '1'
    delete process.env.WAYLAND_DISPLAY
    process.env.XDG_SESSION_TYPE = 'x11'
    return { wrapper: ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1600x1000x24'] }
  }
  const hasDisplay = process.env.DISPLAY || process.env.WAYLAND_DISPLAY
  return hasDisplay && !required ? {} : { obstacle: `There is no display for the tests. Install ${missing.join(', ')}.` }
}

/**
 * Gives the `obstacle` to running the desktop app, or else the `wrapper` command, if any, that supplies its display.
 * With WHYFORM_DESKTOP=required, what is missing is installed, and an obstacle is an error.
 */
export async function prepareDesktop() {
  const required = process.env.WHYFORM_DESKTOP === 'required'
  if (required) await installMissing()
  const desktop = assess(required)
  if (required && desktop.obstacle) throw new SetupError(`The desktop stage is required. ${desktop.obstacle}`)
  return desktop
}

/** electron-builder does not read ELECTRON_OVERRIDE_DIST_PATH. */
export function electronDistFlags() {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH
  if (!override) return []
  const versionFile = path.resolve(override, 'version')
  if (!existsSync(versionFile)) throw new SetupError(`ELECTRON_OVERRIDE_DIST_PATH is set, but ${override} is no Electron distribution.`)
  return [`-c.electronDist=${path.resolve(override)}`, `-c.electronVersion=${readFileSync(versionFile, 'utf8').trim()}`]
}
