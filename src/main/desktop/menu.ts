import type { MenuItemConstructorOptions as Item } from 'electron'
import { COMMANDS, type CommandId } from '../../shared/commands'

export interface MenuModel {
  platform: NodeJS.Platform
  recent: string[]
  hasFolder: boolean
}

export interface MenuActions {
  command(id: CommandId): void
  openRecent(folder: string): void
}

const SEPARATOR: Item = { type: 'separator' }

export function menuTemplate({ platform, recent, hasFolder }: MenuModel, actions: MenuActions): Item[] {
  const mac = platform === 'darwin'
  const items = (...ids: CommandId[]): Item[] =>
    ids.map((id) => {
      const { title, desktopKeys, keys = desktopKeys, withoutFolder = false } = COMMANDS[id]
      return {
        id,
        label: title,
        accelerator: keys && `CmdOrCtrl+${keys}`,
        enabled: hasFolder || withoutFolder,
        click: () => actions.command(id),
      }
    })
  const menu = (label: string, ...groups: Item[][]): Item => ({ label, submenu: groups.flatMap((group) => [SEPARATOR, ...group]).slice(1) })
  // A lone ampersand would mark an access key and vanish.
  const recentItem = (folder: string): Item => ({ label: folder.replaceAll('&', '&&'), click: () => actions.openRecent(folder) })
  const recentMenu: Item = { id: 'recent', label: 'Open recent', enabled: recent.length > 0, submenu: recent.map(recentItem) }
  const quit: Item[][] = mac ? [] : [[{ role: 'quit' }]]

  const menus: Item[] = [
    menu(
      '&File',
      items('new-file', 'new-folder'),
      [...items('open-folder'), recentMenu, ...items('open-example', 'open-plan')],
      items('save', 'save-all'),
      items('close-tab', 'close-folder'),
      ...quit,
    ),
    { role: 'editMenu' },
    menu(
      '&View',
      items('show-commands'),
      items('show-causes', 'show-findings', 'show-files', 'show-history', 'show-output'),
      items('show-value', 'evaluate', 'toggle-value-hints'),
      items('toggle-sidebar', 'toggle-details', 'maximise-graph', 'toggle-theme'),
      [{ role: 'resetZoom' }, { role: 'zoomIn' }, { role: 'zoomOut' }],
      [{ role: 'togglefullscreen' }, { role: 'toggleDevTools' }],
    ),
    menu(
      '&Go',
      items('go-to-file', 'go-to-block', 'search-folder', 'select-root'),
      items('next-tab', 'previous-tab'),
      items('focus-editor', 'focus-graph'),
    ),
    menu('&Terraform', items('plan', 'init', 'cancel'), items('settings')),
  ]
  return mac ? [{ role: 'appMenu' }, ...menus, { role: 'windowMenu' }] : menus
}
