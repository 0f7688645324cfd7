import { groupBy } from '../base/collections'
import { textOf, type Span } from '../hcl/source'
import type { Site } from './site'

/** A local or a variable, and the steps into it. A block of another kind is more than its value, so its readers do not identify it. */
const REFERENCE = /^((?:local|var)\.[\p{L}\p{N}_-]+)(.*)$/su

function referenceAt(span: Span | undefined): { key: string; steps: string } | undefined {
  const [, key, steps = ''] = (span && REFERENCE.exec(textOf(span))) ?? []
  return key ? { key, steps } : undefined
}

/** The old and new names that references show: where one that went was read, only one that came is read now, and in no other's place. */
export function followedNames(edits: Site[], gone: ReadonlySet<string>, come: ReadonlySet<string>): [old: string, now: string][] {
  const swaps = edits.flatMap(({ oldSpan, span }) => {
    const [old, now] = [referenceAt(oldSpan), referenceAt(span)]
    return old && now && gone.has(old.key) && come.has(now.key) && old.steps === now.steps ? { old: old.key, now: now.key } : []
  })
  const byNow = groupBy(swaps, ({ now }) => now)
  return [...groupBy(swaps, ({ old }) => old)].flatMap(([old, own]): [string, string][] => {
    const now = own[0]?.now ?? ''
    return own.every((swap) => swap.now === now) && byNow.get(now)?.length === own.length ? [[old, now]] : []
  })
}
