import { describe, expect, test } from 'vitest'
import { parse, parseLoneExpression } from '../../../src/core/hcl/parse'
import { rangeOf, textOf } from '../../../src/core/hcl/source'
import { findTraversals } from '../../../src/core/hcl/traversal'

const valueOf = (source) => parse('a.tf', `x = ${source}\n`).body.attributes[0].expression
const summaries = (text, name = 'a.tf') => parse(name, text).diagnostics.map(({ summary }) => summary)

function shape(node) {
  if (node.kind === 'binary') return `(${shape(node.left)} ${node.operator} ${shape(node.right)})`
  if (node.kind === 'unary') return `(${node.operator}${shape(node.operand)})`
  if (node.kind === 'conditional') return `(${shape(node.condition)} ? ${shape(node.whenTrue)} : ${shape(node.whenFalse)})`
  return textOf(node)
}

function references(expression) {
  const found = []
  findTraversals(expression, [], (traversal) => found.push(textOf(traversal)))
  return found
}

describe('expressions', () => {
  test.each([
    ['a ? b : c ? d : e', '(a ? b : (c ? d : e))'],
    ['1 + 2 * 3 - 4', '((1 + (2 * 3)) - 4)'],
    ['!a.b || c <= -d && e != f', '((!a.b) || ((c <= (-d)) && (e != f)))'],
    ['a-b - c', '(a-b - c)'],
  ])('%s nests as Terraform does', (source, nested) => expect(shape(parseLoneExpression(source))).toBe(nested))

  test.each([
    [String.raw`"a\n\"\u00e9\U0001F600"`, 'a\n"é😀'],
    ['"$${a} %%{b} $5 100%"', '${a} %{b} $5 100%'],
    ['<<EOT\n  a\\n\nEOT', '  a\\n\n'],
    ['<<-EOT\n    a\n\n      b\n    EOT', 'a\n\n  b\n'],
    ['1.5e3', 1500],
  ])('%j is a literal', (source, value) => expect(valueOf(source)).toMatchObject({ kind: 'literal', value }))

  test.each([
    ['[for s in var.subnets : s.id if local.on]', ['var.subnets', 'local.on']],
    ['[for var in var.all : var.name]', ['var.all']],
    ['{ a = b.c, (d.e) = 1 }', ['b.c', 'd.e']],
    ['a.b[c.d].e[*].f[g.h]', ['g.h', 'c.d', 'a.b[c.d].e[*].f[g.h]']],
    ['"%{ for x in a.b }${x.y}${c.d}%{ endfor }"', ['a.b', 'c.d']],
    ['provider::p::f(a.b.0.c, d.e...)', ['a.b.0.c', 'd.e']],
  ])('%s mentions only free names', (source, found) => expect(references(valueOf(source))).toEqual(found))

  test('columns count characters', () => {
    const [, reference] = valueOf('"é🚀 ${a.b}"').parts
    expect(rangeOf(reference)).toEqual({ filename: 'a.tf', start: { line: 1, column: 11 }, end: { line: 1, column: 14 } })
  })
})

describe('recovery', () => {
  const after = '\nresource "t" "after" {\n  b = 2\n}\n'

  test.each([
    ['a dangling dot', 'resource "t" "a" {\n  x = var.\n  y = 1\n}'],
    ['a missing value', 'resource "t" "a" {\n  x =\n  y = 1\n}'],
    ['an open string', 'resource "t" "a" {\n  x = "abc\n  y = 1\n}'],
    ['an open list', 'resource "t" "a" {\n  x = [1,\n  y = 1\n}'],
    ['an open call', 'resource "t" "a" {\n  x = merge(a, {\n    k = v.\n  })\n  y = 1\n}'],
    ['an open heredoc', 'resource "t" "a" {\n  x = <<EOT\n  y = 1\n}'],
    ['a missing brace', 'resource "t" "a" {\n  y = 1\n'],
  ])('%s gives one error and leaves the rest standing', (_, broken) => {
    const { body, diagnostics } = parse('a.tf', broken + after)
    expect(diagnostics).toHaveLength(1)
    expect(body.blocks.map(({ labels }) => labels[1])).toEqual(['a', 'after'])
    expect(body.blocks[0].body.attributes.at(-1).name).toBe('y')
  })

  test('names likely mistakes', () => {
    expect(parse('a.tf', "x = 'a'\n").diagnostics[0].detail).toMatch(/double quotes/)
    expect(summaries('x = 1\nx = 2\n')).toEqual(['Attribute redefined'])
    expect(summaries('{"locals": {"a": 1,}}', 'a.tf.json')).toEqual(['Invalid JSON'])
  })

  test.each(['['.repeat(100_000), `${'1 + '.repeat(100_000)}1`, '"${'.repeat(100_000), `a${'.b'.repeat(100_000)}`])(
    'refuses endless nesting %#',
    (source) => {
      expect(summaries(`x = ${source}\n`)).toEqual(['Nested too deeply'])
    },
  )
})

describe('validity', () => {
  test.each(['\uFEFFx = 1\n', 'x = (a[\n*\n])\n', 'x = a[\n0\n]\n', 'x = f(a.0...)\n', 'x = <<EOT\r\na\r\n EOT \r\n'])(
    'accepts %j',
    (text) => {
      expect(summaries(text)).toEqual([])
    },
  )

  test.each([
    ['1.5.0', 'Invalid number literal'],
    ['a.0.0', 'Invalid legacy index syntax'],
    ['a[\n*]', 'Invalid expression'],
    ['a[*\n]', 'Missing ]'],
    ['[1 2]', 'Missing comma or ]'],
    [String.raw`"\ud800"`, 'Invalid escape sequence'],
    [String.raw`"\U0000DFFF"`, 'Invalid escape sequence'],
    ['<<EOT\na\rb\nEOT', 'Invalid character'],
    ['<<EOT\n\rEOT', 'Invalid character'],
  ])('refuses %j', (source, summary) => expect(summaries(`x = ${source}\n`)).toEqual([summary]))
})

describe('JSON syntax', () => {
  const resource = (body) => parse('a.tf.json', JSON.stringify({ resource: { t: { n: body } } })).body.blocks[0]

  test('strings and keys are templates, located through escapes', () => {
    const { attributes } = resource({ '//': '${no.no}', input: { '${a.b}': 'say "é"\n${c.d["k"]}', plain: 'e.f' } }).body
    expect(attributes.flatMap(({ expression }) => references(expression))).toEqual(['a.b', String.raw`c.d[\"k\"]`])
  })

  test('a dynamic block reveals the block around it', () => {
    const { blocks } = resource({ outer: { dynamic: { inner: { for_each: '${a.b}', content: {} } } } }).body
    expect(blocks[0].body.blocks[0]).toMatchObject({ type: 'dynamic', labels: ['inner'] })
  })

  test('variable files hold no templates', () => {
    expect(parse('a.tfvars.json', '{"resource": "${a.b}"}').body.attributes[0].expression).toMatchObject({ value: '${a.b}' })
  })
})
