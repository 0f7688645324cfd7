import { attachment } from '../base/attachment'
import { MAX_NESTING } from '../base/limits'
import { blank, isBlank, traceOf, type Value } from './value'

/** Elements, counting a shared one each time that it appears, and text by its length. */
const MAX_SIZE = 500_000
const CHARACTERS_PER_ELEMENT = 64

interface Extent {
  depth: number
  size: number
}

const measured = attachment<object, Extent>()

function extentOf(value: Value): Extent {
  if (isBlank(value)) return { depth: 0, size: 1 }
  if (value.type === 'scalar') return { depth: 0, size: 1 + String(value.scalar).length / CHARACTERS_PER_ELEMENT }
  const elements = value.type === 'map' ? value.entries : value.items
  const known = measured.get(elements)
  if (known) return known
  const extent = { depth: 1, size: 1 }
  for (const element of elements.values()) {
    const { depth, size } = extentOf(element)
    extent.depth = Math.max(extent.depth, depth + 1)
    extent.size += size
  }
  measured.set(elements, extent)
  return extent
}

/** A chain of locals can nest or double a value without end. Past the bounds it is opaque, and keeps its origins. */
export function bounded(value: Value): Value {
  const { depth, size } = extentOf(value)
  return depth > MAX_NESTING || size > MAX_SIZE ? blank('opaque', traceOf(value)) : value
}
