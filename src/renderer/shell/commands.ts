import type { WorkspaceState } from '../../shared/api'
import { ask, backend } from '../backend'
import { closeDocument, dirtyPaths, saveDocument, saveDocuments, useDocuments } from '../editor/documents'
import { attempt, showDetails, showSidebar, useShell } from '../state/shell'
import { toggleTheme } from '../state/theme'
import { useWorkbench } from '../state/workbench'
import { chooseFolder, closeFolder } from './folders'
import { choosePlanFile } from './plan-files'
import { ensureTrust } from './trust'
import { exportPicture } from '../export/picture'
import { copyMarkdown, exportReport } from '../export/reports'

export interface Command {
  id: string
  title: string
  /** Pressed together with Ctrl, or with ⌘ on a Mac. */
  shortcut?: { key: string; shift?: boolean }
  run: () => Promise<unknown> | void
}

const IS_MAC = navigator.userAgent.includes('Mac')

function withWorkspace(run: (workspace: WorkspaceState) => Promise<unknown> | void): Command['run'] {
  return () => {
    const { workspace } = useWorkbench.getState()
    return workspace ? run(workspace) : undefined
  }
}

function withActiveFile(run: (path: string) => Promise<unknown>): Command['run'] {
  return () => {
    const { active } = useDocuments.getState()
    return active === null ? undefined : run(active)
  }
}

function withTrust(request: 'runPlan' | 'runInit'): Command['run'] {
  return withWorkspace(async () => {
    if (!(await ensureTrust())) return
    if (request === 'runInit') showDetails('output')
    await ask(request, {})
  })
}

/** Everything that a shortcut, a native menu or a button can set off. */
export const COMMANDS = [
  { id: 'open-folder', title: 'Open folder…', shortcut: backend.desktop && { key: 'O' }, run: chooseFolder },
  { id: 'close-folder', title: 'Close folder', run: withWorkspace(closeFolder) },
  { id: 'save', title: 'Save', shortcut: { key: 'S' }, run: withActiveFile(saveDocument) },
  { id: 'save-all', title: 'Save all', shortcut: { key: 'S', shift: true }, run: () => saveDocuments(dirtyPaths()) },
  // A browser keeps this shortcut for its own tabs.
  { id: 'close-tab', title: 'Close tab', shortcut: backend.desktop && { key: 'W' }, run: withActiveFile(closeDocument) },
  { id: 'plan', title: 'Run plan', shortcut: { key: 'Enter' }, run: withTrust('runPlan') },
  { id: 'open-plan', title: 'Open plan file…', run: choosePlanFile },
  { id: 'close-plan', title: 'Close plan file', run: withWorkspace(() => ask('closePlanFile', {})) },
  { id: 'undo-fix', title: 'Undo the fix', run: withWorkspace(() => ask('undoFix', {})) },
  { id: 'init', title: 'Run init', run: withTrust('runInit') },
  { id: 'cancel', title: 'Cancel', run: withWorkspace(() => ask('cancel', {})) },
  { id: 'trust', title: 'Trust this folder', run: withWorkspace(() => ask('setTrust', { trusted: true })) },
  { id: 'settings', title: 'Settings', shortcut: { key: ',' }, run: withWorkspace(() => useShell.setState({ settingsOpen: true })) },
  { id: 'copy-markdown', title: 'Copy as Markdown', run: withWorkspace(copyMarkdown) },
  { id: 'export-html', title: 'Export HTML report', run: withWorkspace(() => exportReport('html')) },
  { id: 'export-md', title: 'Export Markdown report', run: withWorkspace(() => exportReport('md')) },
  { id: 'export-json', title: 'Export JSON report', run: withWorkspace(() => exportReport('json')) },
  { id: 'export-sarif', title: 'Export SARIF report', run: withWorkspace(() => exportReport('sarif')) },
  { id: 'export-svg', title: 'Export graph as SVG', run: () => exportPicture('svg') },
  { id: 'export-png', title: 'Export graph as PNG', run: () => exportPicture('png') },
  { id: 'show-history', title: 'Show history', run: () => showSidebar('history') },
  { id: 'toggle-theme', title: 'Switch theme', run: toggleTheme },
  { id: 'show-causes', title: 'Show causes', shortcut: { key: 'Y', shift: true }, run: () => showSidebar('causes') },
  { id: 'show-files', title: 'Show files', shortcut: { key: 'E', shift: true }, run: () => showSidebar('files') },
  { id: 'show-findings', title: 'Show findings', shortcut: { key: 'M', shift: true }, run: () => showSidebar('findings') },
  { id: 'show-output', title: 'Show Terraform output', shortcut: { key: 'U', shift: true }, run: () => showDetails('output') },
] as const satisfies Command[]

export type CommandId = (typeof COMMANDS)[number]['id']

const findCommand = (matches: (command: Command) => boolean): Command | undefined => COMMANDS.find(matches)

export function runCommand(id: string): void {
  attempt(findCommand((command) => command.id === id)?.run())
}

export function describeCommand(id: CommandId): { title: string; keys?: string } {
  const { title, shortcut } = findCommand((command) => command.id === id)!
  if (!shortcut) return { title }
  const modifiers = IS_MAC ? `${shortcut.shift ? '⇧' : ''}⌘` : `Ctrl+${shortcut.shift ? 'Shift+' : ''}`
  return { title, keys: modifiers + shortcut.key }
}

export function listenForShortcuts(): void {
  const dispatch = (event: KeyboardEvent): void => {
    if (!(IS_MAC ? event.metaKey : event.ctrlKey) || event.altKey) return
    const command = findCommand(
      ({ shortcut }) => shortcut?.key.toLowerCase() === event.key.toLowerCase() && Boolean(shortcut.shift) === event.shiftKey,
    )
    if (!command) return
    event.preventDefault()
    event.stopPropagation()
    runCommand(command.id)
  }
  addEventListener('keydown', dispatch, { capture: true })
}
