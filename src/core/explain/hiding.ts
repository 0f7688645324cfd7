import type { Found } from '../eval/sources'
import { collectSecrets } from '../secrets/in-plan'
import type { Difference } from './differences'
import type { Facts } from './facts'

/** A copy of a secret is a secret, and so is each literal that went into one. */
export function hide({ model: { secrets } }: Facts, { before, after, beforeSensitive, afterSensitive }: Difference, parts: Found[]): void {
  const isPartly = typeof after === 'object' && after !== null && afterSensitive !== true && beforeSensitive !== true
  if (isPartly) return
  for (const json of [before, after]) collectSecrets(secrets, json, true)
  for (const { source } of parts) if (source.kind === 'literal' && source.value !== undefined) secrets.addSpan(source.span)
}
