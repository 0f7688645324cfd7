import { childOf, sameJson, type Json } from '../base/json'
import { rangesOverlap } from '../base/range'
import { counted, listOf } from '../base/words'
import type { History } from '../edits/history'
import { Versions } from '../edits/versions'
import { Evaluator } from '../eval/evaluator'
import { outputValue } from '../eval/named'
import { sourceWorld } from '../eval/source-world'
import { blankIn, toJson } from '../eval/value'
import { originOf } from '../explain/edit-steps'
import { Explainer } from '../explain/explain'
import { Facts } from '../explain/facts'
import { Pasts } from '../explain/pasts'
import { Reach } from '../explain/reach'
import { upstreamOf } from '../graph/walk'
import type { RootModel } from '../model/root-model'
import type { Plan, ValueChange } from '../plan/types'
import type { Commit } from '../results/edit'
import { stepsOf, type PlanResult } from '../results/plan-result'
import type { OutputRead } from '../results/root-map'
import type { Step } from '../results/step'
import { holdersOf } from './answers'

const MAX_COMMITS = 50
const MAX_NAMED = 3

/** The root behind one data source. Its files are named as the reader's are. */
export interface Written {
  address: string
  root: string
  isGuess: boolean
  outputs: OutputRead[]
  open(): { model: RootModel; history: History }
}

/** `undefined` where the source alone does not decide it. */
function sourceValue({ configuration, source, inputs, options }: RootModel, name: string): Json | undefined {
  if (!configuration.root.definition.outputs.has(name)) return null
  const evaluator = new Evaluator(configuration, source, sourceWorld(inputs, options.workspace))
  const value = evaluator.run(() => outputValue(evaluator, evaluator.root, name))
  return blankIn(value) ? undefined : toJson(value)
}

/** The edit since which the source has given the value that was read. With no commit, it is not committed. */
function lastEdit(model: RootModel, history: History, name: string, given: Json): { commit?: Commit; before: Json } | undefined {
  const versions = new Versions(model)
  let since: { commit?: Commit } | undefined = sameJson(sourceValue(model, name), given) ? {} : undefined
  let count = 0
  for (const { source, commit } of history.commits()) {
    const before = sourceValue(versions.modelOf(source), name)
    if (before === undefined || ++count > MAX_COMMITS) return undefined
    if (sameJson(before, given)) since = { commit }
    else if (since) return { ...since, before }
  }
  return undefined
}

function whenOf({ secrets }: RootModel, commit: Commit | undefined): string {
  return commit ? `commit ${commit.hash.slice(0, 7)}, “${secrets.mask(commit.subject)}”` : 'an edit that is not committed'
}

/** For an output that is made of resources, whose old values the source cannot give. */
function latestEditSteps(facts: Facts, address: string): Step[] {
  const { model } = facts
  const [pasts, reach] = [new Pasts(facts, facts.history), new Reach(model)]
  const output = model.graph.byAddress.get(address)
  // Reach stops at a resource.
  const blocks = [address, ...[...upstreamOf(output ? [output] : [])].flatMap((node) => (node.kind === 'resource' ? node.address : []))]
  for (const past of pasts.commits) {
    if (past.depth >= MAX_COMMITS) break
    const edits = past.edits().filter((edit) => blocks.some((block) => reach.touches(edit, block)))
    if (edits.length === 0) continue
    return edits.slice(0, MAX_NAMED).map((edit, index, { length }) => {
      const { title, span } = originOf(facts, edit, true)
      const others = edits.length > length ? ` It holds ${counted(edits.length - length, 'more such edit')}.` : ''
      const note = `The latest change that can reach the output is ${whenOf(model, pasts.commitOf(edit))}.${others} Whether it was applied is not known.`
      return { ...model.step(edit.key, title, span ? [span] : []), note: index === length - 1 ? note : undefined }
    })
  }
  return []
}

