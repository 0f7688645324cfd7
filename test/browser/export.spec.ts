import { readFile } from 'node:fs/promises'
import type { Page } from '@playwright/test'
import { execa } from 'execa'
import { expect, onElectron, test } from '../support/browser'
import { differingPixels } from '../support/pixels'
import { FIREWALL } from '../support/view'

const whyform = (args: string[]) => execa(process.execPath, ['bin/whyform.js', ...args])

async function exported(page: Page, name: string) {
  await page.getByRole('button', { name: 'Export' }).click()
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('menuitem', { name }).click()])
  return readFile(await download.path())
}

test('exported pictures have the pixels of the screen, whatever styles it', async ({ workbench }, info) => {
  info.skip(onElectron, 'Electron saves through a native dialog')
  const page = await workbench.open(FIREWALL)
  await expect(page.locator('[data-node$="appliance"]')).toBeVisible()
  await page.setViewportSize({ width: 2400, height: 1500 })
  await page.getByRole('button', { name: 'Maximise the graph' }).click()

  const compare = async () => {
    const svg = await exported(page, 'Export graph as SVG')
    const png = await exported(page, 'Export graph as PNG')
    const [x, y, width, height] = /viewBox="([^"]+)"/.exec(String(svg))![1]!.split(' ').map(Number)
    // The screen is put at the place and scale of the PNG.
    await page
      .locator('.graph-canvas > g')
      .evaluate((scene, to) => scene.setAttribute('transform', to), `scale(2) translate(${-x!} ${-y!})`)
    const canvas = (await page.locator('.graph-canvas').boundingBox())!
    const screen = await page.screenshot({ clip: { ...canvas, width: 2 * width, height: 2 * height } })
    expect.soft(await differingPixels(page, screen, svg, 'image/svg+xml'), 'SVG').toBeLessThan(20)
    expect.soft(await differingPixels(page, screen, png, 'image/png'), 'PNG').toBeLessThan(20)
    // Drawing programs know none of these.
    expect.soft(String(svg)).not.toMatch(/color\(|color-mix|light-dark|var\(|Collapse|role="button"/)
  }
  await compare()
  await page.emulateMedia({ colorScheme: 'dark' })
  await page.addStyleTag({ content: '.graph-caption { font-style: italic; text-decoration: underline } .graph-head { fill-opacity: 0.2 }' })
  await compare()
})

test('exports reports and the graph', async ({ workbench }, info) => {
  info.skip(onElectron, 'Electron saves through a native dialog')
  const page = await workbench.start()
  await expect(page.locator('[data-plan]')).toContainText('±3')
  await expect(page.locator('[data-node$="appliance"]')).toBeVisible()
  expect(String(await exported(page, 'Export graph as SVG'))).toMatch(/^<svg.*appliance/s)
  const html = String(await exported(page, 'Export HTML report'))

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
