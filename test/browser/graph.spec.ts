import type { Page } from '@playwright/test'
import { execa } from 'execa'
import { findBinary } from '../../src/main/terraform/binary'
import { expect, test } from '../support/browser'
import { block, FIREWALL, times } from '../support/view'

const node = (page: Page, address: string) => page.locator(`[data-node="${address}"]`)
const edge = (page: Page, from: string, to: string) => page.locator(`[data-edge][data-from="${from}"][data-to="${to}"]`)
const details = (page: Page) => page.getByRole('region', { name: 'Details' })

test('an edge opens its source and lists its hops, and the cursor lights it in return', async ({ workbench }) => {
  const page = await workbench.open(FIREWALL)
  await workbench.clickEdge(edge(page, 'module.firewall.t.appliance', 't.key'))
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'firewall/main.tf')
  await expect.poll(() => workbench.selectedText()).toBe('var.key')
  await expect(details(page).getByRole('listitem')).toHaveCount(3)

  await details(page).getByRole('button', { name: 't.key.id' }).click()
  await expect.poll(() => workbench.selectedText()).toBe('t.key.id')
  await page.keyboard.press('ArrowLeft')
  await expect(page.locator('[data-edge][data-lit]')).toHaveAttribute('data-to', 't.key')

  await page.locator('[data-toggle="module.firewall"]').click()
  await expect(node(page, 'module.firewall')).toHaveAttribute('aria-expanded', 'false')
  await expect(edge(page, 'module.firewall', 't.network')).toContainText('depends_on ×3')
  await workbench.clickEdge(edge(page, 'module.firewall', 't.network'))
  await expect.poll(() => workbench.selectedText()).toBe('t.network')
})

test('the picture follows typing and holds still', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': block('a') })
  await node(page, 't.a').click()
  await page.getByRole('button', { name: 'Zoom in' }).click()
  const before = (await node(page, 't.a').boundingBox())!
  await workbench.append(block('b', 'x = t.a.id'))
  await expect(edge(page, 't.b', 't.a')).toBeAttached()
  const after = (await node(page, 't.a').boundingBox())!
  for (const side of ['x', 'y', 'width'] as const) expect(Math.abs(after[side] - before[side])).toBeLessThan(3)
})

test('a fitted picture stays in its pane as typing adds nodes', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': block('a') })
  await expect(node(page, 't.a')).toBeVisible()
  await workbench.append(block('b', 'x = t.a.id') + block('c', 'x = t.b.id') + block('d', 'x = t.c.id'))
  for (const address of ['t.d', 't.a']) await expect(node(page, address)).toBeInViewport({ ratio: 0.99 })
})

test('search, focus, paths and the values switch', async ({ workbench }) => {
  const page = await workbench.open(FIREWALL)
  const find = async (text: string) => {
    await page.getByRole('combobox', { name: 'Search the graph' }).fill(text)
    await expect(page.getByRole('option', { selected: true })).toContainText(text)
    await page.keyboard.press('Enter')
  }
  await find('t.subnet')
  await details(page).getByRole('button', { name: 'Upstream' }).click()
  await expect(page.locator('[data-node]')).toHaveCount(4)

  await details(page).getByRole('button', { name: 'Path to' }).click()
  await find('t.dns')
  await expect(details(page)).toContainText('t.dns waits for module.firewall.t.subnet')
  await expect(node(page, 't.network')).toHaveCount(0)

  await page.getByRole('button', { name: 'Back to the overview' }).click()
  await page.getByRole('button', { name: 'Show locals, variables and outputs' }).click()
  await expect(edge(page, 'local.key', 't.key')).toBeAttached()
})

