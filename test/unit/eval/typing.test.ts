import { expect, test } from 'vitest'
import { evaluatorFor, shown } from '../../support/evaluation'

test.each([
  'cidrsubnets("0.0.0.0/0", 3, 3)',
  'true ? 1 : provider::any::hash("a")',
  'true ? ["b", "a"] : provider::any::decode("[]")',
  'one(setunion([-1], true ? [] : provider::any::decode("[]")))',
  'lookup(concat(tolist([{}, provider::any::decode("{}")]), tolist([{}]))[2], "k", false)',
  'concat(true ? [] : provider::any::decode("[]"), tolist([1]))[0]',
  'lookup(true ? { b = "c" } : provider::any::decode("{}"), "k", false)',
  'lookup(tolist([{}, provider::any::decode("{}")])[0], "k", false)',
  '(true ? [] : provider::any::decode("[]")) == []',
  'concat(values(true ? { a = "x" } : provider::any::decode("{}")), tolist([1]))[1]',
  'tolist([true ? { a = "x", b = provider::any::decode("2") } : provider::any::decode("{a: z, b: 3}"), { a = "y", b = 1 }])[1].b',
])('%s is left to Terraform', (expression) => {
  expect(shown(evaluatorFor({ 'main.tf': '' })(expression))).toBe('(opaque)')
})

test.each([
  ['(true ? { a = { name = "x" } } : provider::any::decode("{}")).a.name', 'x'],
  ['(true ? { a = "x", b = ["y"] } : provider::any::decode("{}")).b', ['y']],
  ['concat(true ? [] : provider::any::decode("[]"), tolist(["a"]))', ['a']],
  [
    'tolist([true ? { a = "x", b = provider::any::decode("[v]") } : provider::any::decode("{a: z, b: [u]}"), { a = "y", b = ["w"] }])[1].a',
    'y',
  ],
  ['values(true ? { a = { name = "x" } } : provider::any::decode("{}"))[0].name', 'x'],
  ['concat(true ? [] : provider::any::decode("[]"), [1])', [1]],
  ['merge(true ? {} : provider::any::decode("{}"), { port = 1 })', { port: 1 }],
  ['length(true ? [] : provider::any::decode("[]"))', 0],
])('%s is the same whatever the type of the branch that cannot be computed', (expression, expected) => {
  expect(shown(evaluatorFor({ 'main.tf': '' })(expression))).toEqual(expected)
})

test.each([
  ['list(string)', '[]', 'var.v == []', false],
  ['list(any)', '[1, "a"]', 'var.v', ['1', 'a']],
  ['map(string)', '{}', 'lookup(var.v, "k", 1)', '1'],
  ['string', 'null', 'coalesce(var.v, 1)', '1'],
])('a variable of type %s keeps it', (type, given, expression, expected) => {
  const ask = evaluatorFor({
    'main.tf': `module "m" {\nsource = "./m"\nv = ${given}\n}\n`,
    'm/main.tf': `variable "v" {\ntype = ${type}\n}\noutput "v" {\nvalue = ${expression}\n}\n`,
  })
  expect(shown(ask('module.m.v'))).toEqual(expected)
})
