import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { standInElectron } from '../support/electron'

// These are the steps of one run of the built app, in order.
const electron = standInElectron()
const { app, dialog, seen, webContents } = electron
const scratch = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'whyform-desktop-')))
const [first, second] = ['first', 'second'].map((name) => path.join(scratch, name))
const SOURCE = 'resource "terraform_data" "a" {}\n'
const PATIENT = { timeout: 120_000 }

async function ask(name, params = {}) {
  const reply = await seen.page.whyform.request(name, params)
  if (!reply.ok) throw new Error(reply.problem.title)
  return reply.value
}
const opened = (folder) => expect.poll(async () => (await ask('state')).workspace?.folder, PATIENT).toBe(folder)
const menuItem = (id) => seen.menu.flatMap((menu) => menu.submenu ?? []).find((item) => item.id === id)

function prevents(emitter, name, fields, ...args) {
  const preventDefault = vi.fn()
  emitter.emit(name, { ...fields, preventDefault }, ...args)
  return preventDefault.mock.calls.length > 0
}

beforeAll(() => {
  for (const folder of [first, second]) {
    mkdirSync(folder)
    writeFileSync(path.join(folder, 'main.tf'), SOURCE)
  }
  vi.stubEnv('WHYFORM_HOME', path.join(scratch, 'home'))
  vi.stubEnv('TERM', 'dumb')
  process.argv = ['whyform']
  electron.loadBundle()
})
afterAll(() => rmSync(scratch, { recursive: true }))

test('a folder dropped on the dock before the app is ready opens once it is', async () => {
  expect(prevents(app, 'open-file', {}, first)).toBe(true)
  electron.becomeReady()
  await expect.poll(() => seen.page.whyform ?? dialog.showErrorBox.mock.lastCall, PATIENT).toHaveProperty('request')
  await opened(first)
})

test('the page is sandboxed, served from the bundle and kept there', async () => {
  expect(seen.schemes).toEqual([{ scheme: 'app', privileges: { standard: true, secure: true, supportFetchAPI: true } }])
  expect(seen.options.webPreferences).toMatchObject({ sandbox: true, contextIsolation: true, webSecurity: true, nodeIntegration: false })
  expect(await (await seen.serve({ url: seen.frame.url })).text()).toMatch(/Content-Security-Policy"\s+content="default-src 'self'/)
  expect((await seen.serve({ url: 'app://whyform/..%2fmain/desktop.cjs' })).status).toBe(404)
  expect((await seen.serve({ url: 'app://whyform/missing.js' })).status).toBe(404)

  expect(prevents(webContents, 'will-navigate', { url: 'file:///dropped.html' })).toBe(true)
  expect(seen.openWindow({ url: 'file:///dropped.html' })).toEqual({ action: 'deny' })
  expect(electron.shell.openExternal).not.toHaveBeenCalled()
  const decide = vi.fn()
  seen.requestPermission(webContents, 'media', decide)
  expect(decide).toHaveBeenCalledWith(false)
  expect(seen.checkPermission(webContents, 'media')).toBe(false)
})

test('another page gets no answer', async () => {
  const { frame } = seen
  seen.frame = { url: 'app://other/index.html', parent: null }
  await expect(ask('state')).rejects.toThrow(/own page/)
  await expect(seen.page.whyform.desktop.chooseFolder()).rejects.toThrow(/own page/)
  seen.frame = frame
})

test('a save through the bridge is planned by real Terraform, and the plan comes back as an event', async () => {
  const onState = vi.fn()
  seen.page.whyform.on('state', onState)
  const { version } = await ask('readFile', { path: 'main.tf' })
  const text = `${SOURCE}resource "terraform_data" "b" { input = terraform_data.a.id }\n`
  await ask('saveFile', { path: 'main.tf', text, version })
  expect(readFileSync(path.join(first, 'main.tf'), 'utf8')).toBe(text)
  expect(await seen.page.whyform.request('saveFile', { path: 'main.tf', text: '', version })).toMatchObject({
    problem: { code: 'conflict' },
  })

  await ask('setTrust', { trusted: true })
  await ask('runPlan')
  await expect.poll(() => onState.mock.lastCall?.[0].workspace.plan?.counts, PATIENT).toMatchObject({ create: 2 })
})

test('a menu command reaches its listener, without the IPC event, until it stops listening', async () => {
  const listener = vi.fn()
  const stop = seen.page.whyform.on('command', listener)
  menuItem('save').click()
  await setImmediate()
  expect(webContents.executeJavaScript).toHaveBeenCalledWith(expect.any(String), true)
  stop()
  menuItem('plan').click()
  await setImmediate()
  expect(listener.mock.calls).toEqual([[{ id: 'save' }]])
})

test('the folder dialog gives a path or null', async () => {
  dialog.showOpenDialog.mockResolvedValueOnce({ filePaths: [second] }).mockResolvedValueOnce({ filePaths: [] })
  expect(await seen.page.whyform.desktop.chooseFolder()).toBe(second)
  expect(await seen.page.whyform.desktop.chooseFolder()).toBeNull()
  expect(dialog.showOpenDialog.mock.lastCall[1].defaultPath).toBe(scratch)
})

test('a second launch and the recent menu switch folders, and a missing one is reported', async () => {
  app.emit('second-instance', {}, [], '', { folder: second })
  await opened(second)
  await expect.poll(() => menuItem('recent').submenu.map((item) => item.label), PATIENT).toEqual([second, first])
  menuItem('recent').submenu[1].click()
  await opened(first)

  expect(dialog.showErrorBox).not.toHaveBeenCalled()
  app.emit('second-instance', {}, [], '', { folder: path.join(scratch, 'missing') })
  await expect.poll(() => dialog.showErrorBox.mock.calls, PATIENT).toHaveLength(1)
})

test('a page that crashes is reopened on request', async () => {
  dialog.showMessageBox.mockResolvedValueOnce({ response: 0 })
  webContents.emit('render-process-gone', {}, { reason: 'oom' })
  await expect.poll(() => webContents.reload.mock.calls).toHaveLength(1)
})

test('closing asks about unsaved edits, and quitting waits for the workbench', async () => {
  dialog.showMessageBoxSync.mockReturnValueOnce(0).mockReturnValueOnce(1)
  expect([0, 1].map(() => prevents(webContents, 'will-prevent-unload', {}))).toEqual([false, true])
  app.emit('window-all-closed')
  expect(app.quit).toHaveBeenCalled()
  expect(prevents(app, 'will-quit', {})).toBe(true)
  await expect.poll(() => app.exit.mock.calls, PATIENT).toEqual([[0]])
})
