import { chmodSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { execa } from 'execa'
import { onTestFinished, TestRunner } from 'vitest'
import { findBinary, findProgram } from '../../src/main/terraform/binary'

export const onWindows = process.platform === 'win32'

/** For a test that needs shell scripts, signals or file modes. */
export function skipOnWindows() {
  TestRunner.getCurrentTest()?.context.skip(onWindows, 'Needs a Unix system')
}

/** A program inside the folder that is asked about is refused, and the project's own folder holds those that `npm test` installs. */
export const installedProgram = (name: string) => findProgram(name, import.meta.dirname, process.env)

export type Files = Record<string, string | Uint8Array>

export function writeFiles(folder: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true })
    writeFileSync(path.join(folder, name), content)
  }
}

/** A folder that is removed after the test. Its name holds a space, as users' often do. */
export function scratchFolder(files: Files = {}) {
  const folder = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'whyform test-')))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  writeFiles(folder, files)
  return folder
}

/** Runs the real Terraform as a user would in a terminal. */
export async function terraform(dir: string, ...args: string[]) {
  const binary = await findBinary(dir, process.env)
  return (await execa(binary.path, args, { cwd: dir, env: { CHECKPOINT_DISABLE: '1' } })).stdout
}

export async function apply(dir: string) {
  await terraform(dir, 'init', '-input=false')
  await terraform(dir, 'apply', '-input=false', '-auto-approve')
}

/** What `show -json` prints for a fresh plan. A plan that fails can still be saved. */
export async function planJson(dir: string, ...flags: string[]) {
  const file = path.join(scratchFolder(), 'tfplan')
  await terraform(dir, 'plan', '-input=false', `-out=${file}`, ...flags).catch((error: unknown) => {
    if (!existsSync(file)) throw error
  })
  return terraform(dir, 'show', '-json', file)
}

/** The real Terraform behind a script that records its subcommands and can inject a fault into one. */
export async function wrappedTerraform() {
  skipOnWindows()
  const dir = scratchFolder({ calls: '', pids: '', started: '', fault: '' })
  const real = await findBinary(dir, process.env)
  const file = path.join(dir, path.basename(real.path))
  writeFileSync(
    file,
    `#!/bin/sh\nHERE='${dir}'\nREAL='${real.path}'\necho "$1" >> "$HERE/calls"\necho $$ >> "$HERE/started"\n. "$HERE/fault"\nexec "$REAL" "$@"\n`,
  )
  chmodSync(file, 0o755)
  const lines = (name: string) => readFileSync(path.join(dir, name), 'utf8').split('\n').filter(Boolean)
  const inject = (subcommand: string, script: string) => writeFiles(dir, { fault: `if [ "$1" = ${subcommand} ]; then\n${script}\nfi\n` })
  return {
    path: file,
    calls: (subcommand?: string) => lines('calls').filter((call) => subcommand === undefined || call === subcommand),
    inject,
    /** Has the subcommand ignore interrupts and wait on a child. */
    hang(subcommand: string) {
      writeFiles(dir, { pids: '' })
      inject(subcommand, `trap '' INT TERM\nsleep 600 &\nprintf '%s\\n' $$ $! >> "$HERE/pids"\nwait`)
    },
    hangingPids: () => lines('pids').map(Number),
    survivors: () => [...lines('started'), ...lines('pids')].map(Number).filter(isRunning),
    heal: () => writeFiles(dir, { fault: '' }),
  }
}

/** A process that has ended but has not been reaped, as happens in containers, counts as ended. */
export function isRunning(pid: number) {
  try {
    process.kill(pid, 0)
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}
