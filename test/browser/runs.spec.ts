import { execa } from 'execa'
import { findBinary } from '../../src/main/terraform/binary'
import { expect, test } from '../support/browser'

const source = (count: number, output = '1') =>
  `resource "terraform_data" "a" {\n  count = ${count}\n}\noutput "o" {\n  value = ${output}\n}\n`

test('History marks a failed run, and names each row’s workspace and edit', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': source(2) })
  await workbench.trust()
  await expect(page.locator('[data-plan]')).toContainText('+2')
  await workbench.write('main.tf', source(1, 'tonumber("x${length(terraform_data.a)}")'))
  await expect(page.locator('[data-plan]')).toContainText('Plan failed')
  await page.getByRole('tab', { name: 'History' }).click()
  const latest = page.locator('[data-run]').first()
  await expect(latest).toContainText(/failed.*default · edited main\.tf/)
  await latest.click()
  await expect(page.getByRole('heading', { name: /^This save ended in a failed plan/ })).toBeVisible()

  const binary = await findBinary(workbench.folder, process.env)
  await execa(binary.path, ['workspace', 'new', 'blue'], { cwd: workbench.folder })
  await expect(latest).toContainText('blue')
  await page.getByTitle('Terraform workspace').click()
  await expect(page.getByRole('menuitemradio', { name: 'blue' })).toBeVisible()
  await page.keyboard.press('Escape')
  await latest.click()
  await page.getByTitle('Compare with another run').click()
  await page.getByRole('menuitemradio').last().click()
  await expect(page.getByText('workspace default → blue')).toBeVisible()
})

test('a double click on Run plan does not cancel it, and Cancel is named', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': source(1) })
  await workbench.trust()
  await expect(page.locator('[data-plan]')).toContainText('+1')
  // So many take long enough to be cancelled.
  await workbench.write('main.tf', source(20_000))
  const [run, cancel] = [/^Run plan/, /^Cancel/].map((name) => page.getByRole('banner').getByRole('button', { name }))
  await expect(page.locator('[data-activity="plan"]')).toBeVisible()
  await cancel.click()
  await expect(page.locator('[data-unfinished]')).toHaveText('Plan cancelled')
  await expect(page.locator('[data-plan]')).toContainText('Earlier plan')

  await run.click()
  await cancel.hover()
  await page.mouse.down({ clickCount: 2 })
  await page.mouse.up({ clickCount: 2 })
  // Requests are answered in order, so a cancellation would have shown before the history does.
  await page.getByRole('tab', { name: 'History' }).click()
  await expect(page.locator('[data-run]')).toHaveCount(1)
  await expect(page.locator('[data-activity="plan"]')).toBeVisible()
})

test('a workspace name with a space is refused in the dialog, which keeps the other settings', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': source(1) })
  await page
    .getByRole('banner')
    .getByRole('button', { name: /settings/i })
    .click()
  const dialog = page.getByRole('dialog')
  await dialog.getByLabel('Refresh before planning').uncheck()
  await dialog.getByLabel('Workspace').pressSequentially('my space')
  await page.keyboard.press('Enter')
  await expect(dialog.getByRole('alert')).toHaveText('A workspace name holds no spaces or slashes.')
  await dialog.getByLabel('Workspace').fill('default')
  await page.keyboard.press('Enter')
  await expect(dialog).toBeHidden()
  await expect(async () => {
    await page.keyboard.press('Escape')
    await page
      .getByRole('banner')
      .getByRole('button', { name: /settings/i })
      .click()
    await expect(dialog.getByLabel('Refresh before planning')).not.toBeChecked({ timeout: 500 })
  }).toPass()
})

test('the details come back after init, and a comparison lists each change once', async ({ workbench }) => {
  const call = 'module "m" {\n  source = "./m"\n}\n'
  const page = await workbench.open({ 'main.tf': call, 'm/main.tf': '', 'a.auto.tfvars': '' })
  await workbench.trust()
  await page.getByRole('button', { name: 'Run init' }).click()
  await expect(page.locator('[data-plan]')).toContainText('+0')
  await expect(page.getByRole('tab', { name: 'Details' })).toHaveAttribute('aria-selected', 'true')

  await workbench.write('main.tf', `${call}resource "terraform_data" "added" {}\n`)
  await expect(page.locator('[data-plan]')).toContainText('+1')
  await page.getByRole('tab', { name: 'History' }).click()
  await page.locator('[data-run]').first().click()
  await expect(page.getByRole('region', { name: 'Added' })).toContainText('terraform_data.added')
  await expect(page.getByRole('region', { name: 'All that this run planned' })).toHaveCount(0)
  await page.getByRole('button', { name: 'Source as it was' }).click()
  await expect(page.getByRole('dialog').getByRole('tab', { selected: true })).toHaveText('main.tf')
})
