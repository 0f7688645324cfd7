import { expect, test } from 'vitest'
import { resource, versionsOf } from '../../support/explain'
import { foreseenIn, plannedIn, predicted } from '../../support/prediction'
import { apply, planJson, scratchFolder, writeFiles } from '../../support/terraform'

async function besidePlan(marked: string) {
  const { before, after } = versionsOf(marked)
  const dir = scratchFolder(before)
  await apply(dir)
  const prediction = predicted(after, await planJson(dir), before)
  writeFiles(dir, after)
  return { prediction, foreseen: foreseenIn(prediction), planned: plannedIn(await planJson(dir)) }
}

test('a secret in an updated object does not make what is read beside it sensitive', async () => {
  const { prediction, foreseen, planned } = await besidePlan(
    'variable "password" {\ndefault = "canary"\nsensitive = true\n}\n' +
      resource(
        'db',
        'input = { password = var.password, name = "n", port = «1|2» }',
        'triggers_replace = nonsensitive(sha1(var.password))',
      ) +
      resource('name', 'input = terraform_data.db.input.name') +
      resource('hash', 'input = terraform_data.db.triggers_replace') +
      resource('copy', 'input = "${terraform_data.db.input.password}«1|2»"'),
  )
  expect(planned).toEqual(['update terraform_data.copy', 'update terraform_data.db'])
  expect(foreseen).toEqual(planned)
  expect(JSON.stringify(prediction)).not.toContain('canary')
})

test('a change of sensitivity alone is an update that leaves the output known', async () => {
  const { prediction, foreseen, planned } = await besidePlan(
    resource('marked', 'input = «"a"|sensitive("a")»') +
      resource('reader', 'input = terraform_data.marked.output') +
      resource('unmarked', 'input = «sensitive("b")|"b"»') +
      resource('part', 'input = [sensitive("c"), «"d"|sensitive("d")»]') +
      'output "o" {\nvalue = 1\n«|sensitive = true»\n}\n',
  )
  expect(planned).toHaveLength(3)
  expect(foreseen).toEqual(planned)
  expect(prediction.outputs).toMatchObject([{ address: 'output.o', action: 'update', foreseen: { certain: true } }])
})

test('a test that Terraform may decide on an unknown value is only a possible change', async () => {
  const id = 'terraform_data.source.id'
  const tests = [`${id} != null`, `"a-\${${id}}" != ""`, `startswith("a-\${${id}}", "a")`, `length(toset(["a", ${id}])) > 0`]
  const { prediction, foreseen, planned } = await besidePlan(
    resource('source', 'triggers_replace = «1|2»') +
      resource('user', `input = upper(${id})`) +
      resource('counted', `count = "a-\${${id}}" != "" ? 1 : 0`) +
      tests.map((each, index) => resource(`test${index}`, `input = ${each} ? "y" : "n"`)).join(''),
  )
  expect(planned).toEqual(['replace terraform_data.source', 'update terraform_data.user'])
  expect(foreseen.filter((line) => !line.includes('?'))).toEqual(planned)
  expect(prediction.warnings).toEqual([expect.stringMatching(/^The plan may fail/)])
})

test('the same JSON in another form may change a provider’s object', async () => {
  const { foreseen, planned } = await besidePlan(
    'resource "random_pet" "name" {\nprefix = «jsonencode({ a = 1 })|"{ \\"a\\": 1 }"»\nlength = «2|"2"»\n}\n' +
      'resource "random_pet" "same" {\nlength = «2|"2"»\n}\n',
  )
  expect(planned).toEqual(['replace random_pet.name'])
  expect(foreseen).toEqual(['update or replace? random_pet.name'])
})

test('an object that its provider works out from an argument need not get a new id', async () => {
  const { foreseen, planned } = await besidePlan(
    resource('source', 'input = «1|2»') +
      'resource "time_static" "t" {\nrfc3339 = "2020-01-01T00:00:00Z"\nlifecycle {\nreplace_triggered_by = [terraform_data.source]\n}\n}\n' +
      resource('user', 'input = time_static.t.id'),
  )
  expect(planned).toEqual(['replace time_static.t', 'update terraform_data.source'])
  expect(foreseen).toEqual([...planned, 'update? terraform_data.user'])
})

test('an unknown input with an ignored key may be ignored whole', async () => {
  const { foreseen, planned } = await besidePlan(
    resource('source', 'input = { a = «1|2» }') +
      resource('user', 'input = terraform_data.source.output', 'lifecycle {\nignore_changes = [input["a"]]\n}'),
  )
  expect(planned).toEqual(['update terraform_data.source'])
  expect(foreseen).toEqual([...planned, 'update? terraform_data.user'])
})

test('a loop over a set in the state does not give its instances positions for keys', async () => {
  const { foreseen, planned } = await besidePlan(
    resource('source', 'input = toset(["a"])') +
      resource('each', 'for_each = { for key, name in terraform_data.source.input : key => name }', 'input = «1|2»'),
  )
  expect(planned).toEqual(['update terraform_data.each["a"]'])
  expect(foreseen).toEqual([expect.stringMatching(/^update.*\? terraform_data.each\["a"\]$/)])
})
