import { describe, expect, it } from 'vitest'
import type { PlanResult } from '../../../src/core/results/plan-result'
import { modelOf } from '../../support/model'
import { block, FIREWALL, look, times } from '../../support/view'

const KEY_EDGE = 'module.firewall.t.appliance reference t.key'
const MODULE_EDGE = 'module.firewall depends_on t.network'

describe('the overview', () => {
  it('opens a small workspace expanded, with values passed through and no idle provider', () => {
    const view = look(FIREWALL)
    expect(
      view.nodes
        .filter(({ parent }) => parent === null)
        .map(({ id }) => id)
        .toSorted(),
    ).toEqual(['module.firewall', 't.dns', 't.key', 't.network'])
    expect(view.edgeIds).toEqual([
      MODULE_EDGE,
      'module.firewall.t.appliance reference module.firewall.t.subnet',
      KEY_EDGE,
      'module.firewall.t.subnet reference module.firewall.data.t.zones',
      't.dns reference module.firewall.t.appliance',
    ])
    expect(view.notes).toEqual([])
  })

  it('opens a larger one collapsed', () => {
    const view = look({ ...FIREWALL, 'more.tf': times(30, (index) => block(`r${index}`)) })
    expect(view.node('module.firewall')).toMatchObject({ shape: 'collapsed', caption: '3 blocks' })
    expect(view.edgeIds).toEqual([MODULE_EDGE, 'module.firewall reference t.key', 't.dns reference module.firewall'])
  })

  it.each([true, false])('draws a module depends_on once, with a count (expanded: %s)', (open) => {
    const view = look(FIREWALL, { expanded: { 'module.firewall': open } })
    expect(view.edge(MODULE_EDGE).count).toBe(3)
    expect(view.textAt(view.edge(MODULE_EDGE).range!)).toBe('t.network')
  })

  it('multiplies the count between two modules', () => {
    const view = look({
      'main.tf': 'module "a" { source = "./m" }\nmodule "b" {\nsource = "./m"\ndepends_on = [module.a]\n}',
      'm/main.tf': block('x') + block('y') + block('z'),
    })
    expect(view.edges).toMatchObject([{ from: 'module.b', to: 'module.a', kind: 'depends_on', count: 9 }])
  })

  it('lists every hop and origin that an edge hides', () => {
    const view = look(FIREWALL)
    expect(view.textAt(view.edge(KEY_EDGE).range!)).toBe('var.key')
    expect(view.hops(KEY_EDGE).steps.map(({ ranges }) => ranges.map(view.textAt))).toEqual([['var.key'], ['local.key'], ['t.key.id']])
    expect(view.hops('module.firewall.t.subnet reference module.firewall.data.t.zones').steps[0]!.ranges).toHaveLength(2)
    expect(view.hops('no such edge')).toBeNull()
  })

  it('draws values and providers with the switch', () => {
    const view = look(FIREWALL, { showValues: true })
    expect(view.edgeIds).toEqual(expect.arrayContaining(['local.key reference t.key', 'module.firewall.var.key reference local.key']))
    expect(view.nodes.some(({ kind }) => kind === 'provider')).toBe(true)
  })

  it('draws a provider that carries a dependency', () => {
    const view = look({ 'main.tf': `${block('cluster')}provider "k" { host = t.cluster.host }\nresource "k_pod" "p" {}` })
    const provider = view.nodes.find(({ kind }) => kind === 'provider')!.id
    expect(view.edgeIds).toEqual([`k_pod.p provider ${provider}`, `${provider} reference t.cluster`])
  })

  it('lands on the depends_on of a hidden output', () => {
    const view = look({
      'main.tf': `module "m" { source = "./m" }\n${block('user', 'x = module.m.o')}`,
      'm/main.tf': `${block('gate')}output "o" {\nvalue = 1\ndepends_on = [t.gate]\n}`,
    })
    expect(view.edgeIds).toEqual(['t.user depends_on module.m.t.gate'])
    expect(view.textAt(view.edges[0]!.range)).toBe('t.gate')
  })

  it('keeps the wait that a constant output inherits from its module call', () => {
    const view = look({
      'main.tf': `${block('first')}module "m" {\nsource = "./m"\ndepends_on = [t.first]\n}\n${block('user', 'x = module.m.o')}`,
      'm/main.tf': `${block('other')}output "o" { value = 1 }`,
    })
    expect(view.edgeIds).toEqual(['module.m depends_on t.first', 't.user reference module.m'])
  })

  it('marks a module that is not installed, and keeps its edges', () => {
    const view = look({ 'main.tf': `${block('a')}module "m" {\nsource = "x/y/z"\nin = t.a.id\n}\n${block('b', 'x = module.m.out')}` })
    expect(view.node('module.m')).toMatchObject({ shape: 'opaque', caption: 'not installed' })
    expect(view.edgeIds).toEqual(['module.m reference t.a', 't.b reference module.m'])
  })

  it('sums planned actions on a collapsed module, and owns up to those it cannot draw', () => {
    const changes = [
      { address: 'module.firewall.t.subnet[0]', block: 'module.firewall.t.subnet', action: 'replace' },
      { address: 'module.firewall.t.subnet[1]', block: 'module.firewall.t.subnet', action: 'replace' },
      { address: 'module.firewall.data.t.zones', block: 'module.firewall.data.t.zones', action: 'read' },
      { address: 't.gone', block: 't.gone', action: 'delete' },
    ]
    const [model, plan] = [modelOf(FIREWALL), { changes } as PlanResult]
    expect(look(FIREWALL, {}, model, plan).node('module.firewall.t.subnet')!.actions).toEqual({ replace: 2 })
    const collapsed = look(FIREWALL, { expanded: { 'module.firewall': false } }, model, plan)
    expect(collapsed.node('module.firewall')!.actions).toEqual({ replace: 2, read: 1 })
    expect(collapsed.notes).toEqual([expect.stringContaining('1 planned change')])
  })
})

