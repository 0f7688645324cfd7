/** The characters that one cache keeps, counting some more for each entry. */
const BUDGET = 2_000_000
const ENTRY_COST = 200

/** Remembers the results for the texts that were used last, as blame evaluates the same files hundreds of times. */
export function rememberingTexts<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>()
  let size = 0
  return (text) => {
    const result = results.get(text) ?? compute(text)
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
