import { groupBy } from '../base/collections'
import { marksAny, type Key, type Json, type Mask } from '../base/json'
import { atLeast } from '../base/version'
import { keysByCall } from '../config/address'
import type { Resource, Variable } from '../config/types'
import type { RootInputs } from '../config/variables'
import { encloses } from '../hcl/source'
import type { Instance, Plan } from '../plan/types'
import { identityOf } from './convert'
import { evaluate } from './evaluate'
import type { Evaluator, World } from './evaluator'
import { enabledAttributeOf, expansionAttributeOf } from './expansion'
import type { Context, ModuleInstance } from './module-instance'
import { attributeMarks } from './planned-marks'
import { allOf, NO_TRACE, type Trace } from './trace'
import { blank, blankIn, fromJson, list, map, scalar, type TraceAt, type Value } from './value'

/** With no plan, every resource and root variable could hold anything. */
export const STATIC_WORLD: World = {
  generic: true,
  shortCircuits: true,
  workspace: undefined,
  resource: (scope, { key }) => blank('opaque', { kind: 'attribute', instance: scope.prefix + key, path: [], unknown: false }),
  input: ({ header }, { owner }) => blank('opaque', { kind: 'input', owner, span: header, by: 'unseen' }),
  moduleKeys: () => [],
}

interface Known {
  instance: Instance
  values: Json
  unknown: Mask
  sensitive: Mask
}

/** Resources as the plan leaves them, or as it found them. The source and the variables are today's in both. */
export class PlanWorld implements World {
  readonly generic = false
  readonly shortCircuits: boolean
  readonly workspace: string | undefined
  readonly #plan: Plan
  readonly #inputs: RootInputs
  readonly #byBlock: Map<string, Known[]>
  /** Most plans have no secret, and then no attribute needs marks. */
  readonly #hasSecrets: boolean
  #moduleKeys: Map<string, Set<Key | undefined>> | undefined

  constructor(plan: Plan, moment: 'before' | 'after', inputs: RootInputs, workspace: string | undefined) {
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
      if (values === null || (moment === 'after' && change.action === 'forget')) known.delete(change.address)
      else
        known.set(change.address, {
          instance: change,
          values,
          unknown: moment === 'after' && change.afterUnknown,
          sensitive: change[`${moment}Sensitive`],
        })
    }
    this.#hasSecrets = plan.sensitiveVariables.length > 0 || [...known.values()].some(({ sensitive }) => marksAny(sensitive))
    this.#byBlock = groupBy(known.values(), ({ instance }) => blockInModule(instance))
  }

  resource(scope: ModuleInstance, resource: Resource, evaluator: Evaluator): Value {
    const address = scope.prefix + resource.key
    const known = this.#byBlock.get(address) ?? []
    const valueOf = ({ instance, values, unknown, sensitive }: Known): Value => {
      const marksAt = this.#hasSecrets ? attributeMarks(evaluator, scope, resource, instance, sensitive) : undefined
      const traceAt: TraceAt = (path, value, isUnknown) => {
        const inner: Trace = { kind: 'attribute', instance: instance.address, path, value, unknown: isUnknown }
        const route = marksAt?.(path, value !== undefined || isUnknown)
        return route ? { kind: 'routed', route, inner } : inner
      }
      return fromJson(values, traceAt, unknown)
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
      const { supposition } = context.evaluator
      const isSupposed = supposition && encloses(expression, supposition.literal)
      if (wanted === undefined || isSupposed || blankIn(value) || identityOf(value) === wanted) return value
    }
    return planned === undefined ? blank('opaque', NO_TRACE) : outside(planned, 'unseen')
  }

  moduleKeys(address: string): Key[] {
    this.#moduleKeys ??= keysByCall(Array.from(this.#byBlock.values(), ([first]) => first?.instance.module ?? ''))
    return [...(this.#moduleKeys.get(address) ?? [])].filter((key) => key !== undefined).sort((a, b) => (a < b ? -1 : 1))
  }
}

export function blockInModule({ module, key }: Instance): string {
  return module ? `${module}.${key}` : key
}
