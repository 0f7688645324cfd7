import { EventEmitter } from 'node:events'
import { readFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { createRequire, registerHooks } from 'node:module'
import path from 'node:path'
import { runInNewContext } from 'node:vm'
import { vi } from 'vitest'

/** As much of Electron as the shell uses. It keeps the rules that matter: what must precede `ready`, and cloning across IPC. */
export function standInElectron() {
  const ready = Promise.withResolvers<void>()
  const handlers = new Map()
  const ipcRenderer = Object.assign(new EventEmitter(), {
    invoke: async (channel, ...args) => structuredClone(await handlers.get(channel)({ senderFrame: seen.frame }, ...structuredClone(args))),
  })
  const seen = { ready: false, frame: { url: '', parent: null }, schemes: [], menu: [], page: {} }

  const session = {
    setPermissionRequestHandler: (handler) => (seen.requestPermission = handler),
    setPermissionCheckHandler: (handler) => (seen.checkPermission = handler),
    protocol: { handle: (_scheme, handler) => (seen.serve = handler) },
  }
  const webContents = Object.assign(new EventEmitter(), {
    session,
    executeJavaScript: vi.fn(async () => undefined),
    reload: vi.fn(),
    getURL: () => seen.frame.url,
    setWindowOpenHandler: (handler) => (seen.openWindow = handler),
    send: (channel, payload) => ipcRenderer.emit(channel, { sender: ipcRenderer }, structuredClone(payload)),
  })

  const rendererModule = { ipcRenderer, contextBridge: { exposeInMainWorld: (name, api) => (seen.page[name] = api) }, webUtils: {} }
  function requireInSandbox(name) {
    if (name !== 'electron') throw new Error(`A sandboxed preload cannot load ${name}`)
    return rendererModule
  }

  class BrowserWindow extends EventEmitter {
    webContents = webContents
    isDestroyed = () => false
    isMinimized = () => false
    focus = vi.fn()

    constructor(options) {
      super()
      if (!seen.ready) throw new Error('Cannot create BrowserWindow before app is ready')
      seen.options = options
    }

    async loadURL(url) {
      seen.frame.url = url
      runInNewContext(readFileSync(seen.options.webPreferences.preload, 'utf8'), { require: requireInSandbox })
    }
  }

  const main = {
    app: Object.assign(new EventEmitter(), {
      isPackaged: false,
      whenReady: () => ready.promise,
      requestSingleInstanceLock: vi.fn(() => true),
      setPath: vi.fn(),
      quit: vi.fn(),
      exit: vi.fn(),
    }),
    BrowserWindow,
    dialog: { showErrorBox: vi.fn(), showOpenDialog: vi.fn(), showMessageBox: vi.fn(), showMessageBoxSync: vi.fn() },
    ipcMain: { handle: (channel, handler) => handlers.set(channel, handler) },
    Menu: { buildFromTemplate: (template) => template, setApplicationMenu: (menu) => (seen.menu = menu) },
    net: { fetch: async (url) => new Response(await readFile(new URL(url))) },
    protocol: {
      registerSchemesAsPrivileged(schemes) {
        if (seen.ready) throw new Error('registerSchemesAsPrivileged should be called before app is ready')
        seen.schemes = schemes
      },
    },
    shell: { openExternal: vi.fn() },
  }

  /** Loads the built main bundle with Node's own loader, so that the real package is never reached. */
  function loadBundle() {
    globalThis.standInElectron = main
    const url = 'stand-in:electron'
    const source = `export const { ${Object.keys(main).join()} } = globalThis.standInElectron`
    registerHooks({
      resolve: (name, context, next) => (name === 'electron' ? { url, shortCircuit: true } : next(name, context)),
      load: (name, context, next) => (name === url ? { format: 'module', source, shortCircuit: true } : next(name, context)),
    })
    createRequire(import.meta.url)(path.resolve(JSON.parse(readFileSync('package.json', 'utf8')).main))
  }

  function becomeReady() {
    seen.ready = true
    ready.resolve()
  }

  return { ...main, seen, webContents, loadBundle, becomeReady }
}
