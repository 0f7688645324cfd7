import { childOf, marksAny, maskAt, sameJson, valueAt, type Key } from '../base/json'
import { keySuffix } from '../config/address'
import { targetOf } from '../config/target'
import type { Resource } from '../config/types'
import { evaluate } from '../eval/evaluate'
import { expansionAttributeOf, instanceContext } from '../eval/expansion'
import type { ModuleInstance } from '../eval/module-instance'
import { importTargetOf } from '../graph/build'
import { attributeOf, blocksOf, entriesOf, ungrouped, type Expression } from '../hcl/ast'
import { traversalOf } from '../hcl/traversal'
import type { InstanceChange } from '../plan/types'
import { nameSpanOf } from './arguments'
import { keysIn, wholeOf } from './differences'
import { refactoringOf } from './existence'
import type { Facts } from './facts'
import { directReason, spanKey, subjectStep, type UnquotedStep, type Reason } from './reason'
import { showPath } from './show'

/** The reasons for a replacement that lie outside the resource's arguments. */
export function replacementReasons(facts: Facts, change: InstanceChange, scope: ModuleInstance, resource: Resource): Reason[] {
  const { address, reason } = change
  const fromState = (title: string, why: string, note?: string): Reason[] => [
    directReason(change, { key: title, kind: 'state', title, span: resource.header }, why, note),
  ]
  if (reason === 'replace_because_tainted') {
    return fromState(
      `${address} is tainted`,
      'it is marked as tainted in the state',
      'Its creation failed part way, or someone ran taint. untaint clears the mark.',
    )
  }
  if (reason === 'replace_by_request') return fromState(`-replace names ${address}`, 'the plan was made with -replace')
  if (reason !== 'replace_by_triggers') return []
  const entries = blocksOf(resource.body, 'lifecycle').flatMap(({ body }) => entriesOf(body, 'replace_triggered_by'))
  return entries.flatMap((entry) => triggerReasons(facts, change, scope, resource, entry))
}

/** Fills in `count.index` and `each.key`, the only computed keys that a trigger may have. */
function withConstantKeys(entry: Expression, keyOf: (key: Expression) => Key): Expression {
  const node = ungrouped(entry)
  if (node.kind === 'get') return { ...node, source: withConstantKeys(node.source, keyOf) }
  if (node.kind !== 'index') return node
  const { file, start, end } = node.key
  return { ...node, source: withConstantKeys(node.source, keyOf), key: { kind: 'literal', file, start, end, value: keyOf(node.key) } }
}

function triggerReasons(facts: Facts, change: InstanceChange, scope: ModuleInstance, resource: Resource, entry: Expression): Reason[] {
  const keyOf = (key: Expression): Key => {
    const value = facts.after.run(() => evaluate(key, instanceContext(facts.after, scope, resource, change.index)))
    return value.type === 'scalar' && typeof value.scalar === 'number' ? value.scalar : value.type === 'scalar' ? String(value.scalar) : ''
  }
  const traversal = traversalOf(withConstantKeys(entry, keyOf))
  const target = traversal && targetOf(traversal)
  const watched = target && scope.module.definition?.resources.get(target.key)
  if (!target || !watched) return []
  const keys = target.rest.map(({ key }) => key)
  const isInstance = target.rest[0]?.indexed === true && expansionAttributeOf(watched.body) !== undefined
  const path = isInstance ? keys.slice(1) : keys
  const address = scope.prefix + target.key
  const instances = isInstance ? [facts.changeAt(address + keySuffix(keys[0])) ?? []].flat() : facts.instancesAt(address)
  const fires = ({ action, before, after, afterUnknown }: InstanceChange): boolean =>
    (action === 'update' || action === 'replace') &&
    (path.length === 0 || marksAny(maskAt(afterUnknown, path)) || !sameJson(valueAt(before, path), valueAt(after, path)))
  return instances.filter(fires).map((upstream) => {
    const why = `replace_triggered_by names ${path.length > 0 ? `${showPath(path)} of ${upstream.key}, which changes` : `${upstream.key}, so any change to that replaces it`}`
    const steps = [subjectStep(change, why, [entry], { edge: { from: change.block, to: upstream.block } })]
    return {
      subject: change,
      decisive: true,
      upstream: { change: upstream, path: path.length > 0 ? path : undefined },
      tell: () => ({ steps }),
    }
  })
}

/** An update in which no value differs, only whether it is marked sensitive. */
export function sensitivityReasons(change: InstanceChange, resource: Resource): Reason[] {
  const marks = (mask: InstanceChange['afterSensitive'], name: string): string =>
    JSON.stringify(marksAny(childOf(mask, name)) && childOf(mask, name))
  return keysIn(wholeOf(change, undefined)).flatMap((name) => {
    const span = nameSpanOf(resource.body, name)
    if (!span || marks(change.beforeSensitive, name) === marks(change.afterSensitive, name)) return []
    const predicate = marksAny(childOf(change.afterSensitive, name)) ? 'is now marked sensitive' : 'is no longer marked sensitive'
    const origin = { key: spanKey(span), kind: 'edit' as const, title: `${name} of ${change.block} ${predicate}`, span }
    return directReason(change, origin, `${name} ${predicate}`, 'Its value is the same, so only the state changes.')
  })
}

/** Says that an instance was moved or imported, with the block that did it. */
export function arrivalStep(facts: Facts, change: InstanceChange): UnquotedStep | undefined {
  const { address, previousAddress, importing, block } = change
  if (importing) {
    const imports = facts.model.configuration.root.definition.imports.filter((each) => importTargetOf(each) === block)
    return { address, summary: `${address} is imported`, spans: imports.flatMap(({ body }) => attributeOf(body, 'to') ?? []).slice(0, 1) }
  }
  if (previousAddress === undefined) return undefined
  const moved = refactoringOf(facts, change, 'moved')
  const span = moved ? attributeOf(moved.body, 'to') : facts.declarationOf(change)?.resource.header
  return { address, summary: `${address} is moved from ${previousAddress}`, spans: span ? [span] : [] }
}
