import { cpSync, lstatSync, mkdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { whyform } from '../../support/cli'
import { editedFolder, lookup, resource } from '../../support/explain'
import { planJson, scratchFolder, terraform, writeFiles } from '../../support/terraform'

const FILES = {
  'main.tf': `variable "a" {}\nvariable "b" {}\n${resource('network', ' input = "é🙂 ${var.a}"')}${resource('other', ' input = var.b')}module "m" {\n source = "./my module"\n depends_on = [terraform_data.network]\n}\n`,
  'more.tf.json': '{\n "output": { "o": { "value": "é🙂 ${var.a}" } }\n}\n',
  'terraform.tfvars': ' a = "«old|new»"\n',
  'b.auto.tfvars.json': '{\n "b": "«old|é🙂»"\n}\n',
  'my module/main.tf': lookup('zones') + resource('subnet', ' triggers_replace = data.terraform_remote_state.zones.outputs.zone'),
}
const NAMES = Object.keys(FILES)

const read = (dir: string, name: string) => readFileSync(path.join(dir, name), 'utf8')
const rewrite = (change: (text: string, name: string) => string) => (dir: string) =>
  writeFiles(dir, Object.fromEntries(NAMES.map((name) => [name, change(read(dir, name), name)])))
const link = (names: string[]) => (dir: string) => {
  mkdirSync(path.join(dir, 'kept elsewhere'))
  for (const name of names) {
    const target = path.join('kept elsewhere', name.replace('/', ' '))
    renameSync(path.join(dir, name), path.join(dir, target))
    symlinkSync(path.relative(path.dirname(name), target), path.join(dir, name))
  }
}

/** Each has a mark that must still be on the fixed `main.tf`. */
const FORMS: Record<string, [(dir: string) => void, RegExp]> = {
  CRLF: [rewrite((text) => text.replaceAll('\n', '\r\n')), /^([^\n]*\r\n)+$/],
  // Terraform refuses one in JSON.
  'a BOM': [rewrite((text, name) => (name.endsWith('.json') ? text : `\uFEFF${text}`)), /^\uFEFFvariable/],
  'no final newline': [rewrite((text) => text.trimEnd()), /\}$/],
  tabs: [rewrite((text) => text.replaceAll(/^ /gm, '\t')), /^\twait_for/m],
  'linked files': [link(NAMES), /wait_for/],
  'a linked module': [link(['my module']), /wait_for/],
}

async function answer(dir: string, ...args: string[]) {
  const { stdout, stderr, exitCode } = await whyform([...args, '--json', '-C', dir])
  expect(exitCode, stderr).toBe(0)
  return JSON.parse(stdout)
}

async function resultsIn(dir: string) {
  return {
    graph: await answer(dir, 'graph'),
    why: await answer(dir, 'why'),
    fixes: (await answer(dir, 'fix', '--write')).fixes.map(({ verdict, applied, outcome }) => ({ verdict, applied, outcome })),
    fixed: NAMES.map((name) => read(dir, name).replaceAll(/\s/g, '')),
  }
}

test('files as people save them give the clean files’ graph, explanation and fix', async () => {
  const original = await editedFolder(FILES)
  const copy = () => {
    const dir = scratchFolder()
    cpSync(original, dir, { recursive: true })
    return dir
  }
  const clean = await resultsIn(copy())
  expect(clean.why.causes.map(({ range }) => range.filename).sort()).toEqual(['b.auto.tfvars.json', 'terraform.tfvars'])
  expect(clean.graph.edges.find(({ from, to }) => from === 'terraform_data.network' && to === 'var.a').ranges[0].start).toEqual({
    line: 4,
    column: 16,
  })
  expect(clean.fixes).toMatchObject([{ verdict: 'helps', applied: true }])

  for (const [form, [prepare, mark]] of Object.entries(FORMS)) {
    const dir = copy()
    prepare(dir)
    const links = () => [...NAMES, 'my module'].filter((name) => lstatSync(path.join(dir, name)).isSymbolicLink())
    const linked = links()
    expect.soft(await resultsIn(dir), form).toEqual(clean)
    expect.soft(read(dir, 'main.tf'), form).toMatch(mark)
    expect.soft(links(), form).toEqual(linked)
  }
})

