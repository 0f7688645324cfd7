import { execa } from 'execa'
import { expect, test } from '../support/browser'

const MAIN = `module "site" {
  source = "./site"
  zone   = "a"
}

output "host" {
  value = module.site.name
}
`

test('F2 previews a rename over unsaved text, proves it, applies it and undoes it', async ({ workbench }) => {
  const page = await workbench.open({
    'main.tf': MAIN,
    'site/main.tf':
      'variable "zone" {}\n\nresource "terraform_data" "a" {\n  input = var.zone\n}\n\noutput "name" {\n  value = terraform_data.a.output\n}\n',
  })
  for (const args of [['init'], ['apply', '-auto-approve']])
    await execa('terraform', args, { cwd: workbench.folder, env: { CHECKPOINT_DISABLE: '1' } })
  await workbench.openFile('main.tf')
  await workbench.append('# unsaved\n')
  async function renameTo(name: string) {
    await workbench.editor.getByText('"site"').click()
    await page.keyboard.press('F2')
    const input = page.getByRole('textbox', { name: /^Rename input/ })
    await expect(input).toHaveValue('site')
    await input.fill(name)
    await page.keyboard.press('Enter')
  }

  await renameTo('two words')
  await expect(page.getByText('“two words” is not a valid name.').first()).toBeVisible()
  await renameTo('edge')
  const dialog = page.getByRole('dialog', { name: 'Rename module.site to module.edge' })
  await expect(dialog).toContainText('Unproven')
  await expect(dialog.getByRole('button', { name: 'Apply unproven' })).toBeEnabled()
  await dialog.getByRole('button', { name: 'Trust this folder and prove it' }).click()
  await expect(dialog).toContainText('Proven: no changes; 1 object moves in the state')
  await expect(dialog).toContainText('also saves your edits in main.tf')
  await dialog.getByRole('button', { name: 'Apply and run init' }).click()
  await expect(workbench.editor).toContainText('module.edge.name')
  await expect(page.locator('.code-editor').getByRole('textbox').first()).toBeFocused()
  await expect(page.locator('[data-node^="module.edge"]').first()).toBeVisible()
  await expect.poll(() => workbench.read('.terraform/modules/modules.json')).toContain('"edge"')

  await page.getByRole('button', { name: 'Undo the refactoring' }).click()
  await expect(workbench.editor).toContainText('module.site.name')
  expect(await workbench.read('main.tf')).toBe(`${MAIN}# unsaved\n`)
})
