import { expect, test } from 'vitest'
import { findingsOf } from '../../../src/core/api/findings'
import { queriesOf } from '../../../src/core/api/queries'
import { modelOf } from '../../support/model'

const times = (count, text) => Array.from({ length: count }, (_, index) => text(index)).join('\n')
const block = (name, value, kind = 'resource') => `${kind} "t" "${name}" {\nx = ${value}\n}`
const MODULE = 'variable "x" {}\noutput "y" {\nvalue = var.x\n}\n'
const call = (name, value) => `module "${name}" {\nsource = "./m"\nx = ${value}\n}`

/** Each leads from `local.l0` to `local.end`. */
const SHAPES = {
  'a chain of 5,000 resources': `${times(5000, (n) => block(`r${n + 1}`, n ? `t.r${n}.id` : 'local.l0'))}\nlocals {\nend = t.r5000.id\n}`,
  'a chain of 5,000 data sources': `${times(5000, (n) => block(`r${n + 1}`, n ? `data.t.r${n}.id` : 'local.l0', 'data'))}\nlocals {\nend = data.t.r5000.id\n}`,
  'a chain of 5,000 module calls': `${times(5000, (n) => call(`m${n + 1}`, n ? `module.m${n}.y` : 'local.l0'))}\nlocals {\nend = module.m5000.y\n}`,
  '5,000 nested lists': `locals {\n${times(5000, (n) => `l${n + 1} = [local.l${n}]`)}\nend = jsonencode(local.l5000)\n}`,
  '200 stacked diamonds of lists': `locals {\n${times(200, (n) => `l${n + 1} = [local.l${n}, local.l${n}]`)}\nend = jsonencode(local.l200)\n}`,
  '200 doublings of a string': `locals {\ns0 = "a"\n${times(200, (n) => `s${n + 1} = join("", [local.s${n}, local.s${n}])`)}\nend = [local.l0, local.s200]\n}`,
  '200 stacked diamonds of resources': times(200, (n) =>
    [
      block(`a${n}`, `local.l${n}`),
      block(`b${n}`, `local.l${n}`),
      `locals {\n${n < 199 ? `l${n + 1}` : 'end'} = [t.a${n}.id, t.b${n}.id]\n}`,
    ].join('\n'),
  ),
}

test.each(Object.keys(SHAPES))('every question is answered across %s', (name) => {
  const ends = [block('first', 'timestamp()'), 'locals {\nl0 = t.first.x\n}', block('last', 'local.end')]
  const ask = queriesOf(modelOf({ 'main.tf': [...ends, SHAPES[name], ''].join('\n'), 'm/main.tf': MODULE }))
  const path = { from: 't.last', to: 't.first' }
  expect(ask.path(path).depends).toBe(true)
  expect(ask.impact({ address: 't.first' }).mayChange.map(({ address }) => address)).toContain('t.last')
  expect(ask.findings({}).map(({ rule }) => rule)).toContain('changes-every-run')
  expect(ask.view({ scope: { kind: 'path', ...path }, expanded: {}, showValues: true }).nodes.length).toBeLessThan(400)
  expect(ask.report({ format: 'md', path })).toContain('t.last depends on t.first')
})

test('a cycle of 5,000 is one finding', () => {
  const findings = findingsOf(modelOf({ 'main.tf': times(5000, (n) => block(`r${n}`, `t.r${(n + 1) % 5000}.id`)) }))
  expect(findings.map(({ rule, members }) => [rule, members?.length])).toEqual([['cycle', 5000]])
})
