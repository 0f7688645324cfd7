import { once } from 'node:events'
import { createWriteStream, existsSync } from 'node:fs'
import path from 'node:path'
import type { Flavour } from '../../core/base/version'
import type { PlanOutput } from '../../core/plan/types'
import type { Problem } from '../../shared/api'
import { ProblemError } from '../problem'
import type { Binary } from './binary'
import { classifyFailure, unreadableOutput } from './failures'
import { describeMessage, scrubLines } from './messages'
import { plainErrorsAsMessages } from './plain-errors'
import { runProcess, type Outcome, type ProcessOptions } from './process'
import { withPrivateDirectory } from './scratch'
import { LOADS_CONFIGURATION, refusesVariables, variableArgsIn } from './variables'

/** What every command needs. Each rejects with the signal's reason when cancelled, once its processes are gone. */
export interface Invocation {
  binary: Binary
  /** The root module. */
  dir: string
  /** Start here and reach `dir` by `-chdir`, so that `path.cwd` keeps its value when a copy is planned. */
  cwd?: string
  env: NodeJS.ProcessEnv
  workspace?: string
  /** Set by `withVariables`. */
  variables?: PlanFlag[]
  signal?: AbortSignal
  /** Receives lines that are safe to show. */
  onProgress?: (line: string) => void
}

export interface PlanFlag {
  name: 'var' | 'var-file' | 'target' | 'replace'
  value: string
}

export interface PlanOptions {
  /** In command-line order, as later values win. A `var` is `name=value`; a `var-file` is absolute or relative to `dir`. */
  flags?: PlanFlag[]
  refresh?: boolean
}

/** A plan that failed still has messages, and can have a partial plan. */
export interface PlanRun extends PlanOutput {
  problem?: Problem
}

type Streams = Pick<ProcessOptions, 'onLine' | 'input' | 'output'>

export interface Version {
  flavour: Flavour
  version: string
}

/** Gives the other commands the variables of a plan with these options. */
export function withVariables<Base extends Partial<Invocation>>(invocation: Base, { flags = [] }: PlanOptions): Base {
  return { ...invocation, variables: flags.filter(({ name }) => name === 'var' || name === 'var-file') }
}

export async function plan(invocation: Invocation, { flags = [], refresh = true }: PlanOptions = {}): Promise<PlanRun> {
  return withPrivateDirectory(async (directory) => {
    const file = path.join(directory, 'plan')
    const args = ['plan', '-json', '-no-color', '-input=false', '-lock=false', `-out=${file}`]
    if (!refresh) args.push('-refresh=false')
    args.push(...flags.map(argumentOf))
    const onLine = (line: string): void => {
      const progress = describeMessage(line)
      if (progress) invocation.onProgress?.(progress)
    }
    const planned = await run(invocation, args, { onLine })
    // TF_CLI_ARGS_plan can add -detailed-exitcode, under which 2 means changes. A Go panic exits with 2 as well.
    const succeeded = planned.exitCode === 0 || (planned.exitCode === 2 && existsSync(file))
    const messages = planned.stdout + (succeeded ? '' : plainErrorsAsMessages(planned, invocation.env))
    const problem = succeeded ? undefined : failureOf(invocation, 'plan', planned)
    if (!existsSync(file)) return { messages, problem: problem ?? unreadableOutput(commandName(invocation, 'plan')) }

    const shown = await run(withVariables(invocation, { flags }), ['show', '-json', '-no-color', file])
    if (shown.exitCode !== 0) {
      if (problem) return { messages, problem }
      return { messages: messages + plainErrorsAsMessages(shown, invocation.env), problem: failureOf(invocation, 'show', shown) }
    }
    if (!shown.stdout.startsWith('{')) return { messages, problem: problem ?? unreadableOutput(commandName(invocation, 'show')) }
    return { json: shown.stdout, messages, problem }
  })
}

/** The default graph, in DOT. */
export async function graph(invocation: Invocation): Promise<string> {
  const dot = await outputOf(invocation, ['graph', '-no-color'])
  if (!/^digraph /m.test(dot)) throw new ProblemError(unreadableOutput(commandName(invocation, 'graph')))
  return dot
}

/** With no input allowed, init stops rather than migrate state. */
export async function init(invocation: Invocation, extraArgs: string[] = []): Promise<void> {
  const report = (text: string): void => scrubLines(text, invocation.env).forEach((line) => invocation.onProgress?.(line))
  const outcome = await run(invocation, ['init', '-no-color', '-input=false', '-lock=false', ...extraArgs], { onLine: report })
  if (outcome.exitCode === 0) return
  report(outcome.stderr)
  throw new ProblemError(classifyFailure(commandName(invocation, 'init'), outcome))
}

/** Asked in the root module, because version managers choose by directory. */
export async function version(invocation: Invocation): Promise<Version> {
  const [, product, number] = /^(Terraform|OpenTofu) v(\S+)/m.exec(await outputOf(invocation, ['version'])) ?? []
  if (!number) throw new ProblemError(unreadableOutput(commandName(invocation, 'version')))
  return { flavour: product === 'OpenTofu' ? 'tofu' : 'terraform', version: number }
}

