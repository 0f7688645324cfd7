import { expect, test } from '../support/browser'

test('count becomes for_each, and the block moves into a module, each with a proof', async ({ workbench }) => {
  const page = await workbench.open({
    'main.tf':
      'locals {\n  zones = ["west", "east"]\n}\n\n# One in each zone.\nresource "terraform_data" "subnet" {\n  count = length(local.zones)\n' +
      '  input = local.zones[count.index]\n}\n\noutput "zones" {\n  value = terraform_data.subnet[*].input\n}\n',
  })
  await workbench.trust()
  await expect(page.locator('[data-plan]')).toContainText('+2')
  const dialog = page.getByRole('dialog')

  await workbench.editor.getByText('length').click()
  await page.keyboard.press('ControlOrMeta+.')
  await expect(page.locator('.action-widget').first()).toContainText('Convert terraform_data.subnet to for_each')
  await page.keyboard.press('Escape')
  await page.keyboard.press('ControlOrMeta+Shift+P')
  await page.keyboard.type('Convert count')
  await page.getByRole('option', { name: 'Convert count to for_each' }).click()
  await expect(dialog).toContainText('Proven: no changes')
  await dialog.getByRole('button', { name: 'Apply' }).click()
  await expect(workbench.editor).toContainText('toset(local.zones)')

  await workbench.editor.getByText('toset').click()
  await page.keyboard.press('ControlOrMeta+.')
  await expect(page.locator('.action-widget').first()).toContainText('Move terraform_data.subnet into a new module')
  await page.keyboard.press('Enter')
  await dialog.getByLabel('Module name').fill('my network')
  await page.keyboard.press('Enter')
  await expect(dialog.getByRole('alert')).toContainText('cannot name a module')
  await dialog.getByLabel('Module name').fill('network')
  await page.keyboard.press('Enter')
  await expect(dialog).toContainText('Proven: no changes')
  await dialog.getByRole('button', { name: 'Apply and run init' }).click()
  await expect(workbench.editor).toContainText('module "network"')
  expect(await workbench.read('modules/network/main.tf')).toContain('# One in each zone.')
  await expect.poll(() => workbench.read('.terraform/modules/modules.json').catch(() => '')).toContain('modules/network')
})
