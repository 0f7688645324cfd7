import { rmSync } from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { planText } from '../../../src/core/report/plan-text'
import { selectWithin } from '../../../src/core/report/selection'
import { editedFolder, explain, lookup, resource, versionsOf } from '../../support/explain'
import { scratchFolder, terraform } from '../../support/terraform'

const plain = new Proxy({}, { get: () => (text) => text }) as never
const textOf = (result, address?) => planText(result, address, plain)
const told = (text: string, verb) =>
  [...text.matchAll(new RegExp(`terraform_data\\.(\\S+) (?:is|are) ${verb}`, 'g'))].map(([, name]) => name!)
const follows = (name, ...others) => resource(name, `triggers_replace = [${others.map((other) => `terraform_data.${other}.id`).join()}]`)
const explainEdit = async (marked, args?) => explain(await editedFolder(marked), args)
const upTo = (count) => [...Array(count).keys()]

describe('each change is told once', () => {
  test('in a long chain, which does not branch', async () => {
    const { result } = await explainEdit(
      resource('r0', 'triggers_replace = «1|2»') +
        upTo(39)
          .map((n) => follows(`r${n + 1}`, `r${n}`))
          .join(''),
    )
    const text = textOf(result)
    expect(told(text, 'replaced')).toEqual(upTo(40).map((n) => `r${n}`))
    expect(text).not.toMatch(/└▶|pass it on/)
    expect(textOf(selectWithin(result, 'terraform_data.r39'), 'terraform_data.r39')).toContain('16 more changes pass it on in turn')
  })

  test('in a row of diamonds, which stays on the screen', async () => {
    const diamond = (n) => follows(`a${n}`, `j${n}`) + follows(`b${n}`, `j${n}`) + follows(`j${n + 1}`, `a${n}`, `b${n}`)
    const { result } = await explainEdit(resource('j0', 'triggers_replace = «1|2»') + upTo(9).map(diamond).join(''))
    const text = textOf(result)
    expect(told(text, 'replaced').toSorted()).toEqual(result.changes.map(({ address }) => address.split('.')[1]).toSorted())
    expect(text).not.toMatch(/^ {32}/m)
    expect(text).toContain('Also from terraform_data.j7: terraform_data.b7 is replaced')
  })

  test('where several ways and several causes meet, in the order of the file', async () => {
    const { result } = await explainEdit(
      'locals {\nv = «1|2»\n}\n' +
        resource('z', 'triggers_replace = local.v') +
        resource('y', 'triggers_replace = local.v') +
        resource('other', 'triggers_replace = «3|4»') +
        follows('join', 'z', 'y', 'other') +
        follows('next', 'join') +
        follows('last', 'next'),
    )
    const [first, second] = textOf(result).split('Cause 2')
    expect(told(first, 'replaced')).toEqual(['z', 'join', 'next', 'last', 'y'])
    expect(first).toMatch(/It also reaches terraform_data\.join: triggers_replace\[1\] is unknown/)
    expect(told(second, 'replaced')).toEqual(['other', 'join'])
    expect(second).toContain('It leads on to 2 changes told above.')
  })
})

test('a title is one short line that keeps its key whole', async () => {
  const key = 'services["a-rather-long-service-name.example.internal"].settings.scaling.policy'
  const { result } = await explainEdit(`locals {
rules = [
{ name = "web" },«|
{
name = "ssh"
port = 22
},»
]
services = { "a-rather-long-service-name.example.internal" = { settings = { scaling = { policy = "«target-tracking|step-scaling»" } } } }
description = "«The first of two rather long descriptions of it|Another description, which is no shorter at all»"
}
${resource('r', 'input = [local.rules, local.services, local.description]')}`)
  expect(result.causes.map(({ title }) => title)).toEqual([
    'local.rules gains { name = "ssh", … }',
    `local.${key} changes`,
    'local.description changes from "The first of two rath… to "Another description, …',
  ])
})

test('a first plan is one cause, said once, and still tells why a read waits', async () => {
  const source = resource('b') + resource('a', 'count = 2') + resource('c') + lookup('z', 'depends_on = [terraform_data.c]')
  const dir = scratchFolder(versionsOf(`${source}output "id" {\nvalue = terraform_data.b.id\n}\n`).after)
  const { result } = await explain(dir)
  const text = textOf(result)
  expect(result.causes.map(({ title }) => title)).toEqual(['The state is empty'])
  expect(text.match(/applied yet/g)).toHaveLength(1)
  expect(told(text, 'created')).toEqual(['b', 'a[0..1]', 'c'])
  expect(text).toContain('depends_on = [terraform_data.c]')
  expect(textOf(selectWithin(result, 'terraform_data.b'), 'terraform_data.b')).toContain('b is created: nothing has been applied yet')
})

