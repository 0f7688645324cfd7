import type { ReactNode } from 'react'
import type { AttributeChange } from '../../core/results/plan-result'
import { Dotted } from '../widgets/Dotted'
import { ValueDiffView } from '../widgets/ValueDiffView'

function verdictOf({ before, after, unknown }: AttributeChange): string {
  if (unknown) return before === undefined ? 'unknown' : 'unknown, may be the same'
  return before === undefined ? 'added' : after === undefined ? 'removed' : 'different'
}

export function AttributeDiff({ attributes }: { attributes: AttributeChange[] }): ReactNode {
  return (
    <ul className="attribute-diff" aria-label="Attributes">
      {attributes
        .toSorted((a, b) => Number(b.forcesReplacement) - Number(a.forcesReplacement))
        .map((attribute) => (
          <li key={attribute.path}>
            <p className="cause-facts">
              <b className="mono">
                <Dotted text={attribute.path} />
              </b>
              {attribute.forcesReplacement && <span className="pill tone-replace">forces replacement</span>}
              <small className="muted">{verdictOf(attribute)}</small>
            </p>
            {attribute.diff ? (
              <ValueDiffView diff={attribute.diff} />
            ) : (
              <p className="mono">
                {attribute.before !== undefined && (
                  <span className={attribute.unknown ? undefined : 'tone-delete'}>{attribute.before}</span>
                )}
                {attribute.before !== undefined && (attribute.unknown || attribute.after !== undefined) && (
                  <span className="muted"> → </span>
                )}
                {attribute.unknown ? (
                  <span className="tone-read">(known after apply)</span>
                ) : (
                  <span className="tone-create">{attribute.after}</span>
                )}
              </p>
            )}
          </li>
        ))}
    </ul>
  )
}
