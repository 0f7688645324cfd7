import { describe, expect, test } from 'vitest'
import { queriesOf } from '../../src/core/api/queries'
import { entriesOf } from '../../src/core/findings/entries'
import { encodeProvider } from '../../src/core/schema/encode'
import { schemasOf } from '../../src/core/schema/schemas'
import { modelOf } from '../support/model'

const SOURCE = 'registry.terraform.io/hashicorp/shop'
const optional = { type: 'string', optional: true }
const required = { type: 'string', required: true }
const PRINTED = JSON.stringify({
  format_version: '1.0',
  provider_schemas: {
    [SOURCE]: {
      provider: { block: { attributes: { token: required, region: optional } } },
      resource_schemas: {
        shop_cart: {
          block: {
            description: 'Holds items.',
            attributes: {
              name: { ...required, description: 'What to call it.' },
              colour: { ...optional, deprecated: true, description: 'Use paint instead.' },
              total: { type: 'number', computed: true, description: 'The sum.' },
              rule: { type: ['set', ['object', { port: 'number', note: 'string' }]], optional: true },
              owners: { nested_type: { nesting_mode: 'map', attributes: { email: required, phone: optional } }, optional: true },
            },
            block_types: {
              item: { nesting_mode: 'list', block: { attributes: { sku: required } } },
              coupon: { nesting_mode: 'list', block: { deprecated: true } },
              timeouts: { nesting_mode: 'single', block: { attributes: { create: optional } } },
            },
          },
        },
        shop_order: { block: { deprecated: true, block_types: { line: { nesting_mode: 'list', min_items: 1, block: {} } } } },
      },
      data_source_schemas: { shop_price: { block: { attributes: { sku: required } } } },
    },
  },
})

function shop(reads: string[] = []) {
  const entries = encodeProvider(PRINTED, SOURCE)
  return schemasOf(
    new Map([
      [
        SOURCE,
        {
          version: '1.2.3',
          types: (kind) => entries.filter((entry) => entry.kind === kind).map(({ type }) => type),
          text(kind, type) {
            reads.push(type)
            return entries.find((entry) => entry.kind === kind && entry.type === type)?.text
          },
        },
      ],
    ]),
    new Map([['registry.terraform.io/hashicorp/aws', 'It is not installed. Run init.']]),
  )
}

const queries = (files: Record<string, string>, schemas = shop()) => queriesOf(modelOf(files), undefined, undefined, undefined, schemas)
const findings = (files: Record<string, string> | string) => queries(typeof files === 'string' ? { 'main.tf': files } : files).findings()
const summaries = (files: Record<string, string> | string) => findings(files).map(({ summary }) => summary)
const cart = (body: string) => `resource "shop_cart" "a" {\n  name = "a"\n  ${body}\n}\n`
const jsonCart = (body: object) => ({ 'main.tf.json': JSON.stringify({ resource: { shop_cart: { a: { name: 'a', ...body } } } }) })
const CHILD = 'variable "size" {}\nvariable "label" {\n  default = null\n}\n'

describe('marks', () => {
  test.each([
    [cart('color = 1'), 'shop_cart.a has no argument named color'],
    [cart('constructor = 1'), 'shop_cart.a has no argument named constructor'],
    [cart('items {}'), 'shop_cart.a has no block named items'],
    [cart('dynamic "items" {\nfor_each = []\ncontent {}\n}'), 'shop_cart.a has no block named items'],
    [cart('dynamic "item" {\nfor_each = []\ncontent {}\n}'), 'item in shop_cart.a lacks sku'],
    [cart('dynamic "coupon" {\nfor_each = []\ncontent {}\n}'), 'coupon of shop_cart.a is deprecated'],
    [cart('item = []'), 'item is a block of shop_cart.a, not an argument'],
    [cart('owners {}'), 'owners is an argument of shop_cart.a, not a block'],
    [cart('total = 3'), 'total of shop_cart.a can be read, but not set'],
    [cart('colour = "red"'), 'colour of shop_cart.a is deprecated'],
    [cart('rule { prot = 1 }'), 'rule in shop_cart.a has no argument named prot'],
    [cart('timeouts { delete = "1m" }'), 'timeouts in shop_cart.a has no argument named delete'],
    [cart('owners = { me = { phone = "1" } }'), 'owners in shop_cart.a lacks email'],
    [cart('owners = { me = { email = "1", phon = "1" } }'), 'owners in shop_cart.a has no field named phon'],
    [cart('lifecycle { prevent_destory = true }'), 'lifecycle in shop_cart.a has no argument named prevent_destory'],
    ['resource "shop_cart" "a" {}', 'shop_cart.a lacks name'],
    ['resource "shop_kart" "a" {}', 'hashicorp/shop 1.2.3 has no resource type shop_kart'],
    ['resource "shop_order" "a" {\nline {}\n}', 'The resource type shop_order is deprecated'],
    ['provider "shop" { regoin = "x" }', 'provider.shop has no argument named regoin'],
    ['resource "terraform_data" "a" { inptu = 1 }', 'terraform_data.a has no argument named inptu'],
    ['output "a" {}', 'output.a lacks value'],
    [jsonCart({ item: [{ sku: 'a' }, {}] }), 'item in shop_cart.a lacks sku'],
    [jsonCart({ item: { sku: 'a', skew: 1 } }), 'item in shop_cart.a has no argument named skew'],
    [{ 'main.tf': cart(''), 'override.tf': 'resource "shop_cart" "a" { nam = 1 }' }, 'shop_cart.a has no argument named nam'],
    [{ 'main.tf': 'module "m" { source = "./m" }', 'm/main.tf': CHILD }, 'module.m lacks size'],
    [{ 'main.tf': 'module "m" {\nsource = "./m"\nsize = 1\nlable = 1\n}', 'm/main.tf': CHILD }, 'module.m has no argument named lable'],
    [
      'terraform {\nrequired_providers {\nstore = { source = "HashiCorp/Shop" }\n}\n}\nresource "shop_cart" "a" { provider = store.west }',
      'shop_cart.a lacks name',
    ],
  ])('%j', (files, summary) => expect(summaries(files)).toEqual([summary]))

  test('say what was meant, and by whose word', () => {
    expect(findings(cart('color = 1'))).toMatchObject([
      { rule: 'unknown-argument', advice: 'Did you mean colour? It is unknown to hashicorp/shop 1.2.3.', range: { start: { line: 3 } } },
    ])
    expect(findings('resource "shop_price" "a" {}')[0]?.advice).toBe('Did you mean data "shop_price"?')
    expect(findings(cart('lifecycle { prevent_destory = true }'))[0]?.advice).toContain('unknown to Terraform')
    expect(summaries('resource "shop_order" "a" {}')).toContain('shop_order.a lacks the block line')
  })

  test('take the place of Terraform’s error on the same line', () => {
    const found = findings(cart('color = 1'))
    const said = ['Unsupported argument', 'Invalid index'].map((summary) => ({
      severity: 'error' as const,
      summary,
      range: found[0]?.range,
    }))
    expect(entriesOf(found, [], said).map(({ summary }) => summary)).toEqual([found[0]?.summary, 'Invalid index'])
  })

  test('do not depend on how the file is saved', () => {
    const text = `# é\n${cart('color = 1')}`
    expect(findings(`\uFEFF${text.trimEnd().replaceAll('\n', '\r\n')}`)).toEqual(findings(text))
  })
})

