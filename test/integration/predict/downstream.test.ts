import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { whyform } from '../../support/cli'
import { plannedIn } from '../../support/prediction'
import { apply, planJson, scratchFolder, terraform, writeFiles } from '../../support/terraform'

interface Step {
  address: string
  root?: string
  note?: string
  uncertain?: boolean
}
interface Reader {
  root: string
  workspace: string
  failure?: string
  warnings: string[]
  changes: { address: string; action: string; certain: boolean; in_last_plan: boolean; steps: Step[] }[]
}

const reads = (root: string, more = '') => `
data "terraform_remote_state" "${root}" {
  backend = "local"
  config  = { path = "../${root}/terraform.tfstate" }
  ${more}
}
locals { ${root} = data.terraform_remote_state.${root}.outputs }
`
const uses = (name: string, argument: string) => `resource "terraform_data" "${name}" {\n  ${argument}\n}\n`
const git = (dir: string, ...args: string[]) => execa('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd: dir })

/** Applies and commits the roots in order. */
async function stack(roots: Record<string, string>) {
  const top = scratchFolder({ '.gitignore': '*.tfstate*\n.terraform\n' })
  const at = (root: string) => path.join(top, root)
  const write = (root: string, text: string) => writeFiles(top, { [`${root}/main.tf`]: text })
  for (const [root, text] of Object.entries(roots)) {
    write(root, text)
    await apply(at(root))
  }
  for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'Set up']]) await git(top, ...args)
  return { top, at, write }
}

async function ask(dir: string, ...args: string[]) {
  const { stdout, exitCode } = await whyform([...args, '--json', '-C', dir], { reject: false })
  return { ...JSON.parse(String(stdout)), text: stdout, exitCode }
}

const foreseen = ({ changes }: Reader) => changes.map(({ action, address, certain }) => `${action}${certain ? '' : '?'} ${address}`).sort()

const sizes = (entries: string) => `
resource "terraform_data" "node" {
  for_each         = { ${entries} }
  input            = each.value
  triggers_replace = each.value
}
output "ids" { value = { for key, node in terraform_data.node : key => node.id } }
output "sizes" { value = { for key, node in terraform_data.node : key => node.output } }
`

test('a diamond is foreseen in order, and an id that the apply decides is in doubt alone', async () => {
  const { at, write } = await stack({
    base: sizes('a = 1, b = 1'),
    left: `${reads('base')}output "ids" { value = local.base.ids }`,
    right: `${reads('base')}output "total" { value = sum(values(local.base.sizes)) }`,
    apex:
      reads('left') +
      reads('right') +
      uses('link', 'for_each = local.left.ids\n  input = each.value') +
      uses('slot', 'count = local.right.total'),
  })
  const { readers } = await ask(at('base'), 'impact', 'output.sizes')
  expect(readers.map(({ root, address }: Step) => `${root} ${address}`)).toEqual(['right output.total', 'apex terraform_data.slot'])

  write('base', sizes('a = 1, b = 2'))
  const { downstream } = await ask(at('base'), 'why', '--downstream')
  expect(downstream.map(({ root }: Reader) => root)).toEqual(['left', 'right', 'apex'])
  const apex: Reader = downstream[2]
  expect(foreseen(apex)).toEqual(['create terraform_data.slot[2]', 'update? terraform_data.link["b"]'])
  const slot = apex.changes.find(({ action }) => action === 'create')!
  expect(slot.steps.filter(({ uncertain }) => uncertain)).toEqual([])
  expect([...new Set(slot.steps.map(({ root }) => root))]).toEqual(['base', 'right', undefined])

  for (const root of ['base', 'left', 'right']) await apply(at(root))
  expect(plannedIn(await planJson(at('apex')))).toEqual(foreseen(apex).map((line) => line.replace('?', '')))
})

