import { expect, it } from 'vitest'
import { pathBetween } from '../../../src/core/explain/dependency-path'
import { modelOf } from '../../support/model'
import { block, FIREWALL, look } from '../../support/view'

const path = (files: Record<string, string>, from: string, to: string, route?: number) =>
  look(files, { scope: { kind: 'path', from, to, route } })
const order = ({ nodes }) => nodes.map(({ id }) => id)
const TWO_WAYS = { 'main.tf': block('a') + block('b', 'x = t.a.id') + block('c', 'far = t.b.id\nnear = t.a.id') }

it('draws every step from cause to effect, with the ends given in either order', () => {
  const view = path(FIREWALL, 't.dns', 't.key')
  expect(order(view)).toEqual([
    't.key',
    'local.key',
    'module.firewall.var.key',
    'module.firewall.t.appliance',
    'module.firewall.output.address',
    't.dns',
  ])
  expect(view.nodes.filter(({ pinned }) => pinned).map(({ id }) => id)).toEqual(['t.key', 't.dns'])
  expect(order(path(FIREWALL, 't.key', 't.dns'))).toEqual(order(view))
})

it('draws the shortest route first, then the one asked for, or the last that is left', () => {
  expect(order(path(TWO_WAYS, 't.c', 't.a'))).toEqual(['t.a', 't.c'])
  for (const route of [1, 4]) expect(order(path(TWO_WAYS, 't.c', 't.a', route))).toEqual(['t.a', 't.b', 't.c'])
})

it('gives each listed step its own arrow, through a module’s start too', () => {
  const ends = { from: 't.dns', to: 't.network' }
  const routes = look(FIREWALL).queries.routes(ends)
  expect(routes.map(({ steps }) => steps.toReversed())).toEqual(
    pathBetween(modelOf(FIREWALL), ends.from, ends.to).paths.map(({ steps }) => steps),
  )
  expect(routes[0]!.steps[1]!.summary).toContain('is inside module.firewall')
  for (const [route, { steps }] of routes.entries()) {
    const { edges, queries, hops } = path(FIREWALL, ends.from, ends.to, route)
    const view = { scope: { kind: 'path' as const, ...ends, route }, expanded: {}, showValues: false }
    expect(steps.map((at) => queries.viewHighlight({ view, at }).edges)).toEqual(edges.map(({ id }) => [id]))
    expect(edges.flatMap(({ id }) => hops(id).steps)).toEqual(steps)
    expect(edges[0]!.kind).toBe('depends_on')
  }
})

it('lists both ways between a block and a module that each wait for the other', () => {
  const files = {
    'main.tf': `${block('x', 'v = module.m.early')}module "m" {\nsource = "./m"\nlate = t.x.id\n}`,
    'm/main.tf': 'variable "late" {}\noutput "early" { value = 1 }',
  }
  const routes = look(files).queries.routes({ from: 't.x', to: 'module.m' })
  expect(routes.map(({ from }) => from)).toEqual(['t.x', 'module.m'])
})

it('says when there is no route', () => {
  expect(path(FIREWALL, 't.key', 't.network')).toMatchObject({
    ids: ['t.key', 't.network'],
    edges: [],
    notes: ['Neither t.key nor t.network waits for the other.'],
  })
})
