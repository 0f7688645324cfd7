/**
 * What the latest plan revealed beyond its masked result. The plan thread gathers it, and the root hands it to the query thread, again
 * after a restart. It is in clear text, so it is held in memory only and never sent to a page.
 */
export interface PlanFacts {
  secrets: readonly string[]
}
