import { readFile, rm, writeFile } from 'node:fs/promises'
import path from 'node:path'
import type { Attempt } from '../../core/fix/trials'
import type { PlanOutput } from '../../core/plan/types'
import type { FileEdit, FixOffer, Proof } from '../../core/results/fix'
import { decodeText } from '../files/text'
import { ProblemError } from '../problem'
import { format, isFormatted, plan, type Invocation, type PlanOptions } from '../terraform/runner'
import { withPrivateDirectory } from '../terraform/scratch'
import { makeCopy, type Copy, type Layout } from './copy'

type Awaitable<Value> = Value | Promise<Value>

/** The core's side of a proof, which the workbench keeps on another thread. */
export interface Examiner {
  begin(baseline: PlanOutput): Awaitable<FixOffer[]>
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
  /** Tries fixes together. `undefined` when the source allows none of them. */
  prove(ids: string[]): Promise<Proven | undefined>
}

/** A copy keeps its original's mode, which may forbid writing. */
async function overwrite(file: string, text: string): Promise<void> {
  await rm(file, { force: true })
  await writeFile(file, text)
}

/** Writes an edit into the copy. A file that `fmt` left alone before is formatted again. */
async function stage({ invocation, pathOf }: Copy, edit: FileEdit): Promise<FileEdit> {
  const file = pathOf(edit.path)
  const wasFormatted = await isFormatted(invocation, file)
  await overwrite(file, edit.after)
  if (wasFormatted) await format(invocation, file)
  return { ...edit, after: decodeText(await readFile(file)) }
}

/** Plans an unedited copy, then lends the means to plan edits in the same place. The copy is deleted however the work ends. */
export function withProver<Value>(
  layout: Layout,
  original: Invocation,
  options: PlanOptions,
  examiner: Examiner,
  work: (prover: Prover) => Promise<Value>,
): Promise<Value> {
  const flags = options.flags?.map((flag) => (flag.name === 'var-file' ? { ...flag, value: path.resolve(original.dir, flag.value) } : flag))
  return withPrivateDirectory(async (scratch) => {
    original.onProgress?.('Planning an unedited copy…')
    const copy = await makeCopy(scratch, layout, original)
    const planCopy = (): ReturnType<typeof plan> => plan({ ...copy.invocation, onProgress: undefined }, { refresh: options.refresh, flags })
    const { problem, ...baseline } = await planCopy()
    // An error in the configuration may be the very thing that a fix cures. No fix cures missing credentials.
    if (problem && problem.code !== 'terraform-error' && baseline.json === undefined) throw new ProblemError(problem)

    async function prove(ids: string[]): Promise<Proven | undefined> {
      const attempt = await examiner.attempt(ids)
      if (!attempt) return undefined
      original.onProgress?.(`Planning a copy with the fix: ${attempt.offers.map(({ summary }) => summary).join('; ')}…`)
      const files: FileEdit[] = []
      for (const edit of attempt.files) files.push(await stage(copy, edit))
      const { json, messages } = await planCopy()
      for (const edit of files) await overwrite(copy.pathOf(edit.path), edit.before)
      return { offers: attempt.offers, files, proof: await examiner.prove({ ...attempt, files }, { json, messages }) }
    }

    return work({ offers: await examiner.begin(baseline), prove })
  })
}
