import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { BrowserWindow, net, shell, type Session } from 'electron'
import { bundledFile, isPermitted, mayOpenExternally, SCHEME } from './policy'

function confine(session: Session, rendererDir: string): void {
  session.setPermissionRequestHandler((_contents, permission, decide) => decide(isPermitted(permission)))
  session.setPermissionCheckHandler((_contents, permission) => isPermitted(permission))
  session.protocol.handle(SCHEME, (request) => {
    const notFound = (): Response => new Response(null, { status: 404 })
    const file = bundledFile(request.url, rendererDir)
    return file === null ? notFound() : net.fetch(pathToFileURL(file).href).catch(notFound)
  })
}

/** The page carries its own content security policy, so that both hosts enforce the same one. */
export function createWindow(rendererDir: string): BrowserWindow {
  const window = new BrowserWindow({
    name: 'workbench',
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
  window.once('ready-to-show', () => window.show())

  const { webContents } = window
  confine(webContents.session, rendererDir)
  webContents.on('will-navigate', (event) => {
    if (event.url !== webContents.getURL()) event.preventDefault()
  })
  webContents.setWindowOpenHandler(({ url }) => {
    if (mayOpenExternally(url)) void shell.openExternal(url)
    return { action: 'deny' }
  })
  return window
}
