import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import Ajv from 'ajv/dist/2020'
import { expect, test, vi } from 'vitest'
import { renderReport } from '../../../src/core/report/documents/render'
import { reportOf } from '../../../src/core/report/documents/report'
import { exampleFolder, whyform } from '../../support/cli'
import { editedFolder, resource } from '../../support/explain'
import { modelOf } from '../../support/model'
import { apply, scratchFolder, terraform, writeFiles } from '../../support/terraform'
import { PATIENTLY, startWorkbench } from '../../support/workbench'

const FORMATS = ['html', 'md', 'json', 'sarif']
const TAG = ['-C', 'resources/examples/tag/config', '--plan', 'resources/examples/tag/plan.json']
const validate = new Ajv().compile(JSON.parse(readFileSync('resources/report.schema.json', 'utf8')))
const reportsOf = (args) => Promise.all(FORMATS.map(async (format) => (await whyform(['report', '--format', format, ...args])).stdout))

test.each([
  ['tag', 'depends_on'],
  ['unrelated-data-source', 'module.cluster'],
  ['perpetual-reads', 'timestamp()'],
  ['empty-provider-block', 'tls.partner'],
  ['invisible-cycle', 'waits for itself'],
])('the %s story exports in every format', async (id, answer) => {
  const reports = await reportsOf(['-C', await exampleFolder(id)])
  for (const report of reports) expect(report).toContain(answer)
  expect(validate(JSON.parse(reports[2])), JSON.stringify(validate.errors)).toBe(true)
})

test('the same input gives the same bytes, and SARIF paths start at the repository', async () => {
  const reports = await reportsOf(TAG)
  expect(await reportsOf(TAG)).toEqual(reports)
  const { locations } = JSON.parse(reports[3]).runs[0].results.find(({ ruleId }) => ruleId === 'planned-replace').codeFlows[0]
    .threadFlows[0]
  expect(locations[0].location.physicalLocation.artifactLocation.uri).toBe('resources/examples/tag/config/terraform.tfvars')
})

test('every SARIF result has a location, even for a removed block', async () => {
  const dir = await editedFolder(`${resource('kept')}«${resource('gone')}|»`)
  const { results } = JSON.parse((await whyform(['report', '--format', 'sarif', '-C', dir])).stdout).runs[0]
  expect(results).toMatchObject([{ ruleId: 'planned-delete', locations: [{ physicalLocation: { artifactLocation: { uri: 'main.tf' } } }] }])
})

test('a report can cover one cause or one path', async () => {
  const example = TAG.map((arg) => arg.replace('/tag/', '/unrelated-data-source/'))
  const { plan } = JSON.parse((await whyform(['report', '--json', '--cause', '2', ...example])).stdout)
  expect([plan.causes.length, plan.changes.length]).toEqual([1, 2])
  const { stdout } = await whyform(['report', '--from', 'module.storefront', '--to', 'module.cluster', ...example.slice(0, 2)])
  expect(stdout).toMatch(/depends on module\.cluster.*depends_on/s)
})

test('markup stays text, and no secret reaches a report or the store', async () => {
  const hostile = '<img src=x>`|*b*](x) @team'
  const dir = await editedFolder({
    'main.tf':
      'variable "token" {\nsensitive = true\n}\n' +
      resource('r', `for_each = toset(["${hostile}"])`, `triggers_replace = { "${hostile}" = "«a|b»", token = var.token }`) +
      resource('copy', `input = terraform_data.r["${hostile}"].id`),
    'terraform.tfvars': 'token = "canary-«old|new»"',
  })
  const reports = await reportsOf(['-C', dir])
  const [html, markdown] = reports
  expect(html).toContain('&#60;img src=x&#62;')
  expect(html).not.toContain('<img')
  expect(markdown.replace(/```mermaid[^`]*```|`whyform fix`/g, '')).not.toMatch(/<img|`|\||\*b|\]\(|@team/)

  const workbench = startWorkbench()
  await workbench.openTrusted(dir)
  await workbench.until(({ verdict }) => verdict)
  const [run] = await workbench.ask('listRuns')
  expect((await workbench.ask('readRun', run)).sources).toContainEqual(['terraform.tfvars', 'token = (sensitive)'])
  const stored = readdirSync(workbench.home, { withFileTypes: true }).filter((entry) => entry.isFile())
  const texts = stored.map(({ name }) => readFileSync(path.join(workbench.home, name), 'latin1'))
  expect(texts.join()).toContain('triggers_replace')
  expect([...reports, ...texts].join()).not.toContain('canary')
})

