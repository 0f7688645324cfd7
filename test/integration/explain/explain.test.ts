import { renameSync } from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { interpret } from '../../../src/core/api/interpret'
import { RootModel } from '../../../src/core/model/root-model'
import { diskSource } from '../../../src/main/files/disk'
import { editedFolder, explain, historyWith, lookup, resource, zones } from '../../support/explain'
import { terraform, writeFiles } from '../../support/terraform'

const explainEdit = async (marked, args?, options?) => explain(await editedFolder(marked), args, options)
const locals = (...lines) => `locals {\n${lines.join('\n')}\n}\n`

describe('finds the edited line', () => {
  test.each([
    [
      'part of a template',
      locals('a = "«eu|us»"', 'b = "web"') + resource('r', 'input = "${local.a}-${local.b}"'),
      'local.a changes from "eu" to "us"',
    ],
    [
      'a shortened part',
      locals('a = "«prod-old|prod»"', 'b = "web"') +
        resource('other', 'input = local.b') +
        resource('r', 'input = "${local.a}-${local.b}"'),
      'local.a changes from "prod-old" to "prod"',
    ],
    [
      'a switch, not the branch',
      locals('big = «false|true»') + resource('r', 'input = local.big ? "large" : "small"'),
      'local.big changes from false to true',
    ],
    [
      'a branch, not the switch',
      locals('big = true', 'size = "«large|huge»"') + resource('r', 'input = local.big ? local.size : "small"'),
      'local.size changes from "large" to "huge"',
    ],
    [
      'the key of a lookup',
      locals('env = "«dev|prod»"', 'sizes = { dev = "tiny", prod = "vast" }') + resource('r', 'input = local.sizes[local.env]'),
      'local.env changes from "dev" to "prod"',
    ],
    [
      'an element that had its neighbour’s value, not the key',
      locals('env = "prod"', 'dev = "small"', 'prod = "«small|large»"', 'sizes = { dev = local.dev, prod = local.prod }') +
        resource('other', 'input = local.env') +
        resource('r', 'input = local.sizes[local.env]'),
      'local.prod changes from "small" to "large"',
    ],
    [
      'a removed key',
      locals('tags = { a = 1«, b = 2|» }', 'more = { c = 3 }') +
        resource('r', 'input = merge(local.tags, local.more)') +
        resource('other', 'input = local.more'),
      'local.tags.b is removed; it was 2',
    ],
    [
      'an argument of a hash',
      locals('a = "«one|two»"', 'b = "salt"') +
        resource('r', 'input = sha1("${local.a}${local.b}")') +
        resource('other', 'input = local.b'),
      'local.a changes from "one" to "two"',
    ],
    ['a padded number', locals('n = «1|2»') + resource('r', 'input = format("web-%02d", local.n)'), 'local.n changes from 1 to 2'],
    [
      'a default',
      `variable "v" {\ndefault = "«a|b»"\n}\n${resource('r', 'input = var.v')}`,
      'the default of var.v changes from "a" to "b"',
    ],
    ['a function', locals('a = «lower|upper»("Web")') + resource('r', 'input = local.a'), 'local.a calls upper in place of lower'],
    ['an operator', locals('n = 3', 'a = local.n «*|+» 4') + resource('r', 'input = local.a'), 'local.a changes from * to +'],
    [
      'swapped arguments',
      locals('x = { k = 1 }', 'y = { k = 2 }', 'a = merge(«local.x, local.y|local.y, local.x»)') + resource('r', 'input = local.a'),
      'local.a is reordered',
    ],
    [
      'a deleted override',
      locals('x = { k = 1 }', 'y = {\n«k = 2|»\nj = 3\n}') + resource('r', 'input = merge(local.x, local.y)'),
      'local.y.k is removed; it was 2',
    ],
    ['a line of a heredoc', locals('s = <<E\none\n«two|2»\nthree\nE') + resource('r', 'input = local.s'), 'local.s changes from two to 2'],
    ['a list element', locals('ports = [\n80,\n«|443,»\n]') + resource('r', 'input = local.ports'), 'local.ports gains 443'],
  ])('%s', async (_, source, summary) => {
    const { changes, result } = await explainEdit(source)
    expect(changes.r.roots).toEqual(['terraform_data.r'])
    expect(result.causes).toHaveLength(1)
    expect(changes.r.text.split('\n')[0]).toMatch(summary)
  })

  test('in a template file', async () => {
    const { changes } = await explainEdit({
      'main.tf': resource('r', 'input = templatefile("boot.tpl", { n = 1 })'),
      'boot.tpl': 'id ${n}\nmode «slow|fast»\n',
    })
    expect(changes.r).toMatchObject({ uncertain: false, lines: ['mode fast', 'input = templatefile("boot.tpl", { n = 1 })'] })
  })

  test('or, with no old source, lists the lines that feed the value as a guess', async () => {
    const source = locals('a = "«one|two»"', 'b = "salt"', 'c = 1') + resource('r', 'input = sha1("${local.a}${local.b}")')
    const { changes, result } = await explainEdit(source, [], { blind: true })
    expect([changes.r.uncertain, changes.r.edits, result.causes[0].uncertain]).toEqual([true, [], true])
    expect(changes.r.lines).toEqual(expect.arrayContaining(['a = "two"', 'b = "salt"']))
    expect(changes.r.lines).not.toContain('c = 1')
  })

  test('and shows the text behind a hash', async () => {
    const { changes } = await explainEdit({ 'main.tf': resource('r', 'input = filesha1("a.sh")'), 'a.sh': 'set -e\nrun «1|2»\n' })
    expect(changes.r.attributes[0].diff.lines.slice(-2)).toEqual([
      { kind: 'removed', text: 'run 1' },
      { kind: 'added', text: 'run 2' },
    ])
  })

  test('or the flag that overrides it', async () => {
    const inputs = [{ kind: 'flag', name: 'v', text: 'b' }]
    const { result } = await explainEdit(`variable "v" {\ndefault = "a"\n}\n${resource('r', 'input = var.v')}`, ['-var=v=b'], { inputs })
    expect(result.causes).toMatchObject([{ kind: 'input', title: 'var.v changes from "a" to "b"' }])
  })
})

