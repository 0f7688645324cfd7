import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, rmSync } from 'node:fs'
import path from 'node:path'
import Database from 'better-sqlite3'
import { expect, test } from 'vitest'
import type { PastVersion } from '../../../src/core/edits/history'
import { RootModel } from '../../../src/core/model/root-model'
import { diskSource } from '../../../src/main/files/disk'
import { pastRuns } from '../../../src/main/history/runs'
import { storeIn } from '../../../src/main/paths'
import { readVersions } from '../../../src/main/store/versions'
import { apply, scratchFolder, terraform, writeFiles } from '../../support/terraform'
import { resources, startWorkbench } from '../../support/workbench'

const MAIN = `variable "password" {
  sensitive = true
}
variable "size" {}
resource "terraform_data" "a" {
  count = var.size
  input = [yamldecode(file("../data.yaml")).port, yamldecode(file("shared.yaml")).region, fileset(".", "pages/**")]
}
resource "terraform_data" "b" {
  count = 0
  input = [var.password, sensitive(yamldecode(file("../data.yaml")).pin)]
}
`

function runsOf(home: string, root: string): PastVersion[] {
  return pastRuns(new RootModel(diskSource(root), { root: '.', flavour: 'terraform' }), root, readVersions(storeIn(home), root))
}

test('a run keeps the files that it planned, without their secrets, for a command in the root module to read', async () => {
  const folder = scratchFolder({
    'prod/main.tf': MAIN,
    'prod/terraform.tfvars': 'password = "first-secret"\nsize = 1\n',
    'prod/shared.yaml': 'region: north\ndbPassword: unread-secret\n',
    'prod/pages/old/a.html': 'a',
    'data.yaml': 'port: 80\npin: second-secret\n',
  })
  const root = path.join(folder, 'prod')
  const bench = startWorkbench()
  await bench.openTrusted(folder)
  const { plan } = await bench.planned(1)
  await bench.ask('runPlan')
  await bench.until((now) => now.plan?.id !== plan?.id)
  await bench.close()
  expect(readFileSync(storeIn(bench.home), 'latin1')).not.toMatch(/(first|second|unread)-secret/)

  rmSync(path.join(root, 'pages/old'), { recursive: true })
  writeFiles(folder, {
    'prod/terraform.tfvars': 'password = "third-secret"\nsize = 2\n',
    'prod/shared.yaml': 'region: south\n',
    'prod/extra.tf': '',
    'prod/pages/b.html': 'b',
    'data.yaml': 'port: 81\npin: second-secret\n',
  })
  const [{ source, records }, ...older] = runsOf(bench.home, root) as [PastVersion]
  expect(older).toEqual([])
  expect(
    ['terraform.tfvars', '../data.yaml', 'shared.yaml', 'pages/old/a.html', 'extra.tf'].map((file) => [source.read(file), records(file)]),
  ).toEqual([
    ['password = "third-secret"\nsize = 1\n', false],
    ['port: 80\npin: second-secret\n', false],
    ['region: south\n', false],
    ['a', true],
    [undefined, true],
  ])
  expect([source.list('pages'), source.folders('pages'), source.list('pages/old')]).toEqual([[], ['old'], ['a.html']])
  expect(source.list('.')).not.toContain('extra.tf')

  // A store of the format before is read as it is.
  new Database(storeIn(bench.home)).exec('ALTER TABLE runs DROP COLUMN extent; PRAGMA user_version = 2').close()
  const bytes = readFileSync(storeIn(bench.home))
  expect(runsOf(bench.home, root).map((run) => run.source.read('terraform.tfvars'))).toEqual(['password = "third-secret"\nsize = 1\n'])
  expect(readFileSync(storeIn(bench.home)).equals(bytes)).toBe(true)
})

test('a command makes no store, and passes over a damaged one', () => {
  const [empty, damaged] = [scratchFolder(), scratchFolder({ 'whyform.db': 'not a database '.repeat(100) })]
  expect([readVersions(storeIn(empty), '/infra'), readVersions(storeIn(damaged), '/infra')]).toEqual([[], []])
  expect(existsSync(storeIn(empty))).toBe(false)
})

