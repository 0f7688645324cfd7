import { isConfiguration } from '../../core/config/module-files'
import type { WorkbenchState, WorkspaceState } from '../../shared/api'
import { ask, backend } from '../backend'
import {
  closeDocument,
  dirtyPaths,
  useDocuments,
  followDisk,
  hasUnsentDrafts,
  openDocument,
  resetDocuments,
  resumeDocuments,
  sendDrafts,
} from '../editor/documents'
import { pauseTabMemory, restoreTabs } from '../editor/tab-memory'
import { recallAppearance, restoreGraph } from '../state/appearance'
import { fetchPlan } from '../state/plan'
import { useSelection } from '../state/selection'
import { attempt, showDetails, useShell } from '../state/shell'
import { useWorkbench } from '../state/workbench'
import { splitPath } from '../widgets/format'
import { runCommand } from './commands'

const OUTPUT_LINES_KEPT = 5000

async function resumeWorkspace(): Promise<void> {
  useShell.setState({ output: await ask('output', {}) })
  await resumeDocuments()
}

/** The root's `main.tf`, or else its first configuration file. */
function entryFileOf({ root, overview }: WorkspaceState): string | undefined {
  const files = overview?.files.filter((path) => (splitPath(path).folder || '.') === root && isConfiguration(path))
  return files?.find((path) => splitPath(path).name.startsWith('main.')) ?? files?.[0]
}

/** Set until the root's first analysis, which says what files it has. */
let pendingEntry: { isNewFolder: boolean } | undefined
/** The tab that was opened for the last root. It gives way to the next root's, or browsing would pile them up. */
let lastEntryFile: string | undefined

async function openFirstFiles(workspace: WorkspaceState, isNewFolder: boolean): Promise<void> {
  if (isNewFolder && (await restoreTabs(workspace.folder))) return
  const entryFile = entryFileOf(workspace)
  if (!entryFile) return
  const previous = lastEntryFile
  lastEntryFile = useDocuments.getState().tabs.includes(entryFile) ? undefined : entryFile
  await openDocument(entryFile)
  if (previous !== undefined && previous !== entryFile && !dirtyPaths().includes(previous)) await closeDocument(previous)
}

function receiveState(state: WorkbenchState): void {
  const before = useWorkbench.getState().workspace
  const { workspace } = state
  const isNewFolder = workspace?.folder !== before?.folder
  if (isNewFolder) {
    pauseTabMemory()
    useShell.setState({ sidebarTab: 'causes', detailsTab: 'details' })
    lastEntryFile = undefined
    resetDocuments()
  }
  if (isNewFolder || workspace?.root !== before?.root) {
    useSelection.setState(useSelection.getInitialState())
    useShell.setState({ output: [], failure: null })
    pendingEntry = { isNewFolder: isNewFolder || pendingEntry?.isNewFolder === true }
    if (workspace) attempt(resumeWorkspace())
  }
  useWorkbench.setState(state)
  document.title = workspace ? `${workspace.name} – Whyform` : 'Whyform'

  if (!pendingEntry || !workspace?.analysed) return
  attempt(openFirstFiles(workspace, pendingEntry.isNewFolder))
  pendingEntry = undefined
}

/** Nothing is drawn before the layout is known, as the panes read it only once. */
async function start(): Promise<void> {
  let latest: WorkbenchState | undefined
  const stopHolding = backend.on('state', (state) => (latest = state))
  await Promise.all([recallAppearance(), ask('state', {}).then((state) => (latest = state))])
  stopHolding()
  backend.on('state', receiveState)
  if (latest) receiveState(latest)
}

async function reconnect(): Promise<void> {
  useShell.setState({ failure: null })
  receiveState(await ask('state', {}))
  if (useWorkbench.getState().workspace) await Promise.all([resumeWorkspace(), fetchPlan()])
}

/** Ties the stores to the host and to each other. */
export function connect(): void {
  backend.on('command', ({ id }) => runCommand(id))
  backend.on('fileChanged', ({ path, version }) => attempt(followDisk(path, version)))
  backend.on('output', ({ lines, reset }) =>
    useShell.setState(({ output }) => ({ output: [...(reset ? [] : output), ...lines].slice(-OUTPUT_LINES_KEPT) })),
  )
  backend.on('connection', ({ connected }) => {
    if (connected && !useShell.getState().connected) attempt(reconnect())
    useShell.setState({ connected })
  })
  useSelection.subscribe(({ revealed, subject }, before) => {
    if (revealed && revealed !== before.revealed) {
      restoreGraph()
      attempt(openDocument(revealed.range.filename))
    }
    if (!subject || subject === before.subject) return
    // The editor or the graph answers for the others, so details that were hidden stay so.
    if (['change', 'path', 'impact', 'run'].includes(subject.kind)) showDetails('details')
    else useShell.setState({ detailsTab: 'details' })
  })
  // The host keeps the drafts that it has heard of, so only the others need to hold the window open.
  addEventListener('beforeunload', (event) => {
    if (!hasUnsentDrafts()) return
    attempt(sendDrafts())
    event.preventDefault()
  })
  attempt(start())
}
