import type { Foreseen } from '../base/actions'
import type { Path } from '../base/json'
import { argumentNamesOf } from '../eval/body'
import { instanceContext } from '../eval/expansion'
import { MERGED_WITH_DEFAULTS } from '../eval/inherited'
import { fires, triggerEntriesOf, triggerOf } from '../eval/triggers'
import { ignoresAll } from '../eval/uses'
import { traceOf } from '../eval/value'
import { overlaps } from '../explain/arguments'
import { printOf } from '../explain/prints'
import { blocksOf, constantOf } from '../hcl/ast'
import type { InstanceChange } from '../plan/types'
import { argumentsOf, type Arguments } from './arguments'
import { typeOf } from './basis'
import { verdictsOn, type Alteration, type Verdict } from './comparison'
import { BUILT_IN, effectOf } from './lessons'
import type { Held } from './moves'
import { freshObject, secretsIn, type ObjectDraft } from './objects'
import { fieldsOf, isCertain, standing, type Outcome } from './outcome'
import { attributeNamesOf, formerArguments, sampleOf, type Site } from './site'

/** Hardly any type is replaced for these, so what a replacement would bring with it is not listed until a plan shows one. */
const LABELS = new Set([...MERGED_WITH_DEFAULTS].flatMap(([name, { own }]) => [name, own]))

/** Attributes that count or date an object's updates, so that any update may move them. */
const REVISIONS = /(^|_)(version|revision|etag|fingerprint|modified|updated)(_|$)/

export const lifecycleSetting = ({ body }: Site['declared']['resource'], name: string): string | undefined =>
  blocksOf(body, 'lifecycle')
    .map((lifecycle) => constantOf(lifecycle.body, name)?.toString())
    .find((setting) => setting !== undefined)

export const printsAlike = (a: Arguments, b: Arguments | undefined): boolean =>
  a.size === b?.size && [...a].every(([name, value]) => printOf(value) === printOf(b.get(name)))

/** An instance that is not in the state. One that an `import` block names may be anything. */
export function arrival(site: Site, isImported: boolean): Outcome {
  const { basis, evaluator, at, declared, lesson, surelyExists, doubtIn } = site
  const values = argumentsOf(evaluator, declared, null)
  const swayed = [...values].flatMap(([name, value]) => {
    const found = doubtIn(traceOf(value))
    return found ? [{ name, found }] : []
  })
  const planned = basis.byAddress.get(at.address)
  const isPlanned = planned?.change.action === 'create' && !isImported && surelyExists
  if (isPlanned && swayed.length === 0 && printsAlike(values, formerArguments(site, planned.change))) return planned
  const { doubts, ...object } = freshObject(declared.resource.type, values, null, attributeNamesOf(site), lesson)
  const change: InstanceChange = {
    ...standing(at, null, false),
    ...object,
    action: isImported ? 'update' : 'create',
    importing: isImported,
    afterSensitive: secretsIn(values, sampleOf(site)),
    foreseen: { certain: surelyExists && !isImported, isPlanned: isPlanned || undefined },
  }
  return {
    change,
    doubts: change.foreseen?.certain ? [...doubts, ...swayed.map(({ name }) => [name])] : [[]],
    isSwayed: swayed[0]?.found !== undefined,
  }
}

/** How `replace_triggered_by` stands: `undefined` when nothing fires, and otherwise whether that is certain. */
function triggered({ evaluator, declared: { scope, resource, index }, outcomesAt }: Site): boolean | undefined {
  const firings = triggerEntriesOf(resource).flatMap((entry) => {
    const trigger = evaluator.run(() => triggerOf(entry, instanceContext(evaluator, scope, resource, index)))
    const watched = trigger ? outcomesAt(trigger.block).filter(({ change }) => change.address === (trigger.instance ?? change.address)) : []
    return watched.flatMap((outcome) => {
      const path = trigger?.path ?? []
      const isDoubted = path.length > 0 && outcome.doubts.some((doubt) => overlaps(doubt, path))
      if (fires(outcome.change, path)) return isCertain(outcome) && !isDoubted
      return isDoubted && fires(outcome.change, []) ? false : []
    })
  })
  return firings.length === 0 ? undefined : firings.includes(true)
}

