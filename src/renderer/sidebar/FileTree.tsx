import { ChevronDown, ChevronRight, FileText } from 'lucide-react'
import { useMemo, useState, type ReactNode } from 'react'
import { restoreGraph } from '../state/appearance'
import { useDocuments, useFolder } from '../state/hooks'
import { useQuery } from '../state/query'
import { attempt } from '../state/shell'
import { Empty } from '../widgets/Empty'
import { VirtualList } from '../widgets/VirtualList'
import { treeRows } from './tree'

const ICONS = { file: FileText, open: ChevronDown, closed: ChevronRight }

export function FileTree(): ReactNode {
  const { documents } = useFolder()
  const { value: files, problem } = useQuery('listFiles', {}, (workspace) => workspace.treeRevision)
  const active = useDocuments((state) => state.active)
  const [filter, setFilter] = useState('')
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map())
  const rows = useMemo(() => {
    const matching = files?.filter((path) => path.toLowerCase().includes(filter.toLowerCase())) ?? []
    return treeRows(matching, (folder) => toggled.get(folder) ?? (filter !== '' || Boolean(active?.startsWith(`${folder}/`))))
  }, [files, filter, toggled, active])

  if (problem) return <Empty title={problem.title} advice={problem.advice} />
  return (
    <>
      <input
        className="input file-filter"
        type="search"
        aria-label="Filter files"
        placeholder="Filter files"
        value={filter}
        onChange={(event) => {
          setFilter(event.target.value)
          setToggled(new Map())
        }}
      />
      {files && rows.length === 0 && <p className="note">{filter ? 'No file matches.' : 'This folder is empty.'}</p>}
      <VirtualList label="Files" items={rows}>
        {({ path, name, depth, kind }) => {
          const Icon = ICONS[kind]
          return (
            <button
              className="list-row"
              style={{ paddingLeft: 8 + depth * 12 }}
              title={path}
              data-file={path}
              aria-current={path === active}
              aria-expanded={kind === 'file' ? undefined : kind === 'open'}
              onClick={() =>
                kind === 'file'
                  ? attempt(documents.open(path).then(restoreGraph))
                  : setToggled(new Map(toggled).set(path, kind === 'closed'))
              }
            >
              <Icon className="muted" />
              <span className="ellipsis">{name}</span>
            </button>
          )
        }}
      </VirtualList>
    </>
  )
}