test('blames the change whose value arrives, not one that is only mentioned', async () => {
  const { changes } = await explainEdit(
    resource('a', 'triggers_replace = «1|2»') +
      resource('b', 'triggers_replace = «1|2»') +
      resource('known', 'input = { zone = "«north|south»", tail = "«a1|a2»" }') +
      locals('ids = { a = terraform_data.a.id, b = terraform_data.b.id }') +
      resource('r', 'triggers_replace = local.ids.a', 'input = local.ids.b') +
      resource('copy', 'input = terraform_data.known.input.zone') +
      resource('cut', 'input = "${substr(terraform_data.known.input.tail, 0, 1)}«x|y»"') +
      'output "o" {\nvalue = terraform_data.r.input\n}\n',
  )
  expect(changes.r).toMatchObject({
    roots: ['terraform_data.a'],
    knockOn: true,
    attributes: [{ path: 'input' }, { forcesReplacement: true, unknown: true }],
  })
  expect(changes['output.o'].roots).toEqual(['terraform_data.b'])
  expect(changes.copy.causes).toEqual(['terraform_data.known.input.zone changes from "north" to "south"'])
  expect(changes.cut.roots).toEqual(['terraform_data.cut'])
})

test('names the rule behind each deferred read', async () => {
  const { changes } = await explainEdit({
    'main.tf':
      resource('a', 'input = «1|2»') +
      resource('b', 'input = terraform_data.a.id') +
      locals('id = terraform_data.b.id') +
      lookup('direct', 'defaults = { x = terraform_data.a.id }') +
      lookup('shallow', 'depends_on = [terraform_data.b]') +
      lookup('checked', 'lifecycle {\nprecondition {\ncondition = local.id != ""\nerror_message = "No."\n}\n}') +
      lookup('unknown', 'defaults = { x = terraform_data.a.output }') +
      lookup('borrows', 'defaults = { x = module.m }') +
      'module "m" {\nsource = "./m"\ndepends_on = [terraform_data.b]\n}\n',
    'm/main.tf': lookup('inside'),
  })
  const texts = Object.fromEntries(Object.entries(changes).map(([address, { text }]) => [address.split('.').at(-1), text]))
  expect(texts).not.toHaveProperty('shallow')
  expect(texts).toMatchObject({
    direct: expect.stringMatching(/Naming a resource directly/),
    checked: expect.stringMatching(/with a condition/),
    unknown: expect.stringMatching(/defaults\.x is unknown/),
    borrows: expect.stringMatching(/1\.8\.1/),
    inside: expect.stringMatching(/Everything in module\.m, data sources included/),
  })
  for (const { roots, uncertain } of Object.values(changes))
    expect({ roots, uncertain }).toEqual({ roots: ['terraform_data.a'], uncertain: false })
})

