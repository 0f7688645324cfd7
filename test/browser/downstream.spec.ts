import { cp } from 'node:fs/promises'
import path from 'node:path'
import { expect, test } from '../support/browser'

test('a changed output predicts its readers, and a step opens the other root', async ({ workbench }) => {
  const folder = path.join(workbench.scratch, 'roots')
  await cp('resources/examples/two-roots/config', folder, { recursive: true })
  const page = await workbench.start(folder)
  await workbench.trust()
  await page.locator('[data-change="output.zones"]').click()
  await page.getByRole('button', { name: 'Predict downstream' }).click()
  const prediction = page.getByRole('region', { name: 'Prediction for services' })
  await expect(prediction).toContainText('services, once network is applied')
  await prediction.locator('summary', { hasText: 'terraform_data.server[1] would be replaced' }).click()
  await prediction.getByRole('button', { name: 'triggers_replace = local.network.zones' }).first().click()
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'services/main.tf')
})
