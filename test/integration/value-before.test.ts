import { expect, it } from 'vitest'
import { learnOutput } from '../../src/core/api/interpret'
import { valueQueries } from '../../src/core/values/queries'
import { modelOf } from '../support/model'
import { apply, planJson, scratchFolder, terraform, writeFiles } from '../support/terraform'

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