test('explains instances that come and go', async () => {
  const { changes, result } = await explainEdit({
    'main.tf':
      locals('on = «false|true»', 'always = true', 'teams = ["a", "«b|c»"]', 'queues = [\n"x",\n«"y",|»\n"z",\n]') +
      resource('switched', 'count = local.always && local.on ? 1 : 0') +
      resource('steady', 'count = local.always ? 1 : 0') +
      `«|${resource('fresh', 'count = local.always ? 1 : 0')}»` +
      resource('queue', 'count = length(local.queues)', 'input = local.queues[count.index]') +
      'module "m" {\nsource = "./m"\nfor_each = toset(local.teams)\n}\n' +
      `«${resource('old')}|${resource('new')}moved {\nfrom = terraform_data.old\nto = terraform_data.new\n}\n»` +
      `«${resource('kept')}|removed {\nfrom = terraform_data.kept\nlifecycle {\ndestroy = false\n}\n}\n»`,
    'm/main.tf': resource('r'),
  })
  expect(changes['switched[0]'].causes).toEqual(['local.on changes from false to true'])
  expect(changes['fresh[0]'].causes).toEqual(['terraform_data.fresh is added'])
  expect(changes['queue[1]'].text).toMatch(/belonged to \[2\]/)
  expect(changes['queue[1]'].causes).toEqual(changes['queue[2]'].causes)
  expect(changes['module.m["b"].r']).toMatchObject({ action: 'delete', causes: changes['module.m["c"].r'].causes })
  expect(changes.kept).toMatchObject({
    action: 'forget',
    lines: ['(removed) resource "terraform_data" "kept" {', 'destroy = false', 'from = terraform_data.kept'],
  })
  expect(result.moves).toMatchObject([{ snippets: ['to = terraform_data.new'] }])
  expect(result.changes.filter(({ uncertain }) => uncertain)).toEqual([])
})

test('a move from count to for_each is one cause', async () => {
  const { result } = await explainEdit(resource('r', '«count = 2|for_each = toset(["x", "y"])»'))
  expect(result.causes).toMatchObject([{ counts: { create: 2, delete: 2 } }])
})

test('an instance that mirrors another is blamed on that one alone', async () => {
  const { changes } = await explainEdit(
    resource('a', 'for_each = toset(["kept", «"x", "y"|"p", "q"»])') + resource('b', 'for_each = terraform_data.a'),
  )
  for (const key of ['x', 'y', 'p', 'q']) expect(changes[`b["${key}"]`].roots).toEqual([`terraform_data.a["${key}"]`])
})

test('explains what no edit caused', async () => {
  const dir = await editedFolder({
    'main.tf':
      lookup('z') +
      resource('placed', 'input = data.terraform_remote_state.z.outputs.zone') +
      resource('stamped', 'input = timestamp()') +
      resource('tainted') +
      resource('asked') +
      resource('follows', 'count = 1', 'lifecycle {\nreplace_triggered_by = [terraform_data.placed.id, terraform_data.asked.id]\n}'),
    'zones.json': zones('«north|south»'),
  })
  await terraform(dir, 'taint', 'terraform_data.tainted')
  const { result, changes } = await explain(dir, ['-replace=terraform_data.asked'])
  expect(result.causes.map(({ kind }) => kind).toSorted()).toEqual(['data', 'every-run', 'state', 'state'])
  expect(changes['follows[0]'].roots).toEqual(['terraform_data.asked'])
})

test('masks secrets, their unmarked copies and what is made of them', async () => {
  const { result, changes } = await explainEdit({
    'main.tf':
      'variable "token" {\nsensitive = true\n}\n' +
      resource('holder', 'input = var.token') +
      resource('first', 'input = sensitive("canary-fixed")') +
      resource('copy', 'input = "${upper(terraform_data.first.output)}«1|2»"') +
      resource('marked', 'input = «"plain"|sensitive("plain")»'),
    'terraform.tfvars': 'token = "canary-«old|new»"',
  })
  expect(JSON.stringify(result)).not.toMatch(/canary/i)
  expect(changes.holder.lines[0]).toBe('token = (sensitive)')
  expect(changes.marked.text).toMatch(/is now marked sensitive/)
})

