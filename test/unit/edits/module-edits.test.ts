import { expect, it } from 'vitest'
import { moduleEdits } from '../../../src/core/edits/module-edits'
import { parse } from '../../../src/core/hcl/parse'

const edits = (old: string, now: string) =>
  moduleEdits([parse('main.tf', old)], [parse('main.tf', now)]).map(({ kind, key }) => `${kind} ${key}`)
const source = (locals: string[], input: string) =>
  `locals {\n${locals.join('\n')}\n}\nresource "terraform_data" "r" {\n  input = ${input}\n}\n`

it('tells a rename from a new value of the same local', () => {
  const uses = (name: string) => `{ a = [${name}], b = cidrsubnet(${name}, 8, 1), c = "x-\${${name}}" }`
  expect(edits(source(['a = "10.0.0.0/16"'], uses('local.a')), source(['b = "10.1.0.0/16"'], uses('local.b')))).toEqual([
    'renamed local.b',
    'changed local.b',
  ])
})

it('follows a rename through a reader that is renamed too, and to a variable', () => {
  const old = `variable "v" { default = 1 }\n${source(['a = { n = var.v }'], 'local.a.n')}`
  const now = `variable "w" { default = [] }\n${source(['b = { n = var.w }'], 'local.b.n')}`
  expect(edits(old, now)).toEqual(['renamed local.b', 'renamed var.w', 'changed var.w.default'])
})

it.each([
  ['split in two', source(['a = 1'], '{ x = local.a, y = local.a }'), source(['b = 2', 'c = 3'], '{ x = local.b, y = local.c }')],
  ['merged', source(['a = 1', 'b = 2'], '{ x = local.a, y = local.b }'), source(['c = 3'], '{ x = local.c, y = local.c }')],
  ['read elsewhere', source(['a = 1'], '{ x = local.a, y = 0 }'), source(['b = 2'], '{ x = 0, y = local.b }')],
])('sees no rename in locals that are %s', (_, old, now) => {
  expect(edits(old, now).filter((edit) => edit.startsWith('renamed'))).toEqual([])
})
