import { cached } from '../base/collections'
import { childOf, sameJson, type Json } from '../base/json'
import type { Evaluator } from '../eval/evaluator'
import { expansionOf, keysOf } from '../eval/expansion'
import type { ModuleInstance } from '../eval/module-instance'
import { outputValue } from '../eval/named'
import { blankIn, isNull, type Value } from '../eval/value'
import type { Body } from '../hcl/ast'
import type { InstanceChange } from '../plan/types'
import type { Facts } from './facts'
import { Pasts, type Past } from './pasts'
import { gives, printOf } from './prints'
import { Reach } from './reach'
import { argumentNames, fitsState } from './value-question'

/** Besides the baseline, this many of the newest commits and runs are tried. */
const NEWEST = 3

/** For the version, against it, or neither. */
type Evidence = boolean | undefined

/** Tells whether a version has an instance, where its repetitions can be computed. */
function existenceIn(facts: Facts, evaluator: Evaluator): (change: InstanceChange) => boolean | undefined {
  const known = new Map<string, Set<unknown> | undefined>()
  const has = (scope: ModuleInstance, name: string, body: Body, key: unknown): boolean | undefined =>
    cached(known, scope.prefix + name, () => {
      const expansion = evaluator.run(() => expansionOf(body, evaluator.contextOf(scope, name, 'local')))
      const keys = expansion ? keysOf(expansion) : [undefined]
      return keys && new Set(keys)
    })?.has(key)
  const stands = ({ parent, module: { call }, key }: ModuleInstance): boolean | undefined =>
    !parent || !call || (stands(parent) && has(parent, `module.${call.name}`, call.body, key))
  return (change) => {
    const declared = facts.declarationOf(change, evaluator)
    return declared ? stands(declared.scope) && has(declared.scope, declared.resource.key, declared.resource.body, declared.index) : false
  }
}

function* evidenceOn(facts: Facts, reach: Reach, past: Past): Generator<Evidence, void, void> {
  const [old, today] = [past.evaluator(), facts.before()]
  const [existed, exists] = [existenceIn(facts, old), existenceIn(facts, today)]
  const weigh = (valueIn: (evaluator: Evaluator) => Value | undefined, states: (Json | undefined)[], after: Json | undefined): Evidence => {
    const was = valueIn(old)
    if (!was || isNull(was) || blankIn(was)) return undefined
    if (states.some((state) => gives(was, state))) return printOf(was) === printOf(valueIn(today)) ? undefined : true
    // Some providers store another form of what they are given.
    const now = valueIn(facts.after)
    return now && !blankIn(now) && !gives(now, after) ? undefined : false
  }
  const touched = new Map<string, boolean>()
  for (const change of facts.plan.changes) {
    const { action, address, block, before, after } = change
    if (change.deposed || change.importing || change.key.startsWith('data.')) continue
    if (action === 'no-op' && !cached(touched, block, () => past.edits().some((edit) => reach.touches(edit, block)))) continue
    const drift = facts.driftAt(address)
    const had = existed(change)
    if (had !== undefined && !drift) yield had !== (before !== null) ? false : had !== exists(change) || undefined
    if (before === null || !had) continue
    if (!fitsState(facts, change, past)) yield false
    for (const name of action === 'no-op' ? [] : argumentNames(facts, change, old)) {
      const states = [childOf(before, name), ...(drift ? [childOf(drift.before, name)] : [])]
      if (after !== null && !sameJson(states[0], childOf(after, name)))
        yield weigh((evaluator) => facts.argument(change, name, evaluator), states, childOf(after, name))
    }
  }
  for (const [name, { before, after }] of facts.plan.outputs)
    if (before !== null && [facts.model, past.model()].every(({ configuration }) => configuration.root.definition.outputs.has(name)))
      yield weigh((evaluator) => evaluator.run(() => outputValue(evaluator, evaluator.root, name)), [before], after)
}

/**
 * The newest version that gives the whole state: it gives something there that today's source does not, and nothing there speaks against
 * it. `Blame` proves a version for one difference at a time, which after a partial apply says nothing of the rest.
 */
export function appliedVersion(facts: Facts, baseline: string | undefined): Past | undefined {
  if (facts.plan.changes.every(({ before }) => before === null) && [...facts.plan.outputs.values()].every(({ before }) => before === null))
    return undefined
  const [pasts, reach] = [new Pasts(facts, facts.history), new Reach(facts.model)]
  const isProven = (past: Past): boolean => {
    let isSupported = false
    for (const evidence of past.predatesState() ? [] : evidenceOn(facts, reach, past)) {
      if (evidence === false) return false
      isSupported ||= evidence === true
    }
    return isSupported
  }
  let isSought = baseline !== undefined
  for (const past of pasts.all()) {
    const isBaseline = past.version.label === baseline
    if ((isBaseline || past.depth < NEWEST) && isProven(past)) return past
    if (isBaseline) isSought = false
    if (!isSought && past.isCommit && past.depth >= NEWEST) break
  }
  return undefined
}
