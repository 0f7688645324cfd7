import type { ReactNode } from 'react'
import type { DiffLine, ValueDiff } from '../../core/results/value-diff'

const SIGNS: Record<DiffLine['kind'], string> = { same: ' ', removed: '−', added: '+', gap: '⋯' }

export function ValueDiffView({ diff: { lines, note } }: { diff: ValueDiff }): ReactNode {
  return (
    <figure className="value-diff" aria-label="Difference">
      {lines.map(({ kind, text }, index) => (
        <div key={index} className="mono" data-line={kind}>
          <span>{SIGNS[kind]}</span>
          <span>{text}</span>
        </div>
      ))}
      {note && <figcaption className="muted">{note}</figcaption>}
    </figure>
  )
}
