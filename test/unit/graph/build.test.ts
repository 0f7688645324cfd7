import { expect, test } from 'vitest'
import { ParseCache } from '../../../src/core/config/parse-cache'
import { pathBetween } from '../../../src/core/explain/dependency-path'
import { textOf } from '../../../src/core/hcl/source'
import { RootModel } from '../../../src/core/model/root-model'
import { modelOf, memorySource } from '../../support/model'

const block = (name, body = '') => `resource "t" "${name}" {\n${body}\n}\n`
const targets = ['a', 'b', 'c'].map((name) => block(name)).join('')

/** The written edges that leave a node, as `target: source text`. */
function written(files, from, options) {
  const { dependencies } = modelOf(typeof files === 'string' ? { 'main.tf': files } : files, options).nodeAt(from)
  return dependencies
    .filter(({ kind }) => kind === 'reference' || kind === 'depends_on')
    .map(({ to, origins }) => `${to.address}: ${origins.map(({ span }) => textOf(span)).join(', ')}`)
}

test.each([
  ['both branches', 'x = true ? t.a.id : resource.t.b.id', ['t.a: t.a.id', 't.b: resource.t.b.id']],
  ['several origins', 'x = t.a.id\ny = t.a["k"].arn', ['t.a: t.a.id, t.a["k"].arn']],
  ['quoted depends_on', 'depends_on = ["t.a", t.b]', ['t.a: t.a', 't.b: t.b']],
  ['dynamic', 'dynamic "t" {\nfor_each = t.a.x\ncontent {\ny = [t.b]\n}\n}', ['t.a: t.a.x']],
  [
    'lifecycle',
    'lifecycle {\nignore_changes = [t.a]\nreplace_triggered_by = [t.b.id]\npostcondition {\nerror_message = t.c.id\n}\n}',
    ['t.b: t.b.id', 't.c: t.c.id'],
  ],
  [
    'provisioners',
    'provisioner "p" {\nx = t.a.id\n}\nprovisioner "p" {\nwhen = destroy\nx = t.b.id\n}\nconnection {\nhost = t.c.id\n}',
    ['t.a: t.a.id', 't.c: t.c.id'],
  ],
  ['built-in names', 'provider = t.a\nx = [self.id, each.key, count.index, path.module, terraform.workspace, t.x.id]', []],
])('%s', (_, body, edges) => expect(written(targets + block('x', body), 't.x')).toEqual(edges))

test.each([
  ['module.m.out', 'module.m.output.out'],
  ['module.m["k"].out', 'module.m.output.out'],
  ['module.m.0.out', 'module.m.output.out'],
  ['module.m["out"]', 'module.m (end)'],
  ['module.m[*].out', 'module.m (end)'],
  ['module.m[count.index].out', 'module.m (end)'],
  ['module.m.k.out', 'module.m (end)'],
])('%s connects to %s', (reference, target) => {
  const files = {
    'main.tf': `module "m" {\nsource = "./m"\n}\n${block('x', `x = ${reference}`)}`,
    'm/main.tf': 'output "out" {\nvalue = 1\n}',
  }
  expect(written(files, 't.x')).toEqual([`${target}: ${reference}`])
})

test('an argument holds up only its variable, and depends_on the whole module', () => {
  const files = {
    'main.tf': `${targets}module "m" {\nsource = "./m"\nv = t.a.id\ndepends_on = [t.b]\n}`,
    'm/main.tf': `variable "v" {}\n${block('x')}`,
  }
  expect(written(files, 'module.m.var.v')).toEqual(['t.a: t.a.id'])
  expect(pathBetween(modelOf(files), 'module.m.t.x', 't.a').depends).toBe(false)
  expect(pathBetween(modelOf(files), 'module.m.t.x', 't.b').paths[0].steps.map(({ snippets }) => snippets[0])).toEqual([
    'module "m" {',
    'depends_on = [t.b]',
  ])
})

test('an import adds its id but not its key', () => {
  expect(written(`${targets}${block('x')}import {\nto = t.x[t.b.key]\nid = t.a.id\n}`, 't.x')).toEqual(['t.a: t.a.id'])
})

