import { countActions } from '../base/actions'
import type { Path } from '../base/json'
import type { History } from '../edits/history'
import type { Reason } from '../explain/reason'
import type { RootModel } from '../model/root-model'
import type { InstanceChange, Plan, StateInstance } from '../plan/types'
import { Basis } from '../predict/basis'
import { foreseenPlan } from '../predict/foreseen-plan'
import { Foresight } from '../predict/foresight'
import { predictionOf } from '../predict/predict'
import type { Answer } from '../predict/reads'
import type { Change, PlanResult } from '../results/plan-result'
import { collectSecrets } from '../secrets/in-plan'
import { answerOf, doubtedAnswer, readsState, setsOf, withMarks } from './answers'
import { crossingReasons, unplannedReason } from './crossing'
import { failureIn } from './failures'
import { nextOutputs, type Applied } from './outputs'
import { trialsOver, type Trial } from './trials'

/** One data source of the reader, and the root whose state it reads. */
export interface Feed {
  /** An instance, or a block for all its instances. */
  address: string
  root: string
  isGuess: boolean
  /** Missing when that root could not be foreseen. */
  applied: Applied | undefined
}

/** Leaves out the new answers, which are links of the chains and no planned changes, and masks the keys that are made of secrets. */
function asPlanned(result: PlanResult, answers: ReadonlyMap<string, Answer>, mask: (text: string) => string): PlanResult {
  const kept = result.changes.filter(({ address, foreseen }) => !(answers.has(address) && foreseen?.isAskedAnew))
  const masked = (change: Change): Change => ({
    ...change,
    address: mask(change.address),
    roots: change.roots.map(mask),
    chains: change.chains.map((chain) => ({ ...chain, root: mask(chain.root) })),
  })
  const places = new Map(kept.map((change, index) => [change, index]))
  const reindexed = <Holder extends { changes: number[] }>(holder: Holder): Holder => {
    const changes = holder.changes.flatMap((index) => places.get(result.changes[index] as Change) ?? [])
    return { ...holder, changes, counts: countActions(changes.flatMap((index) => kept[index] ?? [])) }
  }
  const used = new Set([...kept, ...result.outputs].flatMap(({ chains }) => chains.map(({ cause }) => cause)))
  const causes = [...used].sort((a, b) => a - b)
  const finished = (change: Change): Change =>
    masked({ ...change, chains: change.chains.map((chain) => ({ ...chain, cause: causes.indexOf(chain.cause) })) })
  return {
    ...result,
    counts: countActions(kept),
    changes: kept.map(finished),
    outputs: result.outputs.map(finished),
    causes: result.causes.filter((_, index) => used.has(index)).map(reindexed),
    edits: result.edits?.map(reindexed),
    steps: result.steps.map((step) => ({
      ...step,
      address: mask(step.address),
      summary: mask(step.summary),
      note: step.note && mask(step.note),
    })),
    warnings: result.warnings.map(mask),
  }
}

/** What a root will plan once the roots that feed it are applied. `plan` is its real plan of today, made from the files of `model`. */
export function foreseeReader(model: RootModel, plan: Plan, feeds: Feed[], history?: History): Applied & { wouldFail: boolean } {
  const priorState = new Map(plan.priorState)
  const answers = new Map<string, Answer>()
  const reasons = new Map<string, (read: InstanceChange, trial: Trial) => Reason[]>()
  const sets = new Map<string, Path[]>()
  const warnings = new Set<string>()
  for (const { address, root, isGuess, applied } of feeds) {
    const reads = [...plan.priorState.values()].filter((each) => each.address === address || each.block === address)
    const fits = (read: StateInstance): boolean => !applied || readsState(read, applied.outputs)
    // Of a block's instances, those that give other outputs read another state.
    for (const found of reads.some(fits) ? reads.filter(fits) : reads) {
      const read = applied ? withMarks(found, applied.outputs) : found
      const isSure = fits(read) && !isGuess
      const answer = applied ? answerOf(read, applied.outputs, isSure) : doubtedAnswer(read)
      priorState.set(read.address, read)
      if (applied) sets.set(read.address, setsOf(read, applied.outputs))
      if (!answer) continue
      const header = [model.graph.byAddress.get(read.block)?.declaration?.header ?? []].flat()
      answers.set(read.address, answer)
      reasons.set(read.address, (change, trial) =>
        applied
          ? crossingReasons(change, { root, applied, header, isGuess: !isSure, trial: (parts) => trial(read, parts) })
          : [unplannedReason(change, header, root)],
      )
      if (!fits(read)) warnings.add(`${read.address} does not give the outputs that ${root} has now, so it may read another state.`)
      else if (isGuess) warnings.add(`That ${read.address} reads ${root} is a guess.`)
    }
  }
  const marked = { ...plan, priorState, sets }
  model.learn(marked)
  for (const { before, after, isSensitive } of feeds.flatMap(({ applied }) => [...(applied?.outputs.values() ?? [])]))
    collectSecrets(model.secrets, [before, after], isSensitive)
  const version = { label: 'the files as they are', source: model.source, records: () => true }
  const basis = new Basis(marked, model, { model, version })
  const foresight = new Foresight(model, basis, { answers })
  const trial = trialsOver(answers, (some) => new Foresight(model, basis, { answers: some }))
  const prediction = predictionOf(foresight, history, (change) =>
    change.foreseen?.isAskedAnew && change.action === 'update' ? reasons.get(change.address)?.(change, trial) : undefined,
  )
  const failure = failureIn(foresight, foresight.outcomes())
  const all = [...(failure ? [failure] : []), ...warnings, ...prediction.warnings]
  return {
    result: asPlanned({ ...prediction, warnings: all }, answers, (text) => model.secrets.mask(text)),
    outputs: nextOutputs(model, foreseenPlan(foresight), (trace) => foresight.doubtIn(trace) !== undefined),
    wouldFail: failure !== undefined,
  }
}
