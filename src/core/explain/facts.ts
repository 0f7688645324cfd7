import { cached, groupBy, once } from '../base/collections'
import { maskAt, sameJson, valueAt, type Path } from '../base/json'
import { keySuffix } from '../config/address'
import type { Resource } from '../config/types'
import type { History } from '../edits/history'
import { argumentValue } from '../eval/body'
import { Evaluator, type Supposition } from '../eval/evaluator'
import { instanceContext } from '../eval/expansion'
import type { ModuleInstance } from '../eval/module-instance'
import type { Source } from '../eval/trace'
import type { Scalar, Value } from '../eval/value'
import { blockInModule, PlanWorld } from '../eval/worlds'
import type { Span } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Instance, InstanceChange, Plan } from '../plan/types'
import { isEmpty } from './differences'

const MAX_SUPPOSITIONS = 200

/** A plan beside its source, indexed for the questions that blame asks. */
export class Facts {
  readonly model: RootModel
  readonly plan: Plan
  readonly history: History | undefined
  /** Over the values that the plan leaves. */
  readonly after: Evaluator
  /** Everything but no-ops. */
  readonly pending: InstanceChange[]
  readonly onlyDestroys: boolean
  readonly #changes: Map<string, InstanceChange>
  readonly #drift: Map<string, InstanceChange>
  readonly #siblings: Map<string, InstanceChange[]>
  readonly #turnover = new Map<string, InstanceChange[]>()
  readonly #beforeWorld: () => PlanWorld
  readonly #supposing = new Map<Span, Map<Scalar, Evaluator>>()
  readonly before: () => Evaluator

  constructor(model: RootModel, plan: Plan, history?: History) {
    this.history = history
    const { inputs, options } = model
    this.model = model
    this.plan = plan
    this.after = this.#evaluator(new PlanWorld(plan, 'after', inputs, options.workspace))
    this.#beforeWorld = once(() => new PlanWorld(plan, 'before', inputs, options.workspace))
    this.before = once(() => this.#evaluator(this.#beforeWorld()))
    this.pending = plan.changes.filter(({ action }) => action !== 'no-op')
    this.onlyDestroys = this.pending.every(({ action }) => action === 'delete' || action === 'read')
    const current = plan.changes.filter(({ deposed }) => !deposed)
    this.#changes = new Map(current.map((change) => [change.address, change]))
    this.#drift = new Map(plan.drift.map((change) => [change.address, change]))
    this.#siblings = groupBy(current, blockInModule)
  }

  #evaluator(world: PlanWorld, supposition?: Supposition): Evaluator {
    return new Evaluator(this.model.configuration, this.model.source, world, supposition)
  }

  /** Evaluates the state before the plan as if one literal had another value. */
  supposing(literal: Span, value: Scalar): Evaluator | undefined {
    if (!this.#supposing.has(literal) && this.#supposing.size >= MAX_SUPPOSITIONS) return undefined
    const byValue = cached(this.#supposing, literal, () => new Map<Scalar, Evaluator>())
    return cached(byValue, value, () => this.#evaluator(this.#beforeWorld(), { literal, value }))
  }

  changeAt(address: string): InstanceChange | undefined {
    return this.#changes.get(address)
  }

  driftAt(address: string): InstanceChange | undefined {
    return this.#drift.get(address)
  }

  /** Every instance of one block in one module instance. */
  instancesAt(address: string): InstanceChange[] {
    return this.#siblings.get(address) ?? []
  }

  declarationOf({ module, key }: Instance, evaluator: Evaluator = this.after): { scope: ModuleInstance; resource: Resource } | undefined {
    const scope = evaluator.scopeAt(module)
    const resource = scope?.module.definition?.resources.get(key)
    return scope && resource && { scope, resource }
  }

  /** The value that the source gives one argument of one instance. */
  argument(instance: Instance, name: string, evaluator: Evaluator = this.after): Value | undefined {
    const { scope, resource } = this.declarationOf(instance, evaluator) ?? {}
    if (!scope || !resource) return undefined
    return evaluator.run(() => argumentValue(resource.body, name, instanceContext(evaluator, scope, resource, instance.index)))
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
    return source.unknown || (change.action !== 'read' && differsAt(change, source.path, source.value === undefined)) ? [change] : []
  }

  /** Whether something outside Terraform changed this attribute since the last apply. */
  drifted(source: Source): boolean {
    const drift = source.kind === 'attribute' && this.driftAt(source.instance)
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
