import { cached } from '../base/collections'
import type { Key } from '../base/json'
import { keySuffix } from '../config/address'
import { iteratorOf } from '../config/references'
import type { Resource } from '../config/types'
import { asBool } from '../eval/convert'
import { evaluate } from '../eval/evaluate'
import { expansionAttributeOf, expansionOf, keysOf, withRepetition } from '../eval/expansion'
import { iterationsOf, type Iteration } from '../eval/loops'
import { SENSITIVE } from '../eval/marks'
import { bind, type Context, type ModuleInstance } from '../eval/module-instance'
import { resolveTarget } from '../eval/named'
import { isUnordered } from '../eval/outline'
import { NO_TRACE } from '../eval/trace'
import { blank, elementOf, isBlank, map, routed, traceOf, type Value } from '../eval/value'
import type { Block, Body, Expression, ExpressionOf } from '../hcl/ast'
import { findTraversals } from '../hcl/traversal'
import type { ValueScope } from './scope'
import { shownValue } from './shown'
import { isConcealed } from './status'

const MAX_TRIED = 1000

/** One of the contexts in which an expression is evaluated. */
export interface Occurrence {
  context: Context
  /** One for each repetition around the expression. None holds a secret. */
  parts: string[]
  /** The module or resource instance, if that repeats. */
  address: string
  labels: (() => string)[]
  /** Set when this one stands for instances that cannot be listed. */
  doubt?: string | undefined
  /** A template is being rendered into something that is declared sensitive. */
  isSecret?: boolean
  /** Why Terraform does not, or may not, evaluate it, going by the repetitions that make no difference to its value. */
  unreached?: () => string | undefined
}

/** Something around an expression that binds names, and may repeat it. */
export interface Frame {
  binds: (string | undefined)[]
  /** What it evaluates in order to repeat. */
  reads: Expression[]
  /** What to say when it gives nothing. */
  whenEmpty: string
  enter(outer: Occurrence, scope: ValueScope): Iterable<Occurrence>
}

const unbound = new WeakMap<ModuleInstance, Map<Expression, Value>>()

/** Where nothing is bound, the value is kept for the next question. */
export function valueIn(expression: Expression, context: Context): Value {
  const compute = (): Value => context.evaluator.run(() => evaluate(expression, context))
  if (context.bindings) return compute()
  const values = cached(unbound, context.scope, () => new Map<Expression, Value>())
  return cached(values, expression, compute)
}

export function namesIn(expression: Expression): Set<string> {
  const names = new Set<string>()
  findTraversals(expression, [], ({ root }) => names.add(root))
  return names
}

/** Leaves out the frames that make no difference to an expression. `names` are those that are still unbound outside them all. */
export function framesThatMatter(frames: Frame[], expressions: Expression[], kept?: Frame): { frames: Frame[]; names: Set<string> } {
  const names = new Set(expressions.flatMap((expression) => [...namesIn(expression)]))
  const needed: Frame[] = []
  for (const frame of frames.toReversed()) {
    if (frame !== kept && !frame.binds.some((name) => name !== undefined && names.has(name))) continue
    needed.unshift(frame)
    for (const name of frame.binds) if (name !== undefined) names.delete(name)
    for (const read of frame.reads) for (const name of namesIn(read)) names.add(name)
  }
  return { frames: needed, names }
}

function* within(
  frames: Frame[],
  outer: Occurrence,
  scope: ValueScope,
  onEmpty?: (reason: string) => void,
): Generator<Occurrence, void, void> {
  const [frame, ...rest] = frames
  if (!frame) return yield outer
  let isEmpty = true
  for (const inner of frame.enter(outer, scope)) {
    isEmpty = false
    yield* within(rest, inner, scope, onEmpty)
  }
  if (isEmpty) onEmpty?.(frame.whenEmpty)
}

/** Repeats by the frames that matter, which are among `all`. */
export function* repeat(
  all: Frame[],
  frames: Frame[],
  base: Occurrence,
  scope: ValueScope,
  onEmpty?: (reason: string) => void,
): Generator<Occurrence, void, void> {
  const unreached = ({ parts }: Occurrence): string | undefined => {
    let [tried, reason]: [number, string | undefined] = [0, undefined]
    for (const full of within(all, base, scope, (why) => (reason ??= why))) {
      if (parts.every((part) => full.parts.includes(part))) return full.doubt && 'That counts only if what is around it has instances.'
      if (++tried === MAX_TRIED) return undefined
    }
    return `Terraform does not evaluate it here. ${reason ?? ''}`.trim()
  }
  for (const inner of within(frames, base, scope, onEmpty)) yield { ...inner, unreached: () => base.unreached?.() ?? unreached(inner) }
}

/** What stands for any element of a collection whose elements cannot be listed, or may not be. */
export function standInFor(scope: ValueScope, collection: Value): Value {
  const any = isBlank(collection) ? { ...collection, outline: undefined } : blank('opaque', traceOf(collection))
  return isConcealed(scope.model, collection) ? routed(any, SENSITIVE) : any
}

