import { describe, expect, test } from 'vitest'
import { reshape, reshapingsAt } from '../../../src/core/refactor/reshaping'
import { ValueScope } from '../../../src/core/values/scope'
import { modelOf } from '../../support/model'
import { blocksNamed, data } from '../../support/reshape'

type Files = string | Record<string, string>

function run(kind: 'for-each' | 'into-module', given: Files, names: string[], filename = 'main.tf', name = 'app') {
  const model = modelOf(typeof given === 'string' ? { 'main.tf': given } : given)
  const refactoring = reshape(new ValueScope(model), { kind, range: blocksNamed(model, filename, ...names), name })
  return { ...refactoring, texts: Object.fromEntries(refactoring.edits.map(({ path, after }) => [path, after])) }
}

const convert = (files: Files, filename?: string) => run('for-each', files, ['a'], filename)
const move = (files: Files, ...names: string[]) => run('into-module', files, names)
const variable = (name: string, value: string, more = '') => `variable "${name}" {\n  default = ${value}\n${more}}\n`
const output = (value: string) => `output "o" {\n  value = ${value}\n}\n`
const listed = (xs: string, ...lines: string[]) => variable('xs', xs) + data('a', 'count = length(var.xs)', ...lines)

test('a cursor is offered both, and whole lines do not take in the next block', () => {
  const model = modelOf({ 'main.tf': data('a', 'count = 2') + data('b') + variable('v', '1') })
  const titles = (from: number, to: number) =>
    reshapingsAt(model, { filename: 'main.tf', start: { line: from, column: 1 }, end: { line: to, column: 1 } }).map(({ title }) => title)
  expect(titles(2, 2)).toEqual(['Convert terraform_data.a to for_each', 'Move terraform_data.a into a new module…'])
  expect(titles(1, 4)).toEqual(titles(2, 2))
  expect(titles(1, 5)).toEqual(['Move 2 blocks into a new module…'])
  expect(titles(7, 7)).toEqual([])
})