describe('scopes', () => {
  it('follows one direction from a node', () => {
    const focus = (direction: 'upstream' | 'downstream') =>
      look(FIREWALL, { scope: { kind: 'focus', address: 'module.firewall.t.subnet', direction } }).ids
    expect(focus('upstream')).toEqual(['module.firewall', 'module.firewall.data.t.zones', 'module.firewall.t.subnet', 't.network'])
    expect(focus('downstream')).toEqual(['module.firewall', 'module.firewall.t.appliance', 'module.firewall.t.subnet', 't.dns'])
  })
})

describe('finding things', () => {
  it('lights the edge that the reference under the cursor is part of', () => {
    expect(look(FIREWALL).cursorOn('main.tf', 't.key.id')).toEqual({ nodes: [], edges: [KEY_EDGE] })
    expect(look(FIREWALL).cursorOn('main.tf', 't.network]')).toEqual({ nodes: ['module.firewall'], edges: [MODULE_EDGE] })
  })

  it('lights all the edges of the block under the cursor', () => {
    const { nodes, edges } = look(FIREWALL).cursorOn('firewall/main.tf', '"appliance"')
    expect(nodes).toEqual(['module.firewall.t.appliance'])
    expect(edges).toHaveLength(3)
  })

  it('searches by words, blocks before values', () => {
    const { queries } = look(FIREWALL)
    expect(queries.searchNodes({ text: 'KEY' }).map(({ address }) => address)).toEqual(['t.key', 'local.key', 'module.firewall.var.key'])
    expect(queries.searchNodes({ text: 'sub fire' })).toEqual([{ address: 'module.firewall.t.subnet', kind: 'resource' }])
  })

  it('lists a module’s depends_on among what its blocks wait for', () => {
    const view = look(FIREWALL)
    const { dependencies, dependents } = view.queries.nodeDetails({ address: 'module.firewall.data.t.zones' })
    expect(view.textAt(dependencies.steps[0]!.ranges[0]!)).toBe('t.network')
    expect(dependents.total).toBe(1)
  })
})
