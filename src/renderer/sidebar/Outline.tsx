import { ChevronDown, ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { restoreGraph } from '../state/appearance'
import { useFiles, useRoot, useSelection } from '../state/hooks'
import { useQuery } from '../state/query'
import { VirtualList } from '../widgets/VirtualList'

/** What the open file declares. Nested blocks are left to Go to Symbol. */
export function Outline({ filename }: { filename: string }): ReactNode {
  const { folder, selection } = useRoot()
  const isOpen = useFiles((files) => files.isOutlineOpen)
  const line = useSelection(({ cursor, revealed }) => {
    const at = cursor ?? (revealed && { filename: revealed.range.filename, ...revealed.range.start })
    return at?.filename === filename ? at.line : 0
  })
  const { value: symbols } = useQuery('outline', { filename })
  if (!symbols?.length) return null
  const Chevron = isOpen ? ChevronDown : ChevronRight
  return (
    <div className="outline" data-open={isOpen}>
      <button className="list-heading" aria-expanded={isOpen} onClick={() => folder.files.store.setState({ isOutlineOpen: !isOpen })}>
        <Chevron />
        Outline
      </button>
      {isOpen && (
        <VirtualList label="Outline" items={symbols}>
          {({ name, range, selection: header }) => {
            const cut = name.lastIndexOf('.') + 1
            return (
              <button
                className="list-row"
                title={name}
                aria-current={range.start.line <= line && line <= range.end.line}
                onClick={() => {
                  restoreGraph()
                  selection.reveal({ ...header, end: header.start })
                }}
              >
                <span className="muted ellipsis">{name.slice(0, cut)}</span>
                <span className="ellipsis">{name.slice(cut)}</span>
              </button>
            )
          }}
        </VirtualList>
      )}
    </div>
  )
}
