import { expect, test } from 'vitest'
import { impactOf } from '../../../src/core/impact/impact'
import { analyse } from '../../support/analysis'
import { lookup, resource } from '../../support/explain'

function impact(files, address) {
  const { defers, mayChange } = impactOf(analyse(typeof files === 'string' ? { 'main.tf': files } : files), address)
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
