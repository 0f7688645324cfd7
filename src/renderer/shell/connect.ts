import type { WorkbenchState } from '../../shared/api'
import { ask, backend } from '../backend'
import { recallAppearance } from '../state/appearance'
import { followWorkspace, useOpenedRoot } from '../state/opened'
import { attempt, dismissFailure, useShell } from '../state/shell'
import { useWorkbench } from '../state/workbench'
import { runCommand } from './commands'

function receiveState(state: WorkbenchState): void {
  useWorkbench.setState(state)
  followWorkspace(state.workspace)
  document.title = state.workspace ? `${state.workspace.name} – Whyform` : 'Whyform'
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
  dismissFailure()
  receiveState(await ask('state', {}))
  await useOpenedRoot.getState()?.catchUp()
}

/** Ties the window to the host. */
export function connect(): void {
  backend.on('command', ({ id }) => runCommand(id))
  backend.on('connection', ({ connected }) => {
    if (connected && !useShell.getState().connected) attempt(reconnect())
    useShell.setState({ connected })
  })
  // The host keeps the drafts that it has heard of, so only the others need to hold the window open.
  addEventListener('beforeunload', (event) => {
    const documents = useOpenedRoot.getState()?.folder.documents
    if (!documents?.hasUnsentDrafts()) return
    attempt(documents.sendDrafts())
    event.preventDefault()
  })
  attempt(start())
}
