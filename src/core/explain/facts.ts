import { cached, groupBy, once } from '../base/collections'
import { maskAt, sameJson, valueAt, type Path } from '../base/json'
import { keySuffix } from '../config/address'
import type { Resource } from '../config/types'
import type { History } from '../edits/history'
import { argumentValue } from '../eval/body'
import { Evaluator } from '../eval/evaluator'
import { instanceContext } from '../eval/expansion'
import type { ModuleInstance } from '../eval/module-instance'
import type { Source } from '../eval/trace'
import type { Value } from '../eval/value'
import { blockInModule, PlanWorld, type Moment } from '../eval/worlds'
import type { RootModel } from '../model/root-model'
import { instanceAt, withKeysOf } from '../plan/instance-address'
import type { Instance, InstanceChange, Plan } from '../plan/types'
import { isEmpty } from './differences'

interface Declared {
  scope: ModuleInstance
  resource: Resource
  index: Instance['index']
}

/** A plan beside its source, indexed for the questions that blame asks. */
export class Facts {
  readonly model: RootModel
  readonly plan: Plan
  readonly history: History | undefined
  /** Called between changes. It may throw, to abandon the explanation. */
  readonly checkpoint: () => void
  /** Over the values that the plan leaves. */
  readonly after: Evaluator
  /** Everything but no-ops. */
  readonly pending: InstanceChange[]
  readonly onlyDestroys: boolean
  readonly #changes: Map<string, InstanceChange>
  readonly #drift: Map<string, InstanceChange>
  readonly #siblings: Map<string, InstanceChange[]>
  readonly #turnover = new Map<string, InstanceChange[]>()
  readonly #movedInto = new Map<string, InstanceChange[]>()
  readonly #worlds: Record<'after' | 'applied', () => PlanWorld>
  readonly #byBlock: () => Map<string, InstanceChange[]>
  readonly #arguments = new WeakMap<Evaluator, Map<string, Value | undefined>>()
  readonly #overApplied = new WeakSet<Evaluator>()
  /** Today's source over the state. */
  readonly before: () => Evaluator

  constructor(model: RootModel, plan: Plan, history?: History, checkpoint: () => void = () => undefined) {
    this.checkpoint = checkpoint
    this.history = history
    const { inputs, options } = model
    this.model = model
    this.plan = plan
    this.#drift = new Map(plan.drift.map((change) => [change.address, change]))
    const lastApplied = once(() => ({ ...plan, changes: plan.changes.map((change) => this.sinceLastApply(change)) }))
    const worldAt = (moment: Moment): PlanWorld =>
      new PlanWorld(moment === 'after' ? plan : lastApplied(), moment, inputs, options.workspace)
    const [afterWorld, beforeWorld] = [worldAt('after'), once(() => worldAt('before'))]
    const isMoved = plan.changes.some(({ previousAddress }) => previousAddress)
    this.#worlds = { after: () => afterWorld, applied: isMoved ? once(() => worldAt('applied')) : beforeWorld }
    this.after = new Evaluator(model.configuration, model.source, afterWorld)
    this.before = once(() => new Evaluator(model.configuration, model.source, beforeWorld()))
    this.#byBlock = once(() => groupBy(plan.changes, ({ block }) => block))
    this.pending = plan.changes.filter(({ action }) => action !== 'no-op')
    this.onlyDestroys = this.pending.every(({ action }) => action === 'delete' || action === 'read')
    const current = plan.changes.filter(({ deposed }) => !deposed)
    this.#changes = new Map(current.map((change) => [change.address, change]))
    this.#siblings = groupBy(current, blockInModule)
  }

