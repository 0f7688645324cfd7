import { expect, test } from 'vitest'
import { argumentValue } from '../../../src/core/eval/body'
import { Evaluator } from '../../../src/core/eval/evaluator'
import { hopsIn, sourcesOf } from '../../../src/core/eval/sources'
import { traceOf } from '../../../src/core/eval/value'
import { STATIC_WORLD } from '../../../src/core/eval/worlds'
import { parse } from '../../../src/core/hcl/parse'
import { readPlan } from '../../../src/core/plan/read'
import { evaluatorFor, shown } from '../../support/evaluation'
import { modelOf } from '../../support/model'

function chain(length: number, first: string, link: (previous: string) => string) {
  const links = Array.from({ length }, (_, index) => `l${index + 1} = ${link(`local.l${index}`)}`)
  return evaluatorFor({ 'main.tf': `locals {\nl0 = ${first}\n${links.join('\n')}\n}\n` })(`local.l${length}`)
}

test('5,000 chained locals keep their value and every hop', () => {
  const value = chain(5000, '"a"', (previous) => `lower(${previous})`)
  expect(shown(value)).toBe('a')
  expect(sourcesOf(traceOf(value), true).map(({ hops }) => hopsIn(hops).length)).toEqual([5001])
})

test('5,000 stacked diamonds are walked once', () => {
  const value = chain(5000, '{ k = "a" }', (previous) => `merge(${previous}, ${previous})`)
  expect(shown(value)).toEqual({ k: 'a' })
  expect(sourcesOf(traceOf(value), true)).toHaveLength(3)
})

test.each([0, 1, 5000])('a cycle through %i more locals is opaque', (length) => {
  expect(shown(chain(length, `local.l${length}`, (previous) => `upper(${previous})`))).toBe('(opaque)')
})

test.each([
  ['object({ a = optional(number, 5), b = optional(string) })', '{}', { a: 5, b: null }],
  ['object({ a = optional(string, "d") })', '{ a = null, extra = 1 }', { a: 'd' }],
  ['object({ a = optional(object({ b = optional(string, 1) }), {}) })', '{}', { a: { b: '1' } }],
  ['map(object({ a = optional(bool, true) }))', '{ x = {}, y = { a = "false" } }', { x: { a: true }, y: { a: false } }],
  ['set(string)', '[10, 9, "9"]', ['10', '9']],
  ['tuple([string, number])', '[1, "2"]', ['1', 2]],
])('converts to %s', (type, given, expected) => {
  const ask = evaluatorFor({
    'main.tf': `module "m" {\nsource = "./m"\nv = ${given}\n}\n`,
    'm/main.tf': `variable "v" {\ntype = ${type}\n}\noutput "v" {\nvalue = var.v\n}\n`,
  })
  expect(shown(ask('module.m.v'))).toEqual(expected)
})

test.each([
  ['1.11.4', ['(error)', '(error)', '(error)']],
  ['1.15.5', [false, false, true]],
])('a null operand of && or || follows Terraform %s', (version, expected) => {
  const json = JSON.stringify({ format_version: '1.2', terraform_version: version, applyable: true, planned_values: {} })
  const ask = evaluatorFor({ 'main.tf': '' }, readPlan(json, 'terraform'))
  expect(['null && true', 'false && null', 'true || null'].map((text) => shown(ask(text)))).toEqual(expected)
})

// The hash may start with a digit, and so come first.
test.each([
  '[for each in local.set : each][0]',
  '{ for each in local.set : "k" => each... }.k[0]',
  'element(local.set[*], 0)',
  'coalesce(local.set...)',
  '(true ? local.set : tolist(["c"]))[0]',
  'matchkeys(local.set, [1, 2], [1])[0]',
  'module.m.v[0]',
])('%s may be a member of the set that cannot be computed', (expression) => {
  const ask = evaluatorFor({
    'main.tf': 'locals {\nset = toset(["b", provider::any::hash("a")])\n}\nmodule "m" {\nsource = "./m"\nv = local.set\n}\n',
    'm/main.tf': 'variable "v" {\ntype = list(string)\n}\noutput "v" {\nvalue = var.v\n}\n',
  })
  const value = ask(expression)
  expect(shown(value)).toBe('(opaque)')
  expect(sourcesOf(traceOf(value), true).map(({ source }) => source)).toContainEqual(expect.objectContaining({ value: 'a' }))
})

test.each([
  ['"a"', [{ name: 'a' }, { name: 'b' }]],
  ['provider::any::hash("a")', '(opaque)'],
])('dynamic blocks over a set have an order only if its members can be computed: %s', (member, expected) => {
  const { configuration, source } = modelOf({ 'main.tf': '' })
  const evaluator = new Evaluator(configuration, source, STATIC_WORLD)
  const { body } = parse('main.tf', `dynamic "rule" {\nfor_each = toset(["b", ${member}])\ncontent {\nname = rule.value\n}\n}\n`)
  const rules = evaluator.run(() => argumentValue(body, 'rule', evaluator.contextOf(evaluator.root, 'local.asked', 'local')))
  expect(shown(rules!)).toEqual(expected)
})
