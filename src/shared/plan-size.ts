import type { Problem } from './state'

/** Just under the longest string that V8 can hold. */
const MAX_PLAN_MEGABYTES = 500

export function planSizeProblem(bytes: number): Problem | undefined {
  if (bytes <= MAX_PLAN_MEGABYTES * 2 ** 20) return undefined
  return {
    code: 'too-large',
    title: `The plan is larger than the limit of ${MAX_PLAN_MEGABYTES} MB.`,
    advice: 'Plan a part of it with -target.',
  }
}
