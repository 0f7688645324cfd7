import { describe, expect, test } from 'vitest'
import { countActions } from '../../../src/core/base/actions'
import { viewQueries } from '../../../src/core/view/queries'
import { modelOf } from '../../support/model'
import { block, times } from '../../support/view'

function draw(files, { plan, planned, facts, ...options } = {}) {
  const queries = viewQueries(modelOf(files), plan, undefined, undefined, { facts, planned: planned && modelOf(planned) })
  const view = queries.view({ scope: plan ? { kind: 'cause', id: '' } : { kind: 'overview' }, expanded: {}, showValues: false, ...options })
  return {
    ...view,
    ids: view.nodes.map(({ id }) => id).toSorted(),
    unused: view.nodes.flatMap(({ id, unused }) => (unused ? id : [])).toSorted(),
    links: view.edges.map(({ from, to }) => `${to} > ${from}`).toSorted(),
  }
}

function planOf(kind: string, action, ...blocks: string[]) {
  const changes = blocks.map((address) => ({ address, block: address, action, chains: [] }))
  return { changes, outputs: [], steps: [], causes: [{ kind, title: '', counts: countActions(changes), changes: [...changes.keys()] }] }
}

describe('a cascade', () => {
  const saved = block('a') + block('b') + block('c', 'x = local.l') + 'locals { l = 1 }\nvariable "v" {}\n'
  const typed = (text: string) => draw({ 'main.tf': text }, { plan: planOf('edit', 'update', 't.a'), planned: { 'main.tf': saved } })

  test.each([
    ['nothing new', saved, ['t.a'], []],
    ['a block', saved + block('d'), ['t.a', 't.d'], []],
    ['a block with an edge', saved + block('d', 'x = t.b.id'), ['t.a', 't.b', 't.d'], ['t.b > t.d']],
    ['a depends_on', saved.replace('"b" {', '"b" {\ndepends_on = [t.c]'), ['t.a', 't.b', 't.c'], ['t.c > t.b']],
    ['an edge in a local', saved.replace('l = 1', 'l = t.b.id'), ['t.a', 't.b', 't.c'], ['t.b > t.c']],
    ['an edge that reaches no block', saved.replace('l = 1', 'l = var.v'), ['t.a'], []],
    ['a local that no block reads', `${saved}locals { m = t.b.id }`, ['t.a'], []],
  ])('follows the typing of %s', (_, text, ids, links) => expect(typed(text)).toMatchObject({ ids, links }))

  const chain = { 'main.tf': block('a') + 'locals { a = t.a.id }\n' + block('b', 'x = [local.a, t.old.id]') + block('old') }

  test.each([
    ['only an output is that output and what it reads', ['output.o'], ['output.o', 't.a']],
    ['only a removed output is that output', ['output.gone'], ['output.gone']],
    ['nothing is the overview', [], ['t.a', 't.b']],
  ])('that changes %s', (_, blocks, ids) => {
    const outputs = blocks.map((address) => ({ address, block: address, action: 'update', chains: [{ cause: 0, steps: [] }] }))
    const plan = { ...planOf('edit', 'update'), outputs }
    expect(draw({ 'main.tf': `${block('a')}${block('b')}output "o" { value = t.a.id }` }, { plan }).ids).toEqual(ids)
  })

  test('of an empty state is the overview', () => {
    expect(draw(chain, { plan: planOf('state', 'create', 't.a', 't.b') }).links).toEqual(['t.a > t.b', 't.old > t.b'])
  })

  test('of new blocks has the edges between them', () => {
    expect(draw(chain, { plan: planOf('edit', 'create', 't.a', 't.b') })).toMatchObject({ ids: ['t.a', 't.b'], links: ['t.a > t.b'] })
  })
})

describe('blocks without instances', () => {
  const off = `variable "on" { default = false }\n${block('a', 'count = var.on ? 1 : 0')}`

  test.each([
    ['a default', { 'main.tf': off }, ['t.a']],
    ['a variable file', { 'main.tf': off, 'terraform.tfvars': 'on = true' }, []],
    ['a remote workspace', { 'main.tf': `${off}terraform {\n cloud {}\n}` }, []],
    ['a variable with no value', { 'main.tf': off.replace('default = false', '') }, []],
    ['an empty for_each', { 'main.tf': block('a', 'for_each = toset([])') }, ['t.a']],
    ['a lookup', { 'main.tf': `data "t" "d" {}\n${block('a', 'count = try(length(data.t.d.ids), 0)')}` }, []],
  ])('with %s', (_, files, unused) => expect(draw(files).unused).toEqual(unused))

  test('what the plan changes is in use', () => {
    expect(draw({ 'main.tf': off }, { plan: planOf('edit', 'delete', 't.a'), scope: { kind: 'overview' } }).unused).toEqual([])
  })

  test.each([
    ['on = false', ['module.m', 'module.m.t.a']],
    ['count = 0\non = true', ['module.m', 'module.m.t.a']],
    ['count = 2\non = count.index == 1', []],
    ['for_each = t.x.names\non = each.value', []],
  ])('in a module called with %j', (call, unused) => {
    expect(draw({ 'main.tf': `${block('x')}module "m" {\nsource = "./m"\n${call}\n}`, 'm/main.tf': off }).unused).toEqual(unused)
  })

  test('are folded in a module, and counted on a closed one', () => {
    const files = {
      'main.tf': 'module "m" { source = "./m" }',
      'm/main.tf': block('live') + times(3, (at) => block(`off${at}`, 'count = 0\nx = t.live.id')),
    }
    expect(draw(files)).toMatchObject({ ids: ['module.m', 'module.m.(unused)', 'module.m.t.live'], links: [] })
    expect(draw(files, { expanded: { 'module.m.(unused)': true } }).links).toHaveLength(3)
    expect(draw(files, { expanded: { 'module.m': false } }).nodes).toMatchObject([{ caption: '4 blocks, 3 unused', holds: ['t'] }])
  })
})

test.each([
  'module.m["a b.c"].t.n[0]',
  'module.m["x]"].t.n["k"] (deposed object 1a2b)',
  '  # module.m[0].t.n["k"] must be replaced',
  'module.m.t.n[0..2]',
  'module.m.t.n["a", "b"]',
  'module.m[1].t.n["half',
])('search finds %s', (text) => {
  const model = modelOf({ 'main.tf': `${block('n')}module "m" { source = "./m" }`, 'm/main.tf': block('n') })
  expect(viewQueries(model).searchNodes({ text })).toEqual([{ address: 'module.m.t.n', kind: 'resource' }])
})
