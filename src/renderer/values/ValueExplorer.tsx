import { useMemo, useState, type ReactNode } from 'react'
import type { ValuePath, ValueSubject } from '../../core/results/value'
import { useQuery } from '../state/query'
import { Split } from '../widgets/Split'
import { CopyButtons } from './CopyButtons'
import { usePages } from './pages'
import { pathKey, treeRows } from './rows'
import { ValueTrace } from './ValueTrace'
import { ValueTree } from './ValueTree'
import { keyText, pathText, valuesRevision } from './words'

interface Props {
  subject: ValueSubject
  selected: ValuePath
  onSelect: (path: ValuePath) => void
}

function Matches({ subject, text, ...selection }: Props & { text: string }): ReactNode {
  const { value: found, problem } = useQuery('valueSearch', { subject, text }, valuesRevision)
  if (problem) return <p className="note">{problem.title}</p>
  if (!found) return null
  const { matches, total } = found
  const rows = matches.map((node, position) => ({ node, depth: 0, position, siblings: matches.length, open: false }))
  if (total === 0) return <p className="note">No key or value holds that text.</p>
  return (
    <>
      {total > matches.length && (
        <p className="note">
          The first {matches.length} of {total.toLocaleString('en-US')} matches.
        </p>
      )}
      <ValueTree rows={rows} nameOf={(path) => pathText(path).replace(/^\./, '') || 'value'} {...selection} />
    </>
  )
}

/** One value: its parts on the left, and the trace of the selected one on the right. */
export function ValueExplorer({ subject, expression }: { subject: ValueSubject; expression: string }): ReactNode {
  const [selected, setSelected] = useState<ValuePath>([])
  const [opened, setOpened] = useState<ReadonlySet<string>>(new Set([pathKey([])]))
  const [search, setSearch] = useState('')
  const { pages, problem, need } = usePages(subject)
  const rows = useMemo(() => treeRows((key) => pages.get(key), opened), [pages, opened])

  function toggle(path: ValuePath): void {
    const next = new Set(opened)
    if (!next.delete(pathKey(path))) next.add(pathKey(path))
    setOpened(next)
  }

  function selectMatch(path: ValuePath): void {
    setSelected(path)
    setOpened(new Set([...opened, ...path.map((_key, depth) => pathKey(path.slice(0, depth)))]))
  }

  return (
    <Split name="the value" firstSize="40%">
      <div className="value-parts">
        <div className="value-tools">
          <input
            className="input"
            type="search"
            aria-label="Search the value"
            placeholder="Search keys and values"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          <CopyButtons subject={subject} path={selected} />
        </div>
        {problem && <p className="note">{problem.title}</p>}
        {search ? (
          <Matches subject={subject} text={search} selected={selected} onSelect={selectMatch} />
        ) : (
          <ValueTree
            rows={rows}
            selected={selected}
            nameOf={(path) => (path.length === 0 ? expression : keyText(path.at(-1)!))}
            onSelect={setSelected}
            onToggle={toggle}
            onShow={need}
          />
        )}
      </div>
      <ValueTrace subject={subject} path={selected} name={selected.length === 0 ? expression : pathText(selected).replace(/^\./, '')} />
    </Split>
  )
}
