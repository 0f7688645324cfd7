import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { MAX_NODES } from '../../../src/core/view/placement'
import { MAX_EDGES } from '../../../src/core/view/thinning'
import type { Link } from '../../../src/core/view/types'
import { block, look, times } from '../../support/view'

it('folds 20,000 blocks and says so', () => {
  const view = look({ 'main.tf': times(20_000, (index) => block(`r${index}`, index ? `x = t.r${index >> 1}.id` : '')) })
  expect(view.nodes.length).toBeLessThanOrEqual(MAX_NODES)
  const folded = (20_000 - view.nodes.length + 1).toLocaleString('en-US')
  expect(view.node('(more)')!.name).toBe(`${folded} more blocks`)
  expect(view.notes[0]).toContain(`Folded ${folded}`)
}, 60_000)

it('opens a wide overview folded, and shows more when the fold is opened', () => {
  const files = { 'main.tf': times(200, (index) => block(`r${index}`)) }
  expect(look(files).node('(more)')!.name).toBe('141 more blocks')
  expect(look(files, { expanded: { '(more)': true } }).nodes).toHaveLength(200)
})

it('folds blocks before modules', () => {
  const view = look({ 'main.tf': `${times(200, (index) => block(`r${index}`))}module "m" { source = "./m" }`, 'm/main.tf': block('a') })
  expect(view.node('module.m')!.shape).toBe('collapsed')
})

it('folds the middle of a 5,000-long path', () => {
  const files = { 'main.tf': times(5000, (index) => block(`r${index}`, index ? `x = t.r${index - 1}.id` : '')) }
  const view = look(files, { scope: { kind: 'path', from: 't.r4999', to: 't.r0' } })
  expect(view.ids).toEqual(expect.arrayContaining(['t.r0', 't.r1', '(more)', 't.r4998', 't.r4999']))
  expect(view.edges).toHaveLength(view.nodes.length - 1)
  expect(view.node('(more)')!.name).toBe(`${(5000 - view.nodes.length + 1).toLocaleString('en')} more nodes`)
}, 60_000)

it('passes through 2,000 stacked diamonds of locals', () => {
  const diamonds = times(2000, (n) => `l${n} = local.j${n}\nr${n} = local.j${n}\nj${n + 1} = [local.l${n}, local.r${n}]\n`)
  const view = look({ 'main.tf': `${block('a')}locals {\nj0 = t.a.id\n${diamonds}}\n${block('b', 'x = local.j2000')}` })
  expect(view.edgeIds).toEqual(['t.b reference t.a'])
  expect(view.hops('t.b reference t.a').total).toBe(4 * 2000 + 2)
}, 60_000)

it('caps edges that no longer route implies', () => {
  const all = `x = [${times(40, (index) => `t.a${index}.id,`)}]`
  const view = look({ 'main.tf': times(40, (index) => block(`a${index}`) + block(`b${index}`, all)) })
  expect(view.edges).toHaveLength(MAX_EDGES)
  expect(view.notes).toEqual([expect.stringContaining('Left out 1,200 edges')])
})

it('reduces a dense view and says so', () => {
  const view = look({ 'main.tf': times(20, (index) => block(`r${index}`, `x = [${times(index, (other) => `t.r${other}.id,`)}]`)) })
  expect(view.edges).toHaveLength(19)
  expect(view.notes).toEqual([expect.stringContaining('Hid 171 edges')])
})

function reachable(links: Link[], start: string) {
  const seen = new Set([start])
  for (const at of seen) for (const { from, to } of links) if (from === at) seen.add(to)
  return [...seen].filter((address) => address.startsWith('t.')).toSorted()
}

it('keeps exactly the reachability between blocks, cycles included', async () => {
  const nameOf = (index: number) => (index % 3 ? `t.n${index}` : `local.n${index}`)
  const targets = fc.array(fc.nat(29), { maxLength: 6 })
  await fc.assert(
    fc.property(fc.array(targets, { minLength: 30, maxLength: 30 }), (lists) => {
      const links = lists.flatMap((list, index) => list.map((other) => ({ from: nameOf(index), to: nameOf(other) })))
      const text = lists.map((list, index) => {
        const value = `[${list.map(nameOf).join(', ')}]`
        return index % 3 ? block(`n${index}`, `x = ${value}`) : `locals { n${index} = ${value} }\n`
      })
      const view = look({ 'main.tf': text.join('') })
      expect(view.ids).toHaveLength(20)
      for (const id of view.ids) expect(reachable(view.edges, id)).toEqual(reachable(links, id))
    }),
    { seed: 2, numRuns: 60 },
  )
})
