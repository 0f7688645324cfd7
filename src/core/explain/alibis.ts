import { uniqueBy } from '../base/collections'
import { childOf, maskAt, marksAny, type Json, type Mask } from '../base/json'
import { argumentNamesOf } from '../eval/body'
import { expansionOf } from '../eval/expansion'
import { sourcesOf } from '../eval/sources'
import type { Source, Trace } from '../eval/trace'
import { entriesOf, itemsOf, shapeOf, type Value } from '../eval/value'
import { blockInModule } from '../eval/worlds'
import { agreesWith } from './differences'
import type { Facts } from './facts'
import { spanKey } from './reason'

export function sourceKey(source: Source): string {
  if (source.kind === 'instances') return source.address
  if (source.kind === 'attribute') return source.instance
  return source.kind === 'file' ? source.path : spanKey(source.span)
}

/** The sources that feed an attribute or a `count` which is just as it was, and so were not edited. */
export function innocentSources(facts: Facts): Set<string> {
  const unchanged: Trace[] = []
  const collect = (value: Value, before: Json | undefined, unknown: Mask): void => {
    if (value.type === 'scalar') {
      if (value.scalar !== null && !marksAny(unknown) && agreesWith(value, before)) unchanged.push(shapeOf(value))
      return
    }
    const children = value.type === 'map' ? entriesOf(value) : [...itemsOf(value).entries()]
    const keepsShape =
      children.length > 0 &&
      children.length === Object.keys(before ?? {}).length &&
      children.every(([key]) => childOf(before, key) !== undefined)
    if (keepsShape) unchanged.push(shapeOf(value))
    for (const [key, child] of children) collect(child, childOf(before, key), maskAt(unknown, [key]))
  }

  const existing = facts.plan.changes.filter(({ before, after }) => before !== null && after !== null)
  for (const change of existing) {
    const { resource } = facts.declarationOf(change) ?? {}
    for (const name of resource ? argumentNamesOf(resource.body) : []) {
      const value = facts.argument(change, name)
      if (value) collect(value, childOf(change.before, name), maskAt(change.afterUnknown, [name]))
    }
  }
  const innocent = sourcesOf({ kind: 'all', parts: unchanged }, false)

  const counts = uniqueBy(existing, blockInModule).flatMap((change): Trace[] => {
    const { scope, resource } = facts.declarationOf(change) ?? {}
    const isSteady = facts.changesBehind({ kind: 'instances', address: blockInModule(change) }).length === 0
    if (!scope || !resource || !isSteady) return []
    const expansion = facts.after.run(() => expansionOf(resource.body, facts.after.contextOf(scope, resource.key, resource.kind)))
    return expansion ? [shapeOf(expansion.value)] : []
  })
  // A switch that lets existing instances exist was on before, too.
  const switches = sourcesOf({ kind: 'all', parts: counts }, true).filter(
    ({ source, control }) => !control || ('value' in source && source.value === true),
  )
  return new Set([...innocent, ...switches].flatMap(({ source }) => (source.kind === 'attribute' ? [] : sourceKey(source))))
}
