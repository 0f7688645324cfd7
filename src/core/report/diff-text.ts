import type { Step } from '../results/step'
import type { DiffLine, ValueDiff } from '../results/value-diff'

const SIGNS: Record<DiffLine['kind'], string> = { same: ' ', removed: '-', added: '+', gap: '⋮' }

/** A diff as every format prints it. Its note comes first, and reads like a gap. */
export function signedLines({ lines, note }: ValueDiff): DiffLine[] {
  const signed = lines.map(({ kind, text }) => ({ kind, text: `${SIGNS[kind]} ${text}`.trimEnd() }))
  return note ? [{ kind: 'gap', text: `(${note})` }, ...signed] : signed
}

/** A value that is passed on unchanged has the same diff at each step. The function that this returns lets only the first through. */
export function firstShowing(): (diff: Step['diff']) => Step['diff'] {
  const shown = new Set<string>()
  return (diff) => {
    const key = JSON.stringify(diff)
    if (!diff || shown.has(key)) return undefined
    shown.add(key)
    return diff
  }
}
