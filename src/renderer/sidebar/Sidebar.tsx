import type { ReactNode } from 'react'
import { CauseList } from '../causes/CauseList'
import { FindingList } from '../findings/FindingList'
import { HistoryList } from '../history/HistoryList'
import { useFiles, useFindings, useFolder, usePanes, useShown } from '../state/hooks'
import { TabbedPane } from '../widgets/TabbedPane'
import { FileTree } from './FileTree'
import { FolderSearch } from './FolderSearch'
import './sidebar.css'

export function Sidebar(): ReactNode {
  const { panes } = useFolder()
  const active = usePanes((state) => state.sidebarTab)
  const filesView = useFiles((files) => files.view)
  const plan = useShown()
  const entries = useFindings((state) => state.entries)
  return (
    <TabbedPane
      label="Sidebar"
      active={active}
      onChange={(tab) => panes.showSidebar(tab)}
      tabs={[
        {
          id: 'causes',
          title: 'Causes',
          badge: plan?.causes[0] && <span className="pill">{plan.causes.length}</span>,
          content: <CauseList plan={plan} />,
        },
        {
          id: 'findings',
          title: 'Findings',
          badge: entries[0] && <span className={`pill tone-${entries[0].severity}`}>{entries.length}</span>,
          content: <FindingList />,
        },
        { id: 'files', title: 'Files', content: filesView === 'search' ? <FolderSearch /> : <FileTree /> },
        { id: 'history', title: 'History', content: <HistoryList /> },
      ]}
    />
  )
}
