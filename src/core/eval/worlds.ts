import { cached, groupBy } from '../base/collections'
import { marksAny, type Key, type Json, type Mask, type Path } from '../base/json'
import { atLeast } from '../base/version'
import { keysByCall } from '../config/address'
import type { Resource, Variable } from '../config/types'
import type { RootInputs } from '../config/variables'
import { instanceAt } from '../plan/instance-address'
import type { Instance, Plan } from '../plan/types'
import { identityOf } from './convert'
import { evaluate } from './evaluate'
import type { Evaluator, World } from './evaluator'
import { enabledAttributeOf, expansionAttributeOf } from './expansion'
import type { Context, ModuleInstance } from './module-instance'
import { resolveTarget } from './named'
import { attributeMarks } from './planned-marks'
import { sourcesOf } from './sources'
import { allOf, NO_TRACE, type Trace } from './trace'
import { blank, blankIn, fromJson, list, map, scalar, shapeOf, type TraceAt, type Value } from './value'

/** With no plan, every resource and root variable could hold anything. */
export const STATIC_WORLD: World = {
  generic: true,
  shortCircuits: true,
  workspace: undefined,
  resource: (scope, { key }) => blank('opaque', { kind: 'attribute', instance: scope.prefix + key, path: [], unknown: false }),
  input: ({ header }, { owner }) => blank('opaque', { kind: 'input', owner, span: header, by: 'unseen' }),
  moduleKeys: () => undefined,
}

interface Known {
  instance: Instance
  values: Json | undefined
  unknown: Mask
  sensitive: Mask
  /** For a foreseen change, whose `sensitive` hides more than Terraform would mark: the marks in the state. */
  stateMarks?: Mask
}

function withSetAt(value: Value, [key, ...rest]: Path): Value {
  if (key === undefined) return value.type === 'list' && !blankIn(value) ? { ...value, type: 'set' } : value
  if ('items' in value) return { ...value, items: value.items.map((item, at) => (at === key ? withSetAt(item, rest) : item)) }
  const entry = value.type === 'map' ? value.entries.get(String(key)) : undefined
  return value.type === 'map' && entry ? { ...value, entries: new Map(value.entries).set(String(key), withSetAt(entry, rest)) } : value
}

/** `applied` is `before` with the plan's moves not yet made, as an old version of the source knows it. */
export type Moment = 'applied' | 'before' | 'after'

/** Resources as the plan leaves them, or as it found them. The variables are today's in both. */
export class PlanWorld implements World {
  readonly generic = false
  readonly isMixed: boolean
  readonly shortCircuits: boolean
  readonly workspace: string | undefined
  readonly #plan: Plan
  readonly #inputs: RootInputs
  readonly #byBlock: Map<string, Known[]>
  /** Most plans have no secret, and then no attribute needs marks. */
  readonly #hasSecrets: boolean
  readonly #fromFile = new Map<string, boolean>()
  #moduleKeys: Map<string, Set<Key | undefined>> | undefined

  constructor(plan: Plan, when: Moment, inputs: RootInputs, workspace: string | undefined) {
    const moment = when === 'after' ? 'after' : 'before'
    this.isMixed = when !== 'after'
    this.#plan = plan
    this.#inputs = inputs
    this.workspace = workspace
    this.shortCircuits = atLeast(plan.terraformVersion, plan.flavour === 'tofu' ? '1.10' : '1.12')
    const known = new Map(
      Array.from(plan.priorState, ([address, instance]): [string, Known] => [
        address,
        { instance, values: instance.values, unknown: false, sensitive: instance.sensitive },
      ]),
    )
    for (const change of plan.changes) {
      const values = change[moment] ?? (moment === 'after' && change.afterUnknown === true ? {} : null)
      if (change.deposed) continue
      // A deferred read has an old answer, but the plan does not hold it.
      if (moment === 'before' && change.action === 'read' && !known.has(change.address))
        known.set(change.address, { instance: change, values: undefined, unknown: false, sensitive: false })
      else if (values === null || (moment === 'after' && change.action === 'forget')) known.delete(change.address)
      else
        known.set(change.address, {
          instance: change,
          values,
          unknown: moment === 'after' && change.afterUnknown,
          sensitive: change[`${moment}Sensitive`],
          stateMarks: moment === 'after' && change.foreseen && !change.foreseen.isPlanned ? (change.beforeSensitive ?? false) : undefined,
        })
    }
    for (const { address, previousAddress } of when === 'applied' ? plan.changes : []) {
      const [moved, former] = [known.get(address), previousAddress && instanceAt(previousAddress)]
      if (!moved || !former) continue
      // A version that already has the new block finds the instance there too.
      if (blockInModule(former) === blockInModule(moved.instance)) known.delete(address)
      known.set(`from ${former.address}`, { ...moved, instance: { ...former, address } })
    }
    this.#hasSecrets = plan.sensitiveVariables.length > 0 || [...known.values()].some(({ sensitive }) => marksAny(sensitive))
    this.#byBlock = groupBy(known.values(), ({ instance }) => blockInModule(instance))
  }

