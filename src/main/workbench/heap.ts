import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8'

/** Both halves of the main thread's young heap. */
const YOUNG_HEAP_BYTES = 16 * 2 ** 20

let isHeld: boolean | undefined

/**
 * Keeps a long session's memory in step with its live data, and sets no limit on that. Left alone, V8 lets each old heap reach four times
 * its live size, and doubles the main thread's young heap up to 128 MB, for which there is no setting once the process has started.
 * Call it after each edit and not at the start, because a changed flag makes V8 discard its cached code.
 */
export function restrainHeaps(): void {
  const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space')?.space_size ?? 0
  const isFull = young >= YOUNG_HEAP_BYTES
  if (isFull === isHeld) return
  isHeld = isFull
  setFlagsFromString('--heap-growing-percent=100')
  // This one holds for every thread, so it is lifted when the young heaps have shrunk in a pause, and new threads start at full size.
  setFlagsFromString(`--semi-space-growth-factor=${isFull ? 1 : 2}`)
  setFlagsFromString(`--min-semi-space-size=${isFull ? 16 : 0}`)
}
