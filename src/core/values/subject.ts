import { cached } from '../base/collections'
import { SENSITIVE } from '../eval/marks'
import { routed } from '../eval/value'
import type { RootModel } from '../model/root-model'
import type { ValueSubject } from '../results/value'
import { isChangedArgument } from './before'
import type { LiveFacts } from './facts'
import { valueIn, type Occurrence } from './frames'
import { ValueScope, type Evaluated } from './scope'
import { siteAt, type Site } from './sites'

/** Past this many, an expression's instances are neither counted nor searched. */
const MAX_OCCURRENCES = 5000

const unplanned = new WeakMap<RootModel, ValueScope>()
const planned = new WeakMap<LiveFacts, ValueScope>()

/** The same scope for as long as the model and the facts are the same, so that what it has computed is kept. */
export function scopeOf(model: RootModel, facts: LiveFacts | undefined): ValueScope {
  if (!facts) return cached(unplanned, model, () => new ValueScope(model))
  if (planned.get(facts)?.model !== model) planned.set(facts, new ValueScope(model, { plan: () => facts.plan, kept: facts.kept }))
  return planned.get(facts)!
}

export const idOf = ({ parts }: Occurrence): string => parts.join('\n')

export function evaluatedIn({ chain, isSecret }: Site, occurrence: Occurrence): Evaluated {
  const [expression, { context }] = [chain.at(-1)!, occurrence]
  return { expression, context, value: routed(valueIn(expression, context), isSecret || occurrence.isSecret ? SENSITIVE : undefined) }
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
export function resolveSubject(scope: ValueScope, subject: ValueSubject): Evaluated | undefined {
  if (subject.kind === 'typed') return scope.evaluateTyped(subject.expression, subject.module)
  const listing = listingOf(scope, subject)
  return listing?.chosen && evaluatedIn(listing.site, listing.chosen)
}