test('labels a targeted plan, and one that does not match the source', async () => {
  const dir = await editedFolder(resource('r', 'input = "«one|two»"') + resource('s'))
  const { json, result } = await explain(dir, ['-target=terraform_data.r'])
  expect(result).toMatchObject({ status: 'partial', warnings: [expect.stringMatching(/targeted/)] })
  writeFiles(dir, { 'main.tf': resource('r', 'input = "three"') })
  const { warnings } = interpret(new RootModel(diskSource(dir), { root: '.', flavour: 'terraform' }), { json })
  expect(warnings[1]).toMatch(/only the plan has terraform_data\.s; the source gives other values for terraform_data\.r/)
})

test('an instance’s own key is never blamed for what it selects', async () => {
  const { changes } = await explainEdit({
    'main.tf': 'variable "sizes" {}\n' + resource('r', 'for_each = toset(["a", "b"«|, "c"»])', 'input = var.sizes[each.key]'),
    'terraform.tfvars': 'sizes = {\na = "small"\nb = "«small|large»"\nc = "tiny"\n}\n',
  })
  expect(changes['r["b"]']).toMatchObject({ uncertain: false, lines: ['b = "large"', 'input = var.sizes[each.key]'] })
})

test.each([
  ['destroyed', '', 'delete'],
  ['forgotten', 'removed {\nfrom = terraform_data.x\nlifecycle { destroy = false }\n}\n', 'forget'],
])('a block that has left the source and is %s defers the reads that wait for its module', async (_, removed, action) => {
  const { changes } = await explain(
    await editedFolder({
      'main.tf': 'module "old" {\nsource = "./old"\n}\nmodule "m" {\nsource = "./m"\ndepends_on = [module.old]\n}\n',
      'old/main.tf': `${resource('y')}«${resource('x')}|${removed}»`,
      'm/main.tf': lookup('zones'),
    }),
  )
  expect(changes['module.old.x'].action).toBe(action)
  expect(changes['module.m.data.terraform_remote_state.zones']).toMatchObject({
    roots: ['module.old.terraform_data.x'],
    uncertain: false,
    lines: expect.arrayContaining(['depends_on = [module.old]']),
  })
})

test('accounts for every edit', async () => {
  const { result } = await explainEdit({
    'main.tf':
      'variable "v" {}\n' +
      locals('on = true', 'pick = local.on ? "a" : "«b|c»"', 'unused = «1|2»') +
      resource('r', 'triggers_replace = "«x|y»"', 'input = [var.v, local.pick, «3|4»]') +
      resource('kept', 'input = «1|2»', 'lifecycle {\nignore_changes = [input]\n}'),
    'terraform.tfvars': 'v = «1|2»\n',
    'z.auto.tfvars': 'v = 9\n',
  })
  expect(Object.fromEntries(result.edits.map(({ title, effect, note = '' }) => [title.split(' ')[0], `${effect} ${note}`]))).toEqual({
    'terraform_data.r.triggers_replace': 'replaces ',
    'terraform_data.r.input[2]': 'rides ',
    'local.pick': expect.stringMatching(/^none .*not taken/),
    'local.unused': 'none No instance uses it.',
    'terraform_data.kept.input': expect.stringMatching(/^none .*ignore_changes/),
    'var.v': 'none It is overridden by z.auto.tfvars:1.',
  })
})

test('a rename is one cause, and moving or reformatting a block is no edit', async () => {
  const { result } = await explainEdit({
    'main.tf':
      resource('«old|new»', 'input = 1') +
      resource('user', 'input = terraform_data.«old|new».id') +
      `«${resource('still', 'input = [1]')}|»`,
    'other.tf': `«|${resource('still', '  # why', '  input = ([', '1,', '])')}»`,
  })
  expect(result.edits.map(({ title }) => title)).toEqual(['terraform_data.old is renamed to terraform_data.new'])
  expect(result.causes).toMatchObject([{ counts: { create: 1, delete: 1, update: 1 } }])
})

test('an old secret is as secret as a new one, and so is its key', async () => {
  const { result } = await explainEdit({
    'main.tf':
      'variable "users" {\nsensitive = true\n}\n' +
      resource('r', 'input = var.users') +
      resource('s', 'input = «sensitive("canary-gone")|"open"»'),
    'terraform.tfvars': 'users = {\n"canary-key" = "canary-«old|new»"\n«"canary-left" = "canary-3"|»\n}\n',
  })
  expect(result.edits).toHaveLength(3)
  expect(JSON.stringify(result)).not.toMatch(/canary/)
})