function updatedObject(
  { declared, lesson }: Site,
  { before }: InstanceChange,
  verdicts: Verdict[],
  alterations: Alteration[],
): ObjectDraft {
  const draft: ObjectDraft = { after: fieldsOf(before), afterUnknown: {}, doubts: [] }
  for (const { name, after, unknown = false } of verdicts.filter((verdict) => verdict.alterations.length > 0)) {
    draft.after[name] = after
    draft.afterUnknown[name] = unknown
  }
  if (alterations.every(({ isMarkOnly }) => isMarkOnly)) return draft
  const unset = (names: string[]): Path[] => names.flatMap((name) => (verdicts.some((verdict) => verdict.name === name) ? [] : [[name]]))
  const mayBeNew = alterations.some(({ effect, path }) => effect === 'replaces' || (!effect && !LABELS.has(String(path[0]))))
  if (declared.resource.type !== BUILT_IN) {
    const moving = Object.keys(draft.after).filter((name) => mayBeNew || REVISIONS.test(name) || lesson.unknownWhenUpdated.includes(name))
    draft.doubts = unset(moving)
    return draft
  }
  // Its output is unknown as a whole once its input changes, and null with it.
  const inputs = alterations.filter(({ path, isMarkOnly }) => path[0] === 'input' && !isMarkOnly)
  if (inputs.some(({ certain }) => certain)) {
    draft.after.output = null
    draft.afterUnknown.output = true
  } else draft.doubts.push(['output'])
  if (mayBeNew) draft.doubts.push(['id'])
  return draft
}

/** An instance that is both in the state and in the source. */
export function survival(site: Site, { from, planned }: Held): Outcome {
  const { basis, evaluator, at, declared, lesson, surelyExists, doubtIn } = site
  const { resource } = declared
  const isIgnored = ignoresAll(resource)
  const now = argumentsOf(evaluator, declared, planned.before, true)
  const wasLeaving = planned.action === 'delete' || planned.action === 'forget'
  const formerBlock = basis.planned?.declarationOf(planned)?.resource
  const isComparable = !wasLeaving && typeOf(planned) === typeOf(at) && (formerBlock ? ignoresAll(formerBlock) : false) === isIgnored
  const named = argumentNamesOf(resource.body)
  const former = isComparable ? formerArguments(site, planned) : undefined
  const verdicts = isIgnored
    ? []
    : verdictsOn({
        now,
        former,
        dropped: basis.plan.blocks.get(planned.block)?.filter((name) => !named.includes(name)) ?? [],
        planned: wasLeaving ? standing(planned, planned.before, planned.beforeSensitive) : planned,
        verbatim: resource.type === BUILT_IN && typeOf(planned) === BUILT_IN,
        doubtIn,
      })
  const isSwayed = verdicts.some(({ swayedBy }) => swayedBy)
  const trigger = triggered(site)
  const previousAddress = from === at.address ? undefined : from
  const { address, module, block, key, index } = at
  const moved: InstanceChange = { ...planned, address, module, block, key, index, previousAddress }
  const isUntouched = former !== undefined && surelyExists && !isSwayed && verdicts.every(({ isAsPlanned }) => isAsPlanned)
  if (isUntouched && trigger === (planned.reason === 'replace_by_triggers' || undefined)) return { change: moved, doubts: [] }

  const isForced = planned.reason === 'replace_because_tainted' || planned.reason === 'replace_by_request'
  const attributes = Object.keys(fieldsOf(planned.before))
  const alterations: Alteration[] = [
    ...verdicts.flatMap((verdict) =>
      verdict.alterations.map((each) => ({ ...each, effect: each.effect ?? effectOf(lesson, each.path, attributes) })),
    ),
    ...(isForced || trigger !== undefined ? [{ path: [], certain: isForced || trigger === true, effect: 'replaces' as const }] : []),
    // Its instances are in doubt, so it may go.
    ...(surelyExists ? [] : [{ path: [], certain: false }]),
  ]
  const unchanged = { ...standing(at, planned.before, planned.beforeSensitive), previousAddress, importing: planned.importing }
  if (alterations.length === 0) return { change: unchanged, doubts: [] }

  const forcing = alterations.filter(({ effect }) => effect === 'replaces')
  const certain = surelyExists && alterations.some((each) => each.certain)
  const isReplaced = certain ? forcing.some((each) => each.certain) : forcing.length > 0
  const foreseen: Foreseen = { certain, mayReplace: (!isReplaced && alterations.some(({ effect }) => effect !== 'updates')) || undefined }
  const { doubts, ...object } =
    certain && isReplaced
      ? freshObject(resource.type, argumentsOf(evaluator, declared, planned.before), planned.before, attributes, lesson)
      : updatedObject(site, planned, verdicts, alterations)
  const unsure = verdicts.filter((verdict) => verdict.swayedBy ?? verdict.alterations.some((each) => !each.certain))
  const change: InstanceChange = {
    ...unchanged,
    ...object,
    action: isReplaced ? 'replace' : 'update',
    afterSensitive: secretsIn(now, planned),
    reason: isForced ? planned.reason : trigger === undefined ? undefined : 'replace_by_triggers',
    replacePaths: forcing.flatMap(({ path }) => (path.length > 0 ? [path.slice(0, 1)] : [])),
    createsFirst: isReplaced && (planned.createsFirst || lifecycleSetting(resource, 'create_before_destroy') === 'true'),
    foreseen,
  }
  return { change, doubts: [...doubts, ...unsure.map(({ name }) => [name])], isSwayed }
}
