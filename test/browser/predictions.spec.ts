import { expect, test } from '../support/browser'

test('a tag is seen to replace the firewall before it is saved, and the plan then takes over', async ({ workbench }) => {
  const page = await workbench.start()
  const bar = page.getByRole('region', { name: 'Prediction' })
  const caption = page.locator('.foreseen-caption').first()
  const summary = page.locator('[data-plan="run"]')
  const appliance = page.locator('[data-change="module.firewall.terraform_data.appliance"]').first()
  await expect(summary).toContainText('±3')
  await page.getByRole('button', { name: 'Go there' }).click()
  await expect.poll(() => workbench.selectedText()).toBe(', cost_centre = "4410"')

  await page.keyboard.press('Delete')
  await expect(page.locator('[data-spared="terraform_data.network"]')).toBeVisible()
  await expect(appliance).toContainText('may still be replaced')
  await expect(page.locator('[data-cause]')).toContainText('would no longer wait until apply')
  await expect(page.locator('[data-node$=".appliance"] [data-foreseen="possible"]')).toHaveText('±?')
  await page.keyboard.press('ControlOrMeta+s')
  await expect(summary).toContainText('±0')
  await expect(bar).toBeHidden()

  await page.getByRole('button', { name: 'Go there' }).click()
  await expect(page.locator('.code-editor').getByRole('textbox').first()).toBeFocused()
  await page.keyboard.insertText(', owner = "me"')
  await expect(caption).toContainText('↳ would replace 3 resources')
  await expect(appliance).toContainText('would be replaced')
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('subnet[0..1] would be replaced')
  await expect(summary).toContainText('±0')

  await page.keyboard.insertText(', half =')
  await expect(bar).toContainText('unfinished text')
  await expect(caption).toContainText('would replace 3 resources')
  await expect(appliance).toBeVisible()
  await page.keyboard.insertText(' "x"')
  await expect(bar).not.toContainText('unfinished text')

  await bar.getByRole('button', { name: 'Last plan' }).click()
  await expect(appliance).toBeHidden()
  await expect(page.locator('.graph-badge')).toHaveCount(0)
  await expect(caption).toBeHidden()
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

test('"What if this changes?" takes a module, a key of a map or of YAML, and a file', async ({ workbench }) => {
  const page = await workbench.open({
    'main.tf':
      'module "net" { source = "./net" }\nlocals {\n  sizes = { small = 1, large = 8 }\n  apps  = yamldecode(file("apps.yaml"))\n}\n' +
      'resource "terraform_data" "app" {\n  for_each = local.apps\n  input    = [each.value, module.net.id]\n}\n' +
      'resource "terraform_data" "host" { input = [local.sizes.large, file("boot.tftpl")] }\n' +
      'resource "terraform_data" "off" {\n  count = 0\n  input = local.sizes\n}\n',
    'net/main.tf': 'output "id" { value = "a" }\n',
    'apps.yaml': 'billing: 80\nmailer: 25\n',
    'boot.tftpl': 'reboot\n',
  })
  const reached = page.locator('.affected > summary')
  const ask = async (text: string, subject: string) => {
    await workbench.editor.getByText(text).first().click({ button: 'right' })
    // The menu ignores the button's release for a moment after it opens.
    await page.getByRole('menuitem', { name: 'What If This Changes?' }).click({ delay: 300 })
    await expect(page.getByRole('heading', { name: `What if ${subject} changes?` })).toBeVisible()
  }
  await ask('"net"', 'module.net')
  await expect(reached).toHaveText([/^terraform_data.app/])
  await ask('large', 'local.sizes.large')
  await expect(reached).toHaveText(['terraform_data.host'])
  await workbench.openFile('apps.yaml')
  await ask('mailer', 'apps.yaml:mailer')
  await expect(reached).toHaveText([/^terraform_data.app/])
  await workbench.openFile('boot.tftpl')
  await ask('reboot', 'boot.tftpl')
  await expect(reached).toHaveText(['terraform_data.host'])
})