  /** Another version of the source, over what the plan leaves or over the state as it was applied. */
  evaluatorOf({ configuration, source, inputs }: RootModel, moment: 'after' | 'applied'): Evaluator {
    const evaluator = new Evaluator(configuration, source, this.#worlds[moment]().withInputs(inputs, this.after))
    if (moment === 'applied') this.#overApplied.add(evaluator)
    return evaluator
  }

  /** An instance as it was known before the plan's moves. */
  asApplied(instance: Instance): Instance {
    const previous = this.changeAt(instance.address)?.previousAddress
    return (previous && instanceAt(previous)) || instance
  }

  /** Every instance of one block. */
  instancesOf(block: string): InstanceChange[] {
    return this.#byBlock().get(block) ?? []
  }

  /** A new instance under the name that its block had before the plan's moves, unless another object had that address. */
  underFormerName(instance: Instance): Instance | undefined {
    const moved = cached(this.#movedInto, instance.block, () =>
      this.instancesOf(instance.block).filter(({ previousAddress }) => previousAddress !== undefined),
    )
    const former = moved[0] && withKeysOf(instance, this.asApplied(moved[0]))
    const isTaken = former && (this.changeAt(former.address) || moved.some(({ previousAddress }) => previousAddress === former.address))
    return isTaken ? undefined : former
  }

  changeAt(address: string): InstanceChange | undefined {
    return this.#changes.get(address)
  }

  driftAt(address: string): InstanceChange | undefined {
    return this.#drift.get(address)
  }

  /** An object that vanished is created from nothing, but what uses it still holds the values that it was applied with. */
  sinceLastApply(change: InstanceChange): InstanceChange {
    const drift = change.action === 'create' ? this.driftAt(change.address) : undefined
    return drift?.action === 'delete' ? { ...change, before: drift.before, beforeSensitive: drift.beforeSensitive } : change
  }

  /** Every instance of one block in one module instance. */
  instancesAt(address: string): InstanceChange[] {
    return this.#siblings.get(address) ?? []
  }

  /** An old version is asked by the instance's old address, if it has a block there. */
  declarationOf(instance: Instance, evaluator: Evaluator = this.after): Declared | undefined {
    const declared = ({ module, key, index }: Instance): Declared | undefined => {
      const scope = evaluator.scopeAt(module)
      const resource = scope?.module.definition?.resources.get(key)
      return scope && resource && { scope, resource, index }
    }
    const applied = this.#overApplied.has(evaluator) ? this.asApplied(instance) : instance
    if (applied === instance) return declared(instance)
    // A trial may have the new name without the new keys.
    return declared(applied) ?? declared(withKeysOf(applied, instance)) ?? declared(instance)
  }

  /** The value that the source gives one argument of one instance. */
  argument(instance: Instance, name: string, evaluator: Evaluator = this.after): Value | undefined {
    const values = this.#arguments.get(evaluator) ?? new Map<string, Value | undefined>()
    this.#arguments.set(evaluator, values)
    return cached(values, `${instance.address} ${name}`, () => {
      const { scope, resource, index } = this.declarationOf(instance, evaluator) ?? {}
      return (
        scope && resource && evaluator.run(() => argumentValue(resource.body, name, instanceContext(evaluator, scope, resource, index)))
      )
    })
  }

  /** The planned changes that make a source differ or be unknown. */
  changesBehind(source: Source): InstanceChange[] {
    if (source.kind === 'instances') {
      const comesOrGoes = ({ action }: InstanceChange): boolean => action === 'create' || action === 'delete' || action === 'forget'
      const one = source.key === undefined ? undefined : this.changeAt(source.address + keySuffix(source.key))
      return one && comesOrGoes(one)
        ? [one]
        : cached(this.#turnover, source.address, () => this.instancesAt(source.address).filter(comesOrGoes))
    }
    const change = source.kind === 'attribute' ? this.changeAt(source.instance) : undefined
    if (source.kind !== 'attribute' || !change || change.action === 'no-op') return []
    return source.unknown || (change.action !== 'read' && differsAt(this.sinceLastApply(change), source.path, source.value === undefined))
      ? [change]
      : []
  }

  /** Whether something outside Terraform changed this attribute since the last apply. */
  drifted(source: Source): boolean {
    const drift = source.kind === 'attribute' && this.driftAt(source.instance)
    // What is created again has its old value, unless the plan gives it another.
    if (drift && drift.action === 'delete' && this.changeAt(drift.address)?.action === 'create') return false
    return Boolean(drift && differsAt(drift, source.path, source.value === undefined))
  }
}

/** `onlyKeys` compares which elements a collection has, and not what they hold. */
function differsAt({ before, after, afterUnknown }: InstanceChange, path: Path, onlyKeys: boolean): boolean {
  const [was, is] = [valueAt(before, path), valueAt(after, path)]
  if (isEmpty(was) && isEmpty(is) && (was === null || is === null)) return false
  if (!onlyKeys) return !sameJson(was, is)
  const keys = new Set([...Object.keys(is ?? {}), ...Object.keys(maskAt(afterUnknown, path) ?? {})])
  return Object.keys(was ?? {}).length !== keys.size || Object.keys(was ?? {}).some((key) => !keys.has(key))
}
