/** The characters that one cache keeps, counting some more for each entry. */
const BUDGET = 2_000_000
const ENTRY_COST = 200

/**
 * Remembers the results for the texts that were used last, as blame evaluates the same files hundreds of times.
 * A caller that already has the result for a text passes it as `known`.
 */
export function rememberingTexts<Result>(compute: (text: string) => Result): (text: string, known?: Result) => Result {
  const results = new Map<string, Result>()
  let size = 0
  return (text, known) => {
    const result = results.get(text) ?? known ?? compute(text)
    if (!results.delete(text)) size += text.length + ENTRY_COST
    results.set(text, result)
    for (const oldest of results.keys()) {
      if (size <= BUDGET || results.size <= 2) break
      results.delete(oldest)
      size -= oldest.length + ENTRY_COST
    }
    return result
  }
}
