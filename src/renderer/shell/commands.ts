import type { WorkspaceState } from '../../shared/api'
import { COMMANDS, type CommandId } from '../../shared/commands'
import { ask } from '../backend'
import type { Documents } from '../editor/documents'
import { formatAndSave, formatDocument } from '../editor/format'
import { exportPicture } from '../export/picture'
import { copyMarkdown, exportReport } from '../export/reports'
import { focusGraph } from '../graph/actions'
import { openPalette } from '../palette/store'
import { toggleMaximisedGraph, togglePane, toggleValueHints } from '../state/appearance'
import type { OpenFolder } from '../state/folder'
import { useOpenedRoot } from '../state/opened'
import type { SidebarTab } from '../state/panes'
import type { OpenRoot } from '../state/root'
import { attempt, useShell } from '../state/shell'
import { toggleTheme } from '../state/theme'
import { useWorkbench } from '../state/workbench'
import { splitPath } from '../widgets/format'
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

/** The file that is being typed in, which in a peek is not the tab's. */
function withEditedFile(run: (folder: OpenFolder, path: string) => Promise<unknown> | void): Action {
  return withRoot(({ folder }) => {
    const path = folder.editor.store.getState().focusedPath?.() ?? folder.documents.store.getState().active
    return path === null ? undefined : run(folder, path)
  })
}

/** Beside the open file if that is in the folder and can be edited, or else in the root module. */
function askForNew({ folder, workspace }: OpenRoot, purpose: 'file' | 'folder'): void {
  const { active, documents } = folder.documents.store.getState()
  const isBeside = active !== null && !active.startsWith('../') && !documents.get(active)?.readOnly
  const path = isBeside ? splitPath(active).folder : workspace.getState().root
  folder.files.askName({ purpose, path: path === '.' ? '' : path })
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
  'new-file': withRoot((root) => askForNew(root, 'file')),
  'new-folder': withRoot((root) => askForNew(root, 'folder')),
  'create-main': withRoot(({ folder }) => folder.files.create('file', 'main.tf')),
  'rename-file': withEditedFile(({ files }, path) => files.askName({ purpose: 'rename', path })),
  'delete-file': withEditedFile(({ files }, path) => files.delete(path)),
  'restore-file': () => openPalette('deleted'),
  'search-folder': withRoot(({ folder }) => {
    folder.panes.showSidebar('files')
    folder.files.showSearch()
  }),
  format: withEditedFile(formatDocument),
  save: withEditedFile((folder, path) => formatAndSave(folder, [path])),
  'save-all': withRoot(({ folder }) => formatAndSave(folder, folder.documents.dirtyPaths())),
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
  'show-files': withRoot((root) => {
    root.folder.files.store.setState({ view: 'tree' })
    enterSidebar(root, 'files')
  }),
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

const hasOpenFile = (): boolean => Boolean(useOpenedRoot.getState()?.folder.documents.store.getState().active)

const CONDITIONS: Partial<Record<CommandId, (workspace: WorkspaceState) => boolean>> = {
  cancel: ({ activity }) => activity !== null,
  trust: ({ trusted }) => !trusted,
  'create-main': ({ roots }) => roots.length === 0,
  'rename-file': hasOpenFile,
  'delete-file': hasOpenFile,
  format: hasOpenFile,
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