test('a key that a filter drops is blamed on its own element, not on another that changes', async () => {
  const { changes } = await explainEdit(
    resource('group', 'for_each = { a = «true|false», b = «false|true», «c|d» = true }', 'input = each.value') +
      resource('r', 'for_each = { for name, group in terraform_data.group : name => group if group.input }'),
  )
  for (const key of ['a', 'b', 'c', 'd']) expect(changes[`r["${key}"]`].roots).toEqual([`terraform_data.group["${key}"]`])
})

test('an edit is not called idle when the state holds neither of its values', async () => {
  const dir = await editedFolder(resource('r', 'input = «60|30»'))
  const { json } = await explain(dir)
  const model = new RootModel(diskSource(dir), { root: '.', flavour: 'terraform' })
  const { causes, edits } = interpret(model, { json }, historyWith({ 'main.tf': resource('r', 'input = 300') }))
  expect(causes).toMatchObject([{ kind: 'state' }])
  expect(edits).toMatchObject([{ effect: 'changes', note: expect.stringMatching(/old value is not/) }])
})

test('a version that was never applied is no baseline, though it lacks the new instance too', async () => {
  const dir = await editedFolder(resource('r', 'count = «1|7»'))
  const { json } = await explain(dir)
  const history = historyWith(...[9, 2, 1].map((count) => ({ 'main.tf': resource('r', `count = ${count}`) })))
  const { causes } = interpret(new RootModel(diskSource(dir), { root: '.', flavour: 'terraform' }), { json }, history)
  expect(causes).toMatchObject([{ title: 'terraform_data.r.count changes from 1 to 7', counts: { create: 6 } }])
})

test('new line ends behind a hash are cosmetic', async () => {
  const { changes } = await explainEdit({ 'main.tf': resource('r', 'input = filesha1("a.sh")'), 'a.sh': 'run«|\r»\n' })
  expect(changes.r).toMatchObject({ cosmetic: true, causes: ['a.sh changes its line ends'] })
})

test.each([
  ['a loop that goes', '«%{ for n in [1, 2] ~}\necho ${n}\n%{ endfor ~}|echo none»', 'to ‘echo none’'],
  ['a line that gains a condition', '«ulimit -u 500|%{ if false ~}\nulimit -u 500\n%{ endif ~}»', 'changes from ‘ulimit'],
  ['a new line with a value in it', 'a«|\nport ${1 + 1} open»', 'gains port ${1 + 1} open'],
])('%s in a heredoc is one edit, at its own lines', async (_, lines, title) => {
  const { result } = await explainEdit(resource('r', `input = <<E\nid \${1}\n${lines}\nsleep 5\nE`))
  expect(result.edits).toMatchObject([{ title: expect.stringContaining(title), effect: 'changes' }])
  expect(result.steps.flatMap(({ snippets }) => snippets)).not.toContain('sleep 5')
})

test('a rename with its moved block is no cause of an update', async () => {
  const moved = '«|moved {\nfrom = terraform_data.old\nto = terraform_data.new\n}\n»'
  const { result } = await explainEdit(resource('«old|new»', 'input = { name = "web", zone = "north", port = 80, ttl = «300|60» }') + moved)
  expect(result.causes).toMatchObject([{ title: 'terraform_data.new.input.ttl changes from 300 to 60' }])
})

test('a renamed member of a fileset is one cause', async () => {
  const dir = await editedFolder({ 'main.tf': resource('r', 'for_each = fileset(".", "*.txt")'), 'a.txt': 'one\n' })
  renameSync(path.join(dir, 'a.txt'), path.join(dir, 'b.txt'))
  expect((await explain(dir)).result.causes).toMatchObject([{ title: 'a.txt is renamed to b.txt', counts: { create: 1, delete: 1 } }])
})

test('an edit beside the result of a deferred read is still proven', async () => {
  const { changes } = await explainEdit(
    resource('a', 'input = «1|2»') +
      lookup('z', 'count = 1', 'depends_on = [terraform_data.a]') +
      resource('r', 'input = [sha1("«x|y»"), try(data.terraform_remote_state.z[0].outputs.zone, "none")]'),
  )
  expect(changes.r).toMatchObject({ uncertain: false, roots: ['terraform_data.r', 'terraform_data.a'], edits: [0, 1] })
})
