import { cp, readFile, truncate, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { expect, test } from '../support/browser'

test('a plan too large for one message opens, and one past the limit is refused', async ({ workbench }) => {
  const [folder, file] = [path.join(workbench.scratch, 'infra'), path.join(workbench.scratch, 'large.json')]
  await cp('resources/examples/tag/config', folder, { recursive: true })
  await writeFile(file, (await readFile('resources/examples/tag/plan.json', 'utf8')).replace(',', `,${' '.repeat(80 * 2 ** 20)}`))
  const page = await workbench.start(folder)
  async function choose() {
    const chooser = page.waitForEvent('filechooser')
    await page.getByRole('banner').getByRole('button').first().click()
    await page.getByRole('menuitem', { name: 'Open plan file' }).click()
    await (await chooser).setFiles(file)
  }
  await choose()
  await expect(page.getByText('Opening large.json')).toBeVisible()
  await expect(page.getByRole('button', { name: 'Close plan file' })).toBeVisible({ timeout: 60_000 })
  await expect(page.getByText('Opening large.json')).toBeHidden()
  await truncate(file, 501 * 2 ** 20)
  await choose()
  await expect(page.getByText('larger than the limit of 500 MB')).toBeVisible()
})