test('Markdown fits a comment and says what it left out', () => {
  const model = modelOf({ 'main.tf': Array.from({ length: 400 }, (_, index) => resource(`r${index}`, 'input = uuid()')).join('') })
  const markdown = renderReport(reportOf(model, undefined, {}), 'md')
  expect(markdown.length).toBeLessThan(65_536)
  expect(markdown).toMatch(/Left out to fit a comment: \d+ findings/)
})

test('Markdown counts the fixes that it does not list', () => {
  const model = modelOf({ 'main.tf': Array.from({ length: 30 }, (_, index) => resource(`r${index}`, 'input = uuid()')).join('') })
  expect(renderReport(reportOf(model, undefined, {}), 'md')).toContain('5 more fixes')
})

test.each([
  ['replace', 2],
  ['delete', 0],
  ['delete,knock-on-replace', 2],
  ['deferred-read', 2],
  ['warning', 2],
  ['nonsense', 1],
])('--fail-on %s exits with %i', async (gate, exitCode) => {
  expect((await whyform(['why', ...TAG, '--fail-on', gate])).exitCode).toBe(exitCode)
})

test('a binary plan is explained from an empty folder, with or without Terraform', async () => {
  const [dir, downloads] = [await exampleFolder('tag'), scratchFolder()]
  const file = path.join(downloads, 'tfplan')
  await terraform(dir, 'plan', `-out=${file}`)
  const why = (env = {}) => whyform(['why', '--plan', file], { cwd: scratchFolder(), env })
  expect((await why()).stdout).toMatch(/main\.tf:15 +depends_on = \[terraform_data\.network\]/)
  const absent = { WHYFORM_TERRAFORM: '/nonexistent' }
  expect(await why(absent)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('terraform show -json') })
  writeFiles(downloads, { 'tfplan.json': readFileSync('resources/examples/tag/plan.json') })
  expect(await why(absent)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('of another plan') })
  writeFiles(downloads, { 'tfplan.json': await terraform(dir, 'show', '-json', file) })
  expect((await why(absent)).stdout).toContain('main.tf:15')

  const workbench = startWorkbench()
  await workbench.ask('openPlanFile', { name: 'tfplan', base64: readFileSync(file, 'base64') })
  expect(await workbench.state()).toMatchObject({ problem: null, plan: { source: 'file', stale: false, counts: { replace: 3 } } })
  expect(await workbench.ask('readFile', { path: 'main.tf' })).toMatchObject({ readOnly: true })
})

test('history points out a change that comes back after an apply, and can be cleared', async () => {
  const dir = await editedFolder(resource('stamped', 'input = uuid()') + resource('edited', 'input = «1|2»'))
  const workbench = startWorkbench()
  await workbench.openTrusted(dir)
  await workbench.until(({ verdict }) => verdict)
  await apply(dir)
  await workbench.until(({ plan }) => plan?.counts.update === 1 && !plan.stale)
  const runs = await workbench.ask('listRuns')
  expect(await workbench.ask('compareRuns', { before: runs.at(-1).id, after: runs[0].id })).toMatchObject({
    summary: 'removed 1 update',
    returned: [{ address: 'terraform_data.stamped' }],
  })
  await workbench.ask('clearRuns')
  expect(await workbench.ask('listRuns')).toEqual([])
})

test('watch prints what each save changed', async () => {
  const dir = await editedFolder(resource('r', 'triggers_replace = 1'))
  const watching = whyform(['watch', dir])
  let printed = ''
  watching.stdout.on('data', (chunk) => (printed += chunk))
  try {
    await vi.waitFor(() => expect(printed).toContain('No changes'), PATIENTLY)
    writeFiles(dir, { 'main.tf': resource('r', 'triggers_replace = 2') })
    await vi.waitFor(
      () =>
        expect(printed).toMatch(
          /This save added 1 replacement.*terraform_data\.r +terraform_data\.r\.triggers_replace changes from 1 to 2/s,
        ),
      PATIENTLY,
    )
  } finally {
    watching.kill()
    await watching
  }
})

test.each([
  ['dot', /"terraform_data\.network" -> "module\.firewall" \[style=dashed\]/],
  ['mermaid', /-\. depends_on \.->/],
  ['svg', /<polyline points="\d[^"]+"[^>]+stroke-dasharray/],
])('graph draws the depends_on as %s', async (format, edge) => {
  const { stdout } = await whyform([
    'graph',
    '--format',
    format,
    '--focus',
    'module.firewall.data.terraform_remote_state.zones',
    ...TAG.slice(0, 2),
  ])
  expect(stdout).toMatch(edge)
  expect(stdout).not.toContain('route_table')
})
