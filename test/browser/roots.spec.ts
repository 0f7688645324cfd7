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

test('the map marks what a draft affects, settles a guess, and leads across roots', async ({ workbench }) => {
  const reads = (backend: string, config: string, output: string) =>
    `data "terraform_remote_state" "up" {\n  backend = "${backend}"\n  config = { ${config} }\n}\noutput "url" { value = data.terraform_remote_state.up.outputs.${output} }\n`
  await workbench.open({
    '.git/keep': '',
    'app/main.tf': reads('s3', 'bucket = "b", key = "k"', 'vpc_id'),
    'dns/main.tf': reads('local', 'path = "../app/terraform.tfstate"', 'url'),
    'net/main.tf': 'terraform {\n  backend "s3" {}\n}\noutput "vpc_id" { value = 1 }\n',
  })
  const page = await workbench.start(`${workbench.folder}/app`)
  const showMap = async () => {
    await page.keyboard.press('ControlOrMeta+Shift+P')
    await page.keyboard.type('map of the roots')
    await page.getByRole('option', { name: 'Show the map of the roots' }).click()
  }
  await showMap()
  await expect(page.locator('[data-root="app"]')).not.toContainText('edited')
  await page.getByRole('button', { name: 'Confirm' }).click()
  await expect(workbench.editor).toContainText('whyform:reads ../net')

  await workbench.editor.getByText('vpc_id').click()
  await page.keyboard.press('F12')
  await expect(workbench.activeTab).toHaveAttribute('data-tab', '../net/main.tf')
  await expect.poll(() => workbench.selectedText()).toContain('output "vpc_id"')

  await showMap()
  await expect(page.locator('[data-root="app"]')).toContainText('edited')
  await expect(page.locator('[data-root="dns"]')).toContainText('affected')
  await expect(page.getByRole('button', { name: 'Confirm' })).toHaveCount(0)
  await workbench.clickEdge(page.locator(`[data-edge='["dns","app"]']`))
  await expect(workbench.activeTab).toHaveAttribute('data-tab', '../dns/main.tf')
  await expect.poll(() => workbench.selectedText()).toBe('data.terraform_remote_state.up.outputs.url')
})
