import type { KnownSecrets } from '../../../core/secrets/places'

/**
 * What plans revealed beyond their masked results. The plan thread gathers it, and the root hands it to both threads, so that neither loses
 * it by a restart. It holds clear text, so it is never sent to a page, and only the places of its secrets are stored.
 */
export interface PlanFacts {
  secrets: KnownSecrets
}
