import { allOf } from '../trace'
import { blank, blankFrom, fromJson, toJson, traceOf, type Value } from '../value'
import type { PlainFunction } from './types'

/** A function that is not implemented still joins the origins of its arguments. */
export function applyPlain(plain: PlainFunction | undefined, args: Value[]): Value {
  const blanked = blankFrom(args)
  if (blanked) return blanked
  const trace = allOf(args.map(traceOf))
  try {
    const result = plain?.(...args.map(toJson))
    return result === undefined ? blank('opaque', trace) : fromJson(result, () => trace)
  } catch {
    return blank('error', trace)
  }
}
