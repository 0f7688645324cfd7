import { cached, groupBy } from '../base/collections'
import { marksAny, maskAt, sameJson, valueAt, type Path } from '../base/json'
import { keySuffix } from '../config/address'
import { targetOf } from '../config/target'
import { asString } from '../eval/convert'
import { keyOf } from '../eval/failures'
import { boundValue, type Context } from '../eval/module-instance'
import { blankIn, fromJson, type Value } from '../eval/value'
import { gives } from '../explain/prints'
import { ungrouped, type Expression } from '../hcl/ast'
import { traversalOf } from '../hcl/traversal'
import type { InstanceChange, Plan, ValueChange } from '../plan/types'
import type { ValueScope } from './scope'
import { shownValue } from './shown'
import type { Site } from './sites'

/** A part of something whose old and new value a plan holds. */
interface Place {
  change: ValueChange | undefined
  path: Path
}

const indexes = new WeakMap<Plan, Map<string, InstanceChange[]>>()

/** The instances that the plan changes and keeps, by block. A stale plan proves nothing about today's text. */
function changesOf({ basis, planned }: ValueScope, block: string): InstanceChange[] {
  if (basis !== 'plan' || !planned) return []
  const plan = planned.plan()
  const isChanged = ({ action, deposed, before, after }: InstanceChange): boolean =>
    action !== 'no-op' && !deposed && before !== null && after !== null
  return cached(indexes, plan, () => groupBy(plan.changes.filter(isChanged), (change) => change.block)).get(block) ?? []
}

/** The keys that lead to an expression, if there is nothing around it but objects. */
function pathWithin(chain: Expression[]): string[] | undefined {
  const path: string[] = []
  for (const [index, node] of chain.slice(0, -1).entries()) {
    if (node.kind === 'group') continue
    const key = node.kind === 'object' ? node.items.findLast(({ value }) => value === chain[index + 1])?.key : undefined
    if (key?.kind !== 'literal') return undefined
    path.push(String(key.value))
  }
  return path
}

function argumentPath({ slot, chain, declaration }: Site): Path | undefined {
  const path = declaration?.kind === 'resource' && slot?.blocks.length === 1 ? pathWithin(chain) : undefined
  return path && slot && [slot.attribute.name, ...path]
}

/** Whether the plan changes this argument in some instance, so that each has an old value of its own. */
export function isChangedArgument(scope: ValueScope, site: Site): boolean {
  const [path, { declaration }] = [argumentPath(site), site]
  if (!path || !declaration || scope.basis !== 'plan') return false
  return scope.model.configuration.modules
    .filter(({ definition }) => definition?.resources.get(keyOf(declaration)) === declaration)
    .flatMap(({ prefix }) => changesOf(scope, prefix + keyOf(declaration)))
    .some(({ before, after }) => !sameJson(valueAt(before, path), valueAt(after, path)))
}

function placeOfArgument(scope: ValueScope, site: Site, { owner, scope: { parent } }: Context): Place | undefined {
  const isOutput = site.declaration?.kind === 'output' && !parent && site.slot?.attribute.name === 'value'
  const path = isOutput ? pathWithin(site.chain) : argumentPath(site)
  if (!path || scope.basis !== 'plan') return undefined
  const change = isOutput
    ? scope.planned?.plan().outputs.get(site.declaration?.name ?? '')
    : changesOf(scope, owner.block).find(({ address }) => address === owner.address)
  return { change, path }
}

/** A reference to a resource's attribute, with every key written out. */
function placeOfReference(scope: ValueScope, written: Expression, context: Context): Place | undefined {
  const expression = ungrouped(written)
  const traversal = traversalOf(expression)
  const target = traversal && !boundValue(context, traversal.root) ? targetOf(traversal) : undefined
  if (target?.kind !== 'resource' || (target.rest.at(-1)?.end ?? target.end) !== expression.end) return undefined
  const keys = target.rest.map(({ key }) => key)
  const block = context.scope.prefix + target.key
  const change = changesOf(scope, context.scope.module.prefix + target.key).find(
    ({ address, index }) => address === block + (index === undefined ? '' : keySuffix(keys[0])),
  )
  return change && { change, path: change.index === undefined ? keys : keys.slice(1) }
}

function oldText(scope: ValueScope, { change, path }: Place, value: Value): string | undefined {
  if (!change || [change.beforeSensitive, change.afterSensitive].some((mask) => marksAny(maskAt(mask, path)))) return undefined
  const [was, will] = [valueAt(change.before, path), valueAt(change.after, path)]
  // A provider that rewrites the argument, or `ignore_changes`, leaves the state holding something else than the expression gives.
  const isPlanned =
    value.type === 'unknown'
      ? maskAt(change.afterUnknown, path) === true
      : !blankIn(value) && will !== undefined && gives(value, will, true)
  if (!isPlanned || was === undefined || was === null || (value.type !== 'unknown' && sameJson(was, will))) return undefined
  const { status, text } = shownValue(scope, fromJson(was))
  return status === 'known' && asString(value) !== was ? text : undefined
}

/**
 * What the state holds for an expression that the plan changes. Only a resource's argument, a root output and a reference to a
 * resource have a record there. What anything else used to be is not proven, and is not said.
 */
export function beforeOf(
  scope: ValueScope,
  site: Site | undefined,
  expression: Expression,
  context: Context,
  value: Value,
): string | undefined {
  if (scope.basis !== 'plan' || scope.model.hides(value)) return undefined
  const place = placeOfReference(scope, expression, context) ?? (site && placeOfArgument(scope, site, context))
  return place && oldText(scope, place, value)
}