function stepsTo(written: Written, plan: Plan, name: string, given: Json | undefined): Step[] {
  const { root } = written
  const { model, history } = written.open()
  const address = `output.${name}`
  const header = model.configuration.root.definition.outputs.get(name)?.header
  const edit = given === undefined ? undefined : lastEdit(model, history, name, given)
  const note = edit && `The source of ${root} has given the value that is read since ${whenOf(model, edit.commit)}.`
  const summary = header ? `${root} returns it as its output ${name}` : `${root} does not declare the output ${name}`
  const own: Step = { ...model.step(address, summary, header ? [header] : []), root, note, uncertain: written.isGuess || undefined }
  const factsOf = (outputs: Plan['outputs']): Facts =>
    new Facts(
      model,
      { ...plan, changes: [], drift: [], sensitiveVariables: [], priorState: new Map(), variables: new Map(), blocks: new Map(), outputs },
      history,
    )
  // The reader may have missed earlier changes too, so the latest edit need not be the one that matters to it.
  const after = (way: Step[]): Step[] => [...way.map((step) => ({ ...step, root, edge: undefined, uncertain: true })), own]
  if (sourceValue(model, name) === undefined) return after(latestEditSteps(factsOf(new Map()), address))
  if (!edit || given === undefined || !sameJson(sourceValue(model, name), given)) return [own]
  const evaluator = new Evaluator(model.configuration, model.source, sourceWorld(model.inputs, model.options.workspace))
  const hidden = header !== undefined && model.hides(evaluator.run(() => outputValue(evaluator, evaluator.root, name)))
  const change: ValueChange = {
    action: 'update',
    before: edit.before,
    after: given,
    afterUnknown: false,
    beforeSensitive: hidden,
    afterSensitive: hidden,
  }
  const { outputs, causes, steps } = new Explainer(factsOf(new Map([[name, change]]))).explain()
  const edited = (outputs[0]?.chains ?? []).filter(({ cause }) => causes[cause]?.edit !== undefined)
  const way = [...new Set(edited.flatMap((chain) => chain.steps))]
    .flatMap((index) => steps[index] ?? [])
    .filter((step) => step.address !== address || !step.action)
  return after(way)
}

/** Where a change follows from a new answer of remote state, names the root and the output, and leads the chain back into that root. */
export function withRemoteCauses(result: PlanResult, plan: Plan, sources: Written[]): PlanResult {
  const steps = [...result.steps]
  const named = new Map<number, { written: Written; names: Set<string> }>()
  const told = new Map<string, number[]>()
  const extended = (change: PlanResult['changes'][number]): typeof change => ({
    ...change,
    chains: change.chains.map((chain) => {
      const first = result.steps[chain.steps[0] ?? -1]
      const written = result.causes[chain.cause]?.kind === 'data' ? sources.find(({ address }) => address === first?.address) : undefined
      const read = written && plan.priorState.get(written.address)
      if (!written || !read) return chain
      if (first?.note)
        steps[chain.steps[0] ?? 0] = { ...first, note: first.note.replace('No edit accounts', 'No edit in this root accounts') }
      const cited = stepsOf(result, { ...change, chains: [chain] }).flatMap(({ ranges }) => ranges)
      const used = written.outputs.filter(({ ranges }) => ranges.some((range) => cited.some((other) => rangesOverlap(range, other))))
      const names = named.get(chain.cause)?.names ?? new Set<string>()
      named.set(chain.cause, { written, names })
      const [only] = used
      if (!only || used.length > 1) return chain
      names.add(only.name)
      const key = `${written.address} ${only.name}`
      const given = childOf(childOf(read.values, holdersOf(read)[0]), only.name)
      if (!told.has(key))
        told.set(
          key,
          stepsTo(written, plan, only.name, given).map((step) => steps.push(step) - 1),
        )
      return { ...chain, steps: [...(told.get(key) ?? []), ...chain.steps] }
    }),
  })
  const [changes, outputs] = [result.changes.map(extended), result.outputs.map(extended)]
  const causes = result.causes.map((cause, index) => {
    const { written, names = new Set<string>() } = named.get(index) ?? {}
    const what = names.size > 0 ? `the output${names.size > 1 ? 's' : ''} ${listOf([...names], MAX_NAMED)}` : 'the outputs'
    return written
      ? { ...cause, title: `${cause.title}, from ${what} of ${written.isGuess ? 'what is probably ' : ''}${written.root}` }
      : cause
  })
  return { ...result, changes, outputs, causes, steps }
}