test('a path shows one route at a time, and a step pans to its arrow', async ({ workbench }) => {
  const chain = times(9, (n) => block(`link${n}`, `x = t.${n ? `link${n - 1}` : 'cause'}.id`))
  const page = await workbench.open({ 'main.tf': block('cause') + chain + block('effect', 'near = t.cause.id\nfar = t.link8.id') })
  await page.setViewportSize({ width: 1440, height: 900 })
  await node(page, 't.effect').press('p')
  await node(page, 't.cause').press('Enter')
  await expect(details(page)).toContainText('Route 1 of 2 · shortest, 1 step')
  await expect(page.locator('[data-node]')).toHaveCount(2)

  await page.getByRole('region', { name: 'Graph' }).getByRole('button', { name: 'Next route' }).click()
  await expect(page.locator('[data-node]')).toHaveCount(11)
  const steps = details(page).getByRole('listitem')
  await expect(steps.first()).toContainText('x = t.cause.id')
  for (const end of ['t.cause', 't.effect']) await expect(node(page, end)).toBeInViewport({ ratio: 0.99 })
  expect((await node(page, 't.cause').boundingBox())!.height).toBeGreaterThan(32)

  await workbench.clickEdge(edge(page, 't.link1', 't.link0'))
  await expect(steps.nth(1)).toHaveAttribute('data-current')
  await expect.poll(() => workbench.selectedText()).toBe('t.link0.id')

  await page.getByRole('button', { name: 'Zoom in' }).click({ clickCount: 4 })
  await expect(node(page, 't.cause')).not.toBeInViewport()
  await steps.first().getByRole('button').first().click()
  await expect(edge(page, 't.link0', 't.cause')).toHaveAttribute('data-lit')
  for (const end of ['t.cause', 't.link0']) await expect(node(page, end)).toBeInViewport({ ratio: 0.99 })
})

test('the keyboard reaches nodes and edges', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': block('a') + block('b', 'x = t.a.id') })
  await node(page, 't.a').focus()
  await page.keyboard.press('ArrowRight')
  await expect(node(page, 't.b')).toBeFocused()
  await page.keyboard.press('e')
  await expect(edge(page, 't.b', 't.a')).toBeFocused()
  await page.keyboard.press('Enter')
  await expect.poll(() => workbench.selectedText()).toBe('t.a.id')
})

test('renaming the focused block goes back to the overview', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': block('a') + block('b') })
  await node(page, 't.a').click()
  await details(page).getByRole('button', { name: 'Upstream' }).click()
  await expect(node(page, 't.b')).toHaveCount(0)
  await workbench.write('main.tf', block('c') + block('b'))
  await expect(node(page, 't.c')).toBeVisible()
  await expect(page.getByText('t.a was renamed or deleted')).toBeVisible()
  await expect(page.getByText('There is nothing at the address')).toHaveCount(0)
})

test('a minimap appears when the picture does not fit, and moves it', async ({ workbench }) => {
  const chain = Array.from({ length: 30 }, (_, at) => block(`n${at + 1}`, `x = t.n${at}.id`))
  const page = await workbench.open({ 'main.tf': block('n0') + chain.join('') })
  const minimap = page.locator('.graph-minimap')
  await expect(minimap).toBeVisible()
  await expect(node(page, 't.n30')).not.toBeInViewport()
  const { width, height } = (await minimap.boundingBox())!
  await minimap.click({ position: { x: width - 8, y: height / 2 } })
  await expect(node(page, 't.n30')).toBeInViewport()
  await page.getByRole('button', { name: 'Fit to pane' }).click()
  await expect(minimap).toBeHidden()
})

test('a large cascade opens on its origin, and pans to a change that is chosen', async ({ workbench }) => {
  const resource = (name: string, body: string) => `resource "terraform_data" "${name}" {\n${body}\n}\n`
  const chain = times(8, (n) => resource(`n${n + 1}`, `${n < 7 ? 'input' : 'triggers_replace'} = terraform_data.n${n}.output`))
  const source = (value: number) => `locals { a = ${value} }\n${resource('n0', 'input = local.a')}${chain}`
  const page = await workbench.open({ 'main.tf': source(1) })
  const binary = await findBinary(workbench.folder, process.env)
  await execa(binary.path, ['apply', '-auto-approve'], { cwd: workbench.folder })
  await workbench.write('main.tf', source(2))
  await workbench.trust()
  await expect(page.locator('[data-plan]')).toContainText('±1')
  await expect(node(page, 'local.a')).toBeInViewport({ ratio: 0.99 })
  await expect(node(page, 'terraform_data.n8')).not.toBeInViewport()
  await page.locator('[data-change="terraform_data.n8"]').click()
  await expect(node(page, 'terraform_data.n8')).toBeInViewport({ ratio: 0.99 })
})