describe('count to for_each', () => {
  test.each([
    ['["q", "p"]', 'var.xs[count.index]', 'toset(var.xs)', 'each.key', ['q', 'p']],
    [
      '["q"]',
      '[element(var.xs, count.index), count.index]',
      '{ for index, key in var.xs : key => index }',
      '[each.key, each.value]',
      ['q'],
    ],
    ['[{ az = "1", name = "n" }]', 'var.xs[count.index].az', '{ for item in var.xs : item.name => item }', 'each.value.az', ['n']],
    ['[{ name = "n", p = 1 }, { name = "n", p = 2 }]', '1', '{ for item in var.xs : item.p => item }', '1', ['1', '2']],
    ['[["h", 1]]', 'var.xs[count.index][1]', '{ for item in var.xs : item[0] => item }', 'each.value[1]', ['h']],
    ['["a$${b}\\""]', '[for count in [{}] : count.index]', 'toset(var.xs)', '[for count in [{}] : count.index]', ['a$${b}\\"']],
  ])('keys %s', (xs, input, forEach, rewritten, keys) => {
    const { texts, moves } = convert(listed(xs, `input = ${input}`))
    expect(texts['main.tf']).toContain(data('a', `for_each = ${forEach}`, `input    = ${rewritten}`))
    expect(moves).toEqual(keys.map((key, index) => ({ from: `terraform_data.a[${index}]`, to: `terraform_data.a["${key}"]` })))
  })

  test.each([
    ['terraform_data.a[0].id', 'terraform_data.a[var.xs[0]].id'],
    ['terraform_data.a.*.id[1]', '[for key in var.xs : terraform_data.a[key].id][1]'],
    ['length(terraform_data.a)', 'length(terraform_data.a)'],
    [
      '[for key in ["k"] : terraform_data.a[*].input[key]]',
      '[for key in ["k"] : [for key_ in var.xs : terraform_data.a[key_].input[key]]]',
    ],
  ])('a reader of %s keeps its value', (before, after) => {
    expect(convert(listed('["q", "p"]') + output(before)).texts['main.tf']).toContain(output(after))
  })

  test('a length is found behind a local', () => {
    const files = `${variable('xs', '["p"]')}locals {\n  n = length(var.xs)\n}\n${data('a', 'count = local.n')}`
    expect(convert(files).texts['main.tf']).toContain('for_each = toset(var.xs)')
  })

  test('a switch has one key, whatever its value', () => {
    const { texts, moves } = convert(`variable "on" {}\n${data('a', 'count = var.on ? 1 : 0')}${output('one(terraform_data.a[*].id)')}`)
    expect(texts['main.tf']).toContain('for_each = toset(var.on ? ["this"] : [])')
    expect(texts['main.tf']).toContain('one(values(terraform_data.a)[*].id)')
    expect(moves).toEqual([{ from: 'terraform_data.a[0]', to: 'terraform_data.a["this"]' }])
  })

  test('an import follows its instance', () => {
    const { texts } = convert(`${listed('["q", "p"]')}import {\n  to = terraform_data.a[1]\n  id = "1"\n}\n`)
    expect(texts['main.tf']).toContain('to = terraform_data.a["p"]\n  id')
  })

  test('a module whose calls agree holds its own moves, and the root holds them otherwise', () => {
    const call = (name: string, xs: string) => `module "${name}" {\n  source = "./m"\n  xs     = ${xs}\n}\n`
    const moves = (other: string) =>
      convert({ 'main.tf': call('x', '["p"]') + call('y', other), 'm/main.tf': listed('[]') }, 'm/main.tf').moves
    expect(moves('["p", "q"]').map(({ to }) => to)).toEqual(['terraform_data.a["p"]', 'terraform_data.a["q"]'])
    expect(moves('["q"]').map(({ to }) => to)).toEqual(['module.x.terraform_data.a["p"]', 'module.y.terraform_data.a["q"]'])
  })

  test.each([
    ['twice', listed('["p", "p"]'), 'it has "p" twice'],
    ['unset', `variable "xs" {}\n${data('a', 'count = length(var.xs)')}`, 'is not known'],
    ['empty', listed('[]'), 'var.xs is empty'],
    ['from a resource', data('b') + data('a', 'count = length([terraform_data.b.id])'), 'comes from a resource'],
    ['a sensitive list', variable('xs', '["hunter2"]', 'sensitive = true\n') + data('a', 'count = length(var.xs)'), 'sensitive'],
    [
      'sensitive twins',
      variable('s', '"hunter2"', 'sensitive = true\n') + data('a', 'count = length([var.s, var.s])'),
      /^(?!.*hunter2).*sensitive/,
    ],
    [
      'a trigger',
      listed('["p"]') + data('b', 'count = 1', 'lifecycle {', 'replace_triggered_by = [terraform_data.a[count.index]]', '}'),
      'replace_triggered_by at main.tf:10',
    ],
    ['on destroy', listed('["p"]', 'provisioner "local-exec" {', 'when = destroy', 'command = count.index', '}'), 'destroy-time'],
    ['moved back', `${listed('["p"]')}moved {\n  from = terraform_data.a["p"]\n  to = terraform_data.a[0]\n}\n`, 'already moves'],
    ['read from JSON', { 'main.tf': listed('["p"]'), 'o.tf.json': '{"output":{"o":{"value":"${terraform_data.a[0].id}"}}}' }, 'o.tf.json'],
    ['a broken file', { 'main.tf': listed('["p"]'), 'b.tf': 'output "o" {' }, 'b.tf has an error'],
  ])('refuses keys: %s', (_, files, reason) => {
    expect(() => convert(files)).toThrow(reason)
  })
})

