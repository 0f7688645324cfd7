import { expect, test } from 'vitest'
import { subjectAt } from '../../../src/core/impact/cursor'
import { impactOf } from '../../../src/core/impact/impact'
import { modelOf } from '../../support/model'

const MAIN = `variable "tags" { default = { team = "web", env = "prod" } }
locals {
  all = yamldecode(file("s.yaml"))
  zones = { "eu west" = { cidr = "a" }, us = { cidr = "b" } }
}

resource "terraform_data" "team" { input = var.tags.team }
resource "terraform_data" "env" { triggers_replace = var.tags.env }
resource "terraform_data" "eu" { input = local.zones["eu west"].cidr }
resource "terraform_data" "port" { input = local.all.billing.ports[1] }
resource "terraform_data" "name" { input = local.all.billing.name }
resource "terraform_data" "none" {
  count = 0
  input = var.tags.team
}
`
const YAML = 'billing:\n  name: café\n  ports:\n    - 80\n    - 81\n'
const model = modelOf({ 'main.tf': MAIN, 's.yaml': YAML })
const reached = (subject: string, within = model) =>
  impactOf(within, subject).mayChange.map(({ address, effect }) => address.split('.').at(-1) + (effect ? '!' : ''))

test.each([
  ['var.tags.team', ['team']],
  ['var.tags["env"]', ['env!']],
  ['local.zones["eu west"].cidr', ['eu']],
  ['local.zones.us', []],
  ['s.yaml:billing.ports[1]', ['port']],
  ['s.yaml:billing.ports[0]', []],
  ['./s.yaml', ['port', 'name']],
])('with no plan, %s reaches %j', (subject, names) => {
  expect(reached(subject)).toEqual(names)
})

test('a key is found in a file with CRLF, a BOM or decomposed letters', () => {
  for (const text of [YAML.replaceAll('\n', '\r\n'), `\uFEFF${YAML}`, YAML.normalize('NFD')])
    expect(reached('s.yaml:billing.ports[1]', modelOf({ 'main.tf': MAIN, 's.yaml': text }))).toEqual(['port'])
})

test.each([
  ['s.yaml:billing.prot', 'There is nothing at s.yaml:billing.prot.'],
  ['t.yaml:billing', 'There is no file at t.yaml.'],
  ['s.yaml:a b', 'a b is not a path of keys.'],
  ['terraform_data.team.id', 'is an attribute'],
])('refuses %s', (subject, words) => {
  expect(() => reached(subject)).toThrow(words)
})

test.each([
  ['s.yaml', 5, 7, 's.yaml:billing.ports[1]'],
  ['s.yaml', 2, 4, 's.yaml:billing.name'],
  ['main.tf', 1, 46, 'var.tags.env'],
  ['main.tf', 4, 28, 'local.zones["eu west"].cidr'],
  ['main.tf', 7, 50, 'var.tags'],
  ['main.tf', 7, 55, 'var.tags.team'],
  ['main.tf', 7, 37, 'terraform_data.team'],
  ['main.tf', 6, 1, 'main.tf'],
])('the cursor in %s at %i:%i means %s', (filename, line, column, subject) => {
  expect(subjectAt(model, { filename, line, column })).toBe(subject)
})
