import type { ReactNode } from 'react'
import type { ShownValue } from '../../core/results/value'

/** A value on one line, after what it was where the plan changes it. */
export function ValueText({ value: { status, type, text, before, reason } }: { value: ShownValue }): ReactNode {
  return (
    <span className="value-text ellipsis" title={reason ?? text}>
      {before !== undefined && <span className="muted">{before} → </span>}
      <span data-status={status} data-type={type}>
        {text}
      </span>
    </span>
  )
}
