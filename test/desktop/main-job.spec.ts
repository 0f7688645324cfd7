import { block, expect, test } from '../support/desktop'

const REPOSITORY = {
  'main.tf': `resource "terraform_data" "network" {
  input = "10.0.0.0/16"
}

module "service" {
  source  = "./service"
  network = terraform_data.network.output
}
`,
  'service/main.tf': `variable "network" {}

resource "terraform_data" "subnet" {
  input = var.network
}

resource "terraform_data" "server" {
  triggers_replace = terraform_data.subnet.id
}
`,
}

for (const packaged of [false, true]) {
  test.describe(packaged ? 'packaged' : 'from source', () => {
    test.use({ packaged })

    test('open a repository, click an edge, save, see the new plan and restart', async ({ workbench }, info) => {
      let page = await workbench.open(REPOSITORY)
      await workbench.clickEdge(page.locator('[data-edge][data-from$=".server"][data-to$=".subnet"]'))
      await expect(workbench.activeTab).toHaveAttribute('data-tab', 'service/main.tf')
      await expect.poll(() => workbench.selectedText()).toBe('terraform_data.subnet.id')

      await workbench.trust()
      await page.getByRole('button', { name: 'Run init' }).click()
      await expect(page.locator('[data-plan="run"]')).toContainText('+3')

      await workbench.append(`\n${block('added')}`)
      await page.keyboard.press('ControlOrMeta+s')
      await expect(page.locator('[data-plan="run"]')).toContainText('+4')
      expect(await workbench.read('service/main.tf')).toContain(block('added'))
      await page.screenshot({ path: info.outputPath('planned.png') })

      page = await workbench.restart()
      await expect(page.locator('[data-plan="cache"]')).toContainText(/\+4.*ago/)
      await expect(page.locator('[data-change="module.service.terraform_data.added"]')).toBeVisible()
    })
  })
}

test.describe('packaged', () => {
  test.use({ packaged: true })

  test('an example is copied out of the app and planned', async ({ workbench }, info) => {
    const page = await workbench.start()
    await expect(page.locator('[data-plan="run"]')).toContainText('±3')
    await expect(page.locator('[data-node$="appliance"]')).toBeVisible()
    await expect(workbench.activeTab).toHaveAttribute('data-tab', 'terraform.tfvars')
    await expect(workbench.editor).toContainText('cost_centre')
    expect(await workbench.read('modules/firewall/main.tf')).toContain('appliance')
    await page.screenshot({ path: info.outputPath('example.png') })
  })
})
