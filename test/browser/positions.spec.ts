import { expect, test } from '../support/browser'

const ENTRY = 'depends_on = [terraform_data.network]'

test('a step selects its own text after typing, a restart, and a save that is not planned', async ({ workbench }) => {
  let page = await workbench.start()
  const step = () => page.getByRole('region', { name: 'Details' }).getByRole('button', { name: ENTRY })
  const expectEntryAt = async (line: number) => {
    await expect(step()).toContainText(`main.tf:${line}`)
    await step().click()
    await expect(workbench.activeTab).toHaveAttribute('data-tab', 'main.tf')
    await expect.poll(() => workbench.selectedText()).toBe('terraform_data.network')
  }
  const insertAtTop = async (text: string) => {
    await page.keyboard.press('ControlOrMeta+a')
    await page.keyboard.press('ArrowLeft')
    await page.keyboard.insertText(text)
  }
  const line = (await workbench.read('main.tf')).split('\n').findIndex((text) => text.includes(ENTRY)) + 1
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'terraform.tfvars')
  await expectEntryAt(line)

  await insertAtTop('# one\n# two\n\n')
  await expectEntryAt(line + 3)
  await expect(page.locator('[data-edge][data-lit]')).toHaveAttribute('data-kind', 'depends_on')
  await expect(page.locator('[data-plan]')).toContainText('stale')

  page = await workbench.restart()
  await expectEntryAt(line + 3)

  await page.getByRole('button', { name: 'Settings' }).click()
  await page.getByLabel(/plan on save/i).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click()
  await expectEntryAt(line + 3)
  await page.keyboard.press('ControlOrMeta+s')
  await expect(workbench.activeTab).toHaveAttribute('data-dirty', 'false')
  page = await workbench.restart()
  await expectEntryAt(line + 3)

  await page.keyboard.press('Delete')
  await page.keyboard.press('ControlOrMeta+a')
  await step().click()
  await expect(page.getByText('That text has been changed or removed since the plan.')).toBeVisible()
  await expect(step().locator('s')).toBeVisible()
  // With nothing selected, Copy takes the cursor's line, which is the empty last one.
  expect((await workbench.selectedText()).trim()).toBe('')
})