test('a destroy plan has one cause, for its outputs too', async () => {
  const source = `${resource('a')}${follows('b', 'a')}output "id" {\nvalue = terraform_data.b.id\n}\n`
  const { result, changes } = await explainEdit(source, ['-destroy'])
  expect(result.causes.map(({ title }) => title)).toEqual(['The plan was made with -destroy'])
  expect(changes['output.id'].text).toContain('is destroyed: the plan was made with -destroy')
  expect(textOf(result)).toMatch(/^The -destroy option causes 2 deletions/)
})

describe('imports', () => {
  const adopt = (to) => `import {\nto = terraform_data.${to}\nid = "x"\n}\n`
  const imports =
    adopt('k["a"]') + adopt('k["b"]') + resource('k', 'for_each = toset(["a", "b"])') + adopt('u') + resource('u', 'input = 1')

  test('each cites its own block, and a difference is put down to the import', async () => {
    const { result, changes } = await explainEdit(`${resource('old')}«|${imports}»`)
    expect(result.moves.map(({ snippets }) => snippets)).toEqual([['to = terraform_data.k["a"]'], ['to = terraform_data.k["b"]']])
    expect(changes.u).toMatchObject({ uncertain: false, causes: ['terraform_data.u is imported, and differs from its source'] })
    expect(changes.u.lines).toEqual(expect.arrayContaining(['to = terraform_data.u', 'input = 1']))
    expect(Object.fromEntries(result.edits!.map(({ title, effect }) => [title, effect]))).toEqual({
      'An import block for terraform_data.u is added': 'changes',
      'terraform_data.u is added': 'rides',
      'An import block for terraform_data.k["a"] is added': 'none',
      'An import block for terraform_data.k["b"] is added': 'none',
      'terraform_data.k is added': 'none',
    })
  })

  test('do not hide that the state is empty', async () => {
    const { changes } = await explain(scratchFolder({ 'main.tf': resource('fresh') + imports }))
    expect(changes.fresh.causes).toEqual(['The state is empty'])
  })
})

test('a deposed object is told apart from the tainted one that failed to replace it', async () => {
  const lines = ['lifecycle {\ncreate_before_destroy = true\n}', 'provisioner "local-exec" {\ncommand = "exit ${self.triggers_replace}"\n}']
  const dir = await editedFolder(resource('web', 'triggers_replace = «0|1»', ...lines))
  await expect(terraform(dir, 'apply', '-auto-approve')).rejects.toThrow('local-exec')
  const { result } = await explain(dir)
  const { deposed } = result.changes.find(({ action }) => action === 'delete')!
  expect(result.causes.map(({ title }) => title)).toEqual(['An old terraform_data.web was left behind', 'terraform_data.web is tainted'])
  expect(textOf(result)).toContain(`is destroyed: this is its old object (deposed ${deposed}), left from an earlier replacement`)
})

test('an object that was deleted outside Terraform is the cause of what uses it', async () => {
  const file = 'resource "local_file" "conf" {\nfilename = "conf.txt"\ncontent = "a"\n}\n'
  const dir = await editedFolder(file + resource('app', 'triggers_replace = local_file.conf.id'))
  rmSync(path.join(dir, 'conf.txt'))
  const { result, changes } = await explain(dir)
  expect(result.causes).toMatchObject([{ kind: 'drift', title: 'local_file.conf was deleted or altered outside Terraform' }])
  expect(changes.app).toMatchObject({ action: 'replace', roots: ['local_file.conf'], uncertain: false })
})

test('a refresh-only plan names what it would record', async () => {
  const dir = await editedFolder('resource "local_file" "conf" {\nfilename = "conf.txt"\ncontent = "a"\n}\n')
  expect((await explain(dir, ['-refresh-only'])).result.warnings).toEqual([])
  rmSync(path.join(dir, 'conf.txt'))
  const { result } = await explain(dir, ['-refresh-only'])
  expect(result.warnings).toEqual(['This plan only updates the state, with what was changed outside Terraform: local_file.conf.'])
})