export async function workspaces(invocation: Invocation): Promise<string[]> {
  const listed = await outputOf({ ...invocation, workspace: undefined }, ['workspace', 'list', '-no-color'])
  return [...listed.matchAll(/^[* ] (\S+)\r?$/gm)].flatMap(([, name]) => name ?? [])
}

/** `file` is absolute. The JSON holds secrets in clear text. */
export function showPlan(invocation: Invocation, file: string): Promise<string> {
  return outputOf(invocation, ['show', '-json', '-no-color', file])
}

/** It opens the backend, so see `withProviderSchema`. */
export async function providersSchema(invocation: Invocation, file: string): Promise<void> {
  const output = createWriteStream(file)
  await once(output, 'open')
  try {
    await outputOf(invocation, ['providers', 'schema', '-json', '-no-color'], { output })
  } finally {
    output.close()
  }
}

/** It holds secrets in clear text. Empty when there is no state yet. */
export function pullState(invocation: Invocation): Promise<string> {
  return outputOf(invocation, ['state', 'pull'])
}

/** Only ever for a private copy with a local backend. The state goes by a pipe, so that it is never on disk in clear text. */
export async function pushState(invocation: Invocation, state: string): Promise<void> {
  await outputOf(invocation, ['state', 'push', '-lock=false', '-'], { input: state })
}

/** `file` is absolute, so it cannot be taken for an option. */
export async function isFormatted(invocation: Invocation, file: string): Promise<boolean> {
  return (await run(invocation, ['fmt', '-check', file])).exitCode === 0
}

/** A file with a syntax error is left as it is. */
export async function format(invocation: Invocation, file: string): Promise<void> {
  await run(invocation, ['fmt', file])
}

/** The text goes by a pipe. A failure is told without the source that Terraform quotes. */
export async function formatText(invocation: Invocation, text: string): Promise<{ text: string } | { failure: string }> {
  // With -check or -diff, what is printed would not be the text.
  const env = { ...invocation.env, TF_CLI_ARGS_fmt: undefined }
  const { exitCode, ending, stdout, stderr } = await run({ ...invocation, env }, ['fmt', '-no-color', '-'], { input: text })
  // The output comes without its last line end.
  if (exitCode === 0) return { text: text.endsWith('\n') ? `${stdout}\n` : stdout }
  const [, summary, line] = /Error: (.+)\s+on <stdin> line (\d+)/.exec(stderr) ?? []
  return { failure: summary ? `Line ${line} has a syntax error: ${summary}.` : `${commandName(invocation, 'fmt')} ${ending}.` }
}

async function outputOf(invocation: Invocation, args: [string, ...string[]], streams?: Streams): Promise<string> {
  const outcome = await run(invocation, args, streams)
  if (outcome.exitCode !== 0) throw new ProblemError(failureOf(invocation, args[0], outcome))
  return outcome.stdout
}

function failureOf(invocation: Invocation, subcommand: string, outcome: Outcome): Problem {
  const headlines = scrubLines(outcome.stderr, invocation.env).filter((line) => line.startsWith('Error'))
  for (const line of headlines) invocation.onProgress?.(line)
  return classifyFailure(commandName(invocation, subcommand), outcome)
}

function commandName({ binary }: Invocation, subcommand: string): string {
  return `${binary.flavour} ${subcommand}`
}

/** Joined to its flag, no value can be taken for an option. */
function argumentOf({ name, value }: PlanFlag): string {
  return `-${name}=${value}`
}

async function run(
  { binary, dir, cwd, workspace, signal, variables = [], ...invocation }: Invocation,
  args: string[],
  streams?: Streams,
): Promise<Outcome> {
  // CHECKPOINT_DISABLE stops the call home that looks for a newer version.
  const env: NodeJS.ProcessEnv = { ...invocation.env, TF_IN_AUTOMATION: '1', CHECKPOINT_DISABLE: '1' }
  if (workspace !== undefined) env.TF_WORKSPACE = workspace
  // TF_CLI_ARGS reaches every subcommand, and flags meant for a plan make the others fail.
  const start = (words: string[], TF_CLI_ARGS?: string): Promise<Outcome> =>
    runProcess(binary.path, cwd === undefined ? words : [`-chdir=${dir}`, ...words], {
      cwd: cwd ?? dir,
      env: { ...env, TF_CLI_ARGS },
      signal,
      ...streams,
    })
  const [command = ''] = args
  if (command === 'plan') return start(args, env.TF_CLI_ARGS)

  const inherited = variableArgsIn(env)
  if (!LOADS_CONFIGURATION.has(command) || (variables.length === 0 && !inherited)) return start(args)
  const firstFlag = command === 'state' || command === 'workspace' ? 2 : 1
  const outcome = await start(args.toSpliced(firstFlag, 0, ...variables.map(argumentOf)), inherited)
  return refusesVariables(outcome) ? start(args) : outcome
}
