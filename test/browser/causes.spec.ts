import type { Page } from '@playwright/test'
import { expect, test } from '../support/browser'

const details = (page: Page) => page.getByRole('region', { name: 'Details' })
const scope = (page: Page) => page.getByTitle('Choose what to draw')

test('two clicks lead from the tag example to the depends_on entry', async ({ workbench }) => {
  const page = await workbench.start()
  await expect(details(page).locator('.cascade > li').last(), 'the whole story is on screen').toBeInViewport({ ratio: 1 })
  await page.locator('[data-change="module.firewall.terraform_data.subnet[0..1]"]').click()
  await expect(details(page)).toContainText('Why is module.firewall.terraform_data.subnet[0] replaced?')
  await expect(details(page).getByRole('list', { name: 'Attributes' })).toContainText(/forces replacement.*unknown, may be the same/)
  await details(page).getByRole('button', { name: 'depends_on = [terraform_data.network]' }).click()

  await expect(page.locator('[data-edge][data-lit]')).toHaveAttribute('data-kind', 'depends_on')
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'main.tf')
  await expect.poll(() => workbench.selectedText()).toBe('terraform_data.network')

  await page.locator('.codelens-decoration').getByText('updated · why?').click()
  await expect(details(page)).toContainText('Why is terraform_data.network updated?')

  await page.getByLabel('Filter causes').fill('appliance')
  await expect(page.locator('[data-change]')).toHaveCount(1)
  await page.getByLabel('Filter causes').fill('replaced')
  await expect(page.locator('[data-change][data-action="replace"]')).toHaveCount(2)
  await expect(page.locator('[data-change]')).toHaveCount(2)
  await page.getByLabel('Filter causes').fill('main.tf:6')
  await expect(page.locator('[data-change]')).toHaveAttribute('data-change', 'terraform_data.network')
  await page.getByLabel('Filter causes').fill('main.tf:2')
  await expect(page.locator('[data-change$="appliance"]')).toHaveCount(0)
})

test('a save keeps the view, and a removed block is still drawn', async ({ workbench }) => {
  const page = await workbench.start()
  await expect(scope(page)).toContainText('cost_centre')
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'terraform.tfvars')
  await page.locator('[data-tab="main.tf"]').getByTitle('main.tf').click()
  await workbench.append('\nresource "terraform_data" "added" {}\n')
  await expect(page.locator('[data-node="terraform_data.added"] [data-foreseen]')).toBeVisible()
  await expect(scope(page)).toContainText('cost_centre')
  await page.keyboard.press('ControlOrMeta+s')
  await expect(page.locator('[data-plan="run"]')).toContainText('+1')
  await expect(scope(page)).toContainText('cost_centre')
  await expect(page.locator('[data-node="terraform_data.added"]')).toHaveCount(0)

  await page.getByRole('button', { name: 'Back to the overview' }).click()
  const module = 'modules/firewall/main.tf'
  await workbench.write(module, (await workbench.read(module)).replace('"appliance"', '"gateway"').replaceAll('.appliance', '.gateway'))
  const removed = 'module.firewall.terraform_data.appliance'
  await expect(page.locator('[data-plan="run"]')).toContainText('−1')
  await expect(page.locator(`[data-change="${removed}"]`)).toHaveAttribute('data-action', 'delete')
  await expect(scope(page)).toHaveText('Overview')

  await page.locator(`[data-change="${removed}"]`).click()
  await expect(page.locator(`[data-node="${removed}"]`)).toHaveAttribute('data-shape', 'removed')
})

test('a plan file is explained without trust, labelled and closed', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': 'resource "terraform_data" "a" {}\n' })
  const choose = async (text: string) => {
    const chooser = page.waitForEvent('filechooser')
    await page.getByRole('button', { name: 'Open plan file…' }).click()
    await (await chooser).setFiles({ name: 'ci.json', mimeType: 'application/json', buffer: Buffer.from(text) })
  }
  const change = { actions: ['create'], before: null, after: {}, after_unknown: { id: true } }
  const plan = JSON.stringify({
    format_version: '1.2',
    terraform_version: '1.15.5',
    planned_values: {},
    resource_changes: [{ address: 'terraform_data.a', mode: 'managed', type: 'terraform_data', name: 'a', change }],
  })
  await choose(plan.slice(0, 60))
  await expect(page.getByRole('alert').first()).toBeVisible()
  await choose(plan)
  await expect(page.locator('[data-plan="file"]')).toContainText('from ci.json')
  await expect(page.locator('[data-change="terraform_data.a"]')).toBeVisible()
  await page.getByRole('button', { name: 'Close plan file' }).click()
  await expect(page.getByText('No plan yet')).toBeVisible()
})

test('a syntax error names its file and line, until it is put right', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': 'locals {\n  a = \n}\n' })
  await workbench.trust()
  await expect(page.locator('.banner', { hasText: 'syntax error' })).toContainText('main.tf:2')
  await workbench.editor.click()
  await page.keyboard.press('ControlOrMeta+a')
  await page.keyboard.insertText('locals { a = 1 }')
  await expect(page.locator('.banner', { hasText: 'syntax error' })).toHaveCount(0)
})
