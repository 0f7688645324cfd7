import type { ChildProcess } from 'node:child_process'
import type { WriteStream } from 'node:fs'
import path from 'node:path'
import { createInterface } from 'node:readline'
import { execa, execaSync } from 'execa'
import { onExit } from 'signal-exit'
import { ifKilled } from './if-killed'

/** After an interrupt, Terraform waits for its providers for as long as they take. */
const GRACE_MILLISECONDS = 1000
/** Just under the longest string that V8 can hold. */
const MAX_OUTPUT_CHARACTERS = 500_000_000
/** In full, because Windows would look in the working directory first. */
const TASKKILL = path.win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe')

export interface ProcessOptions {
  cwd: string
  env: NodeJS.ProcessEnv
  signal?: AbortSignal
  onLine?: (line: string) => void
  /** Standard input, which is otherwise closed. */
  input?: string
  /** An open file that takes standard output, which then never passes through this process. */
  output?: WriteStream
}

/** Both streams can hold secrets. */
export interface Outcome {
  /** Missing when the process was killed or never started. */
  exitCode: number | undefined
  /** How it ended, in words that hold nothing from its arguments or output. */
  ending: string
  stdout: string
  stderr: string
}

/** Runs a program in its own process group, none of which outlives it. Rejects only when `signal` aborts. */
export async function runProcess(
  file: string,
  args: string[],
  { cwd, env, signal, onLine, input, output }: ProcessOptions,
): Promise<Outcome> {
  signal?.throwIfAborted()
  const child = execa(file, args, {
    cwd,
    env,
    extendEnv: false,
    stdin: input === undefined ? 'ignore' : new TextEncoder().encode(input),
    stdout: output ?? 'pipe',
    reject: false,
    detached: process.platform !== 'win32',
    maxBuffer: MAX_OUTPUT_CHARACTERS,
  })
  const dismissGuard = child.pid === undefined ? undefined : ifKilled('end-group', String(child.pid))
  const kill = (): void => signalGroup(child, 'SIGKILL')
  let grace: NodeJS.Timeout | undefined
  const interrupt = (): void => {
    signalGroup(child, 'SIGINT')
    grace = setTimeout(kill, GRACE_MILLISECONDS)
  }
  signal?.addEventListener('abort', interrupt, { once: true })
  const forgetExit = onExit(kill)
  // A surviving child would hold the pipes open, and the run would never end.
  void child.once('exit', kill)
  if (onLine && child.stdout) createInterface({ input: child.stdout }).on('line', onLine)

  const result = await child
  clearTimeout(grace)
  forgetExit()
  dismissGuard?.()
  signal?.removeEventListener('abort', interrupt)
  signal?.throwIfAborted()

  let ending = `exited with code ${result.exitCode}`
  if (result.isMaxBuffer) ending = 'printed more than can be read'
  else if (result.signal) ending = `was killed by ${result.signal}`
  else if (result.exitCode === undefined) ending = `could not be started (${result.code})`
  return { exitCode: result.isMaxBuffer ? undefined : result.exitCode, ending, stdout: result.stdout ?? '', stderr: result.stderr ?? '' }
}

function signalGroup({ pid, exitCode, signalCode }: Pick<ChildProcess, 'pid' | 'exitCode' | 'signalCode'>, signal: NodeJS.Signals): void {
  if (pid === undefined) return
  try {
    if (process.platform !== 'win32') process.kill(-pid, signal)
    // Windows has no groups, and soon gives the id of a process that has ended to another.
    else if (exitCode === null && signalCode === null) execaSync(TASKKILL, ['/pid', String(pid), '/t', '/f'])
  } catch {
    // The group has already ended.
  }
}
