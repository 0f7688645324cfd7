/** A byte, or a copy of `length` bytes from `distance` back. */
export type Token = number | { length: number; distance: number }

export interface Block {
  tokens: Token[]
  /** What the tokens stand for, unless it has left the window. */
  bytes: Uint8Array | undefined
}

const WINDOW = 2 ** 15
const BLOCK_TOKENS = 2 ** 14
const SHORTEST = 4
const LONGEST = 258
/** The limits of Go's default level: how many places it tries, the length that ends a search, and the one that spares the next. */
const MAX_TRIES = 128
const LONG_ENOUGH = 128
const NOT_WORTH_WAITING = 16
/** The shortest copy saves nothing from further away. */
const NEAR = 4096

const NO_MATCH = { length: 0, distance: 0 }

/** For each place, the nearest earlier one whose four bytes hash alike. Collisions use up tries, so the hash must be Go's. */
function chainsOf(input: Uint8Array): Int32Array {
  const view = new DataView(input.buffer, input.byteOffset, input.byteLength)
  const latest = new Int32Array(2 ** 17).fill(-1)
  const earlier = new Int32Array(input.length).fill(-1)
  for (let at = 0; at + SHORTEST <= input.length; at++) {
    const hash = Math.imul(view.getUint32(at), 0x1e35a7bd) >>> 15
    earlier[at] = latest[hash] ?? -1
    latest[hash] = at
  }
  return earlier
}

/** Finds the repeats that Go's compressor finds, and ends blocks where it does. */
export function blocksOf(input: Uint8Array): Block[] {
  const earlier = chainsOf(input)
  // Go holds two windows' worth, and drops the older just before it runs out.
  const firstHeldAt = (at: number): number =>
    WINDOW * Math.max(0, Math.min(Math.ceil((at + SHORTEST + LONGEST) / WINDOW), Math.ceil(input.length / WINDOW)) - 2)

  function longestAt(at: number): typeof NO_MATCH {
    const room = Math.min(LONGEST, input.length - at)
    const first = Math.max(firstHeldAt(at), at - WINDOW)
    let best = NO_MATCH
    for (let from = earlier[at] ?? -1, tries = 0; from >= first && tries < MAX_TRIES; from = earlier[from] ?? -1, tries++) {
      let length = 0
      while (length < room && input[from + length] === input[at + length]) length++
      if (length > best.length && (length > SHORTEST || (length === SHORTEST && at - from <= NEAR))) best = { length, distance: at - from }
      if (best.length >= Math.min(LONG_ENOUGH, room)) break
    }
    return best
  }

  const blocks: Block[] = []
  let tokens: Token[] = []
  for (let at = 0, start = 0, match = longestAt(0); at < input.length;) {
    const next = match.length < NOT_WORTH_WAITING ? longestAt(at + 1) : NO_MATCH
    const firstHeld = firstHeldAt(at + 1)
    const copies = match.length > 0 && match.length >= next.length
    tokens.push(copies ? match : (input[at] ?? 0))
    at += copies ? match.length : 1
    match = copies ? longestAt(at) : next
    if (tokens.length < BLOCK_TOKENS && at < input.length) continue
    blocks.push({ tokens, bytes: start >= firstHeld ? input.subarray(start, at) : undefined })
    tokens = []
    start = at
  }
  return blocks
}
