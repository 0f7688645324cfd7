import { AxeBuilder } from '@axe-core/playwright'
import type { Page } from '@playwright/test'
import { expect, test, type Workbench } from '../support/browser'

const NETWORK = {
  'main.tf': `resource "terraform_data" "subnet" {
  count = var.zones
  input = cidrsubnet(local.site.cidr, 4, count.index)
}
`,
  'sites.tf': `variable "zones" { default = 1 }
variable "token" {
  default   = "hunter2-hunter2"
  sensitive = true
}
locals {
  site = yamldecode(file("\${path.module}/sites.yaml")).north
}
`,
  'sites.yaml': 'south:\n  cidr: 10.1.0.0/16\nnorth:\n  name: North\n  cidr: 10.2.0.0/16\n',
  'terraform.tfvars': 'zones = 3\n',
}

const hover = (page: Page) => page.locator('.monaco-hover:visible')
const pane = (page: Page) => page.getByRole('tabpanel', { name: 'Value' })
const part = (page: Page, ...path: (string | number)[]) => page.locator(`[data-path='${JSON.stringify(path)}']`)

/** Until a line is tokenised it is one element, and a hover over its middle would be of something else. */
async function hoverOver({ editor }: Workbench, word: string) {
  await editor.getByText(word, { exact: true }).first().hover()
}

async function evaluate(page: Page, expression: string) {
  await page.keyboard.press('ControlOrMeta+3')
  await expect(page.getByRole('textbox', { name: 'Expression' })).toBeFocused()
  await page.keyboard.insertText(expression)
}

test('a wrong CIDR leads to the line that decides it within three clicks, with no trust or plan', async ({ workbench }) => {
  const page = await workbench.open(NETWORK)
  await hoverOver(workbench, 'cidrsubnet')
  await expect(hover(page).locator('tbody tr')).toHaveText([/▸.*\[0\].*"10\.2\.0\.0\/20"/s, /"10\.2\.16\.0\/20"/, /"10\.2\.32\.0\/20"/])

  await hover(page).getByRole('link', { name: /\[2\]/ }).click()
  await expect(part(page)).toContainText('"10.2.32.0/20"')
  await pane(page).getByRole('button', { name: 'sites.yaml:5' }).click()
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'sites.yaml')
  await expect.poll(() => workbench.selectedText()).toContain('10.2.0.0/16')

  await page.locator('[data-tab="main.tf"] button').first().click()
  await hoverOver(workbench, 'cidrsubnet')
  await expect(hover(page).locator('tr', { hasText: '▸' })).toContainText('[2]')
})

test('the pane opens on the selection from the keyboard, and follows typing', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': 'locals {\n  n = 2\n  sum = 1 + local.n * 10\n}\n' })
  await workbench.editor.click()
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  await press('ControlOrMeta+End', 'ArrowUp', 'ArrowUp', 'End', ...Array<string>(12).fill('Shift+ArrowLeft'), 'ControlOrMeta+Shift+D')
  await expect(part(page)).toHaveText('local.n * 10=20')
  await expect(page.getByRole('tree')).toBeFocused()

  await press('ControlOrMeta+1')
  await expect(page.locator('.code-editor').getByRole('textbox').first()).toBeFocused()
  await press('ArrowRight', '0', 'ArrowUp', 'End', '5', 'Enter')
  await expect(part(page)).toHaveText('local.n * 100=2500')
})

test('a typed value is searched and copied without its secret, and a mistake is explained in place', async ({ workbench }) => {
  const page = await workbench.open(NETWORK)
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await evaluate(page, '{ site = local.site, token = var.token, id = terraform_data.subnet[0].id }')
  await expect(part(page, 'token')).toContainText('sensitive')
  await expect(part(page, 'id')).toContainText('plan')
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme })
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme)
    expect((await new AxeBuilder({ page }).setLegacyMode().include('.value-pane').analyze()).violations).toEqual([])
  }

  await page.getByRole('button', { name: 'Copy as JSON' }).click()
  await expect(page.locator('.toast')).toHaveText('Copied as JSON, with null for 2 sensitive or unknown parts.')
  const copied = await page.evaluate(() => navigator.clipboard.readText())
  expect(JSON.parse(copied)).toEqual({ site: { name: 'North', cidr: '10.2.0.0/16' }, token: null, id: null })

  await page.getByLabel('Search the value').fill('10.2')
  await expect(page.getByRole('treeitem')).toHaveText(['site.cidr="10.2.0.0/16"'])

  await evaluate(page, 'local.site')
  await part(page, 'cidr').click()
  await page.getByRole('tab', { name: 'What uses it' }).click()
  await expect(pane(page).getByRole('button', { name: 'main.tf:3' }).first()).toBeVisible()

  await evaluate(page, 'local.absent')
  await expect(pane(page).locator('.empty-state')).toContainText('absent')
})

test('Markdown in a key or a value stays text in the hover', async ({ workbench }) => {
  const text = '[a](command:x) | <b>*b*</b> ``` www.example.com'
  const page = await workbench.open({
    'main.tf': `resource "terraform_data" "a" {\n  for_each = toset(["plain", "${text}"])\n  input = trimspace(each.key)\n}\n`,
  })
  await hoverOver(workbench, 'trimspace')
  const row = hover(page).locator('tbody tr').first()
  await expect(row.locator('td')).toHaveText(['▸', `terraform_data.a["${text}"]`, `"${text}"`])
  await expect(row.locator('td *')).toHaveCount(1)
})

test('a value of 100,000 elements is drawn, scrolled and searched a screenful at a time', async ({ workbench }) => {
  const page = await workbench.open({
    'main.tf': 'locals {\n  hosts = jsondecode(file("hosts.json"))\n}\n',
    'hosts.json': JSON.stringify(Array.from({ length: 100_000 }, (_item, index) => `host-${index}`)),
  })
  await evaluate(page, 'local.hosts')
  await expect(part(page)).toContainText('of 100,000')
  await page.getByRole('tree').press('End')
  await expect(page.getByRole('treeitem', { selected: true })).toHaveText('[99999]="host-99999"')
  expect(await page.getByRole('treeitem').count()).toBeLessThan(50)
  await page.getByLabel('Search the value').fill('host-54321')
  await expect(page.getByRole('treeitem')).toHaveText(['[54321]="host-54321"'])
})

test('inline hints start off, and stay on after a restart', async ({ workbench }) => {
  const page = await workbench.open(NETWORK)
  await page.getByRole('tab', { name: 'Value' }).click()
  const toggle = page.getByRole('button', { name: 'Values at the ends of lines' })
  await expect(toggle).toHaveAttribute('aria-pressed', 'false')
  await toggle.click()
  await expect(workbench.editor).toContainText(/3\sinstances/)
  await workbench.restart()
  await expect(workbench.editor).toContainText(/3\sinstances/)
})
