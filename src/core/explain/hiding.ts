import { shapeOf, type Value } from '../eval/value'
import { collectSecrets } from '../secrets/in-plan'
import type { Difference } from './differences'
import type { Facts } from './facts'

/** For a removal, `value` is the collection that is left, whose other elements say nothing of the one that went. */
export function isHidden({ model }: Facts, { kind }: Difference, value: Value): boolean {
  return model.hides(kind === 'removed' ? { type: 'opaque', trace: shapeOf(value) } : value)
}

/** A copy of a secret is a secret, though the plan may not mark it. So is what it held before. */
export function hide({ model: { secrets } }: Facts, { before, after, beforeSensitive, afterSensitive }: Difference): void {
  const isPartly = typeof after === 'object' && after !== null && afterSensitive !== true && beforeSensitive !== true
  if (!isPartly) for (const json of [before, after]) collectSecrets(secrets, json, true)
}
