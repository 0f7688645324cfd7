import { UserError } from '../core/errors'
import type { Problem } from '../shared/api'

/** A failure that the user can act on. The commands print it like any other `UserError`. */
export class ProblemError extends UserError {
  readonly problem: Problem

  constructor(problem: Problem) {
    super(problem.title, problem.advice)
    this.problem = problem
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

export function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem
  if (error instanceof UserError) return { code: 'bad-request', title: error.message, advice: error.advice ?? '' }
  return { code: 'unexpected', title: messageOf(error), advice: 'Try again. If it keeps happening, report it with this message.' }
}
