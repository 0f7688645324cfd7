import path from 'node:path'
import type { Page } from '@playwright/test'
import { expect, test } from '../support/browser'
import { block } from '../support/view'

// Opened as an untrusted folder, so that no Terraform command can run.
const example = (id: string) => path.resolve(import.meta.dirname, '../../resources/examples', id, 'config')
const details = (page: Page) => page.getByRole('region', { name: 'Details' })
const edges = (page: Page) => page.locator('[data-edge]')

test('the invisible cycle is drawn and explained before any init', async ({ workbench }) => {
  const page = await workbench.start(example('invisible-cycle'))
  await expect(page.getByRole('region', { name: 'Start here' })).toContainText('terraform_data.wiki')
  await expect(details(page)).toContainText(/\bself\b/)
  await expect(page.locator('.squiggly-error, .squiggly-warning').first()).toBeVisible()

  await expect(edges(page)).toHaveCount(1)
  await workbench.clickEdge(page.locator('[data-edge][data-kind="reference"][data-from$=".wiki"][data-to$=".wiki"]'))
  await expect.poll(() => workbench.selectedText()).toBe('terraform_data.wiki.output.files_address')
  await expect(page.locator('[data-plan]')).toHaveCount(0)
})

test('the output holds Terraform’s own words for an error that a finding explains', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': 'locals {\n  a = local.b\n  b = local.a\n}\n' })
  await workbench.trust()
  await expect(page.locator('[data-plan]')).toContainText('Plan failed')
  await page.getByRole('tab', { name: 'Terraform output' }).click()
  await expect(page.getByRole('log')).toContainText(/Error: Cycle:\s+local\./)
})

test('the empty provider block is explained before any init', async ({ workbench }) => {
  const page = await workbench.start(example('empty-provider-block'))
  await page.getByRole('region', { name: 'Start here' }).getByRole('button').click()
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'modules/signing/main.tf')
  await expect(details(page)).toContainText('configuration_aliases')
  await expect(details(page)).toContainText('# whyform:ignore empty-provider-block')

  const provider = details(page).getByRole('region', { name: 'Provider configuration' })
  await page.locator('[data-node="module.signing.tls_private_key.exchange"]').click()
  await expect(provider.getByRole('paragraph')).toHaveText(/^module\.signing\.provider\[.*tls"\]\.partner$/)
  await provider.getByRole('button', { name: /= tls\.partner/ }).click()
  await expect.poll(() => workbench.selectedText()).toContain('tls.partner')
  await page.locator('[data-node="module.signing.tls_private_key.internal"]').click()
  await expect(provider.getByRole('paragraph')).toHaveText(/^provider\[.*tls"\]$/)
})

test('a cycle appears as it is typed, every edge opens its source, and it goes when undone', async ({ workbench }) => {
  const page = await workbench.open({
    'main.tf': `${block('bystander')}${block('a', 'x = local.back')}module "m" {\n  source = "./m"\n  in     = t.a.id\n}\n`,
    'm/main.tf': `variable "in" {}\n${block('b', 'x = var.in')}output "out" { value = t.b.id }\n`,
  })
  const bystander = page.locator('[data-node="t.bystander"]')
  await expect(bystander).toBeVisible()
  await workbench.append('locals { back = module.m.out }')
  await expect(edges(page)).toHaveCount(5)
  await expect(bystander).toHaveCount(0)

  await page.getByRole('tab', { name: 'Findings' }).click()
  await page.locator('[data-rule="cycle"]').click()
  await expect(details(page).getByRole('region', { name: 'Where to break it' }).getByRole('listitem').first()).toBeVisible()
  const sources = {
    't.a': 'local.back',
    'module.m.var.in': 't.a.id',
    'module.m.t.b': 'var.in',
    'module.m.output.out': 't.b.id',
    'local.back': 'module.m.out',
  }
  for (const [from, text] of Object.entries(sources)) {
    await workbench.clickEdge(page.locator(`[data-edge][data-from="${from}"]`))
    await expect.poll(() => workbench.selectedText()).toBe(text)
    await expect(details(page).locator('[data-current]')).toContainText(text)
  }

  await page.keyboard.insertText('1')
  await expect(page.locator('[data-rule="cycle"]')).toHaveCount(0)
  await expect(bystander).toBeVisible()
})

test('no edge crosses the title of a module', async ({ workbench }) => {
  const page = await workbench.start()
  await expect(page.locator('[data-edge][data-kind="depends_on"]')).toBeAttached()
  await expect(page.locator('[data-plan]')).toContainText('±3')
  await expect(page.getByRole('region', { name: 'Graph' })).toHaveAttribute('aria-busy', 'false')
  const crossing = await page.locator('[data-shape="expanded"] .graph-name').evaluate((title) => {
    const { left, right, top, bottom } = title.getBoundingClientRect()
    return [...document.querySelectorAll<SVGPathElement>('[data-edge] .graph-line')].filter((line) =>
      Array.from({ length: line.getTotalLength() }, (_, at) => line.getPointAtLength(at).matrixTransform(line.getScreenCTM()!)).some(
        ({ x, y }) => left < x && x < right && top < y && y < bottom,
      ),
    ).length
  })
  expect(crossing).toBe(0)
})

test('an error that the source proves appears as it is typed, and a failed plan adds Terraform’s words', async ({ workbench }) => {
  const page = await workbench.open({
    'main.tf': 'locals {\n  teams = yamldecode(file("teams.yaml"))\n}\n',
    'teams.yaml': 'api:\n  zones: [a, b]\nweb:\n  zones: [a]\n',
  })
  await workbench.append('output "zones" { value = [for team in local.teams : team.zones[1]] }\n')
  await expect(page.locator('.squiggly-error').first()).toBeVisible()
  await page.getByRole('region', { name: 'Start here' }).getByRole('button').click()
  await expect(details(page)).toContainText('team.zones is a list of 1 element')
  await expect(details(page)).toContainText('A plan will fail here.')

  await page.keyboard.press('ControlOrMeta+s')
  await workbench.trust()
  await expect(details(page)).toContainText('team.zones is tuple with 1 element')
  await details(page)
    .getByRole('button', { name: /zones: \[a\]/ })
    .click()
  await expect(workbench.activeTab).toHaveAttribute('data-tab', 'teams.yaml')
})

test('an error on the line being typed leads only once the cursor has left it', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': 'locals {\n  name = 1\n}\n' })
  const lead = page.getByRole('region', { name: 'Start here' })
  await workbench.append('output "o" { value = local.na }')
  await expect(page.getByRole('tab', { name: 'Findings' })).toContainText('1')
  await expect(lead).toHaveCount(0)
  await page.keyboard.press('ArrowUp')
  await expect(lead).toContainText('local.na')
  // Its advice stays while the user goes back to follow it.
  await page.keyboard.press('ArrowDown')
  await expect(lead).toContainText('local.na')
})
