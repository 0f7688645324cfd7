import { diffArrays } from 'diff'
import { MASK } from './secrets'

/** What `line` has where `masked` has its masks, if the two are otherwise the same. */
export function behindMasks(masked: string, line: string): string[] {
  const [first = '', ...rest] = masked.split(MASK)
  if (!line.startsWith(first) || !line.endsWith(rest.at(-1) ?? '')) return []
  const hidden: string[] = []
  let at = first.length
  for (const [index, kept] of rest.entries()) {
    const next = index === rest.length - 1 ? line.length - kept.length : line.indexOf(kept, at + 1)
    if (next < at) return []
    hidden.push(line.slice(at, next))
    at = next + kept.length
  }
  return hidden
}

/** Secrets are never stored, but a run's masked source is. Held against today's text, it shows which they were. */
export function recoverSecrets(stored: string, current: string): string[] {
  if (stored === current || !stored.includes(MASK)) return []
  const changes = diffArrays(stored.split(/\r?\n/), current.split(/\r?\n/))
  const found = changes.flatMap(({ removed, value }, index) => {
    const next = changes[index + 1]
    if (!removed || !next?.added) return []
    return value.filter((masked) => masked.includes(MASK)).flatMap((masked) => next.value.flatMap((line) => behindMasks(masked, line)))
  })
  // A short secret is masked along with its quotes.
  return found.filter((text) => !text.includes(MASK)).map((text) => text.replace(/^"(.*)"$/, '$1'))
}
