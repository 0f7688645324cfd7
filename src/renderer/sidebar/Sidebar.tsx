import type { ReactNode } from 'react'
import { CauseList } from '../causes/CauseList'
import { useDiagnostics, usePlan } from '../state/plan'
import { showSidebar, useShell } from '../state/shell'
import { TabbedPane } from '../widgets/TabbedPane'
import { FileTree } from './FileTree'
import { ProblemList } from './ProblemList'
import './sidebar.css'

export function Sidebar(): ReactNode {
  const active = useShell((shell) => shell.sidebarTab)
  const plan = usePlan()
  const diagnostics = useDiagnostics()
  return (
    <TabbedPane
      label="Sidebar"
      active={active}
      onChange={showSidebar}
      tabs={[
        {
          id: 'causes',
          title: 'Causes',
          badge: plan?.causes[0] && <span className="pill">{plan.causes.length}</span>,
          content: <CauseList plan={plan} />,
        },
        { id: 'files', title: 'Files', content: <FileTree /> },
        {
          id: 'problems',
          title: 'Problems',
          badge: diagnostics[0] && <span className={`pill tone-${diagnostics[0].severity}`}>{diagnostics.length}</span>,
          content: <ProblemList diagnostics={diagnostics} />,
        },
      ]}
    />
  )
}