test('each instance of a reader that walks a map is blamed on its own key, and afterwards on the latest commit', async () => {
  const { top, at, write } = await stack({
    base: sizes('a = 1, b = 2, c = 3'),
    app:
      reads('base') +
      uses('keyed', 'for_each = local.base.ids') +
      uses('named', 'for_each = toset([for key in keys(local.base.ids) : "x-${key}"])'),
  })
  write('base', sizes('a = 1, b = 2, d = 4, e = 5'))
  const [app]: Reader[] = (await ask(at('base'), 'why', '--downstream')).downstream
  const behind = ({ steps }: Reader['changes'][number]) => [
    ...new Set(steps.flatMap(({ address }) => /node\["(\w)"/.exec(address)?.[1] ?? [])),
  ]
  expect(app!.changes.map((change) => `${change.address} ${behind(change).join()}`).sort()).toEqual([
    ...['c', 'd', 'e'].map((key) => `terraform_data.keyed["${key}"] ${key}`),
    ...['c', 'd', 'e'].map((key) => `terraform_data.named["x-${key}"] ${key}`),
  ])

  await git(top, 'commit', '-am', 'Swap c for d and e')
  await apply(at('base'))
  const { steps } = (await ask(at('app'), 'why')).changes[0]
  expect(steps).toContainEqual(
    expect.objectContaining({ root: 'base', uncertain: true, note: expect.stringContaining('“Swap c for d and e”') }),
  )
})

test('outputs come and go, a secret stays hidden, and a reader that fails hides no other', async () => {
  const secret = (text: string) => `output "token" {\n  value = "${text}"\n  sensitive = true\n}\n`
  const app =
    reads('base', 'defaults = { gone = "fallback" }') +
    uses('gone', 'input = local.base.gone') +
    uses('token', 'input = upper(local.base.token)')
  const { at, write } = await stack({
    base: `${uses('keep', '')}output "gone" { value = "old" }\n${secret('first-hunter')}`,
    app: `${app}output "pass" { value = "x-\${local.base.token}" }`,
    end: reads('app') + uses('end', 'input = local.app.pass'),
    strict: reads('base') + uses('gone', 'input = local.base.gone'),
    broken: reads('base'),
    early: reads('base') + uses('keep', ''),
  })
  write('base', `${uses('keep', '')}output "fresh" { value = "new" }\n${secret('second-hunter')}`)
  write('broken', `${reads('base')}variable "needed" {}`)
  write('early', reads('base') + uses('keep', '') + uses('fresh', 'input = local.base.fresh'))
  const { downstream, text, exitCode } = await ask(at('base'), 'why', '--downstream')
  const reader = (name: string): Reader => downstream.find(({ root }: Reader) => root === name)
  expect(exitCode).toBe(2)
  expect(text).not.toMatch(/hunter/i)
  expect(foreseen(reader('app'))).toEqual(['update terraform_data.gone', 'update terraform_data.token'])
  expect(foreseen(reader('end'))).toEqual(['update terraform_data.end'])
  expect(foreseen(reader('early'))).toEqual(['create terraform_data.fresh'])
  expect(reader('strict').warnings[0]).toMatch(/^The plan would fail: terraform_data\.gone/)
  expect(reader('broken').failure).toMatch(/variable|needed/)
})

test('a reader is planned in its own workspace, and afterwards names the commit behind its change', async () => {
  const base = (zone: string) => `locals { zone = "${zone}" }\noutput "zone" { value = local.zone }\noutput "other" { value = 1 }`
  const { top, at, write } = await stack({
    base: base('a'),
    app: reads('base') + uses('server', 'for_each = toset([terraform.workspace])\n  input = local.base.zone'),
  })
  await terraform(at('app'), 'workspace', 'new', 'prod')
  await apply(at('app'))
  write('base', base('b'))
  const [app] = (await ask(at('base'), 'why', '--downstream')).downstream
  expect([app.workspace, ...foreseen(app)]).toEqual(['prod', 'update terraform_data.server["prod"]'])

  await git(top, 'commit', '-am', 'Move to b')
  await apply(at('base'))
  write('base', base('never-applied'))
  const { causes, changes } = await ask(at('app'), 'why')
  expect(causes[0].title).toBe('data.terraform_remote_state.base gives a different answer, from the output zone of base')
  expect(changes[0].steps[0]).toMatchObject({ root: 'base', address: 'output.zone', note: expect.stringContaining('“Move to b”') })
})

test('a reader hides what the other root declares sensitive, and what is made of it', async () => {
  const base = (word: string) =>
    `output "db" {\n  value = { password = "${word}-hunter" }\n  sensitive = true\n}\noutput "zone" { value = "${word}-zone" }`
  const app =
    reads('base') +
    uses('whole', 'input = local.base.db') +
    uses('loud', 'input = upper(local.base.db.password)') +
    uses('mixed', 'input = { zone = local.base.zone, url = "db://${local.base.db.password}" }') +
    'output "pass" { value = "x-${upper(local.base.db.password)}" }'
  const { at, write } = await stack({ base: base('first'), app })
  write('base', base('second'))
  await apply(at('base'))
  writeFiles(at('app'), { 'plan.json': await planJson(at('app')) })
  const asked = (...args: string[]) => ask(at('app'), ...args, '--plan', path.join(at('app'), 'plan.json'))
  const { text, changes } = await asked('why')
  expect(changes).toHaveLength(3)
  expect(text).not.toMatch(/hunter/i)
  expect(text).toContain('second-zone')
  const value = await asked('value', '[local.base, terraform_data.loud.input, base64encode(local.base.db.password)]')
  expect(value.text).not.toMatch(new RegExp(`hunter|${btoa('second-hunter')}`, 'i'))
  expect(value.value[0].zone).toBe('second-zone')

  const sameState = 'terraform {\n  backend "local" { path = "../base/terraform.tfstate" }\n}\n'
  write('twin', `${sameState}output "zone" {\n  value = "z"\n  sensitive = true\n}`)
  expect((await asked('why')).text).not.toMatch(/hunter|second-zone/i)
})

test('first instances name the output that counts them, unless their block is new', async () => {
  const base = (size: number) => `output "size" { value = ${size} }`
  const counted = (name: string) => uses(name, 'count = local.base.size')
  const { at, write } = await stack({ base: base(0), app: reads('base') + uses('keep', '') + counted('old') })
  write('base', base(1))
  await apply(at('base'))
  write('app', reads('base') + uses('keep', '') + counted('old') + counted('added'))
  const { causes, changes } = await ask(at('app'), 'why')
  expect(causes.map(({ title }: { title: string }) => title).sort()).toEqual([
    'data.terraform_remote_state.base gives a different answer, from the output size of base',
    expect.stringMatching(/terraform_data\.added is added/),
  ])
  expect(changes.map(({ address, uncertain }: Step) => `${address} ${uncertain}`).sort()).toEqual([
    'terraform_data.added[0] false',
    'terraform_data.old[0] true',
  ])
})

test('keys that come and go together are not blamed for another entry of a loop over the instances', async () => {
  const base = (entries: string) =>
    `locals { nets = { ${entries} } }\n${uses('net', 'for_each = local.nets')}` +
    'output "nets" { value = { for k, s in terraform_data.net : k => { id = s.id, cidr = local.nets[k] } } }'
  const { at, write } = await stack({
    base: base('a = 1, b = 2, c = 3'),
    app: reads('base') + uses('link', 'for_each = local.base.nets\n  input = each.value.cidr'),
  })
  write('base', base('a = 1, b = 9, d = 4'))
  const { outputs, downstream } = await ask(at('base'), 'why', '--downstream')
  const blamed = (steps: (Step & { summary: string })[]) => steps.flatMap(({ summary }) => /^local\.nets\.(\w)/.exec(summary)?.[1] ?? [])
  expect(
    outputs[0].steps.filter(({ note }: Step) => note?.includes('which instances')).map(({ summary }: { summary: string }) => summary),
  ).not.toContainEqual(expect.stringContaining('b.cidr'))
  const links = downstream[0].changes.map(
    ({ address, steps }: { address: string; steps: [] }) => `${address} ${[...new Set(blamed(steps))].join()}`,
  )
  expect(links.sort()).toEqual(['terraform_data.link["b"] b', 'terraform_data.link["c"] c', 'terraform_data.link["d"] d'])
})

test('a new module instance reads the new outputs, and an instance in doubt has a cause', async () => {
  const { top, at, write } = await stack({
    base: sizes('a = 1'),
    cell: `variable "name" { default = "a" }\n${reads('base')}${uses('size', 'input = local.base.sizes[var.name]')}`,
    app:
      `${reads('base')}module "cell" {\n  source = "../cell"\n  for_each = local.base.sizes\n  name = each.key\n}\n` +
      uses('guard', 'count = local.base.ids.a == "" ? 0 : 1'),
  })
  await git(top, 'clean', '-fdxq', 'cell')
  write('base', sizes('a = 2, b = 3'))
  const { downstream, text } = await ask(at('base'), 'why', '--downstream')
  const app = downstream.find(({ root }: Reader) => root === 'app')
  expect(app.warnings).toEqual([expect.stringContaining('terraform_data.guard are in doubt')])
  expect(foreseen(app)).toEqual([
    'create module.cell["b"].terraform_data.size',
    'update module.cell["a"].terraform_data.size',
    'update? terraform_data.guard[0]',
  ])
  expect(text).not.toContain('found no cause')
})

test('a set stays one through two readers, and a new type or unknown keys are not passed over', async () => {
  const base = (names: string, list: string, seed: number) =>
    `${uses('seed', `triggers_replace = ${seed}`)}output "id" { value = terraform_data.seed.id }
output "names" { value = toset([${names}]) }
output "list" { value = ${list} }`
  const walks = (root: string) => uses('each', `for_each = { for key, name in local.${root}.names : key => name }`)
  const { at, write } = await stack({
    base: base('"b"', '["x"]', 1),
    middle: `${reads('base')}${walks('base')}${uses('typed', 'input = local.base.list')}output "names" { value = local.base.names }`,
    apex: reads('middle') + walks('middle'),
    keyed: reads('base') + uses('by_id', 'for_each = toset([local.base.id])'),
  })
  write('base', base('"a", "b"', 'tolist(["x"])', 2))
  const { downstream } = await ask(at('base'), 'why', '--downstream')
  const reader = (name: string): Reader => downstream.find(({ root }: Reader) => root === name)
  const created = 'create terraform_data.each["a"]'
  expect(foreseen(reader('middle'))).toEqual([created, 'update? terraform_data.typed'])
  expect(foreseen(reader('apex'))).toEqual([created])
  expect(reader('keyed').warnings).toEqual([expect.stringContaining('terraform_data.by_id are in doubt')])
  await apply(at('base'))
  expect(plannedIn(await planJson(at('middle')))).toEqual([created, 'update terraform_data.typed'])
})