describe('into a module', () => {
  const source =
    variable('token', '"t"', '  type = string\n  sensitive = true\n') +
    `\n# Stays.\n\n# Goes.\n${data('a', 'input = "${path.module}/${var.token}"').trimEnd()} # too\n\n` +
    output('terraform_data.a.id')

  test('comments go along, and values cross the boundary', () => {
    const { texts } = move(source, 'a')
    expect(texts['modules/app/main.tf']).toBe(`# Goes.\n${data('a', 'input = "${path.root}/${var.token}"').trimEnd()} # too\n`)
    expect(texts['modules/app/variables.tf']).toBe('variable "token" {\n  type      = string\n  sensitive = true\n}\n')
    expect(texts['modules/app/outputs.tf']).toBe('output "a_id" {\n  value = terraform_data.a.id\n}\n')
    expect(texts['main.tf']).toContain('# Stays.\n\nmodule "app" {\n  source = "./modules/app"\n\n  token = var.token\n}\n\nmoved {')
    expect(texts['main.tf']).toContain(output('module.app.a_id'))
  })

  test('CRLF gives the same files, with CRLF', () => {
    const crlf = (text: string) => text.replaceAll('\n', '\r\n')
    expect(Object.values(move(crlf(source), 'a').texts)).toEqual(Object.values(move(source, 'a').texts).map(crlf))
  })

  test('an aliased provider is passed, and the default ones with it', () => {
    const { texts } = move('resource "aws_vpc" "a" {\n  provider = aws.west\n}\nresource "random_id" "b" {}\n', 'a', 'b')
    expect(texts['main.tf']).toContain('  providers = {\n    aws.west = aws.west\n    random   = random\n  }')
    expect(texts['modules/app/versions.tf']).toContain('configuration_aliases = [aws.west]')
  })

  test('a guarded index stays behind its guard, and names do not clash', () => {
    const { texts } = move(
      `${variable('v', '1', 'ephemeral = true\n')}locals {\n  v = 1\n  count = 2\n}\n${data('b', 'count = 0')}` +
        data('a', 'input = [try(terraform_data.b[0].id, 1), local.v, var.v, local.count]'),
      'a',
    )
    expect(texts['modules/app/main.tf']).toContain('[try(var.b[0].id, 1), var.v_2, var.v, var.count_value]')
    expect(texts['modules/app/variables.tf'].match(/ephemeral/g)).toHaveLength(1)
  })

  test('an import follows its block', () => {
    const { texts } = move(`${data('a')}import {\n  to = terraform_data.a\n  id = "1"\n}\n`, 'a')
    expect(texts['main.tf']).toContain('to = module.app.terraform_data.a\n  id')
  })

  const looped = {
    'main.tf': `module "m" {\n  source = "./m"\n  count = 1\n  v = terraform_data.a.id\n}\n${data('a', 'input = module.m[0].o')}`,
    'm/main.tf': `variable "v" {}\n${output('1')}`,
  }

  test.each([
    [
      'a trigger',
      data('a') + data('b', 'lifecycle {', 'replace_triggered_by = [terraform_data.a]', '}'),
      'cannot reach into another module',
    ],
    ['a held read', `${data('b')}data "local_file" "a" {\n  depends_on = [terraform_data.b]\n}\n`, 'holds back a data source'],
    ['an override', { 'main.tf': data('a'), 'override.tf': data('a', 'input = 1') }, 'override file'],
    ['a used folder', { 'main.tf': data('a'), 'modules/app/x.tf': '' }, 'modules/app already holds files'],
    ['a former name', `${data('a')}moved {\n  from = module.app\n  to = module.b\n}\n`, 'former module.app'],
    ['a cycle', looped, 'would make a cycle'],
  ])('refuses %s', (_, files, reason) => {
    expect(() => move(files, 'a')).toThrow(reason)
  })

  test('refuses a name that is a path', () => {
    expect(() => run('into-module', data('a'), ['a'], 'main.tf', '../x')).toThrow('cannot name a module')
  })
})
