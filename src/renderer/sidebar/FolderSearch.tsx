import { CaseSensitive, Regex, X } from 'lucide-react'
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react'
import { counted } from '../../core/base/words'
import type { TextMatch, TextMatches, TextSearch } from '../../core/results/search'
import { restoreGraph } from '../state/appearance'
import { useFiles, useRoot } from '../state/hooks'
import { useQuery } from '../state/query'
import { splitPath } from '../widgets/format'
import { VirtualList } from '../widgets/VirtualList'

const TYPING_PAUSE_MS = 200

function summaryOf({ matches, isCut, unsearched }: TextMatches): string {
  const files = new Set(matches.map(({ range }) => range.filename)).size
  const found = matches.length === 0 ? 'Nothing matches.' : `${counted(matches.length, 'result')} in ${counted(files, 'file')}.`
  const skipped = unsearched > 0 ? ` Left out ${counted(unsearched, 'large or unreadable file')}.` : ''
  return (isCut ? `The first ${matches.length} results. Narrow the search for the rest.` : found) + skipped
}

function MatchRow({ match: { range, preview } }: { match: TextMatch }): ReactNode {
  const { selection } = useRoot()
  function open(): void {
    restoreGraph()
    selection.reveal(range)
  }
  return (
    <button className="list-row search-match" title={`${range.filename}:${range.start.line}`} onClick={open}>
      <small className="muted">{range.start.line}</small>
      {preview ? (
        <span className="ellipsis mono">
          {preview.before}
          {preview.match && <mark>{preview.match}</mark>}
          {preview.after}
        </span>
      ) : (
        <span className="ellipsis muted">Not quoted, as it may hold a secret</span>
      )}
    </button>
  )
}

function Results({ search }: { search: TextSearch }): ReactNode {
  const { value, problem } = useQuery('searchFolder', search, ({ revision, treeRevision }) => `${revision} ${treeRevision}`)
  const rows = useMemo(
    () =>
      (value?.matches ?? []).flatMap((match, index, all): (string | TextMatch)[] =>
        all[index - 1]?.range.filename === match.range.filename ? [match] : [match.range.filename, match],
      ),
    [value],
  )

  return (
    <>
      <p className="note" role="status">
        {problem ? `${problem.title} ${problem.advice}` : value ? summaryOf(value) : 'Searching…'}
      </p>
      <VirtualList label="Search results" items={rows}>
        {(row) =>
          typeof row === 'string' ? (
            <div className="list-row search-file" title={row}>
              <strong>{splitPath(row).name}</strong>
              <small className="muted ellipsis">{splitPath(row).folder}</small>
            </div>
          ) : (
            <MatchRow match={row} />
          )
        }
      </VirtualList>
    </>
  )
}

export function FolderSearch(): ReactNode {
  const { files } = useRoot().folder
  const search = useFiles((state) => state.search)
  const searchesAsked = useFiles((state) => state.searchesAsked)
  const box = useRef<HTMLInputElement>(null)
  const [settled, setSettled] = useState(search)
  const change = (changes: Partial<TextSearch>): void => files.store.setState({ search: { ...search, ...changes } })
  const close = (): void => files.store.setState({ view: 'tree' })

  useEffect(() => {
    const timer = setTimeout(() => setSettled(search), TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [search])

  useEffect(() => {
    box.current?.focus()
    box.current?.select()
  }, [searchesAsked])

  return (
    <>
      <div className="file-tools">
        <input
          ref={box}
          className="input"
          aria-label="Search in files"
          placeholder="Search in files"
          spellCheck={false}
          value={search.text}
          onChange={(event) => change({ text: event.target.value })}
          onKeyDown={(event) => event.key === 'Escape' && close()}
        />
        <button
          className="icon-button"
          title="Match case"
          aria-pressed={search.matchCase}
          onClick={() => change({ matchCase: !search.matchCase })}
        >
          <CaseSensitive />
        </button>
        <button
          className="icon-button"
          title="Regular expression"
          aria-pressed={search.isPattern}
          onClick={() => change({ isPattern: !search.isPattern })}
        >
          <Regex />
        </button>
        <button className="icon-button" title="Back to the files" onClick={close}>
          <X />
        </button>
      </div>
      {/* The key keeps the last search's results from passing for this one's. */}
      {settled.text && <Results key={JSON.stringify(settled)} search={settled} />}
    </>
  )
}
