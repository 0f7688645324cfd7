import { describe, expect, test } from 'vitest'
import { queriesOf } from '../../../src/core/api/queries'
import { modelOf } from '../../support/model'

const SECRET = 'hunter2-hunter2'
const FILES = {
  'main.tf': `variable "token" {
  default   = "${SECRET}"
  sensitive = true
}
variable "vault" {
  default   = { inner_name = "kept-inside" }
  sensitive = true
}
variable "sizes" { default = {} }
locals {
  site   = yamldecode(file("sites.yaml")).north
  alias  = local.site
  ranges = [for i in range(3) : cidrsubnet(local.site.cidr, 4, i)]
  mixed  = { open = "plain", token = var.token, vault = var.vault, loud = upper(var.token), id = terraform_data.named.id }
  left   = "left-side"
  right  = "right-side"
  csv    = "a,b"
  on     = true
  teams  = { red = 1, blue = 2 }
}
resource "terraform_data" "subnet" {
  count = 3
  input = cidrsubnet(local.site.cidr, 4, count.index)
}
resource "terraform_data" "named" { input = "\${local.site.name}-\${local.alias.name}" }
resource "terraform_data" "second" { input = local.ranges[1] }
resource "terraform_data" "picked" { input = var.token == "x" ? local.left : local.right }
resource "terraform_data" "piece" { input = local.on ? split(",", local.csv)[1] : "" }
resource "terraform_data" "small" { input = var.sizes.small }
resource "terraform_data" "large" { input = var.sizes.large }
resource "terraform_data" "team" {
  for_each = local.teams
  input    = each.key
}
resource "terraform_data" "blue" { input = local.teams.blue }
output "mixed" { value = local.mixed }
`,
  'sites.yaml': 'south:\n  cidr: 10.1.0.0/16\nnorth:\n  name: North\n  cidr: 10.2.0.0/16\n',
  'terraform.tfvars': 'sizes = { small = 1, large = 9 }\n',
}
const ask = queriesOf(modelOf(FILES))
const typed = (expression: string) => ({ kind: 'typed', expression, module: '' }) as const
const source = (filename: keyof typeof FILES, text: string) => {
  const lines = FILES[filename].split('\n')
  const line = lines.findIndex((each) => each.includes(text)) + 1
  const column = lines[line - 1]!.indexOf(text) + 1
  return { kind: 'source', at: { filename, line, column }, end: { line, column: column + text.length } } as const
}
const page = (expression: string, path: (string | number)[] = [], offset = 0, limit = 10) =>
  ask.valuePage({ subject: typed(expression), path, offset, limit })
const uses = (subject: string | ReturnType<typeof source>, ...path: (string | number)[]) =>
  ask
    .valueUses({ subject: typeof subject === 'string' ? typed(subject) : subject, path })
    ?.steps.flatMap(({ summary }) => (summary.startsWith('It ') ? summary.replace(/^It | input of|terraform_data\./g, '') : []))

describe('the parts of a value', () => {
  test('come a page at a time, in Terraform’s order', () => {
    expect(page('local.site')?.children.map(({ path, text }) => [path, text])).toEqual([
      [['cidr'], '"10.2.0.0/16"'],
      [['name'], '"North"'],
    ])
    expect(page('toset(["b", "a"])', [1])?.node.text).toBe('"b"')
    expect(page('range(1000)', [], 998)?.children.map(({ text }) => text)).toEqual(['998', '999'])
    expect(page('range(1000)', [], 0, 9999)?.children).toHaveLength(500)
    expect(page('local.site', ['absent'])).toBeNull()
  })

  test('are found by key or value', () => {
    const found = (expression: string, text: string) => ask.valueSearch({ subject: typed(expression), text })
    expect(found('{ a = local.site, north = [1] }', 'NORTH')?.matches.map(({ path }) => path)).toEqual([['a', 'name'], ['north']])
    expect(found('range(1000)', '1')).toMatchObject({ total: 271, matches: { length: 200 } })
  })

  test('are copied as valid HCL and JSON, with null for what is withheld', () => {
    const copy = (format: 'hcl' | 'json') => ask.valueCopy({ subject: typed('local.mixed'), path: [], format })!
    const expected = { id: null, loud: null, open: 'plain', token: null, vault: null }
    expect(JSON.parse(copy('json').text)).toEqual(expected)
    expect(copy('hcl')).toMatchObject({ withheld: 4, text: expect.stringContaining('token = null /* sensitive */') })
    expect(JSON.parse(ask.valueCopy({ subject: typed(copy('hcl').text), path: [], format: 'json' })!.text)).toEqual(expected)
  })

  test('lead to their own line', () => {
    const { steps } = ask.valueOrigin({ subject: typed('local.alias'), path: ['cidr'] })!
    expect(
      steps.flatMap(({ ranges }) => ranges.filter(({ filename }) => filename === 'sites.yaml').map(({ start }) => start.line)),
    ).toEqual([5])
  })
})

describe('the uses of a part', () => {
  test('are not those of its siblings, nor of what it was copied from', () => {
    expect(uses('local.site', 'cidr')).toEqual(['reaches subnet[0]', 'reaches second'])
    expect(uses('local.alias', 'cidr')).toEqual([])
    expect(uses('local.alias', 'name')).toEqual(['reaches named'])
    expect([0, 1].map((index) => uses('local.ranges', index))).toEqual([[], ['reaches second']])
  })

  test('include a piece of text, and a choice', () => {
    expect(uses('local.csv')).toEqual(['reaches piece'])
    expect(uses('local.on')).toEqual(['helps to decide piece'])
  })

  test('include those of its key', () => {
    expect(uses('local.teams', 'red')).toEqual(['reaches for_each of team', 'reaches team["red"]'])
  })

  test('are found from the editor too', () => {
    expect(uses(source('terraform.tfvars', '{ small = 1, large = 9 }'), 'large')).toEqual(['reaches large'])
    expect(uses(source('main.tf', '[for i in range(3) : cidrsubnet(local.site.cidr, 4, i)]'), 0)).toEqual([])
    expect(uses(source('main.tf', 'cidrsubnet(local.site.cidr, 4, count.index)'))).toEqual(['reaches subnet[0]'])
  })
})

describe('a secret', () => {
  test('has no parts, and matches no search', () => {
    expect(page('local.mixed', ['vault'])).toMatchObject({ node: { status: 'sensitive' }, children: [] })
    expect(page('local.mixed', ['vault', 'inner_name'])).toBeNull()
    for (const text of ['hunter', 'inner', 'kept']) expect(ask.valueSearch({ subject: typed('local.mixed'), text })?.total).toBe(0)
  })

  test.each(['local.mixed', 'var.token', 'var.vault', 'split("-", var.token)', 'keys(var.vault)', 'nonsensitive(var.token)'])(
    'is in no answer about %s',
    (expression) => {
      const subject = typed(expression)
      const answers = [[], ...page(expression)!.children.map(({ path }) => path)].map((path) => [
        ask.valuePage({ subject, path, offset: 0, limit: 10 }),
        ask.valueCopy({ subject, path, format: 'hcl' }),
        ask.valueOrigin({ subject, path }),
        ask.valueUses({ subject, path }),
      ])
      expect(JSON.stringify(answers)).not.toMatch(/hunter2|kept-inside/i)
    },
  )

  test('is not given away by which side of a condition is used', () => {
    expect(uses('local.left')).toEqual(uses('local.right'))
    expect(uses('var.token')).toContain('helps to decide picked')
  })
})
