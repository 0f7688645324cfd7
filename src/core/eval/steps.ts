import { targetOf } from '../config/target'
import type { Expression } from '../hcl/ast'
import { traversalOf } from '../hcl/traversal'
import { asString } from './convert'
import { evaluate } from './evaluate'
import { boundValue, type Context } from './module-instance'
import { resolveTarget } from './named'
import { anyElementOf, attributeOfOpaque, inUnknownOrder, isUnordered, repeated } from './outline'
import { surroundingValue } from './surroundings'
import { allOf, NO_TRACE, type Hop } from './trace'
import {
  blank,
  blankFrom,
  chosenBy,
  elementOf,
  isBlank,
  isNull,
  itemsOf,
  list,
  routed,
  scalar,
  shapeOf,
  traceOf,
  type Value,
} from './value'

/** Evaluates a chain of attribute, index and splat steps, and records the reference that it starts from. */
export function evaluateSteps(expression: Expression, context: Context): Value {
  const traversal = traversalOf(expression)
  if (!traversal) return applySteps(expression, context, (start) => (isStep(start) ? undefined : evaluate(start, context)))
  const hop: Hop = { kind: 'hop', owner: context.owner, span: expression }
  const bound = boundValue(context, traversal.root)
  if (bound) return applySteps(expression, context, (start) => (start.kind === 'name' ? routed(bound, hop) : undefined))

  const target = targetOf(traversal)
  if (!target) return builtIn(`${traversal.root}.${traversal.steps[0]?.key}`, expression, context)
  const { value, end } = resolveTarget(target, context)
  return applySteps(expression, context, (start) => (start.end <= end ? routed(value, hop) : undefined))
}

const isStep = ({ kind }: Expression): boolean => kind === 'get' || kind === 'index' || kind === 'splat'

function builtIn(name: string, expression: Expression, context: Context): Value {
  const { scope, evaluator } = context
  if (name === 'path.module') return scalar(evaluator.pathOf(scope.module), NO_TRACE)
  if (name === 'path.root') return scalar('.', NO_TRACE)
  if (name === 'path.cwd') return surroundingValue(name, evaluator.files.workingDirectory(), expression, context)
  if (name.endsWith('.workspace')) return surroundingValue(name, evaluator.world.workspace, expression, context)
  return blank('opaque', NO_TRACE)
}

/** `startAt` gives the value of the node at which the steps begin, and `undefined` for the nodes after it. */
function applySteps(node: Expression, context: Context, startAt: (node: Expression) => Value | undefined): Value {
  const start = startAt(node)
  if (start || (node.kind !== 'get' && node.kind !== 'index' && node.kind !== 'splat')) return start ?? blank('opaque', NO_TRACE)
  const source = applySteps(node.source, context, startAt)
  if (node.kind === 'get')
    return isBlank(source)
      ? attributeOfOpaque(source, node.name)
      : (source.type === 'map' && elementOf(source, node.name)) || blank('error', shapeOf(source))
  if (node.kind === 'index') return select(source, node.key, context)
  if (source.type === 'unknown' || source.type === 'error') return source
  const each = (element: Value): Value => applySteps(node.each, context, ({ kind }) => (kind === 'element' ? element : undefined))
  if (source.type === 'opaque') {
    // A splat wraps what is not a list, so only a known list gives its elements.
    return source.outline?.kind === 'list' ? repeated('list', each(anyElementOf(source)), NO_TRACE) : each(blank('opaque', traceOf(source)))
  }
  const items = (isNull(source) ? [] : 'items' in source ? itemsOf(source) : [source]).map(each)
  return items.find(({ type }) => type === 'error') ?? (isUnordered(source) ? inUnknownOrder(items, source) : list(items, shapeOf(source)))
}

/** `collection[key]`. A key that is written on the spot is part of the reference, not a source of its own. */
function select(collection: Value, written: Expression, context: Context): Value {
  const key = evaluate(written, context)
  if (collection.type === 'error') return collection
  if (key.type === 'unknown' || key.type === 'error') return blankFrom([key, ...(isBlank(collection) ? [collection] : [])]) ?? key
  if (collection.type === 'unknown') return collection
  const name = asString(key)
  if (key.type === 'opaque' || collection.type === 'opaque')
    return chosenBy(name === undefined ? anyElementOf(collection) : attributeOfOpaque(collection, name), shapeOf(key))
  const element = name === undefined ? undefined : elementOf(collection, name)
  if (!element) return blank('error', allOf([shapeOf(collection), shapeOf(key)]))
  if (written.kind === 'literal') return element
  return chosenBy(element, shapeOf(key), () => [collection], { kind: 'index', owner: context.owner, span: written, gave: key })
}
