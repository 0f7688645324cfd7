import { expect, test } from '../support/browser'

test('the tag example goes from three replacements to none, and back', async ({ workbench }) => {
  const page = await workbench.start()
  const summary = page.locator('[data-plan]')
  await expect(summary).toContainText('±3')
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'terraform.tfvars')
  await page.locator('[data-tab="main.tf"]').getByTitle('main.tf').click()
  await page.getByRole('button', { name: 'Preview fix' }).click()
  const dialog = page.getByRole('dialog')
  await expect(dialog).toContainText('Proven: 3 replacements → 0')
  await expect(dialog.locator('.diff-editor')).toContainText('depends_on')
  await dialog.getByRole('button', { name: 'Apply' }).click()
  await expect(summary).toContainText('±0')
  await expect(workbench.editor).not.toContainText('depends_on')

  await page.getByRole('button', { name: 'Undo the fix' }).click()
  await expect(summary).toContainText('±3')
  await expect(workbench.editor).toContainText('depends_on')
})

test('impact and quick fixes need no plan, and a preview asks for trust', async ({ workbench }) => {
  const page = await workbench.open({
    'main.tf':
      'resource "terraform_data" "a" {\n  input = uuid()\n}\ndata "terraform_remote_state" "d" {\n  depends_on = [terraform_data.a]\n}\n',
  })
  await page.locator('[data-node="terraform_data.a"]').click()
  await page.getByRole('button', { name: 'What if this changes?' }).click()
  await expect(page.getByRole('region', { name: 'Read during apply' })).toContainText('depends_on = [terraform_data.a]')

  await workbench.editor.getByText('uuid').click()
  await page.keyboard.press('ControlOrMeta+.')
  await expect(page.locator('.action-widget').first()).toContainText('Ignore changes to input')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('dialog')).toContainText('Trust infra?')
})

test('the graph stays in its pane after a fix, and the example can be started again', async ({ workbench }) => {
  const page = await workbench.start()
  const folderMenu = async (name: string) => {
    await page.getByRole('banner').getByRole('button').first().click()
    await page.getByRole('menuitem', { name }).click()
  }
  await folderMenu('Open example…')
  await page.getByRole('option', { name: 'Every plan updates every role' }).click()
  await expect(page.locator('[data-plan]')).toContainText('~11')
  await page.getByRole('button', { name: 'Preview fix' }).first().click()
  await page.getByRole('button', { name: 'Apply' }).click()
  await expect(page.locator('[data-plan]')).toContainText('~5')
  await expect(page.locator('[data-node]')).toHaveCount(1)
  await expect(page.locator('[data-node]')).toBeInViewport({ ratio: 1 })

  await folderMenu('Start this example again')
  await page.getByRole('button', { name: 'Start again' }).click()
  await expect(page.locator('[data-plan]')).toContainText('~11')
  await workbench.editor.click()
  await page.keyboard.press('PageDown')
  await expect(workbench.editor).toContainText('depends_on')
})
