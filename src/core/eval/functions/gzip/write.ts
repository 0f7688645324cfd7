import { codeFor, lengthsFor, type Bits } from './huffman'
import { blocksOf, type Block } from './matches'

/** A symbol of a Huffman code, and the plain bits that follow it. */
type Coded = { symbol: number; extra: Bits }

const HEADER = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff]
const NONE: Bits = [0, 0]
const END_OF_BLOCK = 256
const MAX_STORED = 0xffff
const LENGTHS_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15]
const FIXED_LETTERS = Array.from({ length: 288 }, (_, symbol) => (symbol < 144 ? 8 : symbol < 256 ? 9 : symbol < 280 ? 7 : 8))
const FIXED_DISTANCES = Array.from({ length: 30 }, () => 5)

/** Lengths and distances fall in ranges that double in width after every `2 ** kept` symbols. */
function ranged(value: number, kept: number, first: number): Coded {
  const count = Math.max(0, 31 - Math.clz32(value) - kept)
  return { symbol: first + (count << kept) + (value >> count), extra: [value % 2 ** count, count] }
}

/** The code lengths of a block's header, with their runs shortened. */
function runsOf(lengths: number[]): Coded[] {
  const coded: Coded[] = []
  for (let at = 0; at < lengths.length;) {
    const length = lengths[at] ?? 0
    let run = 1
    while (run < (length === 0 ? 138 : 6) && lengths[at + run] === length) run++
    const repeats = run >= 3 && (length === 0 || lengths[at - 1] === length)
    if (!repeats) coded.push({ symbol: length, extra: NONE })
    else if (length > 0) coded.push({ symbol: 16, extra: [run - 3, 2] })
    else coded.push(run < 11 ? { symbol: 17, extra: [run - 3, 3] } : { symbol: 18, extra: [run - 11, 7] })
    at += repeats ? run : 1
  }
  return coded
}

const symbolsOf = (coded: Coded[]): number[] => coded.map(({ symbol }) => symbol)
const sizeOf = (bits: Bits[]): number => bits.reduce((size, [, count]) => size + count, 0)

function dynamicHeader(letters: number[], distances: number[]): Bits[] {
  const runs = runsOf([...letters, ...distances])
  const lengths = lengthsFor(symbolsOf(runs), 7)
  const ordered = LENGTHS_ORDER.map((symbol) => lengths[symbol] ?? 0)
  const listed = ordered.slice(0, Math.max(4, ordered.findLastIndex(Boolean) + 1))
  const code = codeFor(lengths)
  return [
    [0b100, 3],
    [letters.length - 257, 5],
    [distances.length - 1, 5],
    [listed.length - 4, 4],
    ...listed.map((length): Bits => [length, 3]),
    ...runs.flatMap(({ symbol, extra }) => [code(symbol), extra]),
  ]
}

/** The smaller of a block's two Huffman forms, or `undefined` if its plain bytes are smaller still. */
function compressed({ tokens, bytes }: Block): Bits[] | undefined {
  const steps = [...tokens, END_OF_BLOCK].map((token): { letter: Coded; distance?: Coded } =>
    typeof token === 'number'
      ? { letter: { symbol: token, extra: NONE } }
      : {
          letter: token.length === 258 ? { symbol: 285, extra: NONE } : ranged(token.length - 3, 2, 257),
          distance: ranged(token.distance - 1, 1, 0),
        },
  )
  const copies = steps.flatMap(({ distance }) => distance ?? [])
  const form = (header: Bits[], letters: number[], distances: number[]): { bits: Bits[]; size: number } => {
    const [letterCode, distanceCode] = [codeFor(letters), codeFor(distances)]
    const body = steps.flatMap(({ letter, distance }) => [
      letterCode(letter.symbol),
      letter.extra,
      ...(distance ? [distanceCode(distance.symbol), distance.extra] : []),
    ])
    const bits = header.concat(body)
    // A block with no copies still declares one distance, which Go counts as if it were written.
    return { bits, size: sizeOf(bits) + (copies.length === 0 ? distanceCode(0)[1] : 0) }
  }
  const letters = lengthsFor(
    steps.map(({ letter }) => letter.symbol),
    15,
  )
  const distances = lengthsFor(copies.length > 0 ? symbolsOf(copies) : [0], 15)
  const fixed = form([[0b010, 3]], FIXED_LETTERS, FIXED_DISTANCES)
  const dynamic = form(dynamicHeader(letters, distances), letters, distances)
  const { bits, size } = dynamic.size < fixed.size ? dynamic : fixed
  return bytes && bytes.length <= MAX_STORED && (bytes.length + 5) * 8 < size ? undefined : bits
}

/** The library's version loads Node's zlib, which would slow the start of every command. */
export function crc32(bytes: Uint8Array): number {
  let sum = -1
  for (const byte of bytes) {
    sum ^= byte
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0)
  }
  return ~sum >>> 0
}

/** The very bytes of Go's `compress/gzip`, flushed and then closed. Any library's would be as valid, and would differ from the state. */
export function gzipAsGo(input: Uint8Array): Uint8Array {
  const output = [...HEADER]
  let [pending, pendingCount] = [0, 0]
  const write = ([value, count]: Bits): void => {
    pending |= value << pendingCount
    for (pendingCount += count; pendingCount >= 8; pendingCount -= 8, pending >>>= 8) output.push(pending & 0xff)
  }
  const store = (bytes: Uint8Array, isLast: boolean): void => {
    write([Number(isLast), 3])
    write([0, (8 - pendingCount) % 8])
    for (const size of [bytes.length, MAX_STORED - bytes.length]) write([size, 16])
    for (const byte of bytes) output.push(byte)
  }
  for (const block of blocksOf(input)) {
    const bits = compressed(block)
    if (bits) bits.forEach(write)
    else if (block.bytes) store(block.bytes, false)
  }
  for (const isLast of [false, true]) store(new Uint8Array(), isLast)
  for (const word of [crc32(input), input.length]) for (const half of [word & 0xffff, word >>> 16]) write([half, 16])
  return Uint8Array.from(output)
}
