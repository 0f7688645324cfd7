import { cached } from '../base/collections'
import { childOf, type Json, type Mask, type Path } from '../base/json'
import type { Found } from '../eval/sources'
import { blankIn, traceOf } from '../eval/value'
import { watchedAs, watchesEveryInstance } from '../explain/deferrals'
import { gives } from '../explain/prints'
import type { Graph, GraphNode } from '../graph/types'
import { watchesOf } from '../graph/watch'
import { instanceAt } from '../plan/instance-address'
import type { InstanceChange, Plan } from '../plan/types'
import { argumentsOf } from './arguments'
import { printsAlike } from './managed'
import { freshObject, secretsIn } from './objects'
import { fieldsOf, isCertain, isPending, standing, type Outcome } from './outcome'
import { attributeNamesOf, formerArguments, sampleOf, type Site } from './site'

/** What a data source will answer, where that is known from elsewhere. It is sure but for its `doubts`, and its `unknown` parts are among those. */
export interface Answer {
  values: Json
  unknown: Mask
  sensitive: Mask
  doubts: Path[]
}

/** What is known of data sources from outside the last plan, by instance. */
export interface News {
  /** New answers. */
  answers?: ReadonlyMap<string, Answer>
  /** Those whose files may have changed, as `staleReads` gives them. */
  stale?: ReadonlyMap<string, string>
}

/** The pending changes of the blocks that have been foreseen so far, as data sources watch them. */
export class Watched {
  readonly #graph: Graph
  readonly #plan: Plan
  readonly #pending = new Map<string, Outcome[]>()
  readonly #leadsToPending = new Set<GraphNode>()
  readonly #upstream = new Map<GraphNode, GraphNode[]>()

  constructor(graph: Graph, plan: Plan) {
    this.#graph = graph
    this.#plan = plan
  }