test('the base needs trust, is checked and remembered, and explains the same plan again', async () => {
  const folder = scratchFolder({ 'main.tf': resources(1) })
  const git = (...args: string[]) => execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], { cwd: folder })
  for (const command of ['init -q -b main', 'add -A', 'commit -qm Start', 'tag v1']) git(...command.split(' '))
  writeFiles(folder, { 'main.tf': resources(2) })
  const bench = startWorkbench()
  await bench.ask('openFolder', { path: folder })
  await expect(bench.ask('listReferences')).rejects.toThrow('no branches')
  await bench.ask('setTrust', { trusted: true })
  const { plan } = await bench.planned(2)
  expect(await bench.ask('listReferences')).toEqual(['main', 'v1'])
  await expect(bench.ask('setBase', { base: 'v2' })).rejects.toThrow('no branch, tag or commit named v2')
  await bench.ask('setBase', { base: 'v1' })
  const after = await bench.state()
  expect(after).toMatchObject({ base: 'v1', plan: { finishedAt: plan?.finishedAt, stale: false } })
  expect(after.plan?.id).not.toBe(plan?.id)
  await bench.close()

  const again = startWorkbench({ home: bench.home })
  await again.ask('openFolder', { path: folder })
  expect(await again.planned(2)).toMatchObject({ base: 'v1', plan: { source: 'cache' } })
  git('tag', '-d', 'v1')
  await again.ask('runPlan')
  await again.until((now) => now.plan?.source === 'run')
  expect((await again.ask('plan'))?.warnings).toEqual([expect.stringContaining('named v1')])
})

test.each([
  ['with', process.env],
  ['without', { ...process.env, PATH: '', WHYFORM_TERRAFORM: '' }],
])('the examples’ edits are certain %s Terraform', async (_name, env) => {
  const bench = startWorkbench({ env })
  for (const [id, files] of [
    ['tag', ['terraform.tfvars']],
    ['unrelated-data-source', ['main.tf', 'modules/cluster/main.tf']],
  ] as const) {
    await bench.ask('openExample', { id })
    await bench.until(({ plan }) => plan?.status === 'complete')
    const { edits = [], causes = [], baseline } = (await bench.ask('plan')) ?? {}
    expect([baseline?.label, edits.map(({ range }) => range?.filename ?? '').sort()]).toEqual(['the applied version', files])
    expect(causes.filter(({ uncertain }) => uncertain)).toEqual([])
  }
})

test('without Git, an edit is found from the run that was applied', async () => {
  const folder = scratchFolder({
    'main.tf': 'resource "terraform_data" "a" {\n  input = yamldecode(file("app.yaml")).port\n}\n',
    'app.yaml': 'name: app\nport: 80\n',
  })
  const bench = startWorkbench()
  await bench.openTrusted(folder)
  await bench.planned(1)
  await apply(folder)
  await bench.save('app.yaml', 'name: app\nport: 81\n')
  await bench.until(({ plan }) => plan?.counts.update === 1)
  expect(await bench.ask('plan')).toMatchObject({
    baseline: { label: expect.stringMatching(/^the run of \d{4}-/) },
    edits: [{ before: '80', after: '81', effect: 'changes', range: { filename: 'app.yaml', start: { line: 2 } } }],
  })
})

const filesNamed = (name: string) => ({
  'main.tf': `locals { name = "${name}" }
resource "terraform_data" "a" {
  input = local.name
  provisioner "local-exec" {
    command = "echo \${upper(local.name)}"
  }
}
output "page" { value = templatefile("page.tpl", { name = local.name }) }
`,
  'page.tpl': '${title(name)}',
})

test('a hover reads old values from the commit that was applied, however far back', async () => {
  const folder = scratchFolder({ ...filesNamed('applied'), '.gitignore': '.terraform*\n*.tfstate*\n' })
  const git = (...args) => execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], { cwd: folder })
  await terraform(folder, 'init')
  await apply(folder)
  git('init', '-q')
  for (const name of ['applied', 'b', 'c', 'd', 'e', 'today']) {
    writeFiles(folder, filesNamed(name))
    git('add', '.')
    git('commit', '-qm', name)
  }
  const bench = startWorkbench()
  await bench.openTrusted(folder)
  await bench.until((now) => now.plan?.stale === false)
  const before = async (filename, line, column) =>
    (await bench.ask('value', { subject: { kind: 'source', at: { filename, line, column } } }))?.rows[0]?.before
  expect(await before('main.tf', 1, 10)).toBe('"applied"')
  expect(await before('main.tf', 5, 5)).toBe('"echo APPLIED"')
  expect(await before('page.tpl', 1, 4)).toBe('"Applied"')
})
