import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { BrowserWindow, dialog, net, shell, type Session } from 'electron'
import { bundledFile, isPermitted, mayOpenExternally, SCHEME } from './policy'

/** Every window shares the session, so this is done once. */
export function prepareSession(session: Session, rendererDir: string): void {
  session.setPermissionRequestHandler((_contents, permission, decide) => decide(isPermitted(permission)))
  session.setPermissionCheckHandler((_contents, permission) => isPermitted(permission))
  session.protocol.handle(SCHEME, (request) => {
    const notFound = (): Response => new Response(null, { status: 404 })
    const file = bundledFile(request.url, rendererDir)
    return file === null ? notFound() : net.fetch(pathToFileURL(file).href).catch(notFound)
  })
  // An export is a download. Electron asks where to save it, but has nowhere to show that it failed.
  session.on('will-download', (_event, item) => {
    item.setSaveDialogOptions({ title: 'Export' })
    item.once('done', (_done, state) => {
      if (state !== 'interrupted') return
      const message = `${item.getSavePath() || item.getFilename()} could not be written.`
      void dialog.showMessageBox({ type: 'error', message, detail: 'Export it again to another folder.' })
    })
  })
}

const namesInUse = new Set<string>()

/** Electron remembers a window's size and place under its name, which no two open windows may share. */
function freeName(): string {
  let name = 'workbench'
  for (let count = 2; namesInUse.has(name); count++) name = `workbench-${count}`
  return name
}

/** The page carries its own content security policy, so that both hosts enforce the same one. */
export function createWindow(rendererDir: string): BrowserWindow {
  const name = freeName()
  const window = new BrowserWindow({
    name,
    windowStatePersistence: true,
    title: 'Whyform',
    width: 1440,
    height: 900,
    minWidth: 800,
    minHeight: 500,
    show: false,
    webPreferences: {
      preload: path.join(rendererDir, '../preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      webSecurity: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  })
  namesInUse.add(name)
  window.once('closed', () => namesInUse.delete(name))
  window.once('ready-to-show', () => window.show())

  const { webContents } = window
  webContents.on('will-navigate', (event) => {
    if (event.url !== webContents.getURL()) event.preventDefault()
  })
  webContents.setWindowOpenHandler(({ url }) => {
    if (mayOpenExternally(url)) void shell.openExternal(url)
    return { action: 'deny' }
  })
  return window
}
