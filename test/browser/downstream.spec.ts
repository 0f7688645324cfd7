import { cp } from 'node:fs/promises'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from '../support/browser'
import { apply, writeFiles } from '../support/terraform'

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

test('a folder of one root offers its readers in the rest of the repository', async ({ workbench }) => {
  const folder = path.join(workbench.scratch, 'roots')
  await cp('resources/examples/two-roots/config', folder, { recursive: true })
  await execa('git', ['init'], { cwd: folder })
  const page = await workbench.start(path.join(folder, 'network'))
  await workbench.trust()
  await page.locator('[data-change="output.zones"]').click()
  await page.getByRole('button', { name: 'Predict downstream' }).click()
  await expect(page.getByRole('region', { name: 'Prediction for services' })).toContainText('Open a folder that holds both roots')
})

test('a reader never gets another root’s secret onto the page', async ({ workbench }) => {
  const folder = path.join(workbench.scratch, 'secret')
  const base = (word: string) => ({ 'base/main.tf': `output "token" {\n  value = "${word}-hunter"\n  sensitive = true\n}` })
  const read = 'data "terraform_remote_state" "base" {\n  backend = "local"\n  config = { path = "../base/terraform.tfstate" }\n}'
  const use = 'resource "terraform_data" "use" { input = upper(data.terraform_remote_state.base.outputs.token) }'
  writeFiles(folder, { ...base('first'), 'app/main.tf': `${read}\n${use}` })
  for (const root of ['base', 'app']) await apply(path.join(folder, root))
  writeFiles(folder, base('second'))
  await apply(path.join(folder, 'base'))
  const page = await workbench.start(path.join(folder, 'app'))
  await workbench.trust()
  await page.locator('[data-change="terraform_data.use"]').click()
  await expect(page.locator('.why-columns')).toContainText('(sensitive)')
  await expect(page.locator('body')).not.toContainText(/hunter/i)
})
