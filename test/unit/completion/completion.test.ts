import { describe, expect, test } from 'vitest'
import { askAt, labelsAt, SCHEMAS } from '../../support/completion'

const FILES = {
  'declared.tf': `terraform {
  required_providers {
    cloud = { source = "hashicorp/cloud" }
  }
}
provider "cloud" { alias = "west" }
variable "env" { default = "dev" }
variable "env_name" {}
variable "sites" { type = map(object({ zone = string, ports = optional(list(object({ from = number, to = number }))) })) }
variable "vault" {
  sensitive = true
  default   = { hidden = { deeper = 1 } }
}
locals {
  teams   = { web = { size = 1 }, "a b" = { size = 2 } }
  loaded  = yamldecode(file("data/teams.yaml"))
  alias   = cloud_net.main
  wrapped = sensitive({ hidden = 1 })
  mixed   = { open = 1, secret = var.vault }
  derived = { for key, value in var.vault : key => 1 }
  loop    = local.loop
}
resource "cloud_net" "main" { cidr = "10.0.0.0/16" }
resource "cloud_net" "many" { count = 2 }
resource "cloud_net" "keyed" { for_each = toset(["a", "b"]) }
data "cloud_image" "base" {}
module "app" { source = "./modules/app" }
module "apps" {
  source = "./modules/app"
  count  = 1
}
`,
  'modules/app/main.tf': `variable "port" { default = 80 }
variable "title" {}
variable "scaling" { 
  type    = list(object({ max = optional(number), min = number }))
  default = []
}
resource "cloud_net" "own" {}
output "url" { value = "x" }
output "net" { value = cloud_net.own }
`,
  'data/teams.yaml': 'ops:\n  lead: x\n',
}
const around = (text: string) => ({ ...FILES, 'main.tf': text })
const value = (text: string) => around(`output "o" {\n  value = ${text}\n}\n`)
const host = (text: string) => around(`resource "cloud_host" "h" {\n  ${text}\n}\n`)
const NET = ['id', 'id_list', 'cidr']

describe('after a dot', () => {
  test.each([
    ['var.‸', ['env', 'env_name', 'sites', 'vault']],
    ['cloud_net.‸', ['main', 'many', 'keyed']],
    ['data.‸', ['cloud_image']],
    ['data.cloud_image.‸', ['base']],
    ['cloud_net.main.‸', NET],
    ['cloud_net.many.‸', ['[0]', '[*]']],
    ['cloud_net.keyed.‸', ['["a"]', '["b"]']],
    ['cloud_net.many[0].‸', NET],
    ['cloud_net.many[*].‸', NET],
    ['cloud_net.many.*.‸', NET],
    ['cloud_net.keyed[var.env].‸', NET],
    ['one(cloud_net.many).‸', NET],
    ['local.alias.‸', NET],
    ['module.app.‸', ['url', 'net']],
    ['module.apps[0].net.‸', NET],
    ['local.teams.‸', ['web', '["a b"]']],
    ['local.teams["‸"]', ['a b', 'web']],
    ['lookup(local.teams, "‸', ['a b', 'web']],
    ['local.loaded.ops.‸', ['lead']],
    ['var.sites["x"].ports[0].‸', ['from', 'to']],
    ['[for team in local.teams : team.‸]', ['size']],
    ['{ for name, site in var.sites : name => [for port in site.ports : port.‸', ['from', 'to']],
    ['[for net in (true ? cloud_net.many : []) : 1 if net.‸]', NET],
    ['[for site in merge({ a = {} }, var.sites) : site.‸]', ['zone', 'ports']],
    ['[for port in flatten([for site in var.sites : site.ports]) : port.‸]', ['from', 'to']],
    ['path.‸', ['module', 'root', 'cwd']],
    ['local.loop.‸', []],
    ['each.‸', []],
    ['1.‸', []],
  ])('%s', (text, labels) => expect(labelsAt(value(text), SCHEMAS)).toEqual(labels))

  test.each([
    ['for_each = local.teams\n  name = each.value.‸', ['size']],
    ['for_each = var.sites\n  name = each.value.‸', ['zone', 'ports']],
    ['for_each = cloud_net.keyed\n  name = each.value.‸', NET],
    ['name = count.‸\n  count = 2', ['index']],
    ['count = 2\n  name = cloud_net.many.‸', ['[count.index]', '[0]', '[*]']],
    ['for_each = each.‸', []],
    ['dynamic "disk" {\n for_each = local.teams\n iterator = it\n content {\n size = it.value.‸\n}\n}', ['size']],
    ['lifecycle {\n postcondition {\n condition = self.ima‸\n}\n}', ['image']],
    ['name = self.‸', []],
  ])('%j', (text, labels) => expect(labelsAt(host(text), SCHEMAS)).toEqual(labels))

  test('without a schema, the written arguments are offered', () => expect(labelsAt(value('cloud_net.main.‸'))).toEqual(['cidr']))

  test.each([
    'var.vault.‸',
    'var.vault["‸"]',
    'var.vault.hidden.‸',
    'local.wrapped.‸',
    'local.mixed.secret.‸',
    'local.derived.‸',
    '[for each in var.vault : each.‸]',
    'values(var.vault)[*].‸',
  ])('%s reveals no key of a sensitive value', (text) => expect(labelsAt(value(text), SCHEMAS)).toEqual([]))
})

