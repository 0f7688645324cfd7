import { mkdirSync } from 'node:fs'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { app, BrowserWindow, dialog, protocol, session } from 'electron'
import { bundledPaths, dataHome } from '../paths'
import { messageOf } from '../problem'
import { dockEnvironment } from './environment'
import { collect, offer, type Ticket } from './handover'
import { launchOf, targetOf } from './launch'
import { SCHEME } from './policy'
import { prepareSession } from './window'
import { Windows } from './windows'

const HANDOVER_TIMEOUT_MS = 60_000

/** The windows that are already open are left alone. */
function fail(error: unknown): void {
  dialog.showErrorBox('Whyform could not open a window', messageOf(error))
  if (BrowserWindow.getAllWindows().length === 0) app.exit(1)
}

// Chromium's own files and the single-instance lock go with the rest of Whyform's data.
const userData = path.join(dataHome(), 'desktop')
mkdirSync(userData, { recursive: true, mode: 0o700 })
app.setPath('userData', userData)
protocol.registerSchemesAsPrivileged([
  { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
])

const launch = launchOf(targetOf(process.argv, process.defaultApp, process.cwd()), process.env, process.cwd())

/** Resolves only in the first instance. A later one hands its launch to the first, and exits. */
async function becomeTheApp(): Promise<void> {
  const offered = await offer(launch)
  if (app.requestSingleInstanceLock(offered.ticket)) return offered.withdraw()
  const handedOver = await Promise.race([offered.collected.then(() => true), setTimeout(HANDOVER_TIMEOUT_MS, false)])
  offered.withdraw()
  if (!handedOver) console.error('The Whyform that is already running does not answer')
  app.exit(handedOver ? 0 : 1)
  return new Promise(() => undefined)
}

// A top-level await of `whenReady` would never finish.
const ready = Promise.all([becomeTheApp(), app.whenReady()]).then(() => prepareSession(session.defaultSession, bundledPaths().rendererDir))
const windows = new Windows(ready)

windows.open(launch).catch(fail)
app.on('second-instance', (_event, _argv, _cwd, ticket) => {
  collect(ticket as Ticket)
    .then((later) => windows.open(later))
    .catch(fail)
})
app.on('open-file', (event, folder) => {
  event.preventDefault()
  windows.open({ target: { folder }, env: dockEnvironment(launch.env) }).catch(fail)
})
app.on('window-all-closed', () => void windows.settled().then(() => BrowserWindow.getAllWindows().length === 0 && app.quit()))
app.once('will-quit', (event) => {
  // Stop Terraform and finish writing drafts first. A launch in the meantime starts afresh.
  event.preventDefault()
  app.releaseSingleInstanceLock()
  windows.closed().then(
    () => app.exit(0),
    (error: unknown) => {
      dialog.showErrorBox('Whyform did not close cleanly', messageOf(error))
      app.exit(1)
    },
  )
})
