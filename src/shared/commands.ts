export interface CommandFacts {
  title: string
  /** Pressed together with Ctrl, or with ⌘ on a Mac. They follow VS Code. */
  keys?: string
  /** A browser keeps these keys for itself. */
  desktopKeys?: string
  /** Pressed together with Shift and Alt, and not Ctrl. */
  altKey?: string
  /** Works on the welcome screen too. */
  withoutFolder?: true
}

const TABLE = {
  'show-commands': { title: 'Show all commands', keys: 'Shift+P', withoutFolder: true },
  'go-to-file': { title: 'Go to file…', keys: 'P' },
  'go-to-block': { title: 'Go to block…', keys: 'Shift+O' },
  plan: { title: 'Run plan', keys: 'Shift+B' },
  init: { title: 'Run init' },
  cancel: { title: 'Cancel' },
  trust: { title: 'Trust this folder' },
  'undo-fix': { title: 'Undo the fix' },
  'undo-refactoring': { title: 'Undo the refactoring' },
  'select-root': { title: 'Switch root module…' },
  'show-roots': { title: 'Show the map of the roots' },
  'open-folder': { title: 'Open folder…', keys: 'O', withoutFolder: true },
  'open-recent': { title: 'Open recent…', desktopKeys: 'R', withoutFolder: true },
  'open-example': { title: 'Open example…', withoutFolder: true },
  'reset-example': { title: 'Start this example again' },
  'open-plan': { title: 'Open plan file…', withoutFolder: true },
  'close-plan': { title: 'Close plan file' },
  'close-folder': { title: 'Close folder' },
  'new-file': { title: 'New file…', desktopKeys: 'N' },
  'new-folder': { title: 'New folder…' },
  'create-main': { title: 'Create main.tf' },
  'rename-file': { title: 'Rename or move this file…' },
  'delete-file': { title: 'Delete this file' },
  'restore-file': { title: 'Restore a deleted file…' },
  'search-folder': { title: 'Search in files', keys: 'Shift+F' },
  format: { title: 'Format this file', altKey: 'F' },
  save: { title: 'Save', keys: 'S' },
  'save-all': { title: 'Save all', keys: 'Shift+S' },
  'close-tab': { title: 'Close tab', desktopKeys: 'W' },
  'next-tab': { title: 'Next tab', desktopKeys: 'PageDown' },
  'previous-tab': { title: 'Previous tab', desktopKeys: 'PageUp' },
  'copy-markdown': { title: 'Copy as Markdown' },
  'export-html': { title: 'Export HTML report' },
  'export-md': { title: 'Export Markdown report' },
  'export-json': { title: 'Export JSON report' },
  'export-sarif': { title: 'Export SARIF report' },
  'export-svg': { title: 'Export graph as SVG' },
  'export-png': { title: 'Export graph as PNG' },
  'show-causes': { title: 'Show causes', keys: 'Shift+Y' },
  'show-findings': { title: 'Show findings', keys: 'Shift+M' },
  'show-files': { title: 'Show files', keys: 'Shift+E' },
  'show-history': { title: 'Show history' },
  'show-output': { title: 'Show Terraform output', keys: 'Shift+U' },
  'show-value': { title: 'Show the value at the cursor', keys: 'Shift+D' },
  evaluate: { title: 'Evaluate an expression…', keys: '3' },
  'toggle-value-hints': { title: 'Show or hide values at the ends of lines' },
  'focus-editor': { title: 'Focus the editor', keys: '1' },
  'focus-graph': { title: 'Focus the graph', keys: '2' },
  'toggle-sidebar': { title: 'Show or hide the sidebar', keys: 'B' },
  'toggle-details': { title: 'Show or hide the details', keys: 'J' },
  'maximise-graph': { title: 'Maximise or restore the graph' },
  'toggle-theme': { title: 'Switch theme', withoutFolder: true },
  settings: { title: 'Settings', keys: ',' },
} satisfies Record<string, CommandFacts>

export type CommandId = keyof typeof TABLE

/** Everything that a shortcut, the palette, a native menu or a button can set off, in the palette's order. */
export const COMMANDS: Record<CommandId, CommandFacts> = TABLE
export const COMMAND_IDS = Object.keys(TABLE) as CommandId[]
