import { expect, test } from 'vitest'
import { findingsOf } from '../../../src/core/api/findings'
import { interpret } from '../../../src/core/api/interpret'
import { NOTHING_KNOWN } from '../../../src/core/secrets/places'
import { recoverSecrets, showsEdit } from '../../../src/core/secrets/recover'
import { modelOf } from '../../support/model'

function masked(files) {
  const { secrets, configuration, inputs } = modelOf(files)
  return [...configuration.files.values(), ...inputs.files]
    .map((file) => secrets.maskSpan({ file, start: 0, end: file.text.length }))
    .join('\n')
}

test.each([
  ['a variable file', { 'main.tf': 'variable "v" {\nsensitive = true\n}', 'terraform.tfvars': 'v = { a = "hunter2", b = 77 }' }],
  ['an ephemeral default', { 'main.tf': 'variable "v" {\nephemeral = true\ndefault = "hunter2"\n}' }],
  ['a heredoc', { 'main.tf': 'locals {\nx = sensitive(<<EOT\nfirst\nhunter2\nEOT\n)\n}' }],
  ['a provider password', { 'main.tf': 'provider "p" {\npassword = "hunter2"\n}' }],
  [
    'a local passed to a module',
    {
      'main.tf': 'locals {\nx = "hunter2"\n}\nmodule "m" {\nsource = "./m"\nv = local.x\n}',
      'm/main.tf': 'variable "v" {\nsensitive = true\n}',
    },
  ],
])('masks %s and keeps the lines', (_, files) => {
  const text = masked(files)
  expect(text).not.toMatch(/hunter2|77/)
  expect(text).toContain('(sensitive)')
  expect(text.split('\n')).toHaveLength(Object.values(files).join('\n').split('\n').length)
})

test('masks what core::sensitive marks', () => {
  expect(masked({ 'main.tf': 'locals {\nx = core::sensitive("hunter2")\n}' })).not.toContain('hunter2')
})

const PLAN_WITH_SECRET = JSON.stringify({
  format_version: '1.2',
  planned_values: {},
  output_changes: { o: { actions: ['no-op'], after: 'hunter2', after_sensitive: true } },
})

test.each([
  ['its own plan', (model) => interpret(model, { json: PLAN_WITH_SECRET })],
  ['another analysis', (model) => model.inheritSecrets({ ...NOTHING_KNOWN, texts: ['hunter2'] })],
])('findings that were already listed hide a secret learned from %s', (_, learn) => {
  const model = modelOf({ 'main.tf': 'resource "t" "a" {\ninput = ["hunter2", uuid()]\n}' })
  expect(JSON.stringify(findingsOf(model))).toContain('hunter2')
  learn(model)
  expect(JSON.stringify(findingsOf(model))).toContain('(sensitive)')
  expect(JSON.stringify(findingsOf(model))).not.toContain('hunter2')
})

test.each([
  ['a = ["(sensitive)", "(sensitive)"]\n', '# new\r\na = ["first", "second"]\r\n', ['first', 'second']],
  ['pin = (sensitive)\n', 'pin = "42"\n', ['42']],
  ['a = <<X\n(sensitive)\nX\nb = 1\n', 'a = <<X\nkey text\nX\nb = 2\n', ['key text']],
  ['a = "(sensitive)"\nb = 1\n', 'c = "other"\nb = 1\n', []],
])('recovers what %j hid', (stored, current, secrets) => {
  expect(recoverSecrets(stored, current)).toEqual(secrets)
})

test.each([
  ['a = 100\n', 'a = (sensitive)\n', false],
  ['a = f((sensitive), 1)\n', 'a = f(",", 1)\n', false],
  ['a = var.b\n', 'a = (sensitive)\n', true],
  ['a = 100\nb = 1\n', 'a = (sensitive)\nb = 2\n', true],
  ['a = (sensitive)\n', 'a = (sensitive)\nb = 2\n', true],
])('tells an edit from a change of masks: %j and %j', (before, after, isEdit) => {
  expect(showsEdit(before, after)).toBe(isEdit)
})
