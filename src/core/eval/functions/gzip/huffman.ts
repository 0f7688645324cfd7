/** A code as it is written, lowest bit first. */
export type Bits = readonly [value: number, count: number]

/** The best lengths within a limit, by package-merge. Go's choices among equally good ones decide the bytes. */
export function lengthsFor(symbols: number[], limit: number): number[] {
  const counts: number[] = []
  for (const symbol of symbols) counts[symbol] = (counts[symbol] ?? 0) + 1
  const leaves = counts.flatMap((weight, symbol) => ({ weight, holds: [symbol] })).sort((a, b) => a.weight - b.weight)
  let row = leaves
  for (let level = 1; level < Math.min(limit, leaves.length - 1); level++) {
    const below = row
    const packages = below.flatMap((first, index) => {
      const second = below[index + 1]
      return index % 2 === 0 && second ? { weight: first.weight + second.weight, holds: [...first.holds, ...second.holds] } : []
    })
    // The sort is stable, so a package goes before a leaf of the same weight.
    row = [...packages, ...leaves].sort((a, b) => a.weight - b.weight)
  }
  const lengths = Array.from(counts, () => 0)
  for (const { holds } of row.slice(0, Math.max(1, 2 * leaves.length - 2)))
    for (const symbol of holds) lengths[symbol] = (lengths[symbol] ?? 0) + 1
  return lengths
}

/** The canonical code of RFC 1951, section 3.2.2. */
export function codeFor(lengths: number[]): (symbol: number) => Bits {
  const codes = new Map<number, Bits>()
  for (let length = 1, next = 0; length <= 15; length++, next *= 2) {
    for (const [symbol, own] of lengths.entries()) {
      if (own !== length) continue
      const reversed = (next++).toString(2).padStart(length, '0').split('').reverse().join('')
      codes.set(symbol, [parseInt(reversed, 2), length])
    }
  }
  return (symbol) => codes.get(symbol) ?? [0, 0]
}
