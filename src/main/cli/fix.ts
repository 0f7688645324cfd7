import { realpathSync } from 'node:fs'
import path from 'node:path'
import { uniqueBy } from '../../core/base/collections'
import { UserError } from '../../core/base/errors'
import { ParseCache } from '../../core/config/parse-cache'
import type { Whereabouts } from '../../core/fix/diff'
import { fixRuleFor } from '../../core/fix/relevance'
import { Trials } from '../../core/fix/trials'
import type { RootModel } from '../../core/model/root-model'
import { fixText, type TriedFix } from '../../core/report/fixes'
import { printable } from '../../core/report/terminal'
import type { FixOffer } from '../../core/results/fix'
import { learnRemoteSecrets } from '../downstream/remote-secrets'
import { repositoryOf } from '../files/repository'
import { ProblemError } from '../problem'
import { refusePastLimits } from '../terraform/refusal'
import { applyFiles, changedSinceProof } from '../trial/apply'
import { finishInterrupted } from '../trial/journal'
import { withProver, type Examiner, type Proven, type Prover } from '../trial/prover'
import { takeSnapshot } from '../workbench/snapshot'
import { openRoot } from './open-root'
import { answer } from './output'
import type { PlanCommandOptions } from './plan-options'
import { inputsOf } from './planned'
import { binaryFor, withProgress } from './run-plan'

export interface FixOptions extends PlanCommandOptions {
  write?: boolean
  rule?: string
}

function examinerOf(model: RootModel, whereabouts: Whereabouts): Examiner {
  let trials: Trials
  return {
    begin: (baseline) => (trials = new Trials(model, baseline, whereabouts)),
    attempt: (ids) => trials.attempt(ids),
    prove: (attempt, output) => trials.prove(attempt, output),
  }
}

/** Proves each fix alone, then those that are to be written together. */
async function tryAll(
  prover: Prover,
  { rule, write }: FixOptions,
  address: string | undefined,
): Promise<{ tried: Proven[]; chosen: Proven | undefined }> {
  const isAsked = ({ rule: own, subject }: FixOffer): boolean =>
    (rule === undefined || own === fixRuleFor(rule)) && (address === undefined || `${subject}.`.startsWith(`${address}.`))
  const tried: Proven[] = []
  for (const { id } of prover.offers.filter(isAsked)) {
    const proven = await prover.prove([id])
    if (proven) tried.push(proven)
  }
  if (prover.failure && tried.length === 0) throw new ProblemError(prover.failure)
  const helpful = tried.filter(({ proof }) => write && proof.verdict === 'helps' && (rule !== undefined || !proof.changesBehaviour))
  const wanted = uniqueBy(helpful, ({ offers: [offer] }) => `${offer?.rule} ${offer?.subject}`)
  return { tried, chosen: wanted.length > 1 ? await prover.prove(wanted.flatMap(({ offers }) => offers.map(({ id }) => id))) : wanted[0] }
}

export async function fix(address: string | undefined, options: FixOptions): Promise<void> {
  const binary = await binaryFor(options)
  const folder = path.resolve(options.chdir)
  const finished = options.write ? finishInterrupted(folder) : []
  if (finished.length > 0) console.error(printable(`Finished a fix that was interrupted, by writing ${finished.join(', ')}.`))
  const project = { folder, options: openRoot(options, { inputs: inputsOf(options), flavour: binary.flavour }).options, planSettings: '' }
  const { model, fingerprint } = takeSnapshot(project, new ParseCache())
  await learnRemoteSecrets(folder, model)
  const subject = address === undefined ? undefined : model.nodeAt(address).address
  const layout = { ...project, overview: model.overview() }
  refusePastLimits(layout.overview.diagnostics)
  const prefix = (await repositoryOf(folder, process.env))?.prefix ?? ''
  const examiner = examinerOf(model, { folder: realpathSync(folder), depth: prefix.split('/').length - 1 })
  const { tried, chosen } = await withProgress(binary, options, (invocation) =>
    withProver(layout, invocation, options, examiner, (prover) => tryAll(prover, options, subject)),
  )

  if (chosen && (chosen.proof.verdict !== 'helps' || (chosen.proof.changesBehaviour && options.rule === undefined))) {
    throw new UserError(
      `The fixes help one by one, but not together: ${chosen.proof.outcome}. Nothing was written.`,
      'Apply them one at a time, with whyform fix ADDRESS --write.',
    )
  }
  if (chosen && takeSnapshot(project, new ParseCache()).fingerprint.key !== fingerprint.key) throw changedSinceProof('The workspace')
  if (chosen) await applyFiles(folder, '.', chosen.files)
  const fixes = tried.flatMap(({ offers, proof }) =>
    offers.map((offer): TriedFix => ({ ...offer, ...proof, applied: chosen?.offers.some(({ id }) => id === offer.id) ?? false })),
  )
  const written = chosen?.files.map((file) => file.path) ?? []
  answer(options.json, { fixes, written }, (palette) => fixText(fixes, written, palette))
}
