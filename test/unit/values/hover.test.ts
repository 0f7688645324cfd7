import { describe, expect, it } from 'vitest'
import { valueQueries } from '../../../src/core/values/queries'
import { modelOf } from '../../support/model'

/** `at` finds its text in a file, and points at the `|` in it, or selects between two. */
function open(files) {
  const queries = valueQueries(modelOf(files), undefined)
  const at = (marked, { file = 'main.tf', instance, rows }: { file?: string; instance?: string; rows?: number } = {}) => {
    const [lead, selected, rest] = marked.split('|')
    const found = files[file].indexOf(marked.replaceAll('|', ''))
    expect(found).not.toBe(-1)
    const position = (offset) => {
      const lines = files[file].slice(0, offset).split('\n')
      return { line: lines.length, column: lines.at(-1).length + 1 }
    }
    const start = found + lead.length
    const end = rest === undefined ? undefined : position(start + selected.length)
    return queries.value({ subject: { kind: 'source', at: { filename: file, ...position(start) }, end, instance }, rows })
  }
  const table = (...args) => at(...args).rows.map(({ label, text }) => (label ? `${label}: ${text}` : text))
  const hints = (filename) => queries.valueHints({ filename, fromLine: 1, toLine: 999 }).map(({ line, text }) => `${line} ${text}`)
  return { ...queries, at, table, hints }
}

const FILES = {
  'main.tf': `variable "net" { default = "10.0.0.0/16" }
locals {
  zones = ["é", "b", "c"]
  cidrs = { for i, z in local.zones : z => cidrsubnet(var.net, 8, i) if z != "b" }
  ids   = terraform_data.a[*].id
  safe  = try(local.zones[7], "none")
}
resource "terraform_data" "a" {
  count = 2
  input = "\${var.net}-\${count.index + 1}"
  dynamic "rule" {
    for_each = { web = 80, db = 5432 }
    content { port = rule.value + count.index }
  }
  depends_on = [module.m]
}
resource "terraform_data" "none" {
  for_each = {}
  input    = each.value
}
module "m" {
  source   = "./m"
  for_each = local.cidrs
  cidr     = each.value
}
module "n" {
  source = "./m"
  cidr   = "192.168.0.0/24"
}
output "page" { value = templatefile("page.tpl", { names = local.zones }) }
`,
  'm/main.tf': 'variable "cidr" {}\noutput "host" { value = cidrhost(var.cidr, 1) }\n',
  'page.tpl': 'Hello\n%{ for name in names }\n- ${upper(name)}\n%{ endfor }\n',
  'terraform.tfvars': 'net = "10.9.0.0/16"\n',
  'more.tf.json': '{"locals": {"j": "\\"${length(local.zones)}"}}',
}

describe.each([
  ['LF', FILES],
  ['CRLF', Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, text.replaceAll('\n', '\r\n')]))],
])('a hover with %s', (_, files) => {
  const { at, table, hints, moduleInstances } = open(files)

  it('finds the innermost expression that means something', () => {
    expect(at('(v|ar.net, 8')).toMatchObject({ expression: 'var.net', total: 1, preview: '"10.9.0.0/16"', basis: 'source' })
    expect(at('[*].i|d').expression).toBe('terraform_data.a[*].id')
    expect(at('|count.index + 1|').expression).toBe('count.index + 1')
    expect(at('z|ones = [').rows[0]).toMatchObject({ text: '["é", "b", "c"]', size: 3 })
    expect(table('variable "n|et"')).toEqual(['"10.9.0.0/16"'])
    expect(table('${len|gth', { file: 'more.tf.json' })).toEqual(['3'])
    for (const nothing of ['[mod|ule.m]', 'loc|als {', 'res|ource']) expect(at(nothing)).toBeNull()
  })

  it('lists the instances that the expression depends on', () => {
    expect(table('cidrs|ubnet')).toEqual(['i = 0: "10.9.0.0/24"', 'i = 2: "10.9.2.0/24"'])
    expect(table('z !|= "b"')).toEqual(['i = 0: true', 'i = 1: false', 'i = 2: true'])
    expect(table('rule.value |+')).toEqual([
      'terraform_data.a[0] · rule.key = "db": 5432',
      'terraform_data.a[0] · rule.key = "web": 80',
      'terraform_data.a[1] · rule.key = "db": 5433',
      'terraform_data.a[1] · rule.key = "web": 81',
    ])
    expect(table('cidrh|ost', { file: 'm/main.tf' }).toSorted()).toEqual([
      'module.m["c"]: "10.9.2.1"',
      'module.m["é"]: "10.9.0.1"',
      'module.n: "192.168.0.1"',
    ])
    expect(moduleInstances().toSorted()).toEqual(['', 'module.m["c"]', 'module.m["é"]', 'module.n'])
    expect(at('input    = ea|ch')).toMatchObject({ rows: [], notes: ['It is never evaluated. terraform_data.none has no instances.'] })
  })

  it('keeps the chosen instance among bounded rows, and across the expressions of a block', () => {
    const instance = at('rule.value |+').rows[3].id
    expect(at('rule.value |+', { instance, rows: 2 })).toMatchObject({ total: 4, chosen: instance, rows: [{}, { text: '81' }] })
    expect(at('count.index |+ 1', { instance }).preview).toBe('2')
    expect(at('count.index |+ 1', { instance: 'gone' }).preview).toBe('1')
  })

  it('reads templates and variable files', () => {
    expect(table('up|per', { file: 'page.tpl' })).toEqual(
      ['é', 'b', 'c'].map((name) => `output.page · name = "${name}": "${name.toUpperCase()}"`),
    )
    expect(table('"10.|9', { file: 'terraform.tfvars' })).toEqual(['"10.9.0.0/16"'])
    expect(at('"10.|0.0.0').notes).toEqual(['var.net takes its value from terraform.tfvars instead.'])
  })

  it('says why a value is missing', () => {
    expect(at('[*].i|d').rows[0].text).toBe('[(needs a plan), (needs a plan)]')
    expect(at('zones[|7]').rows[0]).toMatchObject({ status: 'fails', reason: expect.stringContaining('try() around it') })
  })

  it('hints at what is not written out', () => {
    expect(hints('main.tf')).toEqual(
      expect.arrayContaining(['6 "none"', '9 2 instances', '10 "10.9.0.0/16-1" | "10.9.0.0/16-2"', '12 2 blocks', '18 0 instances']),
    )
    expect(hints('main.tf').filter((hint) => /^(1|3|28) /.test(hint))).toEqual([])
    expect(hints('page.tpl')).toContain('3 "É" | "B" | "C"')
  })
})

