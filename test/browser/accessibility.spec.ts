import { AxeBuilder } from '@axe-core/playwright'
import { expect, test } from '../support/browser'

for (const colorScheme of ['light', 'dark'] as const) {
  test(`no screen has a serious or WCAG A or AA violation in the ${colorScheme} theme`, async ({ workbench }) => {
    const page = await workbench.start()
    await page.emulateMedia({ colorScheme })
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme)
    const found: string[] = []
    const check = async (screen: string, ready) => {
      await expect(ready.first()).toBeVisible()
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze()
      const failed = violations.filter(
        ({ impact, tags }) => impact === 'serious' || impact === 'critical' || tags.includes('wcag2a') || tags.includes('wcag2aa'),
      )
      found.push(...failed.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${screen}, ${id}: ${html}`)))
    }
    const tab = (name: string) => page.getByRole('tab', { name }).click()
    const button = (name: string) => page.getByRole('button', { name }).first()

    await expect(workbench.editor).toContainText('cost_centre')
    await check('cause', page.locator('[data-change]'))
    await button('Preview fix').click()
    await check('fix', page.getByRole('dialog').getByRole('button', { name: 'Apply', disabled: false }))
    await page.keyboard.press('Escape')
    await page.locator('[data-change]').last().click()
    await button('Legend').click()
    await tab('Findings')
    await check('change, legend and findings', page.locator('.graph-legend'))
    await tab('Files')
    await tab('Terraform output')
    await check('files and output', page.getByRole('log'))
    await tab('History')
    await page.getByRole('region', { name: 'Sidebar' }).getByRole('listitem').getByRole('button').first().click()
    await check('history', page.getByRole('tab', { name: 'Details', selected: true }))
    await tab('Causes')
    await button('Go there').click()
    await page.keyboard.press('ControlOrMeta+Shift+D')
    await page.keyboard.press('ControlOrMeta+Shift+F')
    await page.getByRole('textbox', { name: 'Search in files' }).fill('tags')
    await expect(page.locator('.search-match').first()).toBeVisible()
    await check('value and search', page.getByRole('button', { name: 'Copy as JSON' }))
    await button('Settings').click()
    await check('settings', page.getByRole('dialog'))
    await page.keyboard.press('Escape')
    await page.keyboard.press('F1')
    await check('palette', page.getByRole('option'))
    await page.getByRole('option', { name: 'Close folder' }).click()
    await check('welcome', page.getByRole('heading', { level: 1 }))
    await button('A cycle that no graph shows').click()
    await check('cycle', page.locator('[data-edge]'))
    expect(found).toEqual([])
  })
}
