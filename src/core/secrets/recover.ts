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

/** A later plan can mask more or less of a file than an earlier one did, which is no edit. Only literals come and go in that way. */
export function showsEdit(before: string, after: string): boolean {
  if (before === after) return false
  if (!before.includes(MASK) && !after.includes(MASK)) return true
  const [was, is] = [before.split('\n'), after.split('\n')]
  const masks = (masked: string, line: string): boolean => {
    const hidden = behindMasks(masked, line)
    return hidden.length > 0 && hidden.every((text) => text === MASK || /^(-?[\d.]+|"[^"$]*")$/.test(text))
  }
  return was.length !== is.length || was.some((line, at) => line !== is[at] && !masks(line, is[at]!) && !masks(is[at]!, line))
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
