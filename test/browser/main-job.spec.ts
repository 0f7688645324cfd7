import { expect, test } from '../support/browser'

test('edges land on their source, a save plans again, and a restart shows the cached plan', async ({ workbench }) => {
  let page = await workbench.start()
  await expect(page.locator('[data-plan="run"]')).toContainText('±3')

  await workbench.clickEdge(page.locator('[data-edge][data-kind="depends_on"]'))
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'main.tf')
  await expect.poll(() => workbench.selectedText()).toBe('terraform_data.network')
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('depends_on = [terraform_data.network]')

  await workbench.clickEdge(page.locator('[data-edge][data-from$=".appliance"][data-to$=".subnet"]'))
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'modules/firewall/main.tf')
  await expect.poll(() => workbench.selectedText()).toBe('terraform_data.subnet[0].id')

  await page.keyboard.insertText('4410')
  await workbench.append('\nresource "terraform_data" "added" {}\n')
  await expect(page.locator('[data-plan]')).toContainText('stale')
  await page.keyboard.press('ControlOrMeta+s')
  const added = '[data-change="module.firewall.terraform_data.added"][data-action="create"]'
  await expect(page.locator(added)).toBeVisible()
  await expect(page.locator('[data-plan="run"]')).not.toContainText('stale')
  expect(await workbench.read('modules/firewall/main.tf')).toContain('triggers_replace = 4410')

  page = await workbench.restart()
  await expect(page.locator('[data-plan="cache"]')).toContainText(/\+1.*±3.*ago/)
  await expect(page.locator(added)).toBeVisible()
})
