import type { WebSocketRoute } from '@playwright/test'
import { expect, onElectron, test } from '../support/browser'

const block = (name: string) => `resource "terraform_data" "${name}" {}\n`

test('nothing is planned until the folder is trusted', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': block('a') })
  await expect(page.locator('[data-node="terraform_data.a"]')).toBeVisible()
  await page.keyboard.press('ControlOrMeta+Shift+B')
  await page.getByRole('dialog', { name: 'Trust infra?' }).getByRole('button', { name: 'Cancel' }).click()
  await expect(page.getByRole('banner')).toContainText('not trusted')
  await expect(page.locator('[data-plan], [data-activity]')).toHaveCount(0)

  await page.getByRole('button', { name: 'Trust this folder' }).press('Enter')
  await expect(page.getByRole('tab', { name: 'Causes' })).toBeFocused()
  await expect(page.locator('[data-plan]')).toContainText('+1')
  await page.getByRole('tab', { name: 'Graph check' }).click()
  await expect(page.getByText('terraform graph agrees')).toBeVisible()
  await page.getByRole('tab', { name: 'Terraform output' }).click()
  await expect(page.getByRole('log')).toContainText('terraform_data.a')
})

test('each root has its own settings, which supply a missing variable', async ({ workbench }) => {
  const page = await workbench.open({
    'envs/dev/main.tf': block('dev'),
    'envs/prod/main.tf': 'variable "size" {}\nresource "terraform_data" "prod" { count = var.size }\n',
    'envs/prod/large.tfvars': 'size = 3\n',
  })
  await page.getByTitle('Root module').click()
  await page.getByRole('option', { name: 'envs/prod' }).click()
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'envs/prod/main.tf')
  await workbench.trust()
  await page.getByRole('alert').filter({ hasText: 'size' }).getByRole('button', { name: 'Settings' }).click()
  await page.getByLabel('Add a variable file').selectOption('envs/prod/large.tfvars')
  await page.getByRole('button', { name: 'Save settings' }).click()
  await expect(page.locator('[data-plan]')).toContainText('+3')
})

test('edits typed while the connection is down reach the host once it is back', async ({ workbench }) => {
  test.skip(onElectron, 'The desktop app has no socket')
  const page = await workbench.open({ 'main.tf': block('a') })
  let down = false
  let socket: WebSocketRoute | undefined
  await page.routeWebSocket(/./, async (route) => {
    socket = route
    if (down) await route.close()
    else route.connectToServer()
  })
  await page.reload()
  await expect(workbench.editor).toContainText('terraform_data')

  down = true
  await socket!.close()
  await expect(page.getByText('Connection lost')).toBeVisible()
  await workbench.append(block('offline'))
  down = false
  await expect(page.locator('[data-node="terraform_data.offline"]')).toBeVisible()
  await expect(page.getByText('Connection lost')).toBeHidden()
})

test('a closed folder can be opened again from the welcome screen', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': block('a') })
  await expect(workbench.editor).toContainText('terraform_data')
  await page.getByTitle(workbench.folder).click()
  await page.getByRole('menuitem', { name: 'Close folder' }).click()
  await page.getByRole('button', { name: workbench.folder }).click()
  await expect(workbench.editor).toContainText('terraform_data')
})

test('a narrow window cuts off neither the top bar nor a caption, and a copy is confirmed', async ({ workbench }) => {
  const page = await workbench.start()
  await page.context().grantPermissions(['clipboard-write'])
  await page.setViewportSize({ width: 1024, height: 720 })
  await expect(page.locator('[data-plan="run"]')).toContainText('±3')
  await page.getByRole('button', { name: 'Go there' }).click()
  const overflowing = (selector: string) =>
    page.locator(selector).evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent))
  await expect(page.locator('.caption-row')).toContainText('replaces 3')
  expect(await overflowing('.caption-row')).toEqual([])

  await page.keyboard.insertText(', owner = "me"')
  await expect(page.locator('.prediction-status')).toBeVisible()
  expect(await overflowing('.topbar, .topbar > button')).toEqual([])

  await page.getByRole('button', { name: 'Export' }).click()
  await page.getByRole('menuitem', { name: 'Copy as Markdown' }).click()
  await expect(page.locator('.toast')).toHaveText('Copied the report as Markdown.')
})
