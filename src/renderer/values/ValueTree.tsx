import { useVirtualizer } from '@tanstack/react-virtual'
import { ChevronDown, ChevronRight } from 'lucide-react'
import { useEffect, useId, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { shapeOf } from '../../core/report/editor/words'
import type { ValuePath } from '../../core/results/value'
import { useRoot, useWatched } from '../state/hooks'
import { pagesBehind, pathKey, type PageName, type TreeRow } from './rows'
import { ValueText } from './ValueText'

const ROW_HEIGHT = 22
const INDENT = 14

interface Props {
  rows: TreeRow[]
  selected: ValuePath
  nameOf: (path: ValuePath) => string
  onSelect: (path: ValuePath) => void
  /** Absent for a flat list. */
  onToggle?: (path: ValuePath) => void
  onShow?: (pages: PageName[]) => void
}

/** Draws only the rows in view. It is one tab stop, and takes the usual keys of a tree. */
export function ValueTree({ rows, selected, nameOf, onSelect, onToggle, onShow }: Props): ReactNode {
  const { watched } = useRoot()
  const id = useId()
  const scroller = useRef<HTMLDivElement>(null)
  const focusWanted = useWatched((state) => state.focusWanted === 'tree')
  /** A row that the keys reached before its page did. */
  const [awaited, setAwaited] = useState<number>()
  // oxlint-disable-next-line react/incompatible-library -- The build does not use the React compiler.
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  })
  const items = list.getVirtualItems()
  const current =
    awaited ?? rows.findIndex(({ node }) => node?.path.length === selected.length && node.path.every((key, at) => key === selected[at]))

  useEffect(() => onShow?.(pagesBehind([...rows.slice(0, 1), ...items.flatMap(({ index }) => rows[index] ?? [])])), [onShow, rows, items])

  useEffect(() => {
    if (awaited !== undefined && (rows[awaited]?.node || awaited >= rows.length)) moveTo(awaited)
  })

  useEffect(() => {
    if (!focusWanted) return
    scroller.current?.focus()
    watched.store.setState({ focusWanted: null })
  }, [focusWanted, watched])

  function moveTo(wanted: number): void {
    const index = Math.max(0, Math.min(wanted, rows.length - 1))
    const node = rows[index]?.node
    list.scrollToIndex(index)
    setAwaited(node || rows.length === 0 ? undefined : index)
    if (node) onSelect(node.path)
  }

  function press(event: KeyboardEvent): void {
    const row = rows[current]
    const toggle = (): void => (row?.node?.size ? onToggle?.(row.node.path) : undefined)
    const screenful = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT)
    const actions: Record<string, () => void> = {
      ArrowDown: () => moveTo(current + 1),
      ArrowUp: () => moveTo(current - 1),
      PageDown: () => moveTo(current + screenful),
      PageUp: () => moveTo(current - screenful),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length - 1),
      ArrowRight: () => (row?.open ? moveTo(current + 1) : toggle()),
      ArrowLeft() {
        if (row?.open) toggle()
        else if (row?.depth) moveTo(rows.findLastIndex(({ depth }, index) => index < current && depth < row.depth))
      },
      Enter: toggle,
    }
    if (!actions[event.key] || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    actions[event.key]!()
  }

  return (
    <div
      className="value-tree mono"
      ref={scroller}
      role="tree"
      aria-label="Parts of the value"
      aria-activedescendant={items.some(({ index }) => index === current) ? `${id}-${current}` : undefined}
      tabIndex={0}
      onKeyDown={press}
    >
      <div style={{ height: list.getTotalSize() }}>
        {items.map(({ index, start }) => {
          const { node, depth, position, siblings, open } = rows[index]!
          const opens = Boolean(onToggle && node?.size)
          const Chevron = open ? ChevronDown : ChevronRight
          return (
            <div
              key={index}
              id={`${id}-${index}`}
              role="treeitem"
              aria-level={depth + 1}
              aria-posinset={position + 1}
              aria-setsize={siblings}
              aria-selected={index === current}
              aria-expanded={opens ? open : undefined}
              data-path={node && pathKey(node.path)}
              style={{ top: start, height: ROW_HEIGHT, paddingLeft: 4 + depth * INDENT }}
              onClick={() => {
                moveTo(index)
                // A first click on an open part only selects it, to ask where it comes from.
                if (node && opens && (!open || index === current)) onToggle?.(node.path)
              }}
            >
              <span
                className="value-chevron muted"
                onClick={(event) => {
                  if (!node || !opens) return
                  event.stopPropagation()
                  onToggle?.(node.path)
                }}
              >
                {opens && <Chevron />}
              </span>
              {node ? (
                <>
                  <span className="value-key ellipsis" title={nameOf(node.path)}>
                    {nameOf(node.path)}
                  </span>
                  {!open && <span className="muted">=</span>}
                  {!open && <ValueText value={node} />}
                  {open && node.before !== undefined && <span className="pill tone-update">changes</span>}
                  {node.size !== undefined && <small className="muted">{shapeOf(node)}</small>}
                </>
              ) : (
                <span className="muted">…</span>
              )}
            </div>
          )
        })}
      </div>
    </div>
  )
}
