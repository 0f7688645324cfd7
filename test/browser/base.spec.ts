import { execFileSync } from 'node:child_process'
import { expect, test } from '../support/browser'

test('the top bar offers branches and tags to compare with, and keeps the choice', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': 'resource "terraform_data" "a" {}\n' })
  const picker = page.getByTitle('Review the edits since a branch or tag')
  await picker.click()
  await expect(page.getByText('Git runs only in a folder that is trusted.')).toBeVisible()
  await page.keyboard.press('Escape')

  for (const command of ['init -q -b main', 'add -A', 'commit -qm Start', 'tag v1.2.0', 'switch -qc add-a-zone'])
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...command.split(' ')], { cwd: workbench.folder })
  await workbench.trust()
  await picker.click()
  await expect(page.getByRole('menuitemradio')).toHaveText(['The last apply', 'add-a-zone', 'main', 'v1.2.0'])
  await page.getByRole('menuitemradio', { name: 'main' }).click()
  await expect(picker).toHaveText('since main')
  await page.reload()
  await expect(picker).toHaveText('since main')
  await page.setViewportSize({ width: 960, height: 600 })
  await expect(page.locator('.topbar > button').last()).toBeInViewport({ ratio: 1 })
})
