import { mkdirSync } from 'node:fs'
import path from 'node:path'
import { app, dialog, protocol } from 'electron'
import { dataHome } from '../workbench/workbench'
import { startHost } from './host'
import { SCHEME } from './policy'
import { targetOf, type Target } from './target'

function fail(error: unknown): void {
  dialog.showErrorBox('Whyform has to close', error instanceof Error ? error.message : String(error))
  app.exit(1)
}

function start(first: Target): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } }])
  // A top-level await of `whenReady` would never finish.
  const ready = app.whenReady().then(startHost)
  const open = (target: Target): void => void ready.then((host) => host.open(target)).catch(fail)

  open(first)
  app.on('second-instance', (_event, _argv, _cwd, target) => open(target as Target))
  app.on('open-file', (event, folder) => {
    event.preventDefault()
    open({ folder })
  })
  app.on('window-all-closed', () => app.quit())
  app.once('will-quit', (event) => {
    // Stop Terraform and finish writing drafts first.
    event.preventDefault()
    ready.then((host) => host.close()).then(() => app.exit(0), fail)
  })
}

// Chromium's own files and the single-instance lock go with the rest of Whyform's data.
const userData = path.join(dataHome(), 'desktop')
mkdirSync(userData, { recursive: true, mode: 0o700 })
app.setPath('userData', userData)

const target = targetOf(process.argv, process.defaultApp, process.cwd())
// The target travels as data, because Chromium reorders the arguments that it forwards.
if (app.requestSingleInstanceLock(target)) start(target)
else app.quit()