it('tells nothing of a secret from any place in any file', () => {
  const files = {
    'main.tf': `variable "keys" { sensitive = true }
variable "pin" {
  sensitive = true
  default   = 73519
}
locals {
  loud  = [for name, key in var.keys : upper("\${name}\${key}")]
  some  = [for n in [73518 + 2, 5] : n if n > var.pin]
  mixed = { open = "plain", shut = var.pin }
  page  = templatefile("page.tpl", { keys = var.keys })
}
resource "terraform_data" "a" {
  count = length(var.keys)
  input = count.index
}
`,
    'terraform.tfvars': 'keys = { alpha = "hunter2", omega = "swordfish", gamma = "letmein" }\n',
    'page.tpl': '%{ for name, key in keys }${name}=${key}%{ endfor }\n',
  }
  const { value, table, hints } = open(files)
  const answers = Object.entries(files).flatMap(([filename, text]) =>
    text
      .split('\n')
      .flatMap((line, index) =>
        line.split('').map((_, column) => value({ subject: { kind: 'source', at: { filename, line: index + 1, column: column + 1 } } })),
      ),
  )
  const told = JSON.stringify([answers, Object.keys(files).map(hints)])
  expect(told.match(/.{0,200}(?:hunter2|swordfish|letmein|alpha|omega|73519|"(total|size)":3|3 instances)/i)?.[0]).toBeUndefined()
  expect(table('mi|xed')).toEqual(['{ open = "plain", shut = (sensitive) }'])
  expect(table(': |n if')).toHaveLength(2)
})

it('stops counting a huge number of instances', () => {
  const { at } = open({ 'main.tf': 'locals { x = [for a in range(1000) : [for b in range(1000) : a * b]] }' })
  expect(at('a |* b', { rows: 3 })).toMatchObject({ total: 5000, more: true, rows: [{}, {}, {}] })
})

it('does not take for an error what Terraform never evaluates', () => {
  const { at, hints } = open({
    'main.tf': `locals {
  none = []
  a    = [for x in local.none : local.none[1]]
  b    = length(local.none) > 0 ? local.none[2] : null
  c    = local.none[3]
}
resource "terraform_data" "a" {
  count = length(local.none)
  input = local.none[0]
}`,
  })
  expect([0, 1, 2, 3].map((index) => at(`[|${index}]`).rows[0].reason.replace('Evaluating it is an error.', '').trim())).toEqual([
    'Terraform does not evaluate it here. terraform_data.a has no instances.',
    'Terraform does not evaluate it here. The loop over x has no elements.',
    'Its branch is not taken, so that does not count.',
    '',
  ])
  expect(hints('main.tf')).toEqual(['3 []', '4 null', '5 (error)', '8 0 instances'])
})
