import { readFile, rm } from 'node:fs/promises'
import path from 'node:path'
import { expect, onElectron, test } from '../support/browser'

const block = (name: string) => `resource "terraform_data" "${name}" {}\n`

test('a clean file follows the disk, and one with edits asks', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': block('first') })
  await expect(workbench.editor).toContainText('first')
  await workbench.write('main.tf', block('second'))
  await expect(workbench.editor).toContainText('second')

  await workbench.append('# mine')
  await workbench.write('main.tf', block('third'))
  await expect(page.getByRole('alert').filter({ hasText: 'main.tf changed on disk' })).toBeVisible()
  await page.keyboard.press('ControlOrMeta+s')
  await page.getByRole('button', { name: 'Load from disk' }).click()
  await expect(workbench.editor).toContainText('third')
  expect(await workbench.read('main.tf')).toBe(block('third'))

  await workbench.append('# mine again')
  await workbench.write('main.tf', block('fourth'))
  await page.getByRole('button', { name: 'Overwrite with mine' }).click()
  await expect.poll(() => workbench.read('main.tf')).toBe(`${block('third')}# mine again`)
  await expect(workbench.activeTab).toHaveAttribute('data-dirty', 'false')

  await rm(path.join(workbench.folder, 'main.tf'))
  await page.getByRole('button', { name: 'Save it again' }).click()
  await expect(page.getByText('main.tf was deleted')).toBeHidden()
  expect(await workbench.read('main.tf')).toContain('# mine again')
})

test('the graph follows a draft, which outlives a restart and is discarded only on request', async ({ workbench }) => {
  let page = await workbench.open({ 'main.tf': block('saved') })
  const typed = '[data-node="terraform_data.typed"]'
  await workbench.append(block('typed'))
  await expect(page.locator(typed)).toBeVisible()

  page = await workbench.restart()
  await expect(workbench.editor).toContainText('typed')
  await page.getByRole('button', { name: 'Close main.tf' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click()
  await expect(workbench.activeTab).toHaveAttribute('data-dirty', 'true')
  await expect(page.locator(typed)).toBeVisible()

  await page.getByRole('button', { name: 'Close main.tf' }).click()
  await page.getByRole('button', { name: 'Discard edits' }).click()
  await expect(page.locator(typed)).toBeHidden()
  expect(await workbench.read('main.tf')).toBe(block('saved'))
})

test('a draft that outlived a change on disk is compared before it is saved', async ({ workbench }) => {
  let page = await workbench.open({ 'main.tf': block('first') })
  await workbench.append(block('mine'))
  await expect(page.locator('[data-node="terraform_data.mine"]')).toBeVisible()
  await workbench.stop()
  await workbench.write('main.tf', block('theirs'))

  page = await workbench.restart()
  await workbench.editor.click()
  await page.keyboard.press('ControlOrMeta+s')
  await page.keyboard.press('ControlOrMeta+Shift+s')
  await page.getByRole('button', { name: 'Close main.tf' }).click()
  await page.getByRole('button', { name: 'Save', exact: true }).click()
  await page.getByRole('button', { name: 'Compare', exact: true }).click()
  const dialog = page.getByRole('dialog')
  await expect(dialog.locator('.side-by-side .editor.original')).toContainText('theirs')
  await expect(dialog.locator('.side-by-side .editor.modified')).toContainText('mine')
  expect(await workbench.read('main.tf')).toBe(block('theirs'))
  await dialog.getByRole('button', { name: 'Overwrite with mine' }).click()
  await expect(dialog).toBeHidden()
  expect(await workbench.read('main.tf')).toBe(block('first') + block('mine'))
})

test('text typed while the host is down returns at its new address, and a save says that it failed', async ({ workbench }) => {
  test.skip(onElectron, 'The desktop has no connection to lose')
  const page = await workbench.open({ 'main.tf': block('first') })
  await expect(workbench.editor).toContainText('first')
  await workbench.stopHost()
  await expect(page.getByText('Connection lost')).toBeVisible()
  await workbench.append(block('offline'))
  await page.keyboard.press('ControlOrMeta+s')
  await expect(page.getByRole('alert').filter({ hasText: 'main.tf was not saved' })).toBeVisible()

  page.on('dialog', (leaving) => void leaving.accept())
  await page.goto(await workbench.host.start())
  await workbench.editor.getByText('offline').click()
  await page.keyboard.press('ControlOrMeta+s')
  await expect.poll(() => workbench.read('main.tf')).toBe(block('first') + block('offline'))
  expect(await page.evaluate(() => localStorage.length)).toBe(0)
})

test('a browser that blocks storage still edits, and says that it cannot keep text', async ({ workbench }) => {
  test.skip(onElectron, 'The desktop has no connection to lose')
  const page = await workbench.open({ 'main.tf': block('first') })
  await page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Access is denied', 'SecurityError')
        },
      })
    }
  })
  await page.reload()
  await expect(workbench.editor).toContainText('first')
  await workbench.stopHost()
  await workbench.append('# offline')
  await expect(page.getByText('The browser cannot store your edits')).toBeVisible()
  const download = page.waitForEvent('download')
  await page.getByRole('button', { name: 'Download a copy' }).click()
  expect(await readFile(await (await download).path(), 'utf8')).toBe(`${block('first')}# offline`)
})

