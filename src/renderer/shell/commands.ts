import type { WorkspaceState } from '../../shared/api'
import { COMMANDS, type CommandId } from '../../shared/commands'
import { ask } from '../backend'
import type { Documents } from '../editor/documents'
import { exportPicture } from '../export/picture'
import { copyMarkdown, exportReport } from '../export/reports'
import { focusGraph } from '../graph/actions'
import { openPalette } from '../palette/store'
import { toggleMaximisedGraph, togglePane, toggleValueHints } from '../state/appearance'
import { useOpenedRoot } from '../state/opened'
import type { SidebarTab } from '../state/panes'
import type { OpenRoot } from '../state/root'
import { attempt, useShell } from '../state/shell'
import { toggleTheme } from '../state/theme'
import { useWorkbench } from '../state/workbench'
import { chooseFolder, closeFolder, resetExample } from './folders'
import { choosePlanFile } from './plan-files'
import { confirmRemotePlan } from './remote-plan'
import { ensureTrust } from './trust'

type Action = () => Promise<unknown> | void

function withRoot(run: (root: OpenRoot) => Promise<unknown> | void): Action {
  return () => {
    const root = useOpenedRoot.getState()
    return root ? run(root) : undefined
  }
}

function withActiveFile(run: (documents: Documents, path: string) => Promise<unknown>): Action {
  return withRoot(({ folder: { documents } }) => {
    const { active } = documents.store.getState()
    return active === null ? undefined : run(documents, active)
  })
}

async function runTerraform({ folder }: OpenRoot, request: 'runPlan' | 'runInit'): Promise<void> {
  if (!(await ensureTrust())) return
  if (request === 'runPlan' && !(await confirmRemotePlan())) return
  if (request === 'runInit') folder.panes.showDetails('output')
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

function enterSidebar({ folder }: OpenRoot, tab: SidebarTab): void {
  folder.panes.showSidebar(tab)
  focusInside('Sidebar')
}

const ACTIONS: Record<CommandId, Action> = {
  'show-commands': () => openPalette('anything', '>'),
  'go-to-file': () => openPalette('anything'),
  'go-to-block': () => openPalette('anything', '@'),
  plan: withRoot((root) => runTerraform(root, 'runPlan')),
  init: withRoot((root) => runTerraform(root, 'runInit')),
  cancel: () => ask('cancel', {}),
  trust: () => ask('setTrust', { trusted: true }),
  'undo-fix': () => ask('undoFix', {}),
  'undo-refactoring': () => ask('undoFix', {}),
  'select-root': () => openPalette('roots'),
  'show-roots': withRoot(async ({ folder }) => {
    await folder.documents.sendDrafts()
    useShell.setState({ rootMapOpen: true })
  }),
  'open-folder': chooseFolder,
  'open-recent': () => openPalette('recent'),
  'open-example': () => openPalette('examples'),
  'reset-example': resetExample,
  'open-plan': choosePlanFile,
  'close-plan': () => ask('closePlanFile', {}),
  'close-folder': closeFolder,
  save: withActiveFile((documents, path) => documents.save(path)),
  'save-all': withRoot(({ folder }) => folder.documents.saveAll()),
  'close-tab': withActiveFile((documents, path) => documents.close(path)),
  'next-tab': withRoot(({ folder }) => folder.documents.stepThroughTabs(1)),
  'previous-tab': withRoot(({ folder }) => folder.documents.stepThroughTabs(-1)),
  'copy-markdown': withRoot(copyMarkdown),
  'export-html': withRoot((root) => exportReport(root, 'html')),
  'export-md': withRoot((root) => exportReport(root, 'md')),
  'export-json': withRoot((root) => exportReport(root, 'json')),
  'export-sarif': withRoot((root) => exportReport(root, 'sarif')),
  'export-svg': () => exportPicture('svg'),
  'export-png': () => exportPicture('png'),
  'show-causes': withRoot((root) => enterSidebar(root, 'causes')),
  'show-findings': withRoot((root) => enterSidebar(root, 'findings')),
  'show-files': withRoot((root) => enterSidebar(root, 'files')),
  'show-history': withRoot((root) => enterSidebar(root, 'history')),
  'show-output': withRoot(({ folder }) => {
    folder.panes.showDetails('output')
    focusInside('Details')
  }),
  'show-value': withRoot(({ folder, watched }) => folder.editor.store.getState().showValue?.() ?? watched.openBox()),
  evaluate: withRoot(({ watched }) => watched.openBox()),
  'toggle-value-hints': toggleValueHints,
  'focus-editor': withRoot(({ folder }) => folder.editor.focus()),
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
  'undo-fix': ({ appliedFix }) => appliedFix?.kind === 'fix',
  'undo-refactoring': ({ appliedFix }) => appliedFix?.kind === 'refactoring',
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
