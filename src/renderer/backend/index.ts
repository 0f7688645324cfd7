import type { Backend, Bridge, Params, Problem, RequestName, Result } from '../../shared/api'
import { connectBridge } from './bridge'
import { connectSocket } from './socket'

declare global {
  interface Window {
    whyform?: Bridge
  }
}

export const backend: Backend = window.whyform ? connectBridge(window.whyform) : connectSocket()

export class ProblemError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.title)
  }
}

/** Once `signal` is aborted this throws its reason, even if the answer was already on its way. */
export async function ask<Name extends RequestName>(name: Name, params: Params<Name>, signal?: AbortSignal): Promise<Result<Name>> {
  signal?.throwIfAborted()
  const reply = await backend.request(name, params, { signal })
  signal?.throwIfAborted()
  if (!reply.ok) throw new ProblemError(reply.problem)
  return reply.value
}

export function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem
  return { code: 'unexpected', title: 'Something went wrong in Whyform', advice: String(error) }
}
