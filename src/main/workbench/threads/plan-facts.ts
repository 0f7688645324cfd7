import type { Lessons } from '../../../core/results/lessons'
import type { KnownSecrets } from '../../../core/secrets/places'

/**
 * What plans revealed beyond their masked results. The plan thread gathers it, and the root hands it to both threads, so that neither loses
 * it by a restart. It holds clear text, so it is never sent to a page, and only the places of its secrets are stored.
 */
export interface PlanFacts {
  secrets: KnownSecrets
}

/** The plan that values are read from. It is kept as text, which is all that can cross threads, and only in memory. */
export interface LastPlan {
  json: string
  /** Of the files that were planned. */
  key: string
  workspace: string | undefined
  /** The messages of a run can say that it was partial or failed where its JSON does not. */
  complete: boolean
  errored: boolean
  /** For a plan that was made elsewhere: the folder that it was explained against, whose files need not be those that were planned. */
  explainedIn?: string | undefined
  /** What earlier plans have taught. */
  lessons: Lessons
}
