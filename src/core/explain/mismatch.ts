import type { Json } from '../base/json'
import { asString } from '../eval/convert'
import type { Value } from '../eval/value'

/** Providers normalise case, JSON and hashes, so only plain text that is quite different counts. */
export function contradicts(value: Value | undefined, after: Json | undefined): boolean {
  const written = value?.trace.kind === 'literal' ? asString(value)?.toLowerCase() : undefined
  const planned = after === null || typeof after === 'object' ? undefined : after?.toString().toLowerCase()
  if (!written || !planned || !/^[\w.-]+$/.test(written + planned) || /^[\da-f]{32,}$/.test(planned)) return false
  return !planned.includes(written) && !written.includes(planned) && Number(written) !== Number(planned)
}