  add(block: string, outcomes: Outcome[]): void {
    const pending = outcomes.filter(isPending)
    if (pending.length > 0) cached(this.#pending, watchedAs(block, this.#graph.byAddress), () => []).push(...pending)
  }

  /** Call for each node in turn, after all that it waits for. */
  pass(node: GraphNode): void {
    if (this.#pending.has(node.address) || node.dependencies.some(({ to }) => this.#leadsToPending.has(to))) this.#leadsToPending.add(node)
  }

  /** `undefined` when nothing that a data source watches is pending, and otherwise whether that is certain. */
  defers(data: GraphNode, module: string): boolean | undefined {
    if (!data.dependencies.some(({ to }) => this.#leadsToPending.has(to))) return undefined
    let deferred: boolean | undefined
    for (const { target, deep } of watchesOf(data, { flavour: this.#plan.flavour, version: this.#plan.terraformVersion })) {
      for (const resource of deep ? this.#upstreamOf(target) : [target]) {
        for (const outcome of this.#pending.get(resource.address) ?? []) {
          if (!watchesEveryInstance(data, resource) && outcome.change.module !== module) continue
          if (isCertain(outcome)) return true
          deferred = false
        }
      }
    }
    return deferred
  }

  #upstreamOf(target: GraphNode): GraphNode[] {
    return cached(this.#upstream, target, () => {
      const reached = new Set([target])
      for (const node of reached) for (const { to } of node.dependencies) if (this.#leadsToPending.has(to)) reached.add(to)
      return [...reached]
    })
  }
}

/** A doubted attribute of a resource may be unknown until apply, while a data source's new answer is there during the plan. */
const isManaged = ({ source }: Found): boolean => source.kind === 'attribute' && !instanceAt(source.instance)?.key.startsWith('data.')

/** A data source is read during apply, gives its last answer again, or is asked something new. */
export function reading(site: Site, deferred: boolean | undefined, { answers, stale }: News): Outcome {
  const { basis, evaluator, at, declared, lesson, surelyExists, doubtIn } = site
  const planned = basis.byAddress.get(at.address)
  const values = argumentsOf(evaluator, declared, (planned ?? basis.byBlock.get(at.block)?.[0])?.change.before ?? null)
  const old = basis.plan.priorState.get(at.address)
  const doubted = [...values.values()].map((value) => ({ isUnknown: blankIn(value) === 'unknown', found: doubtIn(traceOf(value)) }))
  const isSwayed = doubted.some(({ found }) => found)
  const isUnknown = doubted.some((each) => each.isUnknown)
  const mayBeUnknown = isUnknown || doubted.some(({ found }) => found && isManaged(found))
  const isAskedAlike = (change: InstanceChange): boolean => {
    const former = formerArguments(site, change)
    return former ? printsAlike(values, former) : [...values].every(([name, value]) => gives(value, childOf(change.after, name)))
  }
  const isSame = planned !== undefined && isAskedAlike(planned.change)
  const isCheck = declared.resource.check !== undefined
  const base: InstanceChange = { ...standing(at, old?.values ?? null, old?.sensitive), afterSensitive: secretsIn(values, sampleOf(site)) }
  const fresh = freshObject(declared.resource.type, values, base.before, attributeNamesOf(site), lesson)

  if (mayBeUnknown || deferred !== undefined || isCheck) {
    const certain = surelyExists && (isCheck || deferred === true || doubted.some((each) => each.isUnknown && !each.found))
    const reason = isUnknown
      ? 'config_unknown'
      : deferred !== undefined
        ? 'dependency_pending'
        : isCheck
          ? 'check_nested'
          : 'config_unknown'
    const isPlanned = certain && planned?.change.action === 'read'
    if (isPlanned && isSame && !isSwayed && planned.change.reason === `read_because_${reason}`) return planned
    // What a data source answered without being given it is computed, and so unknown until it is read.
    const computed = Object.entries(fresh.after).flatMap(([name, json]) => (certain && !values.has(name) && json !== null ? name : []))
    const afterUnknown = { ...fresh.afterUnknown, ...Object.fromEntries(computed.map((name) => [name, true])) }
    const change: InstanceChange = {
      ...base,
      action: 'read',
      before: null,
      after: certain ? fresh.after : { ...fresh.after, ...fieldsOf(old?.values) },
      afterUnknown: certain || !old ? afterUnknown : false,
      reason: `read_because_${reason}`,
      foreseen: { certain, isPlanned: isPlanned || undefined },
    }
    const unset = Object.keys(fresh.after).flatMap((name) => (values.has(name) && !isSwayed ? [] : [[name]]))
    return { change, doubts: certain ? fresh.doubts.filter(([name]) => !computed.includes(String(name))) : unset, isSwayed }
  }
  const answer = answers?.get(at.address)
  if (answer && isSame && !isSwayed) {
    const { values: after, unknown: afterUnknown, sensitive: afterSensitive, doubts } = answer
    const foreseen = { certain: doubts.length === 0, isAskedAnew: true as const }
    return { change: { ...base, action: 'update', after, afterUnknown, afterSensitive, foreseen }, doubts }
  }
  if (isSame && old && !isSwayed && !stale?.has(at.address) && planned?.change.action === 'no-op') return planned
  const twin =
    old || isSwayed
      ? undefined
      : basis.byBlock.get(at.block)?.find(({ change }) => change.action === 'no-op' && !stale?.has(change.address) && isAskedAlike(change))
  const shared = twin && answers?.get(twin.change.address)
  if (shared) return { change: { ...standing(at, shared.values, shared.sensitive), afterUnknown: shared.unknown }, doubts: shared.doubts }
  if (twin) return { change: standing(at, twin.change.after, twin.change.afterSensitive), doubts: [] }
  const kept = Object.fromEntries(Object.entries(fieldsOf(old?.values)).filter(([name]) => !values.has(name)))
  const change: InstanceChange = {
    ...base,
    action: old ? 'update' : 'create',
    after: { ...fresh.after, ...kept },
    afterUnknown: old ? false : fresh.afterUnknown,
    foreseen: { certain: false, isAskedAnew: true },
  }
  const isGiven = (name: string): boolean => values.has(name) && !isSwayed
  return { change, doubts: Object.keys(fresh.after).flatMap((name) => (isGiven(name) ? [] : [[name]])), isSwayed }
}
