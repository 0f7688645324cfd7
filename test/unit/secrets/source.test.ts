import { expect, test } from 'vitest'
import { analyse } from '../../support/analysis'

function masked(files) {
  const { secrets, configuration, inputs } = analyse(files)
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