test('an override removes the edges of what it replaces', () => {
  const files = {
    'main.tf': targets + block('x', 'x = t.a.id\ndynamic "n" {\nfor_each = t.b.all\n}'),
    'a_override.tf': block('x', 'x = t.c.id\nn {\n}\nlifecycle {\nreplace_triggered_by = [t.a]\n}'),
  }
  expect(written(files, 't.x')).toEqual(['t.c: t.c.id'])
})

test('a .tofu file hides its .tf twin from OpenTofu alone', () => {
  const files = { 'a.tf': targets, 'x.tf': block('x', 'x = t.a.id'), 'x.tofu': block('x', 'x = t.b.id'), '.x.tf': 'broken {' }
  expect(written(files, 't.x')).toEqual(['t.a: t.a.id'])
  expect(written(files, 't.x', { flavour: 'tofu' })).toEqual(['t.b: t.b.id'])
})

test('a module is opaque until init installs that very source', () => {
  const manifest = JSON.stringify({ Modules: [{ Key: 'm', Source: 'registry.terraform.io/acme/net/aws', Dir: '.terraform/modules/m' }] })
  const installed = { '.terraform/modules/modules.json': manifest, '.terraform/modules/m/main.tf': block('x') }
  const overview = (source) => modelOf({ ...installed, 'main.tf': `module "m" {\nsource = "${source}"\n}` }).overview()
  expect(overview('acme/net/aws')).toMatchObject({
    blockCount: 1,
    missingModules: [],
    moduleDirs: [{ installed: false }, { installed: true }],
  })
  expect(overview('acme/dns/aws')).toMatchObject({ blockCount: 0, missingModules: [{ address: 'module.m' }] })
})

test('a module that calls itself is refused', () => {
  const call = 'module "m" {\nsource = "../m"\n}'
  const { diagnostics } = modelOf({ 'main.tf': call.replace('..', '.'), 'm/main.tf': call }).overview()
  expect(diagnostics).toMatchObject([{ summary: 'Module calls itself', range: { filename: 'm/main.tf' } }])
})

test('a mistyped address gets suggestions', () => {
  const model = modelOf({ 'main.tf': 'module "m" {\nsource = "./m"\n}', 'm/main.tf': block('network') })
  expect(() => model.nodeAt('t.netwrok')).toThrow(expect.objectContaining({ advice: 'Did you mean module.m.t.network?' }))
})

test('lists the files that templates read', () => {
  const files = {
    'env/main.tf': 'module "m" {\nsource = "../m"\n}',
    'env/a.auto.tfvars': '',
    'm/main.tf': 'locals {\nx = templatefile("${path.module}/a.tpl", {})\n}',
  }
  expect(modelOf(files, { root: 'env' }).overview().files).toEqual(['env/main.tf', 'm/main.tf', 'env/a.auto.tfvars', 'm/a.tpl'])
})

test('lists a file that is read through the core:: namespace', () => {
  expect(modelOf({ 'main.tf': block('x', 'x = core::file("a.txt")') }).overview().files).toContain('a.txt')
})

test('lists a file again once the override that hid it is gone', () => {
  const files = { 'main.tf': block('x', 'x = file("a.txt")') }
  const cache = new ParseCache()
  const filesOf = (texts) => new RootModel(memorySource(texts), { root: '.', flavour: 'terraform' }, cache).overview().files
  expect(filesOf({ ...files, 'override.tf': block('x', 'x = 1') })).not.toContain('a.txt')
  expect(filesOf(files)).toContain('a.txt')
})

test('the cross-check reports disagreement in both directions', () => {
  const model = modelOf({ 'main.tf': targets + block('x', 'x = t.a.id') })
  expect(model.compareWith('digraph G {\n"t.x" -> "t.b";\n}')).toMatchObject({
    agrees: false,
    missing: [{ from: 't.x', to: 't.b' }],
    invented: [{ from: 't.x', to: 't.a' }],
  })
  expect(
    model.compareWith(
      'digraph {\n"[root] t.x (expand)" -> "[root] local.l (expand)"\n"[root] local.l (expand)" -> "[root] t.a (expand)"\n}',
    ).agrees,
  ).toBe(true)
})

test('a chain of 5,000 dependencies is one path', () => {
  const chain = Array.from({ length: 5001 }, (_, index) => block(`r${index}`, index ? `x = t.r${index - 1}.id` : '')).join('')
  expect(pathBetween(modelOf({ 'main.tf': chain }), 't.r5000', 't.r0').paths.map(({ steps }) => steps.length)).toEqual([5000])
})
