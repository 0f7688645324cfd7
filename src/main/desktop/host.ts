import { homedir } from 'node:os'
import path from 'node:path'
import { app, dialog, Menu } from 'electron'
import type { Events, Reply, WorkbenchState } from '../../shared/api'
import { CHANNELS } from '../../shared/channels'
import type { CommandId } from '../../shared/commands'
import { bundledPaths } from '../paths'
import { PageRequests } from '../workbench/page-requests'
import { createWorkbench, dataHome } from '../workbench/workbench'
import { userEnvironment } from './environment'
import { answer } from './ipc'
import { menuTemplate } from './menu'
import { BUNDLED_PAGE } from './policy'
import type { Target } from './target'
import { createWindow } from './window'

export interface Host {
  /** Brings the window forward, and opens the target in it. */
  open(target: Target): Promise<void>
  close(): Promise<void>
}

/** Joins one window to one workbench. */
export async function startHost(): Promise<Host> {
  const { workerPath, examplesDir, rendererDir } = bundledPaths()
  const workbench = createWorkbench({ home: dataHome(), workerPath, examplesDir, env: await userEnvironment() })
  const window = createWindow(rendererDir)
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
    if (window.isMinimized()) window.restore()
    window.focus()
    let reply: Reply<unknown> | undefined
    if (folder !== undefined) reply = await workbench.handle('openFolder', { path: folder })
    else if (example !== undefined) reply = await workbench.handle('openExample', { id: example })
    if (reply?.ok === false) dialog.showErrorBox(reply.problem.title, reply.problem.advice)
  }

  let lastFolder: string | undefined
  let shownMenu = ''
  function showMenu({ recent, workspace }: WorkbenchState): void {
    lastFolder = recent[0]
    const model = { platform: process.platform, recent, hasFolder: workspace !== null }
    // State changes with every keystroke, and replacing the menu closes it.
    if (JSON.stringify(model) === shownMenu) return
    shownMenu = JSON.stringify(model)
    const template = menuTemplate(model, { command: (id) => void command(id), openRecent: (folder) => void open({ folder }) })
    Menu.setApplicationMenu(Menu.buildFromTemplate(template))
  }

  const requests = new PageRequests(workbench)
  answer(CHANNELS.request, page, (name: string, params: unknown, id?: number) => requests.handle(name, params, id))
  answer(CHANNELS.cancel, page, async (id: number) => requests.cancel(id))
  answer(CHANNELS.chooseFolder, page, async () => {
    // Electron would start in Downloads.
    const defaultPath = lastFolder === undefined ? homedir() : path.dirname(lastFolder)
    const { filePaths } = await dialog.showOpenDialog(window, { properties: ['openDirectory'], defaultPath })
    return filePaths[0] ?? null
  })
  workbench.onEvent((name, payload) => {
    send(name, payload)
    if (name === 'state') showMenu(payload as WorkbenchState)
  })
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
      buttons: ['Reopen', 'Quit'],
      cancelId: 1,
    }
    void dialog.showMessageBox(window, question).then(({ response }) => (response === 0 ? window.webContents.reload() : app.quit()))
  })

  const state = await workbench.handle('state', {})
  if (state.ok) showMenu(state.value as WorkbenchState)
  await window.loadURL(page)
  return { open, close: () => workbench.close() }
}