describe('half-typed text', () => {
  test.each([
    'output "o" {\n  value = module.app.‸',
    'output "o" {\n  value = merge({ a = [upper(module.app.‸\n}\n',
    'output "o" {\n  value = "x-${module.app.‸}"\n}\n',
    'output "o" {\n  value = "x-${module.app.‸\n}\n',
    'output "o" {\n  value = <<-EOT\n    # "${module.app.‸}\n  EOT\n}\n',
    'output "o" {\n  value = <<EOT\n%{ for each in module.apps ~}\n${each.‸}',
    'locals {\n  a = upper("x\n  b = [1,\n  c = module.app.‸\n}\n',
    'resource "a" "b" {\n  tags = {\noutput "o" {\n  value = module.app.‸\n}\n',
    '\uFEFFoutput "o" {\r\n\tvalue = ["é😀", module.app.‸]\r\n}',
  ])('%j', (text) => expect(labelsAt(around(text))).toEqual(['url', 'net']))

  test.each(['1 # var.‸', '1 // var.‸', '/* var.‸ */ 1', '"var.‸"', '"$${var.‸}"', '"${1} var.‸"', '<<EOT\nvar.‸\nEOT', '<<E‸', '[for e‸'])(
    'nothing in %j',
    (text) => expect(labelsAt(value(text))).toEqual([]),
  )
})

test('text that is cut off anywhere still gets a range around the cursor', () => {
  const text = 'resource "a" "b" {\n  x = { for k, v in f(local.teams)[*].a : "\\"${k}" => <<E\n%{ if v }é%{ endif }\nE\n} /* c */ )]\n}}'
  for (let length = 0; length <= text.length; length++) {
    const cut = text.slice(0, length)
    const { range } = askAt('completions', around(`${cut}‸`), SCHEMAS) ?? {}
    expect(range?.end.line ?? cut.split('\n').length).toBe(cut.split('\n').length)
  }
})

describe('bodies', () => {
  test('block types at the top', () => expect(labelsAt(around('re‸')).slice(0, 2)).toEqual(['resource', 'removed']))

  test('what is required comes first, and what is set or only read is left out', () => {
    const labels = labelsAt(host('image = "x"\n  ‸\n  name = "y"\n  boot {}\n  count = 1'), SCHEMAS)
    expect(labels.slice(0, 5)).toEqual(['all required', 'net_id', 'disk', 'name_prefix', 'limits'])
    for (const absent of ['image', 'name', 'boot', 'id', 'count', 'for_each']) expect(labels).not.toContain(absent)
  })

  test('a type brings its name and what it requires', () => {
    const { items, range } = askAt('completions', around('resource "cloud_h‸"\n'), SCHEMAS)
    expect(items[0].snippet).toBe('cloud_host" "${1:this}" {\n\timage  = $2\n\tnet_id = $3\n\tdisk {\n\t\tsize = $0\n\t}\n}')
    expect([range.start.column, range.end.column]).toEqual([11, 19])
  })

  test('a type in a whole header changes alone', () => {
    const [item] = askAt('completions', around('resource "cloud_h‸" "x" {}\n'), SCHEMAS).items
    expect(item).toEqual({ label: 'cloud_host', kind: 'type', text: 'cloud_host' })
  })

  test.each([
    ['disk {\n  ‸\n}', ['size', 'label']],
    ['dynamic "‸"', ['disk', 'boot']],
    ['dynamic "disk" {\n content {\n ‸\n}\n}', ['size', 'label']],
    ['limits = {\n ‸\n}', ['memory', 'cpu']],
    ['tags = {\n na‸\n}', []],
    ['provider = cl‸', ['cloud.west', 'cloud']],
    ['depends_on = [cloud_net.main, mod‸]', ['module.app', 'module.apps']],
    ['depends_on = [cloud_net.k‸]', ['cloud_net.keyed']],
    ['lifecycle {\n ignore_changes = [name‸]\n}', ['name', 'name_prefix']],
    ['name = provider::cl‸', ['provider::cloud::parse']],
  ])('%j', (text, labels) => expect(labelsAt(host(text), SCHEMAS)).toEqual(labels))

  test('a module’s inputs, and their fields', () => {
    const call = (text: string) => around(`module "m" {\n  source = "./modules/app"\n  ${text}\n}\n`)
    expect(labelsAt(call('‸')).slice(0, 3)).toEqual(['title', 'port', 'scaling'])
    expect(labelsAt(call('scaling = [{ ‸ }]'))).toEqual(['min', 'max'])
  })

  test.each(['terraform.tfvars', 'envs/prod.tfvars'])('the variables that %s has not set', (name) => {
    expect(labelsAt({ ...FILES, [name]: 'env = "x"\nen‸' })).toEqual(['env_name'])
    expect(labelsAt({ ...FILES, [name]: 'sites = {\n  a = { ‸ }\n}' })).toEqual(['zone', 'ports'])
    expect(labelsAt({ ...FILES, [name]: 'env = var.‸' })).toEqual([])
  })

  test('type constraints', () => {
    expect(labelsAt(around('variable "v" {\n  type = list(st‸)\n}'))[0]).toBe('string')
    expect(labelsAt(around('variable "v" {\n  type = object({ a = opt‸ })\n}'))[0]).toBe('optional')
  })

  test('a module that the root does not call has its own names', () =>
    expect(labelsAt({ ...FILES, 'other/main.tf': 'variable "own" {}\noutput "o" { value = var.‸ }' })).toEqual(['own']))
})

