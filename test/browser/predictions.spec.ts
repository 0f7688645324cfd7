import { expect, test } from '../support/browser'

test('a tag is seen to replace the firewall before it is saved, and the plan then takes over', async ({ workbench }) => {
  const page = await workbench.start()
  const bar = page.getByRole('region', { name: 'Prediction' })
  const summary = page.locator('[data-plan="run"]')
  const appliance = page.locator('[data-change="module.firewall.terraform_data.appliance"]').first()
  await expect(summary).toContainText('±3')
  await page.getByRole('button', { name: 'Select it' }).click()
  await expect.poll(() => workbench.selectedText()).toBe(', cost_centre = "4410"')

  await page.keyboard.press('Delete')
  await expect(page.locator('[data-spared="terraform_data.network"]')).toBeVisible()
  await expect(appliance).toContainText('may still be replaced')
  await expect(page.locator('[data-cause]')).toContainText('would no longer wait until apply')
  await expect(page.locator('[data-node$=".appliance"] [data-foreseen="possible"]')).toHaveText('±?')
  await page.keyboard.press('ControlOrMeta+s')
  await expect(summary).toContainText('±0')
  await expect(bar).toBeHidden()

  await page.keyboard.insertText(', owner = "me"')
  await expect(workbench.editor).toContainText('would replace 3 resources')
  await expect(appliance).toContainText('would be replaced')
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('subnet[0..1] would be replaced')
  await expect(summary).toContainText('±0')

  await page.keyboard.insertText(', half =')
  await expect(bar).toContainText('unfinished text')
  await expect(workbench.editor).toContainText('would replace 3 resources')
  await expect(appliance).toBeVisible()
  await page.keyboard.insertText(' "x"')
  await expect(bar).not.toContainText('unfinished text')

  await bar.getByRole('button', { name: 'Last plan' }).click()
  await expect(appliance).toBeHidden()
  await expect(page.locator('.graph-badge')).toHaveCount(0)
  await expect(workbench.editor).not.toContainText('would replace')
  await bar.getByRole('button', { name: 'Prediction' }).click()

  await appliance.click()
  await page.locator('.step-source').filter({ hasText: 'terraform.tfvars' }).first().click()
  await expect.poll(() => workbench.selectedText()).toMatch(/^(owner = "me"|half = "x")$/)
  await page.keyboard.press('ControlOrMeta+s')
  await expect(summary).toContainText('±3')
  await expect(bar).toBeHidden()
  await expect(appliance).not.toContainText('would')
  await expect(page.locator('[data-contradictions]')).toBeHidden()
})

test('a stored plan asks for a new one, and a plan that contradicts a prediction says so', async ({ workbench }) => {
  const state = (size: string) =>
    JSON.stringify({ version: 4, serial: 1, lineage: 'x', outputs: { size: { value: size, type: 'string' } }, resources: [] })
  await workbench.open({
    'other.json': state('1'),
    'main.tf':
      'data "terraform_remote_state" "other" {\n  backend = "local"\n  config = { path = "other.json" }\n}\n' +
      'resource "terraform_data" "first" {}\n',
  })
  await workbench.trust()
  await expect(workbench.page.locator('[data-plan="run"]')).toContainText('+1')

  const page = await workbench.restart()
  await expect(page.locator('[data-plan="cache"]')).toBeVisible()
  await workbench.append('resource "terraform_data" "host" { count = data.terraform_remote_state.other.outputs.size }\n')
  await expect(page.getByText('Plan once, and edits are predicted')).toBeVisible()
  await page.keyboard.press('ControlOrMeta+s')
  await expect(page.locator('[data-plan="run"]')).toContainText('+2')

  await workbench.append('resource "terraform_data" "disk" { count = data.terraform_remote_state.other.outputs.size }\n')
  await expect(page.getByText('+ would be created · why?')).toBeVisible()
  await workbench.write('other.json', state('0'))
  await page.keyboard.press('ControlOrMeta+s')
  await expect(page.locator('[data-contradictions]')).toContainText('terraform_data.disk[0] would be created, but the plan leaves it alone')
})
