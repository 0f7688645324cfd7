import { expect, test } from 'vitest'
import { impactOf } from '../../../src/core/impact/impact'
import { lookup, resource } from '../../support/explain'
import { modelOf } from '../../support/model'

function impact(files, address) {
  const { defers, mayChange } = impactOf(modelOf(typeof files === 'string' ? { 'main.tf': files } : files), address)
  const names = (list) => list.map((each) => each.address.split('.').at(-1)).toSorted()
  return { defers: names(defers), mayChange: names(mayChange) }
}

test('follows values, not orderings or mere mentions', () => {
  const source =
    resource('a') +
    'locals {\nboth = { used = terraform_data.a.id, other = 1 }\n}\n' +
    resource('uses', 'input = local.both.used') +
    resource('onward', 'input = terraform_data.uses.output') +
    resource('triggered', 'lifecycle {\nreplace_triggered_by = [terraform_data.a]\n}') +
    resource('mentions', 'input = local.both.other') +
    resource('ordered', 'depends_on = [terraform_data.a]')
  expect(impact(source, 'terraform_data.a')).toEqual({ defers: [], mayChange: ['onward', 'triggered', 'uses'] })
})

test('a deferral is certain down a chain of unknown results, and only possible past a condition', () => {
  const source =
    resource('a') +
    'variable "on" {}\n' +
    lookup('first', 'depends_on = [terraform_data.a]') +
    lookup('second', 'defaults = { x = data.terraform_remote_state.first.outputs }') +
    lookup('known', 'defaults = { x = data.terraform_remote_state.first.backend }') +
    lookup('maybe', 'defaults = { x = var.on ? data.terraform_remote_state.first.outputs : null }') +
    resource('fed', 'input = data.terraform_remote_state.second.outputs') +
    lookup('third', 'depends_on = [terraform_data.fed]')
  expect(impact(source, 'terraform_data.a')).toEqual({ defers: ['first', 'second', 'third'], mayChange: ['fed', 'known', 'maybe'] })
})

test('a variable reaches all of a module whose count it decides, but only the users of each.value', () => {
  const child = `variable "v" {}\n${resource('user', 'input = var.v')}${resource('bystander')}`
  const files = (line) => ({ 'main.tf': `variable "x" {}\nmodule "m" {\nsource = "./m"\n${line}\n}\n`, 'm/main.tf': child })
  expect(impact(files('count = var.x\nv = 1'), 'var.x').mayChange).toEqual(['bystander', 'm', 'user'])
  expect(impact(files('for_each = { a = var.x }\nv = each.value'), 'var.x').mayChange).toEqual(['user'])
})

test.each([
  ['for_each = var.keys', 'module.m[var.key].OUT'],
  ['for_each = var.keys', 'try(module.m[var.key].OUT, null)'],
  ['for_each = var.keys', 'lookup(module.m, var.key, null).OUT'],
  ['for_each = var.keys', 'values(module.m)[*].OUT'],
  ['for_each = var.keys', '{ for key, each in module.m : key => each.OUT }'],
  ['for_each = var.keys', '{ for key, each in module.m : key => { x = each.OUT, y = each.fed } }[var.key].x'],
  ['count = var.size', 'module.m[*].OUT'],
  ['count = var.size', 'one(module.m).OUT'],
  ['count = var.size', 'module.m[var.size - 1]["OUT"]'],
  ['count = var.size', 'flatten([module.m[*].OUT])[0].x'],
  ['', '(var.on ? module.m : null).OUT'],
  ['', '{ a = module.m, b = module.m }[var.key].OUT'],
  ['', 'module.m[*].OUT'],
])('with %j, %s takes only that output', (repetition, expression) => {
  const files = {
    'main.tf':
      `module "m" {\nsource = "./m"\n${repetition}\n}\n` +
      ['keys', 'key', 'size', 'on'].map((name) => `variable "${name}" {}\n`).join('') +
      resource('user', `input = ${expression.replace('OUT', 'fed')}`) +
      resource('bystander', `input = ${expression.replace('OUT', 'constant')}`),
    'm/main.tf': `${resource('a')}output "fed" { value = terraform_data.a.id }\noutput "constant" { value = { x = 1 } }\n`,
  }
  expect(impact(files, 'module.m.terraform_data.a').mayChange).toEqual(['user'])
})

test('each.value has only the part that is named, and a set’s keys are its elements', () => {
  const source =
    resource('a') +
    'variable "keys" {}\nlocals {\nall = { for key in var.keys : key => { id = terraform_data.a.id, name = key } }\n}\n' +
    resource('user', 'for_each = local.all\ninput = each.value.id') +
    resource('bystander', 'for_each = local.all\ninput = [each.key, each.value.name]') +
    resource('keyed', 'for_each = toset([for each in local.all : each.id])')
  expect(impact(source, 'terraform_data.a').mayChange).toEqual(['keyed', 'user'])
})

test('a data source that may have no instances is deferred only if it has', () => {
  const source = `variable "n" {}\n${resource('a')}${lookup('sure', 'count = 2\ndepends_on = [terraform_data.a]')}${lookup('maybe', 'count = var.n\ndepends_on = [terraform_data.a]')}`
  const notes = impactOf(modelOf({ 'main.tf': source }), 'terraform_data.a').defers.map(({ steps }) => steps.at(-1).note)
  expect(notes.map((note) => /no instances/.test(note))).toEqual([false, true])
})

test.each([
  ['count = var.on ? 1 : 0', 'try(module.m[0].host, "none")'],
  ['for_each = var.on ? { a = 1 } : {}', 'try(module.m["a"].host, "none")'],
  ['count = var.on ? 1 : 0', 'module.m[*].host'],
  ['for_each = var.on ? { a = 1 } : {}', '[for each in module.m : each.host]'],
])('what reads a module follows its %s, as %s', (expansion, use) => {
  const files = {
    'main.tf': `variable "on" {}\nmodule "m" {\nsource = "./m"\n${expansion}\n}\n${resource('reader', `input = ${use}`)}${resource('other')}`,
    'm/main.tf': 'output "host" {\nvalue = "fixed"\n}',
  }
  expect(impact(files, 'var.on').mayChange).toEqual(['m', 'reader'])
})
