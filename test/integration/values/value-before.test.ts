import { expect, it } from 'vitest'
import { learnOutput } from '../../../src/core/api/interpret'
import { partQueries } from '../../../src/core/values/part-queries'
import { valueQueries } from '../../../src/core/values/queries'
import { memorySource, modelOf } from '../../support/model'
import { apply, planJson, scratchFolder, terraform, writeFiles } from '../../support/terraform'

const source = (size: string, secret: string) => `locals { size = "${size}" }
resource "terraform_data" "a" {
  count = 2
  input = { size = local.size, fixed = upper("x") }
}
resource "terraform_data" "ignoring" {
  input = local.size
  lifecycle { ignore_changes = [input] }
}
resource "terraform_data" "hidden" { input = ${secret} }
resource "terraform_data" "reader" { input = terraform_data.a[1].output }
output "loud" { value = upper(local.size) }
output "read" { value = [terraform_data.a[1].input.size] }
`

it('gives an old value only where the state holds it', async () => {
  const dir = scratchFolder({ 'main.tf': source('small', 'sensitive("hunter2")') })
  await terraform(dir, 'init')
  await apply(dir)
  const text = source('large', '"open"')
  writeFiles(dir, { 'main.tf': text })
  const model = modelOf({ 'main.tf': text })
  const plan = learnOutput(model, { json: await planJson(dir) }).plan!
  const at = (line: number, word: string, kept?: Set<string>) => {
    const place = { filename: 'main.tf', line, column: text.split('\n')[line - 1]!.indexOf(word) + 1 }
    return valueQueries(model, { plan, kept, isStale: kept !== undefined }).value({ subject: { kind: 'source', at: place } })!.rows
  }
  const changes = (...args: Parameters<typeof at>) => at(...args).map(({ before, text: now }) => [before, now])

  expect(changes(4, 'local')).toEqual([
    ['"small"', '"large"'],
    ['"small"', '"large"'],
  ])
  expect(changes(4, 'upper')).toEqual([[undefined, '"X"']])
  expect(changes(7, 'local')).toEqual([[undefined, '"large"']])
  expect(changes(1, 'size')).toEqual([[undefined, '"large"']])
  expect(JSON.stringify(at(10, '"open"'))).not.toContain('hunter2')
  expect(changes(12, 'upper')).toEqual([['"SMALL"', '"LARGE"']])
  expect(changes(13, 'size')).toEqual([['"small"', '"large"']])
  expect(at(11, 'output')).toMatchObject([
    { status: 'after-apply', before: '{ fixed = "X", size = "small" }', reason: expect.stringContaining('terraform_data.a[1].output') },
  ])
  expect(changes(4, 'local', new Set())).toEqual([[undefined, '"large"']])
})

const filesOf = (size: string, pin: string) => ({
  'main.tf': `variable "size" {}
locals {
  all = { size = var.size, fixed = 1, zones = [for z in ["a", "b"] : "\${z}-\${var.size}"] }
  pin = ${pin}
}
module "m" {
  source = "./m"
  name   = join("${size[0]}", [upper(local.all.size), "x"])
}
`,
  'm/main.tf': 'variable "name" {}\nresource "terraform_data" "a" { input = var.name }\n',
  'terraform.tfvars': `size = "${size}"\n`,
})

it('gives any expression the value that the applied source gave it', async () => {
  const [applied, files] = [filesOf('small', 'sensitive("hunter2")'), filesOf('large', '"open"')]
  const dir = scratchFolder(applied)
  await terraform(dir, 'init')
  await apply(dir)
  writeFiles(dir, files)
  const model = modelOf(files)
  const plan = learnOutput(model, { json: await planJson(dir) }).plan!
  const factsWith = (...versions) => {
    const runs = versions.map((each, index) => ({ label: `run ${index}`, source: memorySource(each), records: () => true }))
    return { plan, kept: undefined, isStale: false, history: () => ({ runs: () => runs, commits: () => [], shortfall: () => undefined }) }
  }
  const subjectAt = (word, filename = 'main.tf') => {
    const lines = files[filename].slice(0, files[filename].indexOf(word)).split('\n')
    return { kind: 'source' as const, at: { filename, line: lines.length, column: lines.at(-1).length + 1 } }
  }
  const neverApplied = filesOf('medium', '"open"')
  const facts = factsWith(files, neverApplied, applied)
  const before = (subject, given = facts) =>
    valueQueries(model, given)
      .value({ subject })!
      .rows.map((row) => row.before)

  expect(before(subjectAt('size', 'terraform.tfvars'))).toEqual(['"small"'])
  expect(before(subjectAt('variable'))).toEqual(['"small"'])
  expect(before(subjectAt('variable', 'm/main.tf'))).toEqual(['"SMALLsx"'])
  expect(before(subjectAt('name '))).toEqual(['"SMALLsx"'])
  expect(before(subjectAt('upper'))).toEqual(['"SMALL"'])
  expect(before(subjectAt('-$'))).toEqual(['"a-small"', '"b-small"'])
  expect(before({ kind: 'typed', expression: 'local.all.size' })).toEqual(['"small"'])
  for (const word of ['fixed', '"l"', 'pin']) expect(before(subjectAt(word))).toEqual([undefined])
  expect(before({ kind: 'typed', expression: 'upper(local.pin)' })).toEqual([undefined])
  expect(before(subjectAt('upper'), factsWith(files, neverApplied))).toEqual([undefined])

  const parts = (...path) => partQueries(model, facts).valuePage({ subject: subjectAt('all ='), path, offset: 0, limit: 9 })!.children
  expect(parts().map((part) => part.before)).toEqual([undefined, '"small"', '["a-small", "b-small"]'])
  expect(parts('zones').map((part) => part.before)).toEqual(['"a-small"', '"b-small"'])
})
