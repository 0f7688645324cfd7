import { once } from 'node:events'
import { homedir } from 'node:os'
import path from 'node:path'
import { app, dialog, Menu, type BrowserWindow } from 'electron'
import type { Events, Reply, WorkbenchState } from '../../shared/api'
import { CHANNELS } from '../../shared/channels'
import type { CommandId } from '../../shared/commands'
import { realLocation } from '../files/location'
import { bundledPaths, dataHome } from '../paths'
import { PageRequests } from '../workbench/page-requests'
import { createWorkbench } from '../workbench/workbench'
import { answer } from './ipc'
import type { Target } from './launch'
import { menuTemplate } from './menu'
import { BUNDLED_PAGE } from './policy'
import { createWindow } from './window'

export interface Host {
  open(target: Target): Promise<void>
  raise(): void
  /** Any window shows a target that names nothing. */
  shows(target: Target): boolean
  isEmpty(): boolean
  isOpen(): boolean
  /** Resolves once the window has closed, its drafts are on disk and its Terraform has stopped. */
  closed: Promise<void>
}

/** The app has one menu, which acts on the window that last had the focus. */
let menuOwner: BrowserWindow | undefined

/** Joins one window to one workbench, which runs everything in `env`. */
export async function startHost(env: NodeJS.ProcessEnv): Promise<Host> {
  const { workerPath, examplesDir: besideTheBundle, rendererDir } = bundledPaths()
  // A folder cannot be copied out of the app's archive, so the examples are packaged outside it.
  const examplesDir = app.isPackaged ? path.join(process.resourcesPath, 'examples') : besideTheBundle
  const workbench = createWorkbench({ home: dataHome(), workerPath, examplesDir, env })
  const window = createWindow(rendererDir)
  const closed = once(window, 'closed').then(() => workbench.close())
  const page = (!app.isPackaged && process.env.ELECTRON_RENDERER_URL) || BUNDLED_PAGE

  function send(name: keyof Events, payload: unknown): void {
    if (!window.isDestroyed()) window.webContents.send(`${CHANNELS.event}:${name}`, payload)
  }

  async function command(id: CommandId): Promise<void> {
    // The page opens a file chooser only just after a gesture, and a click in a native menu is none.
    await window.webContents.executeJavaScript('undefined', true).catch(() => undefined)
    send('command', { id })
  }

  async function open({ folder, example }: Target): Promise<void> {
    let reply: Reply<unknown> | undefined
    if (folder !== undefined) reply = await workbench.handle('openFolder', { path: folder })
    else if (example !== undefined) reply = await workbench.handle('openExample', { id: example })
    await Promise.all([refresh(), loaded])
    if (reply?.ok !== false || window.isDestroyed()) return
    void dialog.showMessageBox(window, { type: 'error', message: reply.problem.title, detail: reply.problem.advice })
  }

  function raise(): void {
    if (window.isDestroyed()) return
    if (window.isMinimized()) window.restore()
    window.focus()
    takeMenu()
  }

  function shows({ folder, example }: Target): boolean {
    if (folder !== undefined) return state?.workspace?.folder === realLocation(folder)
    return example === undefined || state?.example === example
  }

  let state: WorkbenchState | undefined
  function receive(next: WorkbenchState): void {
    state = next
    showMenu()
  }

  async function refresh(): Promise<void> {
    const reply = await workbench.handle('state', {})
    if (reply.ok) receive(reply.value as WorkbenchState)
  }

  let shownMenu = ''
  function takeMenu(): void {
    if (menuOwner !== window) shownMenu = ''
    menuOwner = window
    showMenu()
  }

  function showMenu(): void {
    if (!state || menuOwner !== window) return
    const model = { platform: process.platform, recent: state.recent, hasFolder: state.workspace !== null }
    // State changes with every keystroke, and replacing the menu closes it.
    if (JSON.stringify(model) === shownMenu) return
    shownMenu = JSON.stringify(model)
    const template = menuTemplate(model, { command: (id) => void command(id), openRecent: (folder) => void open({ folder }) })
    Menu.setApplicationMenu(Menu.buildFromTemplate(template))
  }

  const requests = new PageRequests(workbench)
  answer(window.webContents, CHANNELS.request, page, (name: string, params: unknown, id?: number) => requests.handle(name, params, id))
  answer(window.webContents, CHANNELS.cancel, page, async (id: number) => requests.cancel(id))
  answer(window.webContents, CHANNELS.chooseFolder, page, async () => {
    const lastFolder = state?.recent[0]
    // Electron would start in Downloads.
    const defaultPath = lastFolder === undefined ? homedir() : path.dirname(lastFolder)
    const { filePaths } = await dialog.showOpenDialog(window, { title: 'Open folder', properties: ['openDirectory'], defaultPath })
    return filePaths[0] ?? null
  })
  workbench.onEvent((name, payload) => {
    send(name, payload)
    if (name === 'state') receive(payload as WorkbenchState)
  })
  window.on('focus', takeMenu)
  // Left alone, Electron answers a page's `beforeunload` by silently refusing to close.
  window.webContents.on('will-prevent-unload', (event) => {
    const question = { type: 'question' as const, message: 'Some files are not saved.', buttons: ['Keep Editing', 'Close'], cancelId: 0 }
    if (dialog.showMessageBoxSync(window, question) === 1) event.preventDefault()
  })
  // The workbench holds the drafts, so a new page carries on where the last one stopped.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'clean-exit') return
    const question = {
      type: 'error' as const,
      message: `The window stopped (${reason}).`,
      detail: 'Your unsaved edits are kept.',
      buttons: ['Reopen', 'Close'],
      cancelId: 1,
    }
    void dialog.showMessageBox(window, question).then(({ response }) => (response === 0 ? window.webContents.reload() : window.destroy()))
  })

  await refresh()
  takeMenu()
  // The folder is analysed while the page loads. Closing the window meanwhile is no failure.
  const loaded = window.loadURL(page).catch((error: unknown) => {
    if (!window.isDestroyed()) throw error
  })
  // `open` reports it.
  loaded.catch(() => undefined)
  return { open, raise, shows, isEmpty: () => !state?.workspace, isOpen: () => !window.isDestroyed(), closed }
}