const doubtAbout = (what: string): string => `The instances of ${what} cannot be listed, so one row stands for any that there are.`
const pair = ({ key, value }: Iteration): Value => map(Object.entries({ key, value }), NO_TRACE)

/** The instances of a resource, module call, provider or import. With `resource`, `self` is bound too. */
export function blockFrame(name: string, body: Body, resource: Resource | undefined): Frame {
  const attribute = expansionAttributeOf(body)
  const withSelf = (context: Context, key: Key | undefined): Context => {
    if (!resource) return context
    const { kind, name: label } = resource
    const all = context.evaluator.run(() => resolveTarget({ kind, key: resource.key, name: label, end: 0, rest: [] }, context).value)
    const one = !attribute ? all : key === undefined ? undefined : elementOf(all, key)
    return bind(context, 'self', one ?? blank('opaque', traceOf(all)))
  }
  return {
    binds: [attribute && (attribute.name === 'count' ? 'count' : 'each'), resource && 'self'],
    reads: [],
    whenEmpty: `${name} has no instances.`,
    *enter(outer, scope) {
      const { context } = outer
      const expansion = context.evaluator.run(() => expansionOf(body, context))
      const keys = !expansion ? [undefined] : isConcealed(scope.model, expansion.value) ? undefined : keysOf(expansion)
      if (expansion && !keys) {
        const any = standInFor(scope, expansion.value)
        const inner = bind(bind(context, 'each', pair({ key: any, value: any })), 'count', map([['index', any]], NO_TRACE))
        yield { ...outer, context: withSelf(inner, undefined), doubt: doubtAbout(name) }
      }
      for (const key of keys ?? []) {
        const owner = context.scope.owner(name, context.owner.kind, key)
        const inner = withSelf({ ...withRepetition(context, body, key), owner }, key)
        yield key === undefined
          ? { ...outer, context: inner }
          : { ...outer, context: inner, parts: [...outer.parts, name + keySuffix(key)], address: owner.address }
      }
    },
  }
}

interface Looping {
  /** Tells it from the loops around it. */
  depth: number
  name: string
  keyName: string | undefined
  collection: Expression
  filter: Expression | undefined
  enter: (context: Context, iteration: Iteration) => Context
}

function* iterate(
  { depth, name, keyName, collection, filter, enter }: Looping,
  outer: Occurrence,
  scope: ValueScope,
): Iterable<Occurrence> {
  const all = valueIn(collection, outer.context)
  if (isBlank(all) || isUnordered(all) || isConcealed(scope.model, all)) {
    const any = standInFor(scope, all)
    yield { ...outer, context: enter(outer.context, { key: any, value: any }), doubt: doubtAbout(name) }
    return
  }
  for (const [index, iteration] of iterationsOf(all).entries()) {
    const { key, value } = iteration
    const context = enter(outer.context, iteration)
    const test = filter && valueIn(filter, context)
    // Which elements a sensitive filter drops is sensitive too.
    const isUnsure = test && (isBlank(test) || scope.model.hides(test))
    if (test && !isUnsure && asBool(test) !== true) continue
    const place = keySuffix(key.type === 'scalar' && typeof key.scalar === 'string' ? key.scalar : index)
    const label = (): string => {
      if (keyName && key.type === 'scalar') return `${keyName} = ${shownValue(scope, key).text}`
      const shown = value.type === 'scalar' ? shownValue(scope, value) : undefined
      return shown?.status === 'known' ? `${name} = ${shown.text}` : `${name} at ${place}`
    }
    const doubt = isUnsure ? `The loop’s filter may leave out some of these.` : outer.doubt
    yield { ...outer, context, parts: [...outer.parts, `${depth} ${name}${place}`], labels: [...outer.labels, label], doubt }
  }
}

export function dynamicFrame(block: Block, collection: Expression, depth: number): Frame {
  const name = iteratorOf(block)
  const enter = (context: Context, iteration: Iteration): Context => bind(context, name, pair(iteration))
  return {
    binds: [name],
    reads: [collection],
    whenEmpty: `The dynamic ${block.labels[0]} block has no elements.`,
    enter: (outer, scope) => iterate({ depth, name, keyName: `${name}.key`, collection, filter: undefined, enter }, outer, scope),
  }
}

/** The `for` expressions on the way to the last of `chain`. */
export function loopFrames(chain: Expression[], depth: number): Frame[] {
  const loops = chain.flatMap((node, index): [ExpressionOf<'for'>, Expression][] => {
    const next = chain[index + 1]
    return node.kind === 'for' && next && next !== node.collection ? [[node, next]] : []
  })
  return loops.map(([{ keyName, valueName, collection, condition }, next], index) => {
    const filter = next === condition ? undefined : condition
    const enter = (context: Context, { key, value }: Iteration): Context => bind(bind(context, keyName, key), valueName, value)
    return {
      binds: [keyName, valueName],
      reads: filter ? [collection, filter] : [collection],
      whenEmpty: `The loop over ${valueName} has no elements${filter ? ' that pass its filter' : ''}.`,
      enter: (outer, scope) => iterate({ depth: depth + index, name: valueName, keyName, collection, filter, enter }, outer, scope),
    }
  })
}
