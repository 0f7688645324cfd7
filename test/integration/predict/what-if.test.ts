import { expect, test } from 'vitest'
import { impactOf } from '../../../src/core/impact/impact'
import { RootModel } from '../../../src/core/model/root-model'
import { readPlan } from '../../../src/core/plan/read'
import { Basis } from '../../../src/core/predict/basis'
import { referenceOf } from '../../../src/core/predict/reference'
import { memorySource } from '../../support/model'
import { apply, planJson, scratchFolder, writeFiles } from '../../support/terraform'

const FILES = {
  'terraform.tfvars': 'tags = { team = "web", env = "prod" }\n',
  'services.yaml': 'base: &base { tier: gold }\nbilling:\n  <<: *base\n  port: 80\n  note: null\nsearch:\n  port: 81\n  tier: tin\n',
  'motd.tftpl': 'Hello ${team}\n',
  'cell/main.tf':
    'variable "name" {}\nresource "terraform_data" "subnet" { triggers_replace = ["v1", var.name] }\noutput "id" { value = terraform_data.subnet.id }\n',
  'main.tf': `
variable "tags" {}
variable "spare" { default = false }
locals {
  services = { for name, each in yamldecode(file("services.yaml")) : name => each if name != "base" }
  profiles = { prod = { cidr = "10.0", size = 1 }, dev = { cidr = "10.1", size = 1 } }
}
resource "terraform_data" "team" { input = var.tags.team }
resource "terraform_data" "env" { triggers_replace = var.tags.env }
resource "terraform_data" "motd" { input = templatefile("motd.tftpl", { team = var.tags.team }) }
resource "terraform_data" "note" { input = local.services.billing.note }
resource "terraform_data" "spare" {
  count = var.spare ? 1 : 0
  input = var.tags.team
}
resource "terraform_data" "spares" { input = terraform_data.spare[*].id }
resource "terraform_data" "listener" {
  for_each         = local.services
  triggers_replace = each.value.port
  input            = each.value.tier
}
resource "terraform_data" "probe" {
  for_each = local.services
  lifecycle { replace_triggered_by = [terraform_data.listener[each.key].id] }
}
module "cell" {
  source   = "./cell"
  for_each = local.profiles
  name     = each.value.cidr
}
resource "terraform_data" "route" { input = module.cell["prod"].id }
resource "terraform_data" "sandbox" { input = module.cell["dev"].id }
output "team" { value = terraform_data.team.output }
`,
}

const EDITS = [
  ['var.tags.team', 'terraform.tfvars', '"web"', '"ops"'],
  ['terraform.tfvars', 'terraform.tfvars', '"web", env = "prod"', '"ops", env = "dev"'],
  ['var.spare', 'main.tf', 'default = false', 'default = true'],
  ['services.yaml:billing.port', 'services.yaml', '80', '90'],
  ['services.yaml:billing.note', 'services.yaml', 'null', 'x'],
  ['services.yaml:base.tier', 'services.yaml', 'gold', 'lead'],
  ['motd.tftpl', 'motd.tftpl', 'Hello', 'Bye'],
  ['local.profiles["prod"].cidr', 'main.tf', '10.0', '10.9'],
  ['module.cell', 'cell/main.tf', 'v1', 'v2'],
  ['terraform_data.team', 'main.tf', '"team" { input = var.tags.team', '"team" { input = 1'],
] as const

test('names just the instances that Terraform plans once the change is made', { timeout: 120_000 }, async () => {
  const dir = scratchFolder(FILES)
  await apply(dir)
  const model = new RootModel(memorySource(FILES), { root: '.', flavour: 'terraform', workspace: 'default' })
  const basis = new Basis(readPlan(await planJson(dir), 'terraform'), model, referenceOf(model))
  for (const [subject, file, from, to] of EDITS) {
    writeFiles(dir, { ...FILES, [file]: FILES[file].replace(from, to) })
    const plan = readPlan(await planJson(dir), 'terraform')
    const changes = plan.changes.filter(({ action, block }) => action !== 'no-op' && block !== subject)
    const outputs = [...plan.outputs].flatMap(([name, { action }]) => (action === 'no-op' ? [] : `output.${name}`))
    const { mayChange } = impactOf(model, subject, undefined, basis)
    const named = mayChange.flatMap(({ address, instances }) => (instances?.length ? instances : address))
    const planned = changes.map(({ action, address, block }) => (action === 'create' ? block : address))
    expect.soft(named.toSorted(), subject).toEqual([...planned, ...outputs].toSorted())
    const replaced = changes.flatMap(({ action, block }) => (action === 'replace' ? block : []))
    const warned = mayChange.flatMap(({ address, effect }) => (effect?.endsWith('replace') ? address : []))
    expect.soft(warned, subject).toEqual(expect.arrayContaining(replaced))
    const fromSource = impactOf(model, subject).mayChange.map(({ address }) => address)
    expect.soft(fromSource, subject).toEqual(expect.arrayContaining([...changes.map(({ block }) => block), ...outputs]))
  }
})