test('two tabs keep a draft each, and offer each other’s', async ({ workbench }) => {
  test.skip(onElectron, 'A window has one page')
  const first = await workbench.open({ 'main.tf': block('saved') })
  const second = await first.context().newPage()
  await second.goto(first.url())
  await expect(second.locator('.code-editor')).toContainText('saved')
  for (const [page, name] of [
    [first, 'one'],
    [second, 'two'],
  ] as const) {
    workbench.page = page
    await workbench.append(block(name))
    await expect(page.locator(`[data-node="terraform_data.${name}"]`)).toBeVisible()
  }

  workbench.page = first
  await first.reload()
  await expect(workbench.editor).toContainText('one')
  await first.getByRole('button', { name: 'Compare', exact: true }).click()
  await first.getByRole('button', { name: 'Switch to the other edits' }).click()
  await expect(workbench.editor).toContainText('two')
  await first.getByRole('button', { name: 'Compare', exact: true }).click()
  await expect(first.getByRole('dialog').locator('.editor.original')).toContainText('one')
  await first.getByRole('button', { name: 'Switch to the other edits' }).click()
  await expect(first.locator('[data-node="terraform_data.one"]')).toBeVisible()
  await second.close()
  await first.getByRole('button', { name: 'Compare', exact: true }).click()
  await first.getByRole('button', { name: 'Discard the other edits' }).click()
  await expect(first.getByText('has other unsaved edits')).toBeHidden()
})

test('saving on close keeps CRLF line ends', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': 'locals {\r\n}\r\n' })
  await workbench.append('# one\n# two\n')
  await page.getByRole('button', { name: 'Close main.tf' }).click()
  await page.getByRole('button', { name: 'Save', exact: true }).click()
  await expect(page.getByText('No file is open')).toBeVisible()
  expect(await workbench.read('main.tf')).toBe('locals {\r\n}\r\n# one\r\n# two\r\n')
})

test('hover, definition and references cross modules on a line with emoji', async ({ workbench }) => {
  const page = await workbench.open({
    'main.tf': `module "net" {\n  source = "./net"\n}\nlocals {\n  o = ["${'🌍'.repeat(12)}", module.net.zone]\n}\n`,
    'net/main.tf': `${block('a')}output "zone" { value = terraform_data.a.id }\n`,
  })
  // Until the line is tokenised it is one element, whose centre is on the emoji.
  const reference = workbench.editor.getByText('zone').filter({ hasNotText: '🌍' })
  await reference.hover()
  await expect(page.locator('.monaco-hover:visible')).toContainText('zone')
  await reference.click()
  await page.keyboard.press('F12')
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'net/main.tf')
  await expect.poll(() => workbench.selectedText()).toContain('output "zone"')

  // The only reference is jumped to rather than listed.
  await page.keyboard.press('Shift+F12')
  await expect(workbench.editor).toContainText('module.net.zone')
  await page.keyboard.press('Shift+End')
  expect(await workbench.selectedText()).toBe('module.net.zone]')
})

test('a syntax error is marked and listed while it is being typed', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': block('standing') })
  await workbench.append('locals {\n  a = = 1\n}\n')
  await expect(page.locator('.squiggly-error').first()).toBeVisible()
  await page.getByRole('tab', { name: 'Findings' }).click()
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('main.tf:3')
  await expect(page.locator('[data-node="terraform_data.standing"]')).toBeVisible()
})

test('an installed module is read-only, and a missing one offers init', async ({ workbench }) => {
  const call = (name: string) => `module "${name}" {\n  source = "example/${name}/null"\n}\n`
  const page = await workbench.open({
    'main.tf': `${call('here')}${call('absent')}output "o" { value = module.here.zone }\n`,
    '.terraform/modules/modules.json': JSON.stringify({
      Modules: [{ Key: 'here', Source: 'registry.terraform.io/example/here/null', Version: '1.0.0', Dir: '.terraform/modules/here' }],
    }),
    '.terraform/modules/here/main.tf': 'output "zone" { value = 1 }\n',
  })
  await expect(page.getByRole('status').filter({ hasText: 'module.absent' }).getByRole('button', { name: 'Run init' })).toBeVisible()
  await workbench.editor.getByText('zone').click()
  await page.keyboard.press('F12')
  await expect(workbench.activeTab).toHaveAttribute('data-tab', '.terraform/modules/here/main.tf')
  await workbench.append('x')
  await expect(page.locator('.monaco-editor-overlaymessage')).toContainText('read-only')
  await expect(workbench.activeTab).toHaveAttribute('data-dirty', 'false')
})
