import { expect, test } from 'vitest'
import { cascadeOf, shownStepOf } from '../../../src/core/results/cascade'
import { foldAddresses } from '../../../src/core/results/fold'
import type { PlanResult } from '../../../src/core/results/plan-result'

const step = (address, action?) => ({ address, action, summary: `${address} is changed`, ranges: [], snippets: [] })

function planOf(steps, chains) {
  const changes = chains.map((chain) => ({ ...steps[chain.at(-1)], chains: [{ cause: 0, steps: chain }] }))
  return { steps, changes, causes: [{ changes: chains.map((_, index) => index) }] } as never
}

test('merges chains, folds instances and puts the destructive branch first', () => {
  const steps = [
    step('t.net', 'update'),
    step('data.t.z', 'read'),
    step('t.log', 'update'),
    step('t.s[0]', 'replace'),
    step('t.s[1]', 'replace'),
  ]
  const rows = cascadeOf(planOf(steps, [[0], [0, 1], [0, 1, 2], [0, 1, 3], [0, 1, 4]]), 0)
  expect(rows.map((row) => [row.depth, shownStepOf(row).summary, row.changes])).toEqual([
    [0, 't.net is changed', [0]],
    [0, 'data.t.z is changed', [1]],
    [1, 't.s[0..1] are changed', [3, 4]],
    [1, 't.log is changed', [2]],
  ])
})

test('tells a new branch from the next step, and says when folded steps differ', () => {
  const steps = [
    step('t.a', 'update'),
    step('t.b[0]', 'update'),
    step('t.b[1]', 'update'),
    step('t.c[0]', 'update'),
    { ...step('t.c[1]', 'update'), note: 'It was 1.' },
    step('t.d', 'update'),
  ]
  const rows = cascadeOf(
    planOf(steps, [
      [0, 1, 3],
      [0, 2, 4],
      [0, 5],
    ]),
    0,
  )
  expect(rows.map((row) => [row.label, row.depth, row.startsBranch, row.varies])).toEqual([
    ['t.a', 0, false, false],
    ['t.b[0..1]', 1, true, false],
    ['t.c[0..1]', 1, false, true],
    ['t.d', 1, true, false],
  ])
})

test('cites a line that siblings share once, and orders them by their blocks', () => {
  const at = (filename, line) => ({ filename, start: { line, column: 1 }, end: { line, column: 2 } })
  const inheriting = (address) => ({ ...step(address, 'update'), ranges: [at('provider.tf', 13)], snippets: ['default_tags {'] })
  const plan = planOf(
    [step('local.tags'), inheriting('t.a'), inheriting('t.b')],
    [
      [0, 1],
      [0, 2],
    ],
  )
  for (const [index, line] of [9, 2].entries()) (plan as PlanResult).changes[index]!.declared = at('main.tf', line)
  expect(cascadeOf(plan, 0).map((row) => [row.label, ...shownStepOf(row).snippets])).toEqual([
    ['local.tags'],
    ['t.b', 'default_tags {'],
    ['t.a'],
  ])
})

test('keeps instances with different actions apart', () => {
  const rows = cascadeOf(planOf([step('t.s[0]', 'update'), step('t.s[1]', 'delete')], [[0], [1]]), 0)
  expect(rows.map((row) => row.label)).toEqual(['t.s[1]', 't.s[0]'])
})

test('follows a chain that is deeper than the call stack', () => {
  const steps = Array.from({ length: 30_000 }, (_, index) => step(`t.n${index}`, 'update'))
  expect(cascadeOf(planOf(steps, [[...steps.keys()]]), 0)).toHaveLength(30_000)
})

test.each([
  [['t.n[10]', 't.n[9]'], 't.n[9..10]'],
  [['t.n[0]', 't.n[2]'], 't.n[0, 2]'],
  [['module.f["b"].t.n', 'module.f["a.[x]"].t.n'], 'module.f["a.[x]", "b"].t.n'],
  [['module.f["a"].t.n[0]', 'module.f["b"].t.n[1]'], 'module.f[*].t.n[*] ×2'],
  [['t.n', 't.n[1]'], 't.n[*] ×2'],
  [['a', 'b', 'c', 'd', 'e'].map((key) => `t.n["${key}"]`), 't.n[*] ×5'],
])('folds %j', (addresses, label) => {
  expect(foldAddresses(addresses)).toBe(label)
})
