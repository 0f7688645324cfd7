import { cached, once } from '../base/collections'
import { appliedVersion } from '../explain/applied'
import { Facts } from '../explain/facts'
import type { RootModel } from '../model/root-model'
import type { ValueSubject } from '../results/value'
import { isChangedArgument } from './before'
import type { LiveFacts } from './facts'
import type { Occurrence } from './frames'
import { evaluatedIn, type Where, MAX_OCCURRENCES } from './occurrence'
import { ValueScope, type Evaluated } from './scope'
import { siteAt, type Site } from './sites'

const unplanned = new WeakMap<RootModel, ValueScope>()
const planned = new WeakMap<LiveFacts, ValueScope>()

/** The source that was applied, over the state. */
function appliedScope(model: RootModel, { plan, history, baseline }: LiveFacts): ValueScope | undefined {
  const past = history && appliedVersion(new Facts(model, plan, history()), baseline?.())
  past?.model().inheritSecrets(model.knownSecrets)
  return past && new ValueScope(past.model(), undefined, past.evaluator())
}

/** The same scope for as long as the model and the facts are the same, so that what it has computed is kept. */
export function scopeOf(model: RootModel, facts: LiveFacts | undefined): ValueScope {
  if (!facts) return cached(unplanned, model, () => new ValueScope(model))
  if (planned.get(facts)?.model !== model)
    planned.set(facts, new ValueScope(model, { plan: () => facts.plan, kept: facts.kept, applied: once(() => appliedScope(model, facts)) }))
  return planned.get(facts)!
}

export interface Listing {
  site: Site
  occurrences: Occurrence[]
  more: boolean
  chosen: Occurrence | undefined
  /** Why there are none. */
  whyNone: string | undefined
}

/** An instance that was chosen for another expression picks the one here that has most in common with it. */
export function listingOf(scope: ValueScope, { at, end, instance }: ValueSubject & { kind: 'source' }): Listing | undefined {
  const site = siteAt(scope, at, end, (each) => isChangedArgument(scope, each))
  if (!site) return undefined
  const listing: Listing = { site, occurrences: [], more: false, chosen: undefined, whyNone: undefined }
  const wanted = new Set(instance?.split('\n'))
  let best = -1
  for (const occurrence of site.occurrences((reason) => (listing.whyNone ??= reason))) {
    if (listing.occurrences.length === MAX_OCCURRENCES) return { ...listing, more: true }
    listing.occurrences.push(occurrence)
    const shared = occurrence.parts.filter((part) => wanted.has(part)).length
    if (shared > best) [best, listing.chosen] = [shared, occurrence]
  }
  return listing
}

/** The chosen instance's value, or `undefined` where there is no expression or no instance. Its evaluator is `context.evaluator`. */
export function resolveSubject(scope: ValueScope, subject: ValueSubject): (Evaluated & { where?: Where }) | undefined {
  if (subject.kind === 'typed') return scope.evaluateTyped(subject.expression, subject.module)
  const listing = listingOf(scope, subject)
  return listing?.chosen && { ...evaluatedIn(listing.site, listing.chosen), where: { site: listing.site, occurrence: listing.chosen } }
}
