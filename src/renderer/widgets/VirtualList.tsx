import { useVirtualizer } from '@tanstack/react-virtual'
import { useRef, type KeyboardEvent, type ReactNode } from 'react'

/** Draws only the rows in view. The arrow keys move between the rows' buttons. */
export function VirtualList<Item>({
  label,
  items,
  children,
}: {
  label: string
  items: Item[]
  children: (item: Item) => ReactNode
}): ReactNode {
  const scroller = useRef<HTMLDivElement>(null)
  // oxlint-disable-next-line react/incompatible-library -- The build does not use the React compiler.
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 26,
    overscan: 12,
    paddingStart: 4,
    paddingEnd: 4,
  })

  function moveFocus(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    if (!step) return
    event.preventDefault()
    const buttons = [...event.currentTarget.querySelectorAll('button')]
    buttons[buttons.findIndex((button) => button === event.target) + step]?.focus()
  }

  return (
    <div className="virtual-list" ref={scroller} onKeyDown={moveFocus}>
      <ul aria-label={label} style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <li key={index} data-index={index} ref={rows.measureElement} style={{ top: start }}>
            {children(items[index]!)}
          </li>
        ))}
      </ul>
    </div>
  )
}
