import { marksAny, maskAt, sameJson, valueAt, type Key, type Path } from '../base/json'
import { keySuffix } from '../config/address'
import { targetOf } from '../config/target'
import type { Resource } from '../config/types'
import { blocksOf, entriesOf, ungrouped, type Expression } from '../hcl/ast'
import { traversalOf } from '../hcl/traversal'
import type { ValueChange } from '../plan/types'
import { evaluate } from './evaluate'
import { expansionAttributeOf } from './expansion'
import type { Context } from './module-instance'

/** What one entry of `replace_triggered_by` watches. */
export interface Trigger {
  /** Within one module instance. */
  block: string
  /** Missing when it watches every instance. */
  instance: string | undefined
  path: Path
}

export function triggerEntriesOf({ body }: Resource): Expression[] {
  return blocksOf(body, 'lifecycle').flatMap((lifecycle) => entriesOf(lifecycle.body, 'replace_triggered_by'))
}

/** Fills in the computed keys of an address, such as `count.index` and `each.key`. */
export function withConstantKeys(entry: Expression, context: Context): Expression {
  const node = ungrouped(entry)
  if (node.kind === 'get') return { ...node, source: withConstantKeys(node.source, context) }
  if (node.kind !== 'index') return node
  const { file, start, end } = node.key
  const given = evaluate(node.key, context)
  const value: Key = given.type !== 'scalar' ? '' : typeof given.scalar === 'number' ? given.scalar : String(given.scalar)
  return { ...node, source: withConstantKeys(node.source, context), key: { kind: 'literal', file, start, end, value } }
}

export function triggerOf(entry: Expression, context: Context): Trigger | undefined {
  const traversal = traversalOf(withConstantKeys(entry, context))
  const target = traversal && targetOf(traversal)
  const watched = target && context.scope.module.definition?.resources.get(target.key)
  if (!target || !watched) return undefined
  const keys = target.rest.map(({ key }) => key)
  const isInstance = target.rest[0]?.indexed === true && expansionAttributeOf(watched.body) !== undefined
  const block = context.scope.prefix + target.key
  return { block, instance: isInstance ? block + keySuffix(keys[0]) : undefined, path: isInstance ? keys.slice(1) : keys }
}

/** Creating or destroying what is watched triggers nothing. */
export function fires({ action, before, after, afterUnknown }: ValueChange, path: Path): boolean {
  if (action !== 'update' && action !== 'replace') return false
  return path.length === 0 || marksAny(maskAt(afterUnknown, path)) || !sameJson(valueAt(before, path), valueAt(after, path))
}
