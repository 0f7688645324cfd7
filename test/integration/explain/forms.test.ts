import { expect, test } from 'vitest'
import { editRowsOf } from '../../../src/core/report/edits'
import { editedFolder, explain, resource } from '../../support/explain'
import { terraform } from '../../support/terraform'

const explainEdit = async (marked) => explain(await editedFolder(marked))
const causesOf = (changes) => Object.fromEntries(Object.keys(changes).map((name) => [name, changes[name].causes.join()]))
const idleIn = ({ edits }) =>
  Object.fromEntries(edits.flatMap(({ title, effect, note }) => (effect === 'none' ? [[title.split(' ')[0], note]] : [])))

test('a change of sensitivity alone is traced to the edit that makes it', async () => {
  const { result, changes } = await explainEdit({
    'main.tf':
      'variable "a" {\ndefault = "canary-a"\n«|sensitive = true»\n}\nvariable "b" {\ndefault = "canary-b"\nsensitive = «true|false»\n}\n' +
      'module "m" {\nsource = "./m"\n}\noutput "o" {\nvalue = 1\n«|sensitive = true»\n}\n' +
      resource('marked', 'input = var.a') +
      resource('reader', 'input = terraform_data.marked.input') +
      resource('unmarked', 'input = var.b') +
      resource('part', 'input = { x = sensitive("canary-x"), y = module.m.y }'),
    'm/main.tf': 'output "y" {\nvalue = "canary-y"\n«|sensitive = true»\n}\n',
  })
  expect(causesOf(changes)).toEqual({
    marked: 'var.a.sensitive is added, as true',
    reader: 'var.a.sensitive is added, as true',
    unmarked: 'var.b.sensitive changes from true to false',
    part: 'output.y.sensitive is added, as true',
    'output.o': 'output.o.sensitive is added, as true',
  })
  expect(changes.reader.roots).toEqual(['terraform_data.marked'])
  expect(idleIn(result)).toEqual({})
  expect(JSON.stringify(result)).not.toContain('canary')
})

test('another type, a key that holds null and an output that was null all have their edits', async () => {
  const { result, changes } = await explainEdit(
    'locals {\non = «true|false»\n}\noutput "off" {\nvalue = local.on ? null : "off"\n}\n' +
      resource('set', 'input = «["a"]|toset(["a"])»') +
      resource('map', 'triggers_replace = «{ a = 1 }|tomap({ a = 1 })»') +
      resource('key', 'input = { x = 1«|, y = null» }'),
  )
  expect(causesOf(changes)).toEqual({
    set: expect.stringContaining('toset(["a"])'),
    map: expect.stringContaining('tomap({ a = 1 })'),
    key: 'terraform_data.key.input.y is added, as null',
    'output.off': 'local.on changes from true to false',
  })
  expect(result.changes.filter(({ uncertain }) => uncertain)).toEqual([])
  expect(idleIn(result)).toEqual({})
})

test('gives no false reason for an edit that changes nothing', async () => {
  const { result } = await explainEdit(
    'locals {\na = «1|2»\nb = «2|1»\ncommand = "echo «a|b»"\n}\n' +
      resource('sum', 'input = local.a + local.b') +
      resource('few', 'count = «2|3» > 1 ? 1 : 0') +
      resource('runs', 'provisioner "local-exec" {\ncommand = "${local.command} «c|d»"\n}'),
  )
  expect(idleIn(result)).toEqual({
    'local.a': 'With the other edits, input of terraform_data.sum comes out the same.',
    'local.b': 'With the other edits, input of terraform_data.sum comes out the same.',
    'local.command': undefined,
    'terraform_data.few.count': 'Every argument that it could reach comes out the same.',
    'terraform_data.runs.provisioner.command': 'A provisioner runs only when its object is created or destroyed.',
  })
})

test('an ignore_changes that goes belongs to the change that it lets through', async () => {
  const { result, changes } = await explainEdit(resource('stamp', 'input = timestamp()', '«lifecycle { ignore_changes = [input] }|»'))
  expect(result.edits).toMatchObject([{ title: 'terraform_data.stamp.lifecycle is removed', effect: 'changes' }])
  expect(changes.stamp.edits).toEqual([0])
})

test('an edit that shapes an object that is made for another reason is not said to change only outputs', async () => {
  const dir = await editedFolder(resource('kept') + resource('lost', 'input = «1|2»'))
  await terraform(dir, 'state', 'rm', 'terraform_data.lost')
  const { result } = await explain(dir)
  expect(editRowsOf(result).map(({ effects }) => effects)).toEqual([['Rides along']])
})
