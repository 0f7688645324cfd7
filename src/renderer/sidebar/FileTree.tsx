import { ChevronDown, ChevronRight, FilePlus, FileText, Search } from 'lucide-react'
import { useMemo, useState, type ReactNode } from 'react'
import { runCommand } from '../shell/commands'
import { describeCommand } from '../shell/shortcuts'
import { restoreGraph } from '../state/appearance'
import { useDocuments, useFiles, useFolder } from '../state/hooks'
import { useQuery } from '../state/query'
import { attempt } from '../state/shell'
import { Empty } from '../widgets/Empty'
import { VirtualList } from '../widgets/VirtualList'
import { FileMenu } from './FileMenu'
import { Outline } from './Outline'
import { treeRows } from './tree'

const ICONS = { file: FileText, open: ChevronDown, closed: ChevronRight }

function Tool({ command, children }: { command: 'new-file' | 'search-folder'; children: ReactNode }): ReactNode {
  const { title, keys } = describeCommand(command)
  return (
    <button className="icon-button" aria-label={title} title={keys ? `${title} (${keys})` : title} onClick={() => runCommand(command)}>
      {children}
    </button>
  )
}

export function FileTree(): ReactNode {
  const { documents } = useFolder()
  const { value: files, problem } = useQuery('listFiles', {}, (workspace) => workspace.treeRevision)
  const { value: emptyFolders } = useQuery('listEmptyFolders', {}, (workspace) => workspace.treeRevision)
  const latest = useFiles((state) => state.latest)
  const active = useDocuments((state) => state.active)
  const [filter, setFilter] = useState('')
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map())
  const rows = useMemo(() => {
    const paths = [...(files ?? []), ...(emptyFolders ?? []).map((folder) => `${folder}/`)]
    const matching = paths.filter((path) => path.toLowerCase().includes(filter.toLowerCase()))
    return treeRows(
      matching,
      (folder) => toggled.get(folder) ?? (filter !== '' || [active, latest].some((path) => path?.startsWith(`${folder}/`))),
    )
  }, [files, emptyFolders, filter, toggled, active, latest])

  if (problem) return <Empty title={problem.title} advice={problem.advice} />
  return (
    <>
      <div className="file-tools">
        <input
          className="input"
          type="search"
          aria-label="Filter files"
          placeholder="Filter files"
          value={filter}
          onChange={(event) => {
            setFilter(event.target.value)
            setToggled(new Map())
          }}
        />
        <Tool command="search-folder">
          <Search />
        </Tool>
        <Tool command="new-file">
          <FilePlus />
        </Tool>
      </div>
      {files && rows.length === 0 && <p className="note">{filter ? 'No file matches.' : 'This folder is empty.'}</p>}
      <FileMenu>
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
      </FileMenu>
      {active !== null && <Outline key={active} filename={active} />}
    </>
  )
}
