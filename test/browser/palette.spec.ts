import { expect, test } from '../support/browser'

const FILES = {
  'main.tf': 'resource "terraform_data" "base" {}\nmodule "app" {\n  source = "./modules/app"\n  base   = terraform_data.base.id\n}\n',
  'modules/app/main.tf': 'resource "terraform_data" "server" {\n  input = var.base\n}\n',
  'modules/app/variables.tf': '# Inputs\nvariable "base" {}\n',
}

async function pick(page, shortcut: string, text: string, label: string) {
  await page.keyboard.press(shortcut)
  await page.keyboard.type(text)
  await expect(page.getByRole('option', { selected: true })).toContainText(label)
  await page.keyboard.press('Enter')
}

test('the palette reaches files, lines, blocks, commands and examples by keyboard', async ({ workbench }) => {
  const page = await workbench.open(FILES)
  await expect(workbench.editor).toContainText('base')
  await pick(page, 'ControlOrMeta+p', 'appvar:2', 'variables.tf')
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'modules/app/variables.tf')
  await expect(page.locator('.code-editor').getByRole('textbox').first()).toBeFocused()
  expect(await workbench.selectedText()).toBe('variable "base" {}\n')

  await pick(page, 'F1', 'toggle line comment', 'Toggle Line Comment')
  await expect(workbench.editor).toContainText('# variable')
  await page.keyboard.press('ControlOrMeta+z')

  await page.keyboard.press('Shift+F10')
  await expect(page.locator('.monaco-menu-container .monaco-scrollable-element')).toHaveCSS('background-color', /^rgb\(/)
  await page.keyboard.press('Escape')
  await pick(page, 'F1', 'what if this', 'What If This Changes?')
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('module.app.terraform_data.server')

  await pick(page, 'ControlOrMeta+Shift+O', 'server', 'module.app.terraform_data.server')
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'modules/app/main.tf')
  await expect(page.locator('[data-node="module.app.terraform_data.server"]')).toBeVisible()
  await page.keyboard.press('ControlOrMeta+2')
  await expect(page.locator('[data-node]:focus')).toHaveCount(1)
  await page.keyboard.press('F1')
  await page.keyboard.type('undo the fix')
  await expect(page.getByRole('option', { name: 'Undo the fix' })).toHaveCount(0)
  await page.keyboard.press('Escape')
  await expect(page.locator('[data-node]:focus')).toHaveCount(1)

  await pick(page, 'F1', 'open example', 'Open example')
  await page.keyboard.type('cycle')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('banner')).toContainText('invisible-cycle')
})

test('the layout, the theme and the open files outlive a restart', async ({ workbench }) => {
  let page = await workbench.open(FILES)
  await workbench.openFile('modules/app/variables.tf')
  await workbench.openFile('modules/app/main.tf')
  await page.locator('[data-tab="modules/app/variables.tf"] button').first().click()
  const divider = () => page.getByRole('separator', { name: 'Resize the editor' })
  const before = await divider().getAttribute('aria-valuenow')
  await divider().press('ArrowRight')
  await expect(divider()).not.toHaveAttribute('aria-valuenow', before!)
  const moved = await divider().getAttribute('aria-valuenow')
  await page.keyboard.press('ControlOrMeta+b')
  await page.getByRole('button', { name: 'Switch theme' }).click()
  const theme = await page.locator('html').getAttribute('data-theme')
  // The host answers in order, so it has heard all of the above once it answers this.
  await page.keyboard.press('ControlOrMeta+p')
  await expect(page.getByRole('option').first()).toBeVisible()

  page = await workbench.restart()
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'modules/app/variables.tf')
  await expect(page.locator('[data-tab]')).toHaveCount(3)
  await expect(page.locator('html')).toHaveAttribute('data-theme', theme!)
  await expect(divider()).toHaveAttribute('aria-valuenow', moved!)
  await expect(page.getByRole('region', { name: 'Sidebar' })).toBeHidden()
  await page.keyboard.press('ControlOrMeta+Shift+E')
  await expect(page.getByLabel('Filter files')).toBeVisible()
})

test('a sidebar shortcut takes the focus, and a maximised graph gives way to source', async ({ workbench }) => {
  const page = await workbench.open(FILES)
  await workbench.editor.click()
  await page.keyboard.press('ControlOrMeta+Shift+E')
  await expect(page.getByLabel('Filter files')).toBeFocused()
  await page.getByRole('button', { name: 'Maximise the graph' }).click()
  await expect(page.getByRole('region', { name: 'Editor' })).toBeHidden()
  await workbench.clickEdge(page.locator('[data-edge]').first())
  await expect(page.getByRole('region', { name: 'Editor' })).toBeVisible()
})
