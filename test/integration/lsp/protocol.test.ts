import { readdirSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { CancellationTokenSource, LSPErrorCodes } from 'vscode-languageserver/node'
import { startEditor } from '../../support/lsp'
import { scratchFolder, skipOnWindows, writeFiles } from '../../support/terraform'

const PATIENTLY = { timeout: 60_000 }
const WHOLE = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } }
const calling = (size: number) => `module "app" {\n  source = "../../modules/app"\n  size   = ${size}\n}\n`
const SHARED = {
  'modules/app/main.tf': 'variable "size" {}\n\nlocals {\n  double = var.size * 2\n}\n',
  'envs/dev/main.tf': calling(111),
  'envs/prod/main.tf': calling(222),
}

test('counts UTF-16 units in a file with a BOM, CRLF and emoji', async () => {
  const text = '\uFEFFlocals { both = ["👩‍👩‍👧é", local.size] }\r\nlocals {\r\n\t/* 🚀 */ size = 40 + 2\r\n}'
  const editor = await startEditor(scratchFolder({ 'main.tf': text }))
  await editor.type('main.tf')
  const hover = await editor.askAt('hover', 'main.tf', 'local.si|ze')
  expect(hover.contents.value).toContain('```hcl\n42\n```')
  expect(hover.range).toEqual({ start: editor.positionOf('main.tf', '|local.size'), end: editor.positionOf('main.tf', 'local.size|') })
  const [definition] = await editor.askAt('definition', 'main.tf', 'local.si|ze')
  expect(definition.range.start).toEqual(editor.positionOf('main.tf', '|size = 40'))
  expect(await editor.ask('inlayHint', 'main.tf', { range: WHOLE })).toContainEqual(
    expect.objectContaining({ label: '⇒ 42', position: editor.positionOf('main.tf', '40 + 2|') }),
  )
})

test('reads a shared module in the calling root that was last used, through a linked folder', async () => {
  skipOnWindows()
  const link = path.join(scratchFolder(), 'link')
  symlinkSync(scratchFolder(SHARED), link)
  const editor = await startEditor(link)
  const size = async () => (await editor.askAt('hover', 'modules/app/main.tf', 'var.si|ze')).contents.value
  await editor.type('modules/app/main.tf')
  expect(await size()).toContain('111')
  await editor.type('envs/prod/main.tf', calling(333))
  await editor.causes('envs/prod/main.tf')
  expect(await size()).toContain('333')
  const references = await editor.askAt('references', 'modules/app/main.tf', '"si|ze"', { context: { includeDeclaration: true } })
  expect(references.map(({ uri }: { uri: string }) => uri)).toContain(editor.uriOf('modules/app/main.tf'))
  expect((await editor.causes('modules/app/main.tf')).root).toBe(editor.uriOf('envs/prod'))
})

test('reads a module outside the editor’s folder in the open root that calls it', async () => {
  const editor = await startEditor(path.join(scratchFolder(SHARED), 'envs/prod'))
  await editor.causes('main.tf')
  expect((await editor.askAt('hover', '../../modules/app/main.tf', 'var.si|ze')).contents.value).toContain('222')
})

test('keeps four roots open, reopens another with its unsaved text, and leaves nothing behind', async () => {
  const names = ['a', 'b', 'c', 'd', 'e'].map((root) => `${root}/main.tf`)
  const [temporary, home] = [scratchFolder(), scratchFolder()]
  const folder = scratchFolder(Object.fromEntries(names.map((name) => [name, 'locals {}\n'])))
  const editor = await startEditor(folder, { home, env: { TMPDIR: temporary, TEMP: temporary } })
  const scratch = () => readdirSync(temporary).filter((name) => name.startsWith('whyform-run'))
  for (const name of names) {
    await editor.type(name, `locals {\n  name = upper("${name}")\n}\noutput "o" { value = local.name }\n`)
    await editor.causes(name)
  }
  await expect.poll(() => readdirSync(path.join(temporary, scratch()[0]!)).length, PATIENTLY).toBe(4)
  expect((await editor.askAt('hover', 'a/main.tf', 'local.na|me')).contents.value).toContain('A/MAIN.TF')
  expect(await editor.leave()).toBe(0)
  expect(scratch()).toEqual([])
  expect(readdirSync(home)).not.toContain('drafts')
})

