import { expect, test } from '../support/browser'

// Never initialised, so Terraform stops before it looks for the host.
const CLOUD = 'terraform {\n  cloud {\n    hostname = "localhost"\n    organization = "acme"\n    workspaces { name = "app" }\n  }\n}\n'

test('the first plan of a cloud root says what it will create, and waits to be told', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': `${CLOUD}resource "terraform_data" "a" {}\n` })
  await workbench.trust()
  await page.getByRole('banner').getByRole('button', { name: 'Settings' }).click()
  await expect(page.getByLabel('Plan on save')).not.toBeChecked()
  await page.keyboard.press('Escape')

  const failure = page.getByText('This root module needs to be initialised').first()
  await page.getByRole('banner').getByRole('button', { name: 'Run plan' }).click()
  await expect(page.getByText('creates a saved run')).toBeVisible()
  await expect(failure).toBeHidden()
  await page.getByRole('button', { name: 'Plan', exact: true }).click()
  await expect(failure).toBeVisible()
})
