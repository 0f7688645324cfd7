import * as z from 'zod/mini'
import en from 'zod/v4/locales/en.js'
import { QUERIES, REQUESTS, type Params, type QueryName, type RequestName, type Result } from '../../shared/requests'
import { ProblemError } from '../problem'

export type Handlers = {
  [Name in Exclude<RequestName, QueryName>]: (params: Params<Name>, signal?: AbortSignal) => Result<Name> | Promise<Result<Name>>
}

z.config(en())

export function isQuery(name: RequestName): name is QueryName {
  return Object.hasOwn(QUERIES, name)
}

/** Checks what a page sent against the request's declaration. */
export function parseRequest(name: string, params: unknown): { name: RequestName; params: object } {
  if (!Object.hasOwn(REQUESTS, name))
    throw new ProblemError({ code: 'unknown-request', title: `There is no request named ${name}`, advice: 'Reload the window.' })
  const parsed = REQUESTS[name as RequestName].params.safeParse(params)
  if (parsed.success) return { name: name as RequestName, params: parsed.data }
  throw new ProblemError({ code: 'bad-request', title: `The ${name} request is not valid`, advice: z.prettifyError(parsed.error) })
}
