import { once } from '../base/collections'
import type { ExpressionOf } from '../hcl/ast'
import { asBool, asString } from './convert'
import { evaluate } from './evaluate'
import { bind, type Context } from './module-instance'
import { anyElementOf, isUnordered, keysTraceOf, oneOf, repeated } from './outline'
import { sourcesOf } from './sources'
import { allOf, NO_TRACE, type Trace } from './trace'
import {
  blank,
  blankFrom,
  chosenBy,
  counted,
  entriesOf,
  isBlank,
  itemsOf,
  keyed,
  keyValue,
  list,
  map,
  remarked,
  shapeOf,
  traceOf,
  type Value,
} from './value'

export interface Iteration {
  key: Value
  value: Value
}

/** An opaque collection yields one iteration that stands for them all. */
export function iterationsOf(collection: Value): Iteration[] {
  if (collection.type === 'opaque') return [{ key: blank('opaque', keysTraceOf(collection)), value: anyElementOf(collection) }]
  if (collection.type === 'map') return entriesOf(collection).map(([key, value]) => ({ key: keyValue(collection, key, value), value }))
  return itemsOf(collection).map((value, index) => ({ key: collection.type === 'set' ? value : counted(index, NO_TRACE), value }))
}

export function evaluateFor(loop: ExpressionOf<'for'>, context: Context): Value {
  const collection = evaluate(loop.collection, context)
  if (collection.type === 'unknown' || collection.type === 'error') return collection
  if (collection.type === 'scalar') return blank('error', shapeOf(collection))

  const iterations = iterationsOf(collection)
  // Terraform checks the condition even when there is nothing to apply it to.
  if (loop.condition && iterations.length === 0) {
    const anything = blank('opaque', NO_TRACE)
    const test = evaluate(loop.condition, bind(bind({ ...context, onDoubt: undefined }, loop.keyName, anything), loop.valueName, anything))
    if (test.type === 'error') return test
  }

  const filter = loop.condition && { owner: context.owner, span: loop.condition }
  // An instance that this source does not give can fail in the loop, and that says nothing of the other elements.
  const mayHoldStrays = once(
    () =>
      context.evaluator.world.isMixed === true &&
      sourcesOf(keysTraceOf(collection), false).some(({ source }) => source.kind === 'instances'),
  )
  const deciders: Value[] = []
  const results: { key: Value | undefined; value: Value }[] = []
  for (const iteration of iterations) {
    const inner = bind(bind(context, loop.keyName, iteration.key), loop.valueName, iteration.value)
    const test = loop.condition && evaluate(loop.condition, inner)
    if (test && !isBlank(test) && asBool(test) === undefined) return blank('error', traceOf(test))
    if (test) deciders.push(test)
    if (test && asBool(test) !== true && test.type !== 'opaque') continue
    const key = loop.key && evaluate(loop.key, inner)
    const value = evaluate(loop.value, inner)
    if (key) deciders.push(key)
    if (value.type === 'error' && !mayHoldStrays()) return value
    const remark = test && filter && ({ kind: 'filter', ...filter, gave: test } as const)
    results.push({ key, value: test ? chosenBy(value, shapeOf(test), undefined, remark) : value })
  }

  const blanked = blankFrom(deciders)
  if (blanked && blanked.type !== 'opaque') return blanked
  const lacksOrder = (!loop.key || loop.grouped) && isUnordered(collection)
  const count = iterations.length - results.length
  const dropped = filter && count > 0 ? [shapeOf(remarked(list([], NO_TRACE), { kind: 'dropped', ...filter, count }))] : []
  const shape = allOf([lacksOrder ? traceOf(collection) : keysTraceOf(collection), ...deciders.map(shapeOf), ...dropped])
  if (blanked || isBlank(collection) || lacksOrder) {
    const element = oneOf(results.map(({ value }) => value))
    return repeated(loop.key ? 'map' : 'list', loop.grouped ? repeated('list', element, shape) : element, shape)
  }
  return loop.key
    ? objectOf(results, loop.grouped, shape)
    : list(
        results.map(({ value }) => value),
        shape,
      )
}

function objectOf(results: { key: Value | undefined; value: Value }[], grouped: boolean, shape: Trace): Value {
  const groups = new Map<string, { keyTrace: Trace; values: [Value, ...Value[]] }>()
  for (const { key, value } of results) {
    const name = key && asString(key)
    const group = name === undefined ? undefined : groups.get(name)
    if (!key || name === undefined || (group && !grouped)) return blank('error', shape)
    if (group) group.values.push(value)
    else groups.set(name, { keyTrace: shapeOf(key), values: [value] })
  }
  return map(
    Array.from(groups, ([name, { keyTrace, values }]) => [name, keyed(grouped ? list(values, shape) : values[0], keyTrace)]),
    shape,
  )
}
