import { Command } from 'cmdk'
import { useEffect, useRef, useState, type ReactNode } from 'react'
import { useGraph } from '../state/hooks'
import { useQuery } from '../state/query'
import { useMarkedMatch } from '../widgets/marked-match'

export function Search({ onChoose }: { onChoose: (address: string) => void }): ReactNode {
  const [text, setText] = useState('')
  const input = useRef<HTMLInputElement>(null)
  const pathStart = useGraph((state) => state.pathStart)
  const { value: matches } = useQuery('searchNodes', text.trim() ? { text } : null)
  const marked = useMarkedMatch(
    text,
    matches?.map(({ address }) => address),
  )

  useEffect(() => {
    // A path begun in the picture is finished there, with the arrow keys.
    if (pathStart !== null && !(document.activeElement instanceof SVGElement)) input.current?.focus()
  }, [pathStart])

  return (
    <Command className="graph-search" label="Search the graph" shouldFilter={false} vimBindings={false} {...marked}>
      <Command.Input
        ref={input}
        className="input"
        placeholder={pathStart === null ? 'Search the graph…' : 'Search for the other end…'}
        value={text}
        onValueChange={setText}
        onBlur={() => setText('')}
        onKeyDown={({ key }) => key === 'Escape' && setText('')}
      />
      <Command.List className="graph-popup" hidden={!matches} onMouseDown={(event) => event.preventDefault()}>
        {matches && <Command.Empty className="muted">No address holds that text.</Command.Empty>}
        {matches?.map(({ address, kind }) => (
          <Command.Item
            key={address}
            value={address}
            onSelect={() => {
              setText('')
              onChoose(address)
            }}
          >
            <span className="mono">{address}</span>
            <span className="muted">{kind}</span>
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  )
}
