import {
  commands,
  EventEmitter,
  Range,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  Uri,
  window,
  workspace,
  type TreeDataProvider,
} from 'vscode'
import type { CauseItem, CauseTree } from '../shared/lsp'

export const CAUSES_VIEW = 'whyform.causes'

const icon = (name: string, colour: string): ThemeIcon => new ThemeIcon(name, new ThemeColor(`charts.${colour}`))

const ACTION_ICONS: Partial<Record<string, ThemeIcon>> = {
  create: icon('diff-added', 'green'),
  update: icon('diff-modified', 'yellow'),
  replace: icon('arrow-swap', 'red'),
  delete: icon('diff-removed', 'red'),
  read: icon('eye', 'blue'),
  forget: icon('diff-ignored', 'purple'),
}

/** A row without an icon would be drawn to the left of its parent. */
const STEP_ICON = new ThemeIcon('arrow-small-right')

const RESTRICTED = 'In Restricted Mode, Whyform runs no Terraform, and reads only plans in JSON.'

function nameOf(root: Uri): string {
  const folder = workspace.getWorkspaceFolder(root)
  return folder?.uri.fsPath === root.fsPath ? folder.name : workspace.asRelativePath(root)
}

function summaryOf({ root, summary }: CauseTree): string {
  const named = `${nameOf(Uri.parse(root))}: ${summary}`
  return workspace.isTrusted ? named : `${named.replace(/\.$/, '')}. ${RESTRICTED}`
}

/** Shows the causes of one root. A click on a row opens its place in the source. */
export class CausesView implements TreeDataProvider<CauseItem> {
  private readonly changed = new EventEmitter<undefined>()
  readonly onDidChangeTreeData = this.changed.event
  private readonly view = window.createTreeView(CAUSES_VIEW, { treeDataProvider: this, showCollapseAll: true })
  private tree: CauseTree | null = null

  show(tree: CauseTree | null): void {
    this.view.message = tree ? summaryOf(tree) : undefined
    void commands.executeCommand('setContext', 'whyform.hasRoot', tree !== null)
    // Redrawing would undo the user's folding, at every change of tab.
    if (JSON.stringify(tree?.items) === JSON.stringify(this.tree?.items)) return
    this.tree = tree
    this.changed.fire(undefined)
  }

  showFailure(message: string): void {
    this.show(null)
    this.view.message = message
  }

  getChildren(parent?: CauseItem): CauseItem[] {
    return (parent ? parent.children : this.tree?.items) ?? []
  }

  getTreeItem({ label, detail, action, location, children }: CauseItem): TreeItem {
    const item = new TreeItem(label, children?.length ? TreeItemCollapsibleState.Expanded : TreeItemCollapsibleState.None)
    item.description = detail
    item.tooltip = [label, action, detail].filter(Boolean).join('\n')
    item.iconPath = ACTION_ICONS[action ?? ''] ?? STEP_ICON
    if (location) {
      const { start, end } = location.range
      const selection = new Range(start.line, start.character, end.line, end.character)
      item.command = { command: 'vscode.open', title: 'Open', arguments: [Uri.parse(location.uri), { selection }] }
    }
    return item
  }

  dispose(): void {
    this.view.dispose()
    this.changed.dispose()
  }
}
