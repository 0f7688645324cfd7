import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { interpret } from '../../../src/core/api/interpret'
import { RootModel } from '../../../src/core/model/root-model'
import { diskSource } from '../../../src/main/files/disk'
import { digestOf, editedFolder, explain, historyWith, resource } from '../../support/explain'
import { scratchFolder, terraform } from '../../support/terraform'

test('a file that vanished is not blamed for the edits beside it', async () => {
  const file = (name: string, content: string) => `resource "local_file" "${name}" {\nfilename = "${name}.txt"\ncontent = "${content}"\n}\n`
  const dir = await editedFolder(
    file('edited', '«one|two»') +
      file('kept', 'same') +
      resource('copy', 'input = local_file.edited.content') +
      resource('suffix', 'input = "${local_file.kept.content}-«x|y»"') +
      resource('id', 'input = local_file.kept.id'),
  )
  for (const name of ['edited.txt', 'kept.txt']) rmSync(join(dir, name))
  const { changes } = await explain(dir)
  expect(changes['local_file.edited'].causes).toEqual(['local_file.edited was deleted or altered outside Terraform'])
  expect(changes['local_file.edited'].edits).toHaveLength(1)
  expect(changes.copy.causes).toEqual(['local_file.edited.content changes from "one" to "two"'])
  expect(changes.suffix.causes).toEqual(['terraform_data.suffix.input changes from -x to -y'])
  expect(changes.id.causes).toEqual(['local_file.kept was deleted or altered outside Terraform'])
})

test('what mirrors a file that vanished and also left the source is destroyed by that edit', async () => {
  const dir = await editedFolder(
    'locals { names = ["a"«, "b"|»] }\n' +
      'resource "local_file" "f" {\nfor_each = toset(local.names)\nfilename = each.key\ncontent = "x"\n}\n' +
      resource('mirror', 'for_each = local_file.f'),
  )
  rmSync(join(dir, 'b'))
  const { changes } = await explain(dir)
  expect(changes['mirror["b"]']).toMatchObject({ causes: ['local.names loses "b"'], uncertain: false })
})

test('another -var-file is suspected, by the variable that it sets', async () => {
  const files = {
    'main.tf':
      'variable "env" {}\nvariable "size" { default = 1 }\n' +
      resource('name', 'input = "app-${var.env}"') +
      resource('choice', 'input = var.env == "prod" ? "big" : "small"') +
      resource('size', 'input = var.size'),
    'dev.tfvars': 'env = "dev"\nsize = 5\n',
    'prod.tfvars': 'env = "prod"\n',
  }
  const dir = scratchFolder(files)
  await terraform(dir, 'apply', '-auto-approve', '-var-file=dev.tfvars')
  await terraform(dir, 'plan', '-out=tfplan', '-var-file=prod.tfvars')
  const json = await terraform(dir, 'show', '-json', 'tfplan')
  const model = new RootModel(diskSource(dir), { root: '.', flavour: 'terraform', inputs: [{ kind: 'file', path: 'prod.tfvars' }] })
  const { changes } = digestOf(interpret(model, { json }, historyWith(files)))
  for (const change of [changes.name, changes.choice])
    expect(change).toMatchObject({ causes: ['var.env may have been applied with another value than prod.tfvars gives'], uncertain: true })
  expect(changes.size.text).toContain('with other values of var.size')
})

test('what -target left behind names the attribute that moved on, and an edit beside it', async () => {
  const dir = await editedFolder(
    resource('first', 'input = "«one|two»"') +
      resource('plain', 'input = terraform_data.first.output') +
      resource('edited', 'input = "${terraform_data.first.output}-«x|y»"'),
  )
  await terraform(dir, 'apply', '-auto-approve', '-target=terraform_data.first')
  const { changes } = await explain(dir)
  expect(changes.plain.causes).toEqual(['The state of terraform_data.plain does not match output of terraform_data.first'])
  expect(changes.edited.causes).toContain('terraform_data.edited.input changes from -x to -y')
  expect(changes.edited.uncertain).toBe(true)
})

test('an edit is not ruled out where a provider reads the file', async () => {
  const { changes } = await explain(
    await editedFolder({
      'main.tf': 'data "local_file" "f" { filename = "f.txt" }\n' + resource('a', 'input = data.local_file.f.content_md5'),
      'f.txt': '«one|two»',
    }),
  )
  expect(changes.a.text).toContain('Its provider reads f.txt from the disk')
  expect(changes.a.text).not.toContain('No edit accounts')
})

test('edits to data files and templates are called what they are', async () => {
  const { result } = await explain(
    await editedFolder({
      'main.tf':
        resource('table', 'input = csvdecode(file("t.csv"))') +
        resource('map', 'input = yamldecode(file("m.yaml"))') +
        resource('list', 'input = { for each in yamldecode(file("l.yaml")) : each.name => each }') +
        resource('text', 'input = templatefile("t.tpl", { xs = [1, 2] })'),
      't.csv': 'name,«role|job»«|,team»\nann,dev«|,x»\n',
      'm.yaml': 'base: &b\n  cpu: 1\n«old|new»:\n  k: 1\napi:\n«|  <<: *b\n»  port: 1\n',
      'l.yaml': '- name: «a|c»\n  port: «1|3»\n- name: b\n  port: «2|22»\n- name: «c|a»\n  port: «3|1»\n',
      't.tpl': '«top|head»\n%{ for «|i, »x in xs }\n«|%{ if x > 1 }\n»${x}\n«|%{ endif }\n»-\n«|${i}\n»%{ endfor }\n',
    }),
  )
  expect(Object.fromEntries(result.edits.map(({ title, effect }) => [title, effect]))).toEqual({
    't.csv has its column role renamed to job': 'changes',
    't.csv gains the column team': 'changes',
    'm.yaml has its key old renamed to new': 'changes',
    'api.<< is added, as *b': 'changes',
    'l.yaml[1].port changes from 2 to 22': 'changes',
    'The entries of l.yaml are reordered': 'none',
    't.tpl line 1 changes from ‘top’ to ‘head’': 'changes',
    't.tpl line 2 changes from ‘%{ for x in xs }’ to ‘%{ for i, x in xs }’': 'changes',
    't.tpl gains the line %{ if x > 1 }': 'changes',
    't.tpl gains the line ${i}': 'changes',
  })
})

test('an edit that another needs is not said to leave a changed argument the same', async () => {
  const { result } = await explain(
    await editedFolder({
      'main.tf': resource('text', 'input = templatefile("t.tpl", { xs = ["a"] })'),
      't.tpl': '%{ for «|i, »x in xs ~}\n«|# ${i}\n»server ${x}\n%{ endfor ~}\n',
    }),
  )
  expect(result.edits.map(({ note }) => note).join()).toContain('Other edits need it')
})
