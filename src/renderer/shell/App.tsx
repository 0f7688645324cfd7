import '../widgets/widgets.css'
import './shell.css'
import type { ReactNode } from 'react'
import { DetailsPane } from '../details/DetailsPane'
import { EditorPane } from '../editor/EditorPane'
import { FixDialog } from '../fixes/FixDialog'
import { RefactoringDialog } from '../fixes/RefactoringDialog'
import { GraphPane } from '../graph/GraphPane'
import { Palette } from '../palette/Palette'
import { RootMapDialog } from '../roots/RootMapDialog'
import { DeletedBanner } from '../sidebar/DeletedBanner'
import { NameDialog } from '../sidebar/NameDialog'
import { Sidebar } from '../sidebar/Sidebar'
import { useAppearance } from '../state/appearance'
import { RootContext, useWorkspace } from '../state/hooks'
import { useOpenedRoot } from '../state/opened'
import { useShell } from '../state/shell'
import { useWorkbench } from '../state/workbench'
import { TopBar } from '../topbar/TopBar'
import { Boundary } from '../widgets/Boundary'
import { Modal } from '../widgets/Modal'
import { Split } from '../widgets/Split'
import { Banners } from './Banners'
import { FolderDialog } from './FolderDialog'
import { TextDialog } from './TextDialog'
import { Toast } from './Toast'
import { Welcome } from './Welcome'

function QuestionDialog(): ReactNode {
  const question = useShell((shell) => shell.question)
  if (!question) return null
  const { title, detail, choices, answer } = question
  return (
    <Modal title={title} detail={detail} onClose={() => answer(null)}>
      <footer>
        <button className="button" onClick={() => answer(null)}>
          Cancel
        </button>
        {choices.map((choice) => (
          <button key={choice} className={choice === choices.at(-1) ? 'button primary' : 'button'} onClick={() => answer(choice)}>
            {choice}
          </button>
        ))}
      </footer>
    </Modal>
  )
}

function Panes(): ReactNode {
  const root = useWorkspace((workspace) => workspace.root)
  const hidden = useAppearance((appearance) => appearance.hidden)
  return (
    <Split name="the sidebar" firstSize="304px">
      {!hidden.includes('sidebar') && (
        <Boundary>
          <Sidebar />
        </Boundary>
      )}
      <Split name="the details" orientation="vertical" firstSize="57%">
        <Split name="the editor" firstSize="48%">
          {!hidden.includes('editor') && (
            <Boundary>
              <EditorPane />
            </Boundary>
          )}
          <Boundary key={root}>
            <GraphPane />
          </Boundary>
        </Split>
        {!hidden.includes('details') && (
          <Boundary>
            <DetailsPane />
          </Boundary>
        )}
      </Split>
    </Split>
  )
}

export function App(): ReactNode {
  const root = useOpenedRoot()
  const choosingFolder = useShell((shell) => shell.choosingFolder)
  const rootMapOpen = useShell((shell) => shell.rootMapOpen)
  const hostHasAnswered = useWorkbench((state) => state !== useWorkbench.getInitialState())
  return (
    <RootContext value={root}>
      <div className="app">
        <TopBar />
        <Banners />
        {root && <DeletedBanner />}
        <main>{root ? <Panes key={root.folder.path} /> : hostHasAnswered && <Welcome />}</main>
        {root && <FixDialog />}
        {root && <RefactoringDialog />}
        {root && rootMapOpen && <RootMapDialog />}
        {choosingFolder && <FolderDialog />}
        {root && <NameDialog />}
        <Palette />
        <QuestionDialog />
        <TextDialog />
        <Toast />
      </div>
    </RootContext>
  )
}
