import { expect, test } from 'vitest'
import { familiarFrom } from '../../../src/renderer/causes/familiar'
import { rowsOf } from '../../../src/renderer/causes/rows'

const change = (address: string, action: string, chains, rest = {}) => ({ address, block: address, action, chains, ...rest })
const chain = (cause: number, root: string, length: number) => ({ cause, root, steps: Array.from({ length }, () => 0) })

function linesOf(changes, titles = ['edit'], familiar?) {
  const causes = titles.map((title, at) => ({
    kind: 'edit',
    title,
    changes: changes.flatMap(({ chains }, index) => (chains.some(({ cause }) => cause === at) ? index : [])),
  }))
  return rowsOf({ causes, changes, outputs: [], moves: [], steps: [] }, '', new Set(), undefined, familiar).map(
    (row) => row.label ?? row.text ?? row.cause.title,
  )
}

test('a possible replacement is listed where the plan then puts it', () => {
  const listed = (action: string, foreseen?) =>
    linesOf([change('t.near', 'update', [chain(0, 't.near', 1)]), change('t.far', action, [chain(0, 't.far', 3)], { foreseen })])
  expect(listed('update', { certain: true, mayReplace: true })).toEqual(listed('replace'))
})

test('a change is a knock-on effect under the cause that reaches it through another', () => {
  const changes = [
    change('t.server', 'replace', [chain(1, 't.server', 2), chain(0, 't.subnet', 4)]),
    change('t.subnet', 'replace', [chain(0, 't.subnet', 3)]),
  ]
  expect(linesOf(changes, ['zones', 'port'])).toEqual(['zones', 't.subnet', 'Knock-on', 't.server', 'port', 't.server'])
})

test('the cause that was just typed comes before a worse one that was already shown', () => {
  const changes = [change('t.a', 'replace', [chain(0, 't.a', 1)]), change('t.b', 'update', [chain(1, 't.b', 1)])]
  const familiar = familiarFrom({ causes: [{ kind: 'edit', title: 'old' }] })
  expect(linesOf(changes, ['old', 'typed'], familiar)).toEqual(['typed', 't.b', 'old', 't.a'])
})
