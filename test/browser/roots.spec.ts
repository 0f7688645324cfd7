import { expect, test } from '../support/browser'

const root = (name: string) =>
  `resource "terraform_data" "${name}" {}\nresource "terraform_data" "${name}_user" { input = terraform_data.${name}.id }\n`

test('another root drops the selection and keeps unsaved text, and the editor then serves it', async ({ workbench }) => {
  const page = await workbench.open({ 'dev/main.tf': root('dev'), 'prod/main.tf': root('prod') })
  await workbench.append('# unsaved\n')
  await page.locator('[data-node="terraform_data.dev"]').click()
  await expect(page.locator('[data-subject="node"]')).toBeVisible()

  await page.getByTitle('Root module').click()
  await page.getByRole('option', { name: 'prod' }).click()
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'prod/main.tf')
  await expect(page.locator('[data-subject]')).toHaveCount(0)
  await expect(page.locator('[data-tab="dev/main.tf"]')).toHaveAttribute('data-dirty', 'true')

  await workbench.trust()
  const lenses = page.locator('.code-editor').getByText('why?')
  await expect(lenses).toHaveCount(2)
  await lenses.first().click()
  await expect(page.locator('[data-subject="change"]')).toContainText('terraform_data.prod')
})
