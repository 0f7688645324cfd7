import { existsSync } from 'node:fs'
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { block, expect, test } from '../support/desktop'
import { cancelDialog, choosePath, hasOwnDisplay, pressNative } from '../support/native'

test.skip(!hasOwnDisplay, 'Native menus and dialogs are worked with xdotool, on the Xvfb display that `npm test` starts')

const WINDOW = ' Whyform$'
const OPEN_FOLDER = ['alt+f', 'Down', 'Down']

test('menus answer to the keyboard, a shortcut runs once, and the folder dialog opens a folder', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': block('a') })
  const files = page.getByRole('tab', { name: 'Files' })
  await expect(workbench.editor).toContainText('terraform_data')

  // Were both the page and the menu to act, the sidebar would be back at once.
  await pressNative(WINDOW, 'ctrl+b', 'ctrl+w')
  await expect(workbench.activeTab).toHaveCount(0)
  await expect(files).not.toBeInViewport()
  await pressNative(WINDOW, 'ctrl+b')
  await expect(files).toBeInViewport()

  await pressNative(WINDOW, 'ctrl+o')
  await cancelDialog('^Open folder$')
  await expect(page).toHaveTitle(/^infra/)

  const other = path.join(workbench.scratch, 'r&d')
  await mkdir(other)
  await writeFile(path.join(other, 'main.tf'), block('other'))
  await pressNative(WINDOW, ...OPEN_FOLDER, 'Return')
  await choosePath('^Open folder$', other)
  await expect(page.locator('[data-node="terraform_data.other"]')).toBeVisible()

  await pressNative(WINDOW, ...OPEN_FOLDER, 'Down', 'Right', 'Down', 'Return')
  await expect(page.locator('[data-node="terraform_data.a"]')).toBeVisible()
})

test('an export is saved where its dialog says, or not at all', async ({ workbench }) => {
  const page = await workbench.start()
  await expect(page.locator('[data-plan]')).toContainText('±3')
  await expect(page.locator('[data-node$="appliance"]')).toBeVisible()
  const startExport = async (name: string) => {
    await page.getByRole('button', { name: 'Export' }).click()
    await page.getByRole('menuitem', { name }).click()
  }

  await startExport('Export graph as SVG')
  await cancelDialog('^Export$')

  for (const [name, saved, content] of [
    ['Export HTML report', 'report.html', /^<!doctype html>.*appliance/is],
    ['Export graph as PNG', 'graph.png', /^\x89PNG/],
  ] as const) {
    const file = path.join(workbench.scratch, saved)
    await startExport(name)
    await choosePath('^Export$', file)
    await expect.poll(() => (existsSync(file) ? readFile(file, 'latin1') : '')).toMatch(content)
  }
})
