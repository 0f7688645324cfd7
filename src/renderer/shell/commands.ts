import type { WorkspaceState } from '../../shared/api'
import { COMMANDS, type CommandId } from '../../shared/commands'
import { ask } from '../backend'
import { closeDocument, dirtyPaths, saveDocument, saveDocuments, stepThroughTabs, useDocuments } from '../editor/documents'
import { focusEditor } from '../editor/handle'
import { exportPicture } from '../export/picture'
import { copyMarkdown, exportReport } from '../export/reports'
import { focusGraph } from '../graph/actions'
import { openPalette } from '../palette/store'
import { toggleMaximisedGraph, togglePane } from '../state/appearance'
import { attempt, showDetails, showSidebar, useShell, type SidebarTab } from '../state/shell'
import { toggleTheme } from '../state/theme'
import { useWorkbench } from '../state/workbench'
import { chooseFolder, closeFolder, resetExample } from './folders'
import { choosePlanFile } from './plan-files'
import { ensureTrust } from './trust'

type Action = () => Promise<unknown> | void

function withActiveFile(run: (path: string) => Promise<unknown>): Action {
  return () => {
    const { active } = useDocuments.getState()
    return active === null ? undefined : run(active)
  }
}

async function runTerraform(request: 'runPlan' | 'runInit'): Promise<void> {
  if (!(await ensureTrust())) return
  if (request === 'runInit') showDetails('output')
  await ask(request, {})
}

/** Takes the focus too, so that the next keys do not land in the editor. */
function focusInside(pane: 'Sidebar' | 'Details'): void {
  requestAnimationFrame(() => {
    const panel = document.querySelector<HTMLElement>(`section[aria-label="${pane}"] > [role="tabpanel"]:not([hidden])`)
    const first = panel?.querySelector<HTMLElement>('li button, input, [tabindex="0"]') ?? panel
    first?.focus()
  })
}

function enterSidebar(tab: SidebarTab): void {
  showSidebar(tab)
  focusInside('Sidebar')
}

const ACTIONS: Record<CommandId, Action> = {
  'show-commands': () => openPalette('anything', '>'),
  'go-to-file': () => openPalette('anything'),
  'go-to-block': () => openPalette('anything', '@'),
  plan: () => runTerraform('runPlan'),
  init: () => runTerraform('runInit'),
  cancel: () => ask('cancel', {}),
  trust: () => ask('setTrust', { trusted: true }),
  'undo-fix': () => ask('undoFix', {}),
  'select-root': () => openPalette('roots'),
  'open-folder': chooseFolder,
  'open-recent': () => openPalette('recent'),
  'open-example': () => openPalette('examples'),
  'reset-example': resetExample,
  'open-plan': choosePlanFile,
  'close-plan': () => ask('closePlanFile', {}),
  'close-folder': closeFolder,
  save: withActiveFile(saveDocument),
  'save-all': () => saveDocuments(dirtyPaths()),
  'close-tab': withActiveFile(closeDocument),
  'next-tab': () => stepThroughTabs(1),
  'previous-tab': () => stepThroughTabs(-1),
  'copy-markdown': copyMarkdown,
  'export-html': () => exportReport('html'),
  'export-md': () => exportReport('md'),
  'export-json': () => exportReport('json'),
  'export-sarif': () => exportReport('sarif'),
  'export-svg': () => exportPicture('svg'),
  'export-png': () => exportPicture('png'),
  'show-causes': () => enterSidebar('causes'),
  'show-findings': () => enterSidebar('findings'),
  'show-files': () => enterSidebar('files'),
  'show-history': () => enterSidebar('history'),
  'show-output': () => {
    showDetails('output')
    focusInside('Details')
  },
  'focus-editor': focusEditor,
  'focus-graph': focusGraph,
  'toggle-sidebar': () => togglePane('sidebar'),
  'toggle-details': () => togglePane('details'),
  'maximise-graph': toggleMaximisedGraph,
  'toggle-theme': toggleTheme,
  settings: () => useShell.setState({ settingsOpen: true }),
}

const CONDITIONS: Partial<Record<CommandId, (workspace: WorkspaceState) => boolean>> = {
  cancel: ({ activity }) => activity !== null,
  trust: ({ trusted }) => !trusted,
  'undo-fix': ({ appliedFix }) => appliedFix !== null,
  'select-root': ({ roots }) => roots.length > 1,
  'reset-example': () => useWorkbench.getState().example !== null,
  'close-plan': ({ plan }) => plan?.source === 'file',
}

export function isAvailable(id: CommandId): boolean {
  const { workspace } = useWorkbench.getState()
  return workspace ? (CONDITIONS[id]?.(workspace) ?? true) : COMMANDS[id].withoutFolder === true
}

export function runCommand(id: CommandId): void {
  if (isAvailable(id)) attempt(ACTIONS[id]())
}
