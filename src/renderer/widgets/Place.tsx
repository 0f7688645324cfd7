import type { ReactNode } from 'react'
import { placeOf, type Range } from '../../core/base/range'
import { useDocuments, useRoot } from '../state/hooks'

/** A range's file and line as they are now, struck out once its text is gone. */
export function Place({ range }: { range: Range }): ReactNode {
  const { positions } = useRoot()
  const line = useDocuments(() => positions.of(range)?.start.line)
  if (line === undefined) return <s title="This text has changed since the plan">{placeOf(range)}</s>
  return `${range.filename}:${line}`
}
