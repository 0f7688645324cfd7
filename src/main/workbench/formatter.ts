import { isNativeSyntax } from '../../core/config/module-files'
import { parse } from '../../core/hcl/parse'
import { formattingOf, plainText } from '../../core/language/formatting'
import type { Formatting } from '../../core/results/formatting'
import type { Params } from '../../shared/api'
import { ProblemError } from '../problem'
import { formatText } from '../terraform/runner'
import type { Context } from './context'
import type { Workspace } from './workspace'

/** A save can be waiting for it. */
const TIME_LIMIT_SECONDS = 10

/** Formats text with the root's own program, and writes nothing. It runs beside any plan. */
export async function format(
  { env }: Context,
  workspace: Workspace,
  { path, text }: Params<'formatText'>,
  signal?: AbortSignal,
): Promise<Formatting> {
  const refusal = (advice: string): ProblemError => new ProblemError({ code: 'not-formatted', title: `${path} was not formatted`, advice })
  if (!isNativeSyntax(path)) throw refusal('fmt takes only .tf, .tofu, .tfvars and test files.')
  if (!workspace.trusted) {
    throw new ProblemError({
      code: 'untrusted',
      title: `${path} was not formatted`,
      advice: 'Formatting runs fmt, and Whyform runs no Terraform command in a folder until you trust it.',
      remedy: 'trust',
    })
  }
  const { toolchain, root } = workspace.selected
  const binary = await toolchain.locateBinary()
  if (!binary) throw refusal(`${toolchain.binaryProblem?.title}. ${toolchain.binaryProblem?.advice}`)

  const plain = plainText(text)
  const limit = AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000)
  const dir = `${workspace.folder}/${root.id.root}`
  const outcome = await formatText({ binary, dir, env, signal: signal ? AbortSignal.any([signal, limit]) : limit }, plain).catch(
    (error: unknown) => {
      throw limit.aborted ? refusal(`${binary.flavour} fmt did not finish in ${TIME_LIMIT_SECONDS} seconds.`) : error
    },
  )
  if ('failure' in outcome) throw refusal(outcome.failure)
  // A version manager's shim can print words of its own, or nothing.
  const isLost = outcome.text.trim() === '' && plain.trim() !== ''
  if (isLost || parse(path, outcome.text).diagnostics.length > parse(path, plain).diagnostics.length)
    throw refusal(`${binary.flavour} fmt printed something other than the formatted text.`)
  return formattingOf(path, text, outcome.text)
}
