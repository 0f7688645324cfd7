import type { MenuItemConstructorOptions as Item } from 'electron'

export interface MenuModel {
  platform: NodeJS.Platform
  recent: string[]
  hasFolder: boolean
}

export interface MenuActions {
  command(id: string): void
  openRecent(folder: string): void
}

const SEPARATOR: Item = { type: 'separator' }

export function menuTemplate({ platform, recent, hasFolder }: MenuModel, actions: MenuActions): Item[] {
  const mac = platform === 'darwin'
  const item = (id: string, label: string, accelerator?: string): Item => ({ id, label, accelerator, click: () => actions.command(id) })
  const folderItem = (...args: Parameters<typeof item>): Item => ({ ...item(...args), enabled: hasFolder })
  // A lone ampersand would mark an access key and vanish.
  const recentItem = (folder: string): Item => ({ label: folder.replaceAll('&', '&&'), click: () => actions.openRecent(folder) })

  const file: Item[] = [
    item('open-folder', 'Open Folder…', 'CmdOrCtrl+O'),
    { id: 'recent', label: 'Open Recent', enabled: recent.length > 0, submenu: recent.map(recentItem) },
    item('open-plan', 'Open Plan File…'),
    SEPARATOR,
    folderItem('save', 'Save', 'CmdOrCtrl+S'),
    folderItem('save-all', 'Save All', 'CmdOrCtrl+Shift+S'),
    SEPARATOR,
    folderItem('close-tab', 'Close Tab', 'CmdOrCtrl+W'),
    folderItem('close-folder', 'Close Folder'),
  ]
  const view: Item[] = [
    item('toggle-theme', 'Switch Theme'),
    SEPARATOR,
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    SEPARATOR,
    { role: 'togglefullscreen' },
    { role: 'toggleDevTools' },
  ]
  const terraform: Item[] = [
    folderItem('plan', 'Plan', 'CmdOrCtrl+Enter'),
    folderItem('init', 'Init'),
    folderItem('cancel', 'Cancel Run'),
    SEPARATOR,
    folderItem('settings', 'Settings…', 'CmdOrCtrl+,'),
  ]
  const menus: Item[] = [
    { label: '&File', submenu: mac ? file : [...file, SEPARATOR, { role: 'quit' }] },
    { role: 'editMenu' },
    { label: '&View', submenu: view },
    { label: '&Terraform', submenu: terraform },
  ]
  return mac ? [{ role: 'appMenu' }, ...menus, { role: 'windowMenu' }] : menus
}