test('plan JSON redirected by PowerShell gives the clean plan’s explanation', async () => {
  const dir = await editedFolder(FILES)
  const json = await planJson(dir)
  const marked = `\uFEFF${json}\r\n`
  const plans = scratchFolder({ clean: json, 'UTF-16': Buffer.from(marked, 'utf16le'), 'UTF-8 with a BOM': marked })
  const explained = (name: string) => answer(dir, 'why', '--plan', path.join(plans, name))
  const clean = await explained('clean')
  expect(clean.causes.map(({ title }) => title)).toContain('input changes from "old" to "é🙂"')
  for (const name of ['UTF-16', 'UTF-8 with a BOM']) expect(await explained(name), name).toEqual(clean)
})

test.each(['é', 'e\u0301', '🙂', '👩‍💻', '🇫🇷', '👍🏽', '\t'])('the column after %s is the one that Terraform gives', async (text) => {
  const dir = scratchFolder({ 'main.tf': `locals { a = ["${text}", var.x] }` })
  const { diagnostics } = JSON.parse(await terraform(dir, 'validate', '-json').catch(({ stdout }) => stdout))
  writeFiles(dir, { 'variables.tf': 'variable "x" {}' })
  const { edges } = await answer(dir, 'graph')
  expect(diagnostics[0].range).toMatchObject(edges.find(({ to }) => to === 'var.x').ranges[0])
})

test('an accent saved as two code points is traced to its variable', async () => {
  const main = `variable "b" {}\n${resource('a', 'input = "hello ${var.b}"')}`
  const { causes } = await answer(await editedFolder({ 'main.tf': main, 'terraform.tfvars': 'b = "«x|ze\u0301»"' }), 'why')
  expect(causes).toMatchObject([{ kind: 'edit', after: '"hello zé"', range: { filename: 'terraform.tfvars' } }])
})

const latin1 = (text: string) => Buffer.from(text, 'latin1')

test.each([
  ['main.tf', Buffer.from('\uFEFFlocals { a = 1 }\n', 'utf16le'), 'UTF-16'],
  ['main.tf', Buffer.from('locals { a = 1 }\n', 'utf16le'), 'UTF-16'],
  ['terraform.tfvars', Buffer.from('\uFEFFv = 1\n', 'utf16le'), 'UTF-16'],
  ['main.tf', latin1('\nlocals { a = "café" }\n'), 'Line 2 is not valid UTF-8'],
  ['main.tf', latin1('locals { café = 1 }\n'), 'Line 1 is not valid UTF-8'],
  ['main.tf', latin1('# café\nlocals { a = 1 }\n'), undefined],
])('%s is refused in one message exactly when Terraform refuses its encoding (%#)', async (name, bytes, message) => {
  const dir = scratchFolder({ 'v.tf': 'variable "v" {}\n', 'terraform.tfvars': 'v = 0\n', [name]: bytes })
  expect(
    await terraform(dir, 'plan', '-input=false').then(
      () => true,
      () => false,
    ),
  ).toBe(message === undefined)
  const [checked, explained] = [await whyform(['check', '--static', '-C', dir]), await whyform(['why', '-C', dir])]
  expect([checked.exitCode, explained.exitCode]).toEqual(message ? [2, 1] : [0, 0])
  expect(checked.stdout).toContain(message ?? 'Nothing found')
  expect(explained.stderr).toContain(message ?? '')
  expect(explained.stderr.split('\n').length).toBeLessThan(6)
})

test('a planned variable that matches no file is not put down to -var as a fact', async () => {
  const dir = await editedFolder({ 'main.tf': `variable "b" {}\n${resource('a', 'input = var.b')}`, 'terraform.tfvars': 'b = "«x|café»"' })
  const plans = scratchFolder({ garbled: (await planJson(dir)).replaceAll('é', '├⌐') })
  const { changes } = await answer(dir, 'why', '--plan', path.join(plans, 'garbled'))
  expect(changes).toMatchObject([{ uncertain: true }])
  expect(JSON.stringify(changes)).toContain('garbled')
})
