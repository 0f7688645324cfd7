import { expect, test } from 'vitest'
import { findingsOf } from '../../../src/core/api/findings'
import { queriesOf } from '../../../src/core/api/queries'
import { modelOf } from '../../support/model'

const ROOT = 'provider "tls" {\n  alias = "b"\n  region = "x"\n}\n'
const call = (name: string, body = '') => `module "${name}" {\n  source = "./m"\n  ${body}\n}\n`
const block = (body = '') => `provider "tls" {\n  alias = "b"\n  ${body}\n}\n`
const key = (mode = 'resource') => `${mode} "tls_key" "k" {\n  provider = tls.b\n}\n`
const PASSED = 'providers = { tls.b = tls.b }'

test.each([
  ['an empty block that nothing is passed for', call('m'), block() + key(), ['empty-provider-block']],
  ['an empty block that stands in for a passed one', call('m', PASSED), block() + key(), []],
  ['one call of two that passes nothing', call('m', PASSED) + call('n'), block() + key(), ['empty-provider-block']],
  ['an empty block that nothing uses', call('m'), block(), []],
  ['a configured block', call('m'), block('region = "y"') + key(), ['module-provider']],
  ['a configured block that only data uses', call('m'), block('region = "y"') + key('data'), []],
  ['a silenced block', call('m'), `# whyform:ignore empty-provider-block\n${block()}${key()}`, []],
])('%s', (_, root, child, rules) => {
  expect(findingsOf(modelOf({ 'main.tf': ROOT + root, 'm/main.tf': child })).map(({ rule }) => rule)).toEqual(rules)
})

test('the look-alike is found by source, whatever its local name', () => {
  const renamed = `terraform {\n  required_providers {\n    certs = { source = "hashicorp/tls" }\n  }\n}\n${ROOT.replace('tls', 'certs')}`
  const [finding] = findingsOf(modelOf({ 'main.tf': renamed + call('m'), 'm/main.tf': block() + key() }))
  expect(finding?.summary).toContain("not the root module's certs.b")
  expect(finding?.advice).toContain('providers = { tls.b = certs.b }')
})

test('a downloaded module gets no warning', () => {
  const manifest = { Modules: [{ Key: 'm', Source: 'registry.terraform.io/a/m/tls', Dir: '.terraform/modules/m' }] }
  const model = modelOf({
    'main.tf': 'module "m" {\n  source = "a/m/tls"\n}\n',
    '.terraform/modules/modules.json': JSON.stringify(manifest),
    '.terraform/modules/m/main.tf': block() + key(),
  })
  expect([model.overview().blockCount, findingsOf(model)]).toEqual([1, []])
})

test('the query and the hover give each step of the choice', () => {
  const queries = queriesOf(modelOf({ 'main.tf': ROOT + call('m', PASSED) + call('n'), 'm/main.tf': key() + block() }))
  const { provider, steps } = queries.provider({ address: 'module.m.tls_key.k[0]' })
  expect(provider).toBe('provider["registry.terraform.io/hashicorp/tls"].b')
  expect(steps.flatMap(({ snippets }) => snippets)).toEqual(['provider = tls.b', PASSED, 'provider "tls" {'])
  const facts = queries.hover({ filename: 'm/main.tf', line: 1, column: 12 })?.facts
  expect(facts).toContainEqual({ label: 'Choice 2', text: 'The call of module.m passes in tls.b as tls.b (main.tf:7)' })
  expect(facts).toContainEqual({ label: 'In other calls', text: `module.n.${provider}` })
  expect(() => queries.provider({ address: 'module.m' })).toThrow('no provider configuration')
})
