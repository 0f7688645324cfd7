import { spawn, spawnSync } from 'node:child_process'
import { readFileSync, statSync } from 'node:fs'
import path from 'node:path'

export const projectDir = path.resolve(import.meta.dirname, '../..')

/** A failure whose message is all that the user needs. */
export class SetupError extends Error {}

export function isFile(file) {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ?? false
}

/** This runs before the dependencies are installed, so it cannot use `which`. */
export function findProgram(name) {
  const file = process.platform === 'win32' ? `${name}.exe` : name
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((dir) => path.isAbsolute(dir))
    .map((dir) => path.join(dir, file))
    .find(isFile)
}

export function prependToPath(...dirs) {
  process.env.PATH = [...dirs, process.env.PATH].join(path.delimiter)
}

/** Whether `name` is on PATH, at the major and minor version of `wanted` or a later one. */
export function hasVersion(name, wanted) {
  const program = findProgram(name)
  if (!program) return false
  const { stdout } = spawnSync(program, ['--version'], { encoding: 'utf8', env: { ...process.env, CHECKPOINT_DISABLE: '1' } })
  const found = /v(\d+)\.(\d+)/.exec(stdout ?? '')
  const [major, minor = 0] = wanted.split('.').map(Number)
  return found !== null && (Number(found[1]) - major || Number(found[2]) - minor) >= 0
}

export function run(label, program, args, options = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd: projectDir, stdio: 'inherit', ...options })
    // The child decides how to stop, and outlives neither us nor our supervisor.
    const stop = (signal) => child.kill(signal)
    process.on('SIGTERM', stop)
    child.on('error', (error) => reject(new SetupError(`${label} could not start: ${error.message}`)))
    child.on('close', (code, signal) => {
      process.off('SIGTERM', stop)
      if (code === 0) resolve()
      else reject(new SetupError(`${label} failed (${signal ?? `exit code ${code}`}).`))
    })
  })
}

const nodeProgram = () => findProgram('node') ?? process.execPath

export function runNode(label, args, options) {
  return run(label, nodeProgram(), args, options)
}

/** Runs a dependency's command through Node, because Windows can start npm's shims only in a shell. `wrapper` is a command to run it under. */
export function runPackage(name, args, wrapper = []) {
  const dir = path.join(projectDir, 'node_modules', name)
  const { bin } = JSON.parse(readFileSync(path.join(dir, 'package.json'), 'utf8'))
  const [command, file] = Object.entries(bin)[0]
  const [program, ...rest] = [...wrapper, nodeProgram(), path.join(dir, file), ...args]
  return run(`${command} ${args.join(' ')}`.trim(), program, rest)
}

/** No dependency needs its scripts, and ours would build. The calling npm passes down its --global and --prefix, which are overruled. */
export function runNpm(args, dir) {
  const npm = process.env.npm_execpath
  if (!npm) throw new SetupError('The dependencies are missing or out of date. Run `npm ci`.')
  const flags = ['--global=false', `--prefix=${dir}`, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error']
  return runNode(`npm ${args[0]}`, [npm, ...args, ...flags])
}
