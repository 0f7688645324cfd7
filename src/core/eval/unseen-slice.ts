import { toType } from './convert'
import { asInteger } from './functions/arguments'
import type { Context } from './module-instance'
import { anyElementOf } from './outline'
import { allOf } from './trace'
import { commonType, OPAQUE, typeOf } from './typing'
import { chosenBy, isBlank, list, shapeOf, type Value } from './value'

const MAX_LENGTH = 1024

/**
 * `slice(data.aws_availability_zones.all.names, 0, 3)` has three elements whatever the list holds, and whole networks are counted from that.
 * Its only other outcome is a failure, which `try` and `can` would turn into a value.
 */
export function unseenSlice(args: Value[], { evaluator, isTried }: Context): Value | undefined {
  const [source, from, to, extra] = args
  if (source?.type !== 'opaque' || !from || !to || extra || isBlank(from) || isBlank(to)) return undefined
  if (isTried || evaluator.world.generic) return undefined
  const [start = -1, end = -1] = [asInteger(from), asInteger(to)]
  if (start < 0 || end <= start || end - start > MAX_LENGTH) return undefined
  const items = Array.from({ length: end - start }, () => chosenBy(anyElementOf(source), shapeOf(from)))
  const result = list(items, allOf(args.map(shapeOf)))
  // It is a list or a tuple, as its source is.
  return toType(result, commonType([typeOf(result), OPAQUE]) ?? OPAQUE)
}
