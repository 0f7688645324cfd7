import { cached, groupBy } from '../base/collections'
import { marksAny, maskAt, sameJson, valueAt, type Path } from '../base/json'
import { keySuffix } from '../config/address'
import { targetOf } from '../config/target'
import { asString } from '../eval/convert'
import { keyOf } from '../eval/failures'
import { boundValue, type Context } from '../eval/module-instance'
import { blankIn, elementsOf, fromJson, isBlank, itemsOf, type Value } from '../eval/value'
import { gives } from '../explain/prints'
import { ungrouped, type Expression } from '../hcl/ast'
import { traversalOf } from '../hcl/traversal'
import type { InstanceChange, Plan, ValueChange } from '../plan/types'
import type { ShownValue } from '../results/value'
import { counterpartOf } from './counterpart'
import { valueIn } from './frames'
import { evaluatedIn, idOf, MAX_OCCURRENCES, type Where } from './occurrence'
import type { Evaluated, ValueScope } from './scope'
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

/** What an expression used to give. */
export interface Former {
  /** Of the version that gave it, which has secrets of its own. */
  scope: ValueScope
  value: Value
  /** The state may hold a list as a set, in another order. */
  keepsOrder: boolean
}

function recordedAt(scope: ValueScope, { change, path }: Place, value: Value): Former | undefined {
  if (!change) return undefined
  const [was, will] = [valueAt(change.before, path), valueAt(change.after, path)]
  // A provider that rewrites the argument, or `ignore_changes`, leaves the state holding something else than the expression gives.
  const isPlanned =
    value.type === 'unknown'
      ? maskAt(change.afterUnknown, path) === true
      : !blankIn(value) && will !== undefined && gives(value, will, true)
  if (!isPlanned || was === undefined || was === null || (value.type !== 'unknown' && sameJson(was, will))) return undefined
  return { scope, value: fromJson(was), keepsOrder: false }
}

const counterparts = new WeakMap<Site, Map<string, Map<string, () => Value>>>()

/** Only an instance that the applied source had too has an old value. */
function appliedValue(scope: ValueScope, old: ValueScope, { expression, context }: Evaluated, where: Where | undefined): Value | undefined {
  const { module, address } = context.scope
  // A typed expression and a variable's header are written in no argument.
  if (!where || where.site.slot?.attribute.name === '') {
    const oldModule = old.model.configuration.modules.find(({ prefix, definition }) => definition && prefix === module.prefix)
    const instance = oldModule && [...old.instancesOf(oldModule)].find((each) => each.address === address)
    return instance && valueIn(expression, old.evaluator().contextOf(instance, 'expression', 'local'))
  }
  const { site, occurrence } = where
  const isPerInstance = context.owner.address.endsWith(']')
  const bySite = cached(counterparts, site, () => new Map<string, Map<string, () => Value>>())
  const values = cached(bySite, `${module.prefix} ${isPerInstance}`, () => {
    const found = new Map<string, () => Value>()
    const oldSite = counterpartOf(site, module, scope.model, old, isPerInstance)
    if (oldSite)
      for (const each of oldSite.occurrences()) {
        if (found.size === MAX_OCCURRENCES) break
        if (!each.doubt) found.set(idOf(each), () => evaluatedIn(oldSite, each).value)
      }
    return found
  })
  return occurrence.doubt ? undefined : values.get(idOf(occurrence))?.()
}

/** What the applied source gave. Where that is not at hand, the state itself records an argument, a root output and an attribute. */
export function formerOf(scope: ValueScope, evaluated: Evaluated, where?: Where): Former | undefined {
  if (scope.basis !== 'plan') return undefined
  const { expression, context, value } = evaluated
  const place = placeOfReference(scope, expression, context) ?? (where && placeOfArgument(scope, where.site, context))
  if (place && [place.change?.beforeSensitive, place.change?.afterSensitive].some((mask) => marksAny(maskAt(mask, place.path))))
    return undefined
  const old = scope.planned?.applied?.()
  const was = old && appliedValue(scope, old, evaluated, where)
  if (old && was && (!isBlank(was) || old.model.hides(was))) return { scope: old, value: was, keepsOrder: true }
  return place && recordedAt(scope, place, value)
}

const compared = new WeakMap<object, WeakMap<object, boolean>>()

/** A part that cannot be computed is not known to differ. */
function differs(was: Value, now: Value): boolean {
  if (isBlank(now)) return now.type === 'unknown'
  const [olds, news] = [elementsOf(was), elementsOf(now)]
  if (!olds || !news) return olds !== news || asString(was) !== asString(now)
  const answers = cached(compared, news, () => new WeakMap<object, boolean>())
  return cached(answers, olds, () => {
    if (was.type === 'map' && now.type === 'map')
      return (
        was.entries.size !== now.entries.size ||
        [...now.entries].some(([key, part]) => !was.entries.has(key) || differs(was.entries.get(key)!, part))
      )
    if (was.type === 'map' || now.type === 'map') return true
    const [before, after] = [itemsOf(was), itemsOf(now)]
    return before.length !== after.length || after.some((item, index) => differs(before[index]!, item))
  })
}

/** `shown` with the old text, if that is wholly known, differs, and is a secret in neither version. */
export function withBefore<Shown extends ShownValue>(scope: ValueScope, shown: Shown, value: Value, former: Former | undefined): Shown {
  if (!former || shown.status === 'sensitive' || blankIn(former.value) || !differs(former.value, value)) return shown
  if (scope.model.hides(value) || former.scope.model.hides(former.value)) return shown
  const { status, text } = shownValue(former.scope, former.value)
  return status === 'known' ? { ...shown, before: text } : shown
}
