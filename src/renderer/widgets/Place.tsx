import type { ReactNode } from 'react'
import type { Range } from '../../core/base/range'
import { useDocuments, useRoot, useWorkspace } from '../state/hooks'
import { shortPath } from './format'

/** A range's file and line as they are now, struck out once its text is gone. */
export function Place({ range }: { range: Range }): ReactNode {
  const { positions } = useRoot()
  const file = useWorkspace(({ root }) => shortPath(range.filename, root))
  const line = useDocuments(() => positions.of(range)?.start.line)
  if (line === undefined) return <s title="This text has changed since the plan">{`${file}:${range.start.line}`}</s>
  return `${file}:${line}`
}
