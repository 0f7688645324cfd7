import { expect, test } from 'vitest'
import { evaluatorFor, shown } from './evaluation'

test.each([
  '"${9007199254740993}"',
  'tonumber("9007199254740993")',
  'abs("9007199254740993")',
  '"${1 / 3}"',
  '1 / 0',
  'lookup(tomap({ a = 10, b = 9007199254740993 }), "c", "1")',
  '4503599627370497 + 0.5',
  'signum(1e21)',
  'cidrsubnets("0.0.0.0/0", 3, 3)',
  'true ? 1 : md5("a")',
  'true ? ["b", "a"] : yamldecode("[]")',
  'jsondecode("[]") == []',
])('%s is left to Terraform', (expression) => {
  expect(shown(evaluatorFor({ 'main.tf': '' })(expression))).toBe('(opaque)')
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