describe('no mark', () => {
  test.each([
    cart('count = 1\nprovider = shop\nlifecycle { later_addition = true }\nprovisioner "local-exec" { command = "x" }'),
    cart('rule { port = 1 }\ndynamic "rule" {\nfor_each = []\niterator = r\ncontent { note = r.value }\n}'),
    cart('colour = null\ntotal = true ? null : 1'),
    cart('owners = { me = { (lower("EMAIL")) = "1" } }'),
    cart('# whyform:ignore unknown-argument\ncolor = 1'),
    cart('item {\nsku = "a"\ncolour = "red"'),
    'resource "shop_cart" "a" {\n  nam\n}\n',
    'resource "shop_cart" "a" {\n}\n  name = "a"\n}\n',
    'provider "shop" { alias = "west" }',
    'resource "aws_vpc" "a" { anything = 1 }',
    'terraform {\nrequired_providers {\nshop = { source = "other/shop" }\n}\n}\nresource "shop_cart" "a" {}',
    { 'main.tf': 'resource "shop_cart" "a" {}', 'override.tf': cart('') },
    { 'main.tf': 'module "m" {\nsource = "./m"\nother = 1\n}', 'm/main.tf': `${CHILD}variable other" {}` },
    'module "m" {\nsource = "a/b/c"\nother = 1\n}',
    jsonCart({ '//': 'x', item: { '//': 'x', sku: 'a' }, timeouts: null, dynamic: { item: { for_each: [], content: { sku: 'a' } } } }),
  ])('%j', (files) => expect(summaries(files)).toEqual([]))

  test('in a host that holds no schemas', () => expect(queriesOf(modelOf({ 'main.tf': 'output "a" {}' })).findings()).toEqual([]))
})

test('only the types in use are parsed, once', () => {
  const reads: string[] = []
  const schemas = shop(reads)
  for (const body of ['', 'count = 1']) queries({ 'main.tf': cart(body) }, schemas).findings()
  expect(reads).toEqual(['shop_cart'])
})

describe('hover', () => {
  function hover(marked: string) {
    const lines = marked.slice(0, marked.indexOf('|')).split('\n')
    const at = { filename: 'main.tf', line: lines.length, column: lines.at(-1)!.length + 1 }
    const { description, facts } = queries({ 'main.tf': marked.replace('|', '') }).hover(at) ?? {}
    return [description, facts?.[0]?.text]
  }

  test.each([
    ['resource "shop_c|art" "a" {}', 'Holds items.', 'the resource type shop_cart of hashicorp/shop 1.2.3'],
    ['resource "aws_v|pc" "a" {}', undefined, 'none for hashicorp/aws. It is not installed. Run init.'],
    ['resource "shop_cart" "a" { na|me = 1 }', 'What to call it.', 'string, required'],
    [cart('time|outs {}'), undefined, 'optional, at most 1'],
    [cart('dynamic "item" {\ncontent { s|ku = 1 }\n}'), undefined, 'string, required'],
    [cart('owners = { me = { pho|ne = 1 } }'), undefined, 'string, optional'],
    [cart('cou|nt = 1'), 'Makes this many instances, told apart by count.index.', 'number, optional'],
    [`${cart('')}locals { x = shop_cart.a[0].to|tal }`, 'The sum.', 'number, read-only'],
    [`${cart('')}locals { x = shop_cart.a[*].item[*].s|ku }`, undefined, 'string, required'],
    [`${cart('')}locals { x = shop_cart.a.owners.phone.em|ail }`, undefined, 'string, required'],
    [cart('lifecycle {\npostcondition { condition = self.to|tal }\n}'), 'The sum.', 'number, read-only'],
    [cart('unkno|wn = 1'), undefined, undefined],
  ])('%j', (marked, ...expected) => expect(hover(marked)).toEqual(expected))
})
