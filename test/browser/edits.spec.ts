import path from 'node:path'
import type { Page } from '@playwright/test'
import { execa } from 'execa'
import { findBinary } from '../../src/main/terraform/binary'
import { expect, test, type Workbench } from '../support/browser'

const APPLIED = {
  '.gitignore': '.terraform*\n*.tfstate*\n',
  'main.tf': `variable "size" {}
variable "owner" {}

locals {
  services = yamldecode(file("services.yaml"))
}

resource "terraform_data" "service" {
  for_each         = local.services
  triggers_replace = each.value.port
  input            = each.value.team
}

resource "terraform_data" "bastion" {
  input = templatefile("boot.tftpl", { size = var.size, owner = var.owner })
}
`,
  'services.yaml':
    'web:\n  port: 8080\n  team: shop\nbilling:\n  port: 8081\n  team: money\nlegacy:\n  port: 7000\n  team: nobody\nsearch:\n  port: 8082\n  team: shop\n',
  'boot.tftpl': '#!/bin/sh\nset -e\necho "size ${size}" >> /etc/host\necho "owner ${owner}" >> /etc/host\nsystemctl start ssh\n',
  'terraform.tfvars': 'size  = "small"\nowner = "ops"\n',
  'prod.auto.tfvars': 'size = "large"\n',
}

/** An applied repository with two later commits, and edits that are not committed. */
async function openEdited(workbench: Workbench): Promise<Page> {
  const cwd = (workbench.folder = path.join(workbench.scratch, 'infra'))
  const git = (...args: string[]) =>
    execa('git', ['-c', 'user.name=Test Author', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false', ...args], { cwd })
  const edit = async (name: string, old: string, now: string) => workbench.write(name, (await workbench.read(name)).replace(old, now))
  for (const [name, text] of Object.entries(APPLIED)) await workbench.write(name, text)
  await git('init')
  await git('add', '.')
  await git('commit', '-m', 'Start')
  await execa((await findBinary(cwd, process.env)).path, ['apply', '-input=false', '-auto-approve'], {
    cwd,
    env: { CHECKPOINT_DISABLE: '1' },
  })
  await edit('services.yaml', '8081', '9091')
  await git('commit', '-am', 'Move billing')
  await edit('services.yaml', 'legacy:\n  port: 7000\n  team: nobody\n', '')
  await git('commit', '-am', 'Retire legacy')
  await edit('services.yaml', 'money', 'finance')
  await edit('boot.tftpl', 'start ssh', 'restart ssh')
  await edit('terraform.tfvars', 'small', 'medium')
  return workbench.start(cwd)
}

const details = (page: Page) => page.getByRole('region', { name: 'Details' })

test('a plan opens on its worst edit, and each mark leads to what the edit does', async ({ workbench }) => {
  const page = await openEdited(workbench)
  await workbench.trust()
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'services.yaml')
  await expect(details(page)).toContainText(/legacy.*Retire legacy.*Test Author/)
  const oldText = page.locator('.edit-old-text')
  await expect(oldText.filter({ hasText: 'port: 7000' })).toContainText('destroys 1')
  await expect(oldText.locator('del', { hasText: '8081' })).toBeVisible()

  await page.locator('.edit-mark-replace').click()
  await expect(details(page)).toContainText(/services.yaml:5.*Move billing/)
  await expect.poll(() => workbench.selectedText()).toBe('9091')

  await page.keyboard.press('ControlOrMeta+a')
  await page.keyboard.press('ArrowLeft')
  await page.keyboard.insertText('# one\n# two\n\n')
  await expect(details(page)).toContainText('services.yaml:8')
  await page.locator('.edit-mark-rides').click()
  await expect(details(page)).toContainText(/rides along.*not committed/)
  await expect.poll(() => workbench.selectedText()).toBe('finance')
  await page.keyboard.insertText('accounts')
  await expect(page.locator('.edit-mark-rides')).toHaveCount(0)

  await page.locator('.edit-mark-delete').click()
  await expect(details(page)).toContainText('Retire legacy')

  await page.getByRole('button', { name: 'Last plan' }).click()
  await page.locator('[data-edit="none"]').click()
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'terraform.tfvars')
  await expect(page.locator('.edit-caption').first()).toContainText(/changes\snothing.*prod\.auto\.tfvars/)

  await page.locator('[data-change="terraform_data.bastion"]').click()
  await expect(details(page).getByRole('list', { name: 'Attributes' }).locator('[data-line="added"]')).toHaveText('+systemctl restart ssh')
})

test('a plan that arrives leaves the cursor with someone who is typing', async ({ workbench }) => {
  const page = await openEdited(workbench)
  await workbench.append('# one')
  await workbench.trust()
  await workbench.editor.click()
  await expect(page.locator('[data-cause="edit"]').first()).toBeVisible()
  await workbench.append(' two')
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'main.tf')
  await expect(workbench.editor).toContainText(/#\sone\stwo/)
})
