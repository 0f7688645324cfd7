import { childOf, marksAny, sameJson, valueAt, type Key, type Json, type Path } from '../base/json'
import type { Resource } from '../config/types'
import { nameSpanOf } from '../eval/body'
import type { Evaluator } from '../eval/evaluator'
import { inheritedArgument, MERGED_WITH_DEFAULTS, type Inherited } from '../eval/inherited'
import { ignoredPathsOf } from '../eval/uses'
import { isNull, type Value } from '../eval/value'
import { blockInModule } from '../eval/worlds'
import type { InstanceChange } from '../plan/types'
import type { AttributeChange } from '../results/plan-result'
import { examine, type DifferenceInSource, type Examination } from './attributes'
import type { Blame } from './blame'
import { agreesWith, differencesIn, isEmpty, isSet, isUnchanged, keysIn, partOf, wholeOf, type Difference } from './differences'
import type { Expansions } from './expansions'
import type { Facts } from './facts'
import type { Reason } from './reason'

/** How far along a list a value is sought that may have moved. */
const MAX_SHIFT = 100

export interface Investigators {
  facts: Facts
  blame: Blame
  expansions: Expansions
}

export interface ArgumentReasons {
  reasons: Reason[]
  mismatched: boolean
  /** All that decides the change differs only in its layout. */
  isCosmetic: () => boolean
  rows: () => AttributeChange[]
}

type ArgumentDifference = Pick<DifferenceInSource, 'difference' | 'span' | 'evaluate'>

export function overlaps(a: Path, b: Path): boolean {
  return a.every((key, index) => index >= b.length || String(key) === String(b[index]))
}

/** When a default tag is edited, the refresh files its old value under `tags`, which looks like drift but is not. */
function isFormerDefaultTag(drift: InstanceChange | undefined, key: Key): boolean {
  const [applied, found] = [drift?.before, drift?.after].map((json) => valueAt(json, ['tags_all', key]))
  return (
    applied !== undefined &&
    applied === found &&
    valueAt(drift?.before, ['tags', key]) === undefined &&
    valueAt(drift?.after, ['tags', key]) === found
  )
}

function differingArguments(facts: Facts, change: InstanceChange, resource: Resource, strict: boolean): ArgumentDifference[] {
  // A read has no earlier value to differ from, so only what is unknown in it counts.
  const planned = change.action === 'read' ? { ...change, before: change.after } : change
  const whole = { ...wholeOf(planned, undefined), applied: facts.driftAt(change.address)?.before }
  const inheritedIn = (evaluator: Evaluator, name: string): Inherited | undefined => {
    const declared = facts.declarationOf(change, evaluator)
    return declared && inheritedArgument(evaluator, declared.scope, declared.resource, name)
  }
  return keysIn(whole).flatMap((name): ArgumentDifference[] => {
    const part = partOf(whole, name, undefined, undefined)
    if (isUnchanged(part)) return []
    const span = nameSpanOf(resource.body, name)
    // Modules write `region = var.region`, whose null leaves it to the provider.
    const isGiven = (value: Value | undefined): boolean => value !== undefined && !isNull(value)
    const evaluate = (evaluator: Evaluator): Value | undefined => {
      const written = facts.argument(change, name, evaluator)
      return isGiven(written) ? written : (inheritedIn(evaluator, name)?.value ?? written)
    }
    const own = { span: span ?? resource.header, evaluate }
    const inherited = span && isGiven(facts.argument(change, name)) ? undefined : inheritedIn(facts.after, name)
    const argument = inherited ? { span: inherited.span, evaluate } : own
    const differences = differencesIn({ ...part, value: evaluate(facts.after) }, strict)
    const ownTags = span && name !== 'tags_all' ? undefined : MERGED_WITH_DEFAULTS.get(name)?.own
    const isEcho = ({ path: [, key] }: Difference): boolean => {
      if (key !== undefined && isFormerDefaultTag(facts.driftAt(change.address), key)) return name === 'tags'
      const isOwn = (json: Json): boolean => key === undefined || valueAt(json, [ownTags ?? '', key]) !== undefined
      return ownTags !== undefined && [change.before, change.after].some(isOwn)
    }
    const isInherited = ({ kind, value, after }: Difference): boolean =>
      ownTags !== undefined || kind === 'unknown' || agreesWith(value, after)
    return differences
      .filter((difference) => !isEcho(difference))
      .map((difference) =>
        !inherited || isInherited(difference) ? { ...argument, difference } : { ...own, difference: { ...difference, value: undefined } },
      )
  })
}