test('marks a cycle in a file that was never saved, with its steps, until the buffer is closed', async () => {
  const editor = await startEditor(scratchFolder({ 'main.tf': 'locals {\n  a = local.b\n}\n' }))
  const all = () => [...editor.diagnostics('main.tf'), ...editor.diagnostics('new.tf')]
  await editor.type('new.tf', 'locals {\n  b = local.a\n}\n')
  await expect.poll(all, PATIENTLY).toMatchObject([{ source: 'whyform', code: 'cycle', severity: 1 }])
  expect(new Set(all()[0]!.relatedInformation!.map(({ location }) => location.uri))).toEqual(
    new Set(['main.tf', 'new.tf'].map(editor.uriOf)),
  )
  await editor.connection.sendNotification('textDocument/didClose', { textDocument: { uri: editor.uriOf('new.tf') } })
  await expect.poll(() => all().map(({ code }) => code), PATIENTLY).not.toContain('cycle')
})

test('answers from the buffer straight after a save, and after the disk changes under it', async () => {
  const sized = (size: number) => `locals {\n  size = ${size}\n}\noutput "o" { value = local.size }\n`
  const folder = scratchFolder({ 'main.tf': sized(111) })
  const editor = await startEditor(folder)
  const size = async () => (await editor.askAt('hover', 'main.tf', 'local.si|ze')).contents.value
  await editor.type('main.tf')
  expect(await size()).toContain('111')
  writeFiles(folder, { 'main.tf': sized(222) })
  await editor.type('main.tf', sized(222))
  await editor.connection.sendNotification('textDocument/didSave', { textDocument: { uri: editor.uriOf('main.tf') } })
  expect(await size()).toContain('222')
  writeFiles(folder, { 'main.tf': sized(333), 'other.tf': 'locals {\n  loop = local.loop\n}\n' })
  await expect.poll(() => editor.diagnostics('other.tf'), PATIENTLY).not.toEqual([])
  expect(await size()).toContain('222')
})

test('masks a sensitive value, and what is made from it', async () => {
  const editor = await startEditor(
    scratchFolder({
      'main.tf': 'variable "key" { sensitive = true }\nlocals {\n  url = "db://${var.key}"\n  copy = local.url\n}\n',
      'terraform.tfvars': 'key = "hunter2"\n',
    }),
  )
  const hover = await editor.askAt('hover', 'main.tf', 'local.u|rl')
  expect(hover.contents.value).toContain('sensitive')
  const rest = [await editor.askAt('hover', 'main.tf', 'var.k|ey'), await editor.ask('inlayHint', 'main.tf', { range: WHOLE })]
  expect(JSON.stringify([hover, rest])).not.toContain('hunter2')
})

test('switches features off, honours cancellation, and passes over what is in no root', async () => {
  const editor = await startEditor(scratchFolder(SHARED), { settings: { whyform: { features: { completion: false } } } })
  expect(editor.capabilities).not.toHaveProperty('completionProvider')
  const params = { textDocument: { uri: editor.uriOf('envs/dev/main.tf') }, position: { line: 0, character: 9 } }
  const source = new CancellationTokenSource()
  const hover = editor.connection.sendRequest('textDocument/hover', params, source.token)
  source.cancel()
  await expect(hover).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled })
  expect(await editor.connection.sendRequest('textDocument/hover', params)).not.toBeNull()
  expect(await editor.connection.sendRequest('textDocument/hover', { ...params, textDocument: { uri: 'untitled:1' } })).toBeNull()

  const configure = (whyform: object) => editor.connection.sendNotification('workspace/didChangeConfiguration', { settings: { whyform } })
  await configure({ features: { hover: false } })
  await configure({ planOnSave: 'yes' })
  expect(await editor.connection.sendRequest('textDocument/hover', params)).toBeNull()
  expect(editor.told.messages).toEqual([expect.stringMatching(/not valid[^]*planOnSave/)])
})

test('puts finished text first, so that Enter leaves it as it is', async () => {
  const editor = await startEditor(
    scratchFolder({ 'main.tf': 'resource "a_b" "c" {\n  identity = 1\n}\noutput "o" { value = a_b.c.id }\n' }),
  )
  await editor.type('main.tf')
  const { items } = await editor.askAt('completion', 'main.tf', 'a_b.c.id|')
  expect(items.map(({ textEdit }) => textEdit.newText)).toEqual(['id', 'identity'])
})
