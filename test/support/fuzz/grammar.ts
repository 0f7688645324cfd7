import * as fc from 'fast-check'

/** For each symbol, the texts that it can become. In them, `‹symbol›` stands for another. */
export type Rules = Record<string, string[]>

/** A symbol becomes one of its `leaves`, or one of its `forms` while `depth` lasts. Leaves must not be recursive. */
export function grammar(leaves: Rules, forms: Rules) {
  const made = new Map<string, fc.Arbitrary<string>>()
  const anyOf = (texts: string[], depth: number) =>
    fc.oneof(
      ...texts.map((text) =>
        fc
          .tuple(...text.split(/[‹›]/).map((part, index) => (index % 2 ? expand(part, depth) : fc.constant(part))))
          .map((parts) => parts.join('')),
      ),
    )
  function expand(symbol: string, depth: number): fc.Arbitrary<string> {
    const key = `${symbol} ${depth}`
    if (!made.has(key)) {
      const leaf = { weight: 1, arbitrary: anyOf(leaves[symbol]!, 0) }
      const nests = depth > 0 && forms[symbol]
      made.set(key, nests ? fc.oneof(leaf, { weight: 3, arbitrary: anyOf(nests, depth - 1) }) : leaf.arbitrary)
    }
    return made.get(key)!
  }
  return (symbol: string, depth: number) => fc.noBias(expand(symbol, depth))
}
