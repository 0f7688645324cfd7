import { readFile } from 'node:fs/promises'
import { execa } from 'execa'
import { expect, onElectron, test } from '../support/browser'

const whyform = (args: string[]) => execa(process.execPath, ['bin/whyform.js', ...args])

test('exports reports and the graph', async ({ workbench }, info) => {
  info.skip(onElectron, 'Electron saves through a native dialog')
  const page = await workbench.start()
  await expect(page.locator('[data-plan]')).toContainText('±3')
  await expect(page.locator('[data-node$="appliance"]')).toBeVisible()
  const exported = async (name: string) => {
    await page.getByRole('button', { name: 'Export' }).click()
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('menuitem', { name }).click()])
    return readFile(await download.path(), 'latin1')
  }
  expect(await exported('Export graph as SVG')).toMatch(/^<svg.*appliance/s)
  expect(await exported('Export graph as PNG')).toMatch(/^\x89PNG/)
  const html = await exported('Export HTML report')

  const report = await page.context().browser()!.newPage()
  await report.setContent(html)
  await report.locator('svg a', { hasText: 'main.tf:15' }).locator('text').click()
  await expect(report.locator(':target')).toContainText('depends_on = [terraform_data.network]')
  await report.close()
})

test('two runs are compared, with the edit between them', async ({ workbench }) => {
  const page = await workbench.start()
  await expect(page.locator('[data-plan]')).toContainText('±3')
  await workbench.write('terraform.tfvars', 'tags = { team = "platform" }\n')
  await expect(page.locator('[data-plan]')).toContainText('±0')
  await page.getByRole('tab', { name: 'History' }).click()
  await page.locator('[data-run]').first().click()
  await expect(page.getByRole('heading', { name: /^This save removed 3 replacements/ })).toBeVisible()
  await page.getByRole('button', { name: '1 edited file' }).click()
  await expect(page.locator('.diff-editor')).toContainText('cost_centre')
})

test('Mermaid’s own parser accepts the diagrams', async ({ page }) => {
  const diagrams = []
  for (const id of ['tag', 'unrelated-data-source', 'perpetual-reads']) {
    const example = ['-C', `resources/examples/${id}/config`]
    const { stdout } = await whyform(['report', ...example, '--plan', `resources/examples/${id}/plan.json`])
    diagrams.push(...Array.from(stdout.matchAll(/```mermaid\n([^`]*)```/g), ([, diagram]) => diagram))
    diagrams.push((await whyform(['graph', '--format', 'mermaid', ...example])).stdout)
  }
  await page.addScriptTag({ path: 'node_modules/mermaid/dist/mermaid.min.js' })
  const parsed = await page.evaluate(
    (texts) => Promise.all(texts.map((text) => globalThis.mermaid.parse(text, { suppressErrors: true }))),
    [...diagrams, 'flowchart TD\n a[""]"'],
  )
  expect(parsed.map(Boolean)).toEqual([...Array(8).fill(true), false])
})
