import type { Cause, PlanResult } from '../../core/results/plan-result'

/** The causes that the user had been shown before their latest typing, which give way to those that it brings. */
export type Familiar = ReadonlySet<string>

export const NONE_FAMILIAR: Familiar = new Set()

/** Unlike a cause's id, it holds when another edit alters what the cause changes. */
const nameOf = ({ kind, title, range }: Cause): string => [kind, title, range?.filename].join(' ')

export const familiarFrom = (plan: PlanResult | null): Familiar => new Set(plan?.causes.map(nameOf))

export const isFamiliar = (cause: Cause, familiar: Familiar): boolean => familiar.has(nameOf(cause))
