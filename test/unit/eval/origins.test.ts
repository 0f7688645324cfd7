import { describe, expect, test } from 'vitest'
import { sourcesOf } from '../../../src/core/eval/sources'
import { traceOf } from '../../../src/core/eval/value'
import { evaluatorFor, shown } from '../../support/evaluation'

const ask = evaluatorFor({
  'main.tf': `
variable "unseen" {}
locals {
  a = "A"
  b = "B"
  c = "C"
  empty = ""
  key = "x"
  one = 1
  four = 4
  eight = 8
  network = "10.0.0.0/8"
}`,
})

/** The locals and variables that a result is made of, and those that only chose it. */
function origins(expression: string) {
  const named = sourcesOf(traceOf(ask(expression)), true).flatMap(({ source, control }) =>
    'owner' in source && source.owner.address !== 'local.asked' ? `${control ? '?' : ''}${source.owner.address.split('.')[1]}` : [],
  )
  return [...new Set(named)].sort().join(' ')
}

describe('origins stay apart', () => {
  test.each([
    ['merge({ x = local.a, y = local.b }, { x = local.c }).x', 'c'],
    ['lookup({ x = local.a, y = local.b }, local.key, local.c)', '?key a'],
    ['lookup({ y = local.b }, local.key, local.c)', '?key c'],
    ['lookup({ x = local.a, y = local.b }, var.unseen, local.c)', '?unseen a b c'],
    ['element([local.a, local.b], local.one)', '?one b'],
    ['concat([local.a], [local.b], [local.c])[1]', 'b'],
    ['flatten([[local.a], [[local.b]], local.c])[1]', 'b'],
    ['keys({ (local.a) = local.c, (local.b) = local.c })[0]', 'a'],
    ['keys(merge({ (local.a) = local.c }, { (local.b) = local.c }))[1]', 'b'],
    ['values({ (local.a) = local.c })[0]', 'c'],
    ['zipmap([local.key, "y"], [local.a, local.b]).y', 'b'],
    ['length([local.a, local.b])', ''],
    ['slice([local.a, local.b, local.c], local.one, 2)[0]', '?one b'],
    ['reverse([local.a, local.b])[0]', 'b'],
    ['sort([local.b, local.a])[0]', 'a'],
    ['distinct([local.a, local.a, local.b])[1]', 'b'],
    ['compact([local.empty, local.a, local.b])[0]', 'a'],
    ['coalesce(local.empty, local.a, local.b)', '?empty a'],
    ['coalesce(var.unseen, local.a)', 'a unseen'],
    ['coalescelist([], [local.a], [local.b])[0]', 'a'],
    ['chunklist([local.a, local.b, local.c], 2)[1][0]', 'c'],
    ['setproduct([local.a, local.b], [local.c])[1][0]', 'b'],
    ['tolist(setunion([local.b], [local.a]))[0]', 'a'],
    ['matchkeys([local.a, local.b], ["w", "x"], [local.key])[0]', '?key b'],
    ['formatlist("%s-%s", [local.a, local.b], local.c)[1]', 'b c'],
    ['tomap({ x = local.one, y = local.a }).x', 'one'],
    ['contains([local.a, local.b], "B")', 'b'],
    ['cidrsubnets(local.network, local.one, local.four, local.eight)[1]', 'four network one'],
    ['sha1(join("", [local.a, local.b]))', 'a b'],
  ])('%s', (expression, expected) => expect(origins(expression)).toBe(expected))

  test('an unknown result names only what makes it unknown', () => {
    for (const call of [
      'merge({ x = local.a }, uuid())',
      'distinct([local.a, uuid()])',
      'try([local.a, uuid()], 1)',
      'jsonencode({ x = [local.a, uuid()] })',
      'format("%s%s", local.a, uuid())',
    ]) {
      const unknowns = sourcesOf(traceOf(ask(call)), true).filter(({ source }) => source.kind === 'impure')
      expect([ask(call).type, unknowns.length, origins(call)], call).toEqual(['unknown', 1, ''])
    }
  })
})

describe('what cannot be computed surely is opaque', () => {
  test.each([
    'regex("(?P<a>x)|(?P<a>y)", "y")',
    'cidrsubnet("::ffff:10.0.0.0/104", 8, 1)',
    'textencodebase64("a", "Shift_JIS")',
    'flatten([var.unseen, ["a"]])',
    'upper("ᾳ")',
    'coalescelist(null, [1])',
    'pow(2, 0.3)',
    '1e999999999 + 1',
  ])('%s', (expression) => expect(shown(ask(expression))).toBe('(opaque)'))
})
