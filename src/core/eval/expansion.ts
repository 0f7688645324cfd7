import { attachment } from '../base/attachment'
import type { Key } from '../base/json'
import { MAX_INSTANCES } from '../base/limits'
import type { Resource } from '../config/types'
import { attributeOf, blocksOf, type Attribute, type Body } from '../hcl/ast'
import { asBool, asNumber, asString } from './convert'
import { evaluate } from './evaluate'
import type { Evaluator } from './evaluator'
import { PUBLIC } from './marks'
import { bind, type Context, type ModuleInstance } from './module-instance'
import { anyElementOf, keysTraceOf } from './outline'
import { NO_TRACE } from './trace'
import { blank, blankIn, counted, elementOf, itemsOf, keyed, keyValue, map, routed, shapeOf, traceOf, type Value } from './value'

/** A block's `count`, `for_each` or OpenTofu's `enabled`. A set has become a map of its elements to themselves. */
export interface Expansion {
  kind: 'count' | 'for_each' | 'enabled'
  attribute: Attribute
  value: Value
}

/** The argument that gives a block's instances keys. */
export function expansionAttributeOf(body: Body): Attribute | undefined {
  return attributeOf(body, 'count') ?? attributeOf(body, 'for_each')
}

export function enabledAttributeOf(body: Body): Attribute | undefined {
  return blocksOf(body, 'lifecycle').flatMap((lifecycle) => attributeOf(lifecycle.body, 'enabled') ?? [])[0]
}

export function expansionOf(body: Body, context: Context): Expansion | undefined {
  const attribute = expansionAttributeOf(body) ?? enabledAttributeOf(body)
  if (!attribute) return undefined
  const value = context.evaluator.remember(context.scope, attribute.expression, () => {
    const given = evaluate(attribute.expression, context)
    if (!('items' in given)) return given
    const type = blankIn(given)
    return type
      ? blank(type, traceOf(given))
      : map(
          itemsOf(given).map((item) => [asString(item) ?? '', routed(keyed(item, shapeOf(item)), PUBLIC)]),
          shapeOf(given),
        )
  })
  return { kind: attribute.name === 'count' || attribute.name === 'enabled' ? attribute.name : 'for_each', attribute, value }
}

const knownKeys = attachment<Value, Key[]>()

/** `undefined` when they cannot be computed. An enabled block has one instance, which has no key. */
export function keysOf({ kind, value }: Expansion): (Key | undefined)[] | undefined {
  if (kind === 'enabled') {
    const isEnabled = asBool(value)
    return isEnabled === undefined ? undefined : isEnabled ? [undefined] : []
  }
  const count = kind === 'count' ? asNumber(value) : undefined
  if (!knownKeys.has(value)) {
    if (typeof count === 'number' && count <= MAX_INSTANCES)
      knownKeys.set(
        value,
        Array.from({ length: count }, (_, index) => index),
      )
    else if (value.type === 'map') knownKeys.set(value, [...value.entries.keys()])
  }
  return knownKeys.get(value)
}

/** Binds `count` or `each` for one instance. Without a key, or with one of `for_each` under `count`, it stands for any instance. */
export function withRepetition(context: Context, body: Body, key: Key | undefined): Context {
  const expansion = expansionAttributeOf(body) && expansionOf(body, context)
  if (!expansion) return context
  if (expansion.kind === 'count')
    return bind(context, 'count', map([['index', typeof key === 'number' ? counted(key, NO_TRACE) : blank('opaque', NO_TRACE)]], NO_TRACE))
  const any = expansion.value.type === 'unknown' ? expansion.value : anyElementOf(expansion.value)
  const entry = key === undefined ? undefined : elementOf(expansion.value, key)
  const eachKey = key === undefined ? blank('opaque', keysTraceOf(expansion.value)) : keyValue(expansion.value, String(key), entry ?? any)
  return bind(
    context,
    'each',
    map(
      [
        ['key', routed(eachKey, PUBLIC)],
        ['value', entry ?? any],
      ],
      NO_TRACE,
    ),
  )
}

/** Where the arguments of the call that made `scope` are evaluated. */
export function callContext(evaluator: Evaluator, scope: ModuleInstance): Context {
  const { call } = scope.module
  const context = evaluator.contextOf(scope.parent ?? scope, `module.${call?.name}`, 'module')
  return call ? withRepetition(context, call.body, scope.key) : context
}

export function instanceContext(evaluator: Evaluator, scope: ModuleInstance, resource: Resource, key: Key | undefined): Context {
  const repeated = withRepetition(evaluator.contextOf(scope, resource.key, resource.kind), resource.body, key)
  return { ...repeated, owner: scope.owner(resource.key, resource.kind, key) }
}
