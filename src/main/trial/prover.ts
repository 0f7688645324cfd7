import { readFile } from 'node:fs/promises'
import path from 'node:path'
import type { Attempt, Trials } from '../../core/fix/trials'
import type { PlanOutput } from '../../core/plan/types'
import type { FileEdit, FixOffer, Proof } from '../../core/results/fix'
import type { Problem } from '../../shared/api'
import { relativePath } from '../files/disk'
import { decodeText } from '../files/text'
import { ProblemError } from '../problem'
import { format, isFormatted, plan, withVariables, type Invocation, type PlanOptions } from '../terraform/runner'
import { withPrivateDirectory } from '../terraform/scratch'
import { makeCopy, type Copy, type Layout } from './copy'

/** Failures that say nothing about the edit. */
const NO_VERDICT = new Set(['terraform-crashed', 'terraform-garbled', 'missing-credentials'])

type Awaitable<Value> = Value | Promise<Value>

/** The core's side of a proof, which the workbench keeps on another thread. */
export interface Examiner {
  begin(baseline: PlanOutput): Awaitable<Pick<Trials, 'offers' | 'errors'>>
  attempt(ids: string[]): Awaitable<Attempt | undefined>
  prove(attempt: Attempt, output: PlanOutput): Awaitable<Proof>
}

export interface Proven {
  offers: FixOffer[]
  proof: Proof
  files: FileEdit[]
}

export interface Prover {
  offers: FixOffer[]
  /** Set when the unedited copy fails to plan, so that fixes which only a plan reveals may be missing. */
  failure: Problem | undefined
  /** Tries fixes together. `undefined` when the source allows none of them. */
  prove(ids: string[]): Promise<Proven | undefined>
}

/** Writes an edit into the copy. A file that `fmt` left alone before is formatted again. */
async function stage({ invocation, pathOf, write, install }: Copy, edit: FileEdit): Promise<FileEdit> {
  const file = pathOf(edit.path)
  await write(edit.path, edit.before)
  const wasFormatted = await isFormatted(invocation, file)
  await write(edit.path, edit.after)
  if (wasFormatted) await format(invocation, file)
  const after = decodeText(await readFile(file))
  await install(edit.path, after)
  return { ...edit, after }
}

/** A copy, and the plan of it before any trial. */
interface Bench {
  copy: Copy
  baseline: PlanOutput
  problem: Problem | undefined
  planAgain: () => Promise<PlanOutput>
}

/** Plans a copy that holds the `unsaved` texts, then lends it out. The copy is deleted however the work ends. */
function withBench<Value>(
  layout: Layout,
  original: Invocation,
  options: PlanOptions,
  unsaved: ReadonlyMap<string, string>,
  work: (bench: Bench) => Promise<Value>,
): Promise<Value> {
  const withVarFiles = (placeOf: (file: string) => string): PlanOptions['flags'] =>
    options.flags?.map((flag) => (flag.name === 'var-file' ? { ...flag, value: placeOf(path.resolve(original.dir, flag.value)) } : flag))
  return withPrivateDirectory(async (scratch) => {
    original.onProgress?.('Planning an unedited copy…')
    const copy = await makeCopy(scratch, layout, withVariables(original, { flags: withVarFiles((file) => file) }))
    const copied = new Set(layout.overview.files)
    for (const [file, text] of unsaved) if (copied.has(file)) await copy.install(file, text)
    // A variable file may be among the edits.
    const flags = withVarFiles((file) => (copied.has(relativePath(layout.folder, file)) ? copy.pathOf(file) : file))
    const planCopy = (): ReturnType<typeof plan> => plan({ ...copy.invocation, onProgress: undefined }, { refresh: options.refresh, flags })
    const { problem, ...baseline } = await planCopy()
    // An error in the configuration may be the very thing that a fix cures. No fix cures missing credentials.
    if (problem && problem.code !== 'terraform-error' && baseline.json === undefined) throw new ProblemError(problem)

    async function planAgain(): Promise<PlanOutput> {
      const { problem: trouble, ...output } = await planCopy()
      if (trouble && NO_VERDICT.has(trouble.code)) throw new ProblemError(trouble)
      return output
    }

    return work({ copy, baseline, problem, planAgain })
  })
}

/** The plans of the text on screen, without and with the edits. */
export function planBothWays(
  layout: Layout,
  original: Invocation,
  options: PlanOptions,
  unsaved: ReadonlyMap<string, string>,
  edits: FileEdit[],
): Promise<[PlanOutput, PlanOutput]> {
  return withBench(layout, original, options, unsaved, async ({ copy, baseline, planAgain }) => {
    original.onProgress?.('Planning a copy with the edits…')
    for (const { path: file, after } of edits) await copy.install(file, after)
    return [baseline, await planAgain()]
  })
}

/** Plans an unedited copy, then lends the means to plan fixes in the same place. */
export function withProver<Value>(
  layout: Layout,
  original: Invocation,
  options: PlanOptions,
  examiner: Examiner,
  work: (prover: Prover) => Promise<Value>,
): Promise<Value> {
  return withBench(layout, original, options, new Map(), async ({ copy, baseline, problem, planAgain }) => {
    async function prove(ids: string[]): Promise<Proven | undefined> {
      const attempt = await examiner.attempt(ids)
      if (!attempt) return undefined
      original.onProgress?.(`Planning a copy with the fix: ${attempt.offers.map(({ summary }) => summary).join('; ')}…`)
      const files: FileEdit[] = []
      for (const edit of attempt.files) files.push(await stage(copy, edit))
      const output = await planAgain()
      for (const edit of files) await copy.install(edit.path, edit.before)
      return { offers: attempt.offers, files, proof: await examiner.prove({ ...attempt, files }, output) }
    }

    const { offers, errors } = await examiner.begin(baseline)
    const failure = problem && {
      code: 'trial-failed',
      title: 'The unedited copy fails to plan, so fixes may be missing',
      advice: errors.join('\n') || problem.title,
    }
    return work({ offers, failure, prove })
  })
}
