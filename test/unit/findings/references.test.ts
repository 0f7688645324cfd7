import { expect, test } from 'vitest'
import { findingsOf } from '../../../src/core/api/findings'
import { modelOf } from '../../support/model'

const CHILD = 'variable "in" {\n  default = 1\n}\noutput "address" {\n  value = var.in\n}\n'
const BASE = 'module "m" {\n  source = "./m"\n}\nresource "t" "a" {}\ndata "t" "d" {}\nlocals {\n  region = 1\n}\n'
const user = (body: string, mode = 'resource') => `${mode} "t" "user" {\n  ${body}\n}\n`
const foundIn = (text: string, more = {}, options = {}) =>
  findingsOf(modelOf({ 'main.tf': BASE + text, 'm/main.tf': CHILD, ...more }, options))
const outline = (...args: Parameters<typeof foundIn>) => foundIn(...args).map(({ severity, rule }) => `${severity} ${rule}`)

test.each([
  ['x = module.m.adress', ['error unknown-output']],
  ['depends_on = [module.m.adress]', ['warning unknown-output']],
  ['x = local.region > 1 ? module.m.adress : 0', ['warning unknown-output']],
  ['x = try(module.m.adress, 0)', []],
  ['x = try(local.nothing, 0)', ['error undeclared-reference']],
  ['x = [for t in [{ nothing = 1 }] : t.nothing]', []],
  ['x = t.a.id\n  depends_on = [t.a]', ['info redundant-depends-on']],
  ['x = t.a[0].id\n  depends_on = [t.a]', []],
  ['x = t.a.0.id\n  depends_on = [t.a]', []],
  ['x = data.t.d.id\n  depends_on = [data.t.d]', []],
  ['x = module.m.address\n  depends_on = [module.m]', []],
  ['depends_on = [t.a]', []],
])('%j', (body, expected) => {
  expect(outline(user(body))).toEqual(expected)
})

test('the depends_on of a data source is never called redundant', () => {
  expect(outline(user('x = t.a.id\n  depends_on = [t.a]', 'data'))).toEqual([])
})

test.each([
  ['module.m.adress', 'address'],
  ['local.regoin', 'local.region'],
  ['var.region', 'local.region'],
  ['t.d.id', 'data.t.d'],
])('%s suggests %s', (reference, meant) => {
  expect(foundIn(user(`x = ${reference}`))[0]?.advice).toContain(`Did you mean ${meant}?`)
})

test('every undeclared name is reported, though only the first hundred are searched for', () => {
  const misspelled = Array.from({ length: 150 }, (_, index) => `local.region${index % 10}${'abcdefghijklmno'[Math.floor(index / 10)]}`)
  const advice = foundIn(user(`x = [${misspelled.join(', ')}, var.region]`)).map((finding) => finding.advice)
  expect(advice).toHaveLength(151)
  expect(advice.filter((text) => text === 'Did you mean local.region?')).toHaveLength(101)
  expect(advice.at(-1)).toBe('Did you mean local.region?')
})

test("a module's argument is looked up in its caller", () => {
  const [finding] = foundIn('module "n" {\n  source = "./m"\n  in = var.in\n}\n')
  expect(finding?.summary).toBe('var.in is not declared in the root module')
})

test.each([
  ['terraform', /^Terraform .* waits for all of module\.m/],
  ['tofu', /^OpenTofu .* waits for nothing/],
])('says what the entry means in %s', (flavour, meaning) => {
  expect(foundIn(user('depends_on = [module.m.nothing]'), {}, { flavour })[0]?.steps.at(-1)?.summary).toMatch(meaning)
})

test('says nothing of what a broken or missing file may declare', () => {
  expect(outline(user('x = var.later'), { 'variables.tf': 'variable "later {\n' })).toEqual([])
  expect(outline(user('x = module.m.later'), { 'm/outputs.tf': 'output "later {\n' })).toEqual([])
  expect(outline(`module "far" {\n  source = "a/b/c"\n}\n${user('x = module.far.id')}`)).toEqual([])
  expect(outline(user('x = var.later'), { 'm/outputs.tf': 'output "later {\n' })).toEqual(['error undeclared-reference'])
})

test('caller is declared in an action, and nowhere else', () => {
  expect(outline('action "t" "a" {\n  config {\n    x = caller.id\n  }\n}\n')).toEqual([])
  expect(outline(user('x = caller.id'))).toEqual(['error undeclared-reference'])
})