describe('files', () => {
  test.each([
    ['file("data/‸")', ['teams.yaml']],
    ['templatefile("${path.module}/mo‸", {})', ['modules/']],
    ['fileset("./‸", "*")', ['data/', 'modules/']],
    ['upper("data/‸")', []],
  ])('%s', (text, labels) => expect(labelsAt(value(text))).toEqual(labels))

  test('a module’s source', () => expect(labelsAt(around('module "m" {\n  source = "./modules/‸"\n}'))).toEqual(['app/']))

  test('a template has what it is given', () => {
    const caller = value('templatefile("motd.txt", { teams = local.teams })')
    expect(labelsAt({ ...caller, 'motd.txt': 'Hi ${tea‸}' })[0]).toBe('teams')
    expect(labelsAt({ ...caller, 'motd.txt': '%{ for team in teams }${team.‸}%{ endfor }' })).toEqual(['size'])
    expect(labelsAt({ ...caller, 'motd.txt': 'Hi tea‸' })).toEqual([])
  })
})

describe('Enter', () => {
  const accepts = (files, schemas?) => askAt('completions', files, schemas)?.finished === false

  test.each([
    'cloud_net.main.id‸',
    'var.env‸',
    'var.env‸_name',
    'var.envn‸',
    'true‸',
    'null‸',
    '10‸',
    '1e3‸',
    '[‸]',
    '[for‸]',
    '[for e in‸',
    '[for e in var.sites : e‸]',
    '[for e in var.sites : e if‸]',
    '{ en‸ }',
    '{ a = 1 }‸',
    'merge(‸)',
    '"text"‸',
    'var.env ? 1 :‸',
    'max([1]...‸)',
    'file("data/te‸")',
    'data.cloud_image.base.id‸',
  ])('leaves %s alone', (text) => {
    expect(accepts(value(text), SCHEMAS)).toBe(false)
    expect(accepts(value(text))).toBe(false)
  })

  test.each([
    'locals {\n  en‸\n}',
    'locals {\n}‸',
    'variable "en‸" {}',
    'resource "cloud_net" "ma‸"',
    'resource "cloud_net‸" "x" {}',
    'resource "cloud_host" "h" {‸}',
    'resource "cloud_host" "h" {\n  name‸ = 1\n}',
    'resource "cloud_host" "h" {\n  name = 1\n  name‸\n}',
    'resource "cloud_host" "h" {\n  provider = cloud‸\n}',
    'moved {\n  to = cloud_net.ma‸\n}',
    'moved {\n  from = cloud_net.ma‸\n}',
  ])('leaves %j alone', (text) => expect(accepts(around(text), SCHEMAS)).toBe(false))

  test.each(['var.‸', 'var.si‸', 'cloud_net.main.ci‸', 'upp‸'])('completes %s', (text) => expect(accepts(value(text), SCHEMAS)).toBe(true))
})

describe('functions', () => {
  const activeIn = (text: string) => {
    const signature = askAt('signature', value(text))
    return signature && signature.label.slice(...signature.parameters[signature.active])
  }

  test.each([
    ['cidrsubnet(‸', 'prefix string'],
    ['cidrsubnet(lower("a,b"), [1, 2, ‸', 'newbits number'],
    ['cidrsubnet(lower(‸), 8, 1)', 'str string'],
    ['format("%s", 1, 2, "${‸}")', '…args any'],
    ['core::upper(\n‸\n)', 'str string'],
    ['upper("a")‸', null],
    ['[for a in (‸', null],
  ])('%j', (text, parameter) => expect(activeIn(text)).toBe(parameter))

  test('hover', () => {
    expect(askAt('hover', value('up‸per("a")'))).toMatchObject({
      title: 'upper(str string) string',
      description: 'The text in upper case.',
    })
    for (const text of ['each.va‸lue', 'ea‸ch.value'])
      expect(askAt('hover', host(`for_each = var.sites\n  name = ${text}`))).toMatchObject({ title: 'each.value' })
  })
})