  resource(scope: ModuleInstance, resource: Resource, evaluator: Evaluator): Value {
    const address = scope.prefix + resource.key
    const known = this.#byBlock.get(address) ?? []
    const valueOf = ({ instance, values, unknown, sensitive, stateMarks }: Known): Value => {
      if (values === undefined) return blank('opaque', { kind: 'attribute', instance: instance.address, path: [], unknown: false })
      const marksAt = this.#hasSecrets ? attributeMarks(evaluator, scope, resource, instance, sensitive, stateMarks) : undefined
      const traceAt: TraceAt = (path, value, isUnknown) => {
        const inner: Trace = { kind: 'attribute', instance: instance.address, path, value, unknown: isUnknown }
        const route = marksAt?.(path, value !== undefined || isUnknown)
        return route ? { kind: 'routed', route, inner } : inner
      }
      return (this.#plan.sets?.get(instance.address) ?? []).reduce(withSetAt, fromJson(values, traceAt, unknown))
    }
    const shape: Trace = { kind: 'instances', address }
    const repetition =
      resource.kind === 'ephemeral' || (known.length === 0 && !this.#plan.complete) ? undefined : expansionAttributeOf(resource.body)?.name
    if (repetition === 'count')
      return list(known.toSorted((a, b) => Number(a.instance.index) - Number(b.instance.index)).map(valueOf), shape)
    if (repetition === 'for_each')
      return map(
        known.map((each) => [String(each.instance.index), valueOf(each)]),
        shape,
      )
    const only = known[0] && valueOf(known[0])
    if (resource.kind === 'ephemeral' || !enabledAttributeOf(resource.body)) return only ?? blank('opaque', shape)
    if (only) return { ...only, trace: allOf([only.trace, shape]) }
    return this.#plan.complete ? scalar(null, shape) : blank('opaque', shape)
  }

  /** The plan says what a variable was; the strongest assignment with that value says where it came from. */
  input(variable: Variable, context: Context, typed: (value: Value) => Value): Value {
    const planned = this.#plan.variables.get(variable.name)
    const outside = (json: Json | undefined, by: 'flag' | 'environment' | 'unseen'): Value =>
      typed(fromJson(json, (_, value) => ({ kind: 'input', owner: context.owner, span: variable.header, value, by })))
    const wanted = planned === undefined || planned === null ? undefined : identityOf(outside(planned, 'unseen'))
    for (const assignment of (this.#inputs.assignments.get(variable.name) ?? []).toReversed()) {
      if ('text' in assignment) return outside(planned ?? assignment.text, assignment.kind)
      const { expression } = assignment.attribute
      const value = typed(evaluate(expression, context))
      if (wanted === undefined || blankIn(value) || identityOf(value) === wanted) return value
    }
    return planned === undefined ? blank('opaque', NO_TRACE) : outside(planned, 'unseen')
  }

  /** The same resources, for another version of the files. A variable that no file decides in `today` keeps its planned value. */
  withInputs(inputs: RootInputs, today: Evaluator): World {
    const isFromFile = (name: string): boolean =>
      cached(this.#fromFile, name, () => {
        const strongest = this.#inputs.assignments.get(name)?.at(-1)
        if (!this.#inputs.assignments.has(name)) return true
        if (!strongest || 'text' in strongest) return false
        const target = { kind: 'variable' as const, key: `var.${name}`, name, end: 0, rest: [] }
        const { value } = today.run(() => resolveTarget(target, today.contextOf(today.root, target.key, 'variable')))
        return !sourcesOf(shapeOf(value), false).some(({ source }) => source.kind === 'input')
      })
    return {
      generic: false,
      isMixed: true,
      shortCircuits: this.shortCircuits,
      workspace: this.workspace,
      resource: (...args) => this.resource(...args),
      moduleKeys: (address) => this.moduleKeys(address),
      input: (variable, context, typed) => {
        const strongest = inputs.assignments.get(variable.name)?.at(-1)
        if (!isFromFile(variable.name)) return this.input(variable, context, typed)
        return strongest && 'attribute' in strongest ? typed(evaluate(strongest.attribute.expression, context)) : blank('opaque', NO_TRACE)
      },
    }
  }

  moduleKeys(address: string): Key[] {
    this.#moduleKeys ??= keysByCall(Array.from(this.#byBlock.values(), ([first]) => first?.instance.module ?? ''))
    return [...(this.#moduleKeys.get(address) ?? [])].filter((key) => key !== undefined).sort((a, b) => (a < b ? -1 : 1))
  }
}

export function blockInModule({ module, key }: Instance): string {
  return module ? `${module}.${key}` : key
}