/** What makes an object that vanished come back with other arguments than it had. None of it is why it is created. */
export function reshapingReasons({ facts, blame }: Investigators, change: InstanceChange, resource: Resource): Reason[] {
  const planned = facts.sinceLastApply(change)
  return differingArguments(facts, planned, resource, false)
    .filter(({ difference }) => difference.value !== undefined && difference.kind !== 'unknown')
    .flatMap((argument) => {
      const argumentPath = argument.difference.path.slice(0, 1)
      return examine(facts, blame, { ...argument, subject: change, decisive: false, planned, argumentPath }).reasons
    })
    .filter(({ edit, upstream }) => edit ?? upstream)
}

/** The reasons that lie in a resource's arguments, for an update, a replacement or a deferred read. */
export function argumentReasons({ facts, blame }: Investigators, change: InstanceChange, resource: Resource): ArgumentReasons {
  const ignored = ignoredPathsOf(resource)
  const forces = ({ path }: Difference): boolean =>
    change.replacePaths.some((forcing) => overlaps(forcing, path)) &&
    !ignored.some((each) => each.length <= path.length && overlaps(each, path))
  const isDecisive = (difference: Difference): boolean => change.action !== 'replace' || forces(difference)

  let differing = differingArguments(facts, change, resource, false)
  const isSetAndDecisive = ({ difference }: ArgumentDifference): boolean => isDecisive(difference) && isSet(difference)
  if (!differing.some(isSetAndDecisive) && (change.action === 'update' || change.replacePaths.length > 0))
    differing = differingArguments(facts, change, resource, true)
  // What the source does not set and the provider fills in is an effect, unless there is nothing else.
  const hasCause = differing.some(isSetAndDecisive)
  const isEffect = ({ difference: each }: ArgumentDifference): boolean =>
    !each.value &&
    (each.kind === 'unknown' || (change.action === 'replace' && !forces(each)) || (hasCause && !forces(each) && !isEmpty(each.after)))

  const siblings = facts.instancesAt(blockInModule(change))
  const formerOwnerOf = ({ path: [name = ''], after, kind }: Difference): string | undefined => {
    if (kind !== 'changed' || typeof change.index !== 'number' || !after) return undefined
    const near = siblings.slice(Math.max(0, change.index - MAX_SHIFT), change.index + MAX_SHIFT)
    const held = (other: InstanceChange): boolean =>
      other !== change && other.action !== 'no-op' && sameJson(childOf(other.before, name), childOf(change.after, name))
    const owner = near.find(held)
    return owner && `[${owner.index}]`
  }
  const examined = differing
    .filter((argument) => !isEffect(argument))
    .map((argument): [Difference, Examination] => {
      const { difference } = argument
      return [
        difference,
        examine(facts, blame, {
          ...argument,
          subject: change,
          decisive: isDecisive(difference),
          planned: change,
          argumentPath: difference.path.slice(0, 1),
          formerOwner: formerOwnerOf(difference),
        }),
      ]
    })
    .filter(([difference, { reasons }]) => reasons.length > 0 || (forces(difference) && marksAny(difference.unknown)))
  const deciding = examined.filter(([difference]) => isDecisive(difference))
  return {
    reasons: examined.flatMap(([, { reasons }]) => reasons),
    isCosmetic: () => deciding.length > 0 && deciding.every(([, { isCosmetic }]) => isCosmetic()),
    mismatched: examined.some(([, { mismatched }]) => mismatched),
    rows: () =>
      examined.map(([difference, each]) => ({ ...each.row(), forcesReplacement: change.action === 'replace' && forces(difference) })),
  }
}
