import { answerMessages, block, expect, test } from '../support/desktop'

test('unsaved edits outlive quitting, and a crash of the page', async ({ workbench }) => {
  let page = await workbench.open({ 'main.tf': block('a') })
  await expect(workbench.editor).toContainText('terraform_data')
  await workbench.append(block('draft'))
  await expect(page.locator('[data-node="terraform_data.draft"]')).toBeVisible()

  const electron = workbench.app.process()
  page = await workbench.restart()
  expect(electron.exitCode).toBe(0)
  await expect(workbench.editor).toContainText('draft')
  expect(await workbench.read('main.tf')).toBe(block('a'))

  const said = await answerMessages(workbench, 'Reopen')
  // Playwright gives a crashed page up for good, so the new one is read through the main process.
  const contents = await workbench.app.evaluateHandle(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents)
  await contents.evaluate(
    (crashing) =>
      new Promise<void>((resolve) => {
        crashing.once('did-finish-load', () => resolve())
        process.kill(crashing.getOSProcessId(), 'SIGKILL')
      }),
  )
  expect(await said()).toEqual([expect.stringMatching(/^The window stopped/)])
  await expect
    .poll(() => contents.evaluate((reopened) => reopened.executeJavaScript('document.querySelector(".view-lines")?.textContent ?? ""')))
    .toContain('draft')
})

test('a window whose page holds edits back asks before it closes', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': block('a') })
  await workbench.editor.click()
  // Electron answers this itself.
  page.on('dialog', () => undefined)
  await page.evaluate(() => addEventListener('beforeunload', (event) => event.preventDefault()))
  const said = await answerMessages(workbench, 'Keep Editing', 'Close')
  await workbench.app.evaluate(({ app }) => app.quit())
  await expect.poll(said).toEqual(['Some files are not saved.'])
  expect(page.isClosed()).toBe(false)

  const electron = workbench.app.process()
  await workbench.stop()
  expect(electron.exitCode).toBe(0)
})

test('the page has no Node, reads only its bundle, and stays where it is', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': block('a') })
  const seen = await page.evaluate(async () => {
    const status = async (url: string) => (await fetch(url)).status
    return {
      node: [typeof globalThis.require, typeof globalThis.process],
      files: await Promise.all(['/index.html', '/..%2fmain/desktop.cjs', '/missing.js'].map(status)),
      popup: window.open('app://whyform/index.html'),
      notifications: await Notification.requestPermission(),
    }
  })
  expect(seen).toEqual({ node: ['undefined', 'undefined'], files: [200, 404, 404], popup: null, notifications: 'denied' })

  const stayed = await workbench.app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]
    void webContents.executeJavaScript('location.href = "app://other/index.html"')
    return new Promise((resolve) => webContents.once('will-navigate', (event) => resolve(event.defaultPrevented)))
  })
  expect(stayed).toBe(true)

  await expect
    .poll(() => workbench.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.isLoading()))
    .toBe(false)
  const refusal = await workbench.app.evaluate(async ({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]
    await webContents.loadURL('data:text/html,another page')
    return webContents.executeJavaScript('whyform.request("state", {}).catch(String)')
  })
  expect(refusal).toMatch(/own page/)
})
