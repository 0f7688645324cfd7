import { UserError } from '../core/base/errors'
import { plural } from '../core/base/words'
import type { Finding } from '../core/results/finding'
import type { Problem } from '../shared/api'

/** A failure that the user can act on. The commands print it like any other `UserError`. */
export class ProblemError extends UserError {
  readonly problem: Problem

  constructor(problem: Problem) {
    super(problem.title, problem.advice)
    this.problem = problem
  }
}

/** Says what the error is in place of only that there was one, when a rule explains it. */
export function withFindings(problem: Problem, [first, ...rest]: Finding[]): Problem {
  if (problem.code !== 'terraform-error' || !first) return problem
  const more = rest.length > 0 ? `, and ${plural(rest.length, 'more error')}` : ''
  return { ...problem, title: first.summary, advice: `The Findings list explains it step by step${more}.` }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

export function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem
  if (error instanceof UserError) return { code: 'bad-request', title: error.message, advice: error.advice }
  return { code: 'unexpected', title: messageOf(error), advice: 'Try again. If it keeps happening, report it with this message.' }
}
