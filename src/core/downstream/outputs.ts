import { childOf, marksAny, sameJson, valueAt, type Json, type Mask, type Path } from '../base/json'
import { outputValue } from '../eval/named'
import type { Trace } from '../eval/trace'
import { blankIn, elementsOf, isBlank, partAt, shapeOf, toJson, traceOf, type Value } from '../eval/value'
import { Facts } from '../explain/facts'
import type { RootModel } from '../model/root-model'
import type { InstanceChange, Plan } from '../plan/types'
import { BUILT_IN } from '../predict/lessons'
import { fieldsOf } from '../predict/outcome'
import type { PlanResult } from '../results/plan-result'
import { setsIn } from './sets'

/** A value once its root is applied. A part that only the apply decides is in doubt, and is `unknown` if it has no old value to keep. */
interface Settled {
  after: Json
  unknown: Mask
  doubts: Path[]
}

/** It holds secrets in clear text. */
export interface NextOutput extends Settled {
  before: Json
  isChanged: boolean
  isRemoved: boolean
  isSensitive: boolean
  /** The arrays in `after` that are sets. */
  sets: Path[]
}

/** A root as it will be once it is applied. It is plain data, and holds secrets in clear text. */
export interface Applied {
  result: PlanResult
  outputs: Map<string, NextOutput>
}

type IsDoubted = (trace: Trace) => boolean

const MAX_COPIES = 8

/** A plan leaves the output of `terraform_data` unknown, but the apply only copies its input. */
function withCopies(model: RootModel, plan: Plan, isDoubted: IsDoubted, rounds = MAX_COPIES): Facts {
  const facts = new Facts(model, plan)
  const copied = (change: InstanceChange): InstanceChange => {
    const isCopier = change.key.startsWith(`${BUILT_IN}.`) && childOf(change.afterUnknown, 'output') === true
    const input = isCopier && change.foreseen?.certain !== false ? facts.argument(change, 'input') : undefined
    const isIgnored = change.action === 'update' && !marksAny(childOf(change.afterUnknown, 'input'))
    if (!input || blankIn(input) || isDoubted(traceOf(input))) return change
    const output = isIgnored ? (childOf(change.after, 'input') ?? null) : toJson(input)
    const afterUnknown = { ...fieldsOf(change.afterUnknown), input: false, output: false }
    return { ...change, after: { ...fieldsOf(change.after), input: output, output }, afterUnknown }
  }
  const changes = plan.changes.map(copied)
  const isSettled = rounds === 0 || changes.every((change, index) => change === plan.changes[index])
  return isSettled ? facts : withCopies(model, { ...plan, changes }, isDoubted, rounds - 1)
}

function unknownsOf(value: Value): Json {
  if (value.type === 'map') return Object.fromEntries(Array.from(value.entries, ([key, entry]) => [key, unknownsOf(entry)]))
  return 'items' in value ? value.items.map(unknownsOf) : isBlank(value)
}

function settled(before: Json, planned: Json, mask: Mask, whole: Value | undefined, isDoubted: IsDoubted): Settled {
  const doubts: Path[] = []
  const visit = (json: Json, unknown: Mask, path: Path): [Json, Json] => {
    const value = whole && partAt(whole, path)
    if (unknown === true) {
      if (value && (value.type === 'set' ? !blankIn(value) : !isBlank(value))) return visit(toJson(value), unknownsOf(value), path)
      doubts.push(path)
      const old = valueAt(before, path) ?? null
      return [old, old === null]
    }
    if (value && isDoubted(value.type !== 'set' && elementsOf(value) ? shapeOf(value) : traceOf(value))) doubts.push(path)
    if (typeof json !== 'object' || json === null) return [json, false]
    const child = (key: string | number): [Json, Json] => visit(childOf(json, key) ?? null, childOf(unknown, key), [...path, key])
    if (Array.isArray(json)) {
      const items = json.map((_, index) => child(index))
      return [items.map(([item]) => item), items.map(([, each]) => each)]
    }
    const entries = Object.keys({ ...json, ...fieldsOf(unknown) }).map((key) => ({ key, pair: child(key) }))
    const side = (at: 0 | 1): Json => Object.fromEntries(entries.map(({ key, pair }) => [key, pair[at]]))
    return [side(0), side(1)]
  }
  const [after, unknown] = visit(planned, mask, [])
  return { after, unknown, doubts }
}

/** What a root's state will give its readers once a plan, real or foreseen, is applied. `model` has learned the plan's secrets. */
export function nextOutputs(model: RootModel, plan: Plan, isDoubted: IsDoubted = () => false): Map<string, NextOutput> {
  const { after: evaluator } = withCopies(model, plan, isDoubted)
  return new Map(
    Array.from(plan.outputs, ([name, { action, before, after, afterUnknown, beforeSensitive, afterSensitive, type }]) => {
      const isDeclared = model.configuration.root.definition.outputs.has(name)
      const value = isDeclared ? evaluator.run(() => outputValue(evaluator, evaluator.root, name)) : undefined
      const isSensitive = marksAny(beforeSensitive) || marksAny(afterSensitive) || (value !== undefined && model.hides(value))
      const next = settled(before, after, afterUnknown, value, isDoubted)
      // JSON does not tell a tuple from a list or a set, nor an object from a map, but a reader's plan does.
      const isRetyped =
        action === 'update' && !marksAny(afterUnknown) && sameJson(before, after) && marksAny(beforeSensitive) === marksAny(afterSensitive)
      if (isRetyped && next.doubts.length === 0) next.doubts.push([])
      // A state holds no null output.
      const isRemoved = next.after === null && next.doubts.length === 0
      return [name, { ...next, before, isChanged: action !== 'no-op', isRemoved, isSensitive, sets: setsIn(next.after, type, value) }]
    }),
  )
}
