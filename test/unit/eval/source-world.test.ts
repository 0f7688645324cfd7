import { expect, test } from 'vitest'
import { evaluate } from '../../../src/core/eval/evaluate'
import { Evaluator } from '../../../src/core/eval/evaluator'
import { sourceWorld } from '../../../src/core/eval/source-world'
import { parseLoneExpression } from '../../../src/core/hcl/parse'
import { shown } from '../../support/evaluation'
import { modelOf } from '../../support/model'

const FILES = {
  'main.tf': `
variable "unset" {}
data "a_zones" "all" {}
locals { size = length(data.a_zones.all.names) }
locals { zones = slice(data.a_zones.all.names, 1, 3) }
resource "a_thing" "none" { count = 0 }
resource "a_thing" "two" { count = 2 }
resource "a_thing" "named" { for_each = toset(["y", "x"]) }
resource "a_thing" "some" { count = local.size }
module "some" {
  source   = "./m"
  for_each = toset(data.a_zones.all.names)
}
module "one" {
  source = "./m"
  text   = local.size
}
`,
  'm/main.tf': `variable "text" {\ntype = string\ndefault = ""\n}\noutput "text" { value = var.text }\n`,
}

function ask(text: string) {
  const { configuration, source, inputs } = modelOf(FILES)
  const evaluator = new Evaluator(configuration, source, sourceWorld(inputs, 'default'))
  return shown(evaluator.run(() => evaluate(parseLoneExpression(text)!, evaluator.contextOf(evaluator.root, 'local.asked', 'local'))))
}

test.each([
  ['a_thing.none[*].id', []],
  ['try(a_thing.none[0].id, "none")', 'none'],
  ['a_thing.two[*].id', ['(opaque)', '(opaque)']],
  ['a_thing.two[2].id', '(error)'],
  ['keys(a_thing.named)', ['x', 'y']],
  ['true ? 1 : local.size', 1],
  ['true ? 1 : max(local.size, 2) * 2', 1],
  ['true ? 1 : (true ? local.size : 2)', 1],
  ['true ? false : local.size > 0', false],
  ['local.zones', ['(opaque)', '(opaque)']],
  ['[for index, zone in local.zones : cidrsubnet("10.0.0.0/16", 8, index)]', ['10.0.0.0/24', '10.0.1.0/24']],
  ['local.zones[2]', '(error)'],
  ['[for n in [1, 2] : try(length([var.unset.name]) + n, 0)]', ['(opaque)', '(opaque)']],
  ['try([var.unset], [])', ['(opaque)']],
  ['try(true ? ["a"] : [upper(var.unset)], [])', ['a']],
])('the source decides %s', (expression, expected) => {
  expect(ask(expression)).toEqual(expected)
})

test.each([
  'length(a_thing.some)',
  'length(module.some)',
  'length(toset(local.zones))',
  'length(distinct(local.zones))',
  'length(flatten(local.zones))',
  'length({ for zone in local.zones : zone => 1 })',
  'concat(local.zones, tolist([1]))[2]',
  'length(slice(var.unset, 0, local.size))',
  'length(slice(var.unset, 0, 1000000000))',
  'try(length(slice(var.unset, 0, 3)), 0)',
  'can(slice(var.unset, 0, 3))',
  'length(try([var.unset.name], []))',
  'can(length([var.unset.name]))',
  'true ? 1 : tostring(local.size)',
  'true ? 1 : (true ? local.size : "many")',
  'true ? 1 : tolist([local.size, "many"])[0]',
  'true ? 1 : coalesce(local.size, "many")',
  'true ? 1 : module.one.text',
])('the source does not decide %s', (expression) => {
  expect(ask(expression)).toBe('(opaque)')
})
