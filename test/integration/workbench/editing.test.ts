import { cpSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { expect, it } from 'vitest'
import { digest } from '../../../src/main/files/digest'
import { onWindows, scratchFolder, writeFiles } from '../../support/terraform'
import { PATIENTLY, resources, startWorkbench } from '../../support/workbench'

it('announces an outside change and refuses to save over it unasked', async () => {
  const folder = scratchFolder({ 'main.tf': '# one\r\n' })
  const bench = startWorkbench()
  await bench.ask('openFolder', { path: folder })
  const { version } = await bench.ask('readFile', { path: 'main.tf' })
  writeFiles(folder, { 'main.tf': '# theirs\r\n', 'new.tf': '' })
  await expect
    .poll(() => bench.events, PATIENTLY)
    .toContainEqual({ name: 'fileChanged', payload: { path: 'main.tf', version: expect.any(String) } })
  await expect.poll(() => bench.ask('listFiles'), PATIENTLY).toEqual(['main.tf', 'new.tf'])
  await expect(bench.ask('saveFile', { path: 'main.tf', text: '# mine\n', version })).rejects.toThrow('conflict')
  expect(await bench.ask('readFile', { path: 'main.tf' })).toMatchObject({ text: '# theirs\r\n', draft: '# mine\n' })
  await bench.save('main.tf', '# mine\n')
  expect(readFileSync(path.join(folder, 'main.tf'), 'utf8')).toBe('# mine\r\n')
  expect(await bench.ask('listDrafts')).toEqual([])
})

it('restores drafts from private files after a crash, and notices that the file moved on', async () => {
  const folder = scratchFolder({ 'main.tf': '' })
  const crashed = startWorkbench()
  await crashed.ask('openFolder', { path: folder })
  await crashed.ask('setDraft', { path: './main.tf', text: resources(1) })
  const drafts = path.join(crashed.home, 'drafts')
  const modes = readdirSync(drafts, { recursive: true, encoding: 'utf8' }).map((name) => statSync(path.join(drafts, name)).mode & 0o777)
  if (!onWindows) expect(modes).toEqual([0o700, 0o600])
  writeFiles(folder, { 'main.tf': '# pulled since' })

  const bench = startWorkbench({ home: crashed.home })
  await bench.ask('openFolder', { path: folder })
  expect((await bench.state()).overview?.blockCount).toBe(1)
  expect(await bench.ask('readFile', { path: 'main.tf' })).toMatchObject({ draft: resources(1), draftOutdated: true })
})

it('refuses to save a draft over a version that it did not begin from, whatever version the page names', async () => {
  const folder = scratchFolder({ 'main.tf': '# one' })
  const stopped = startWorkbench()
  await stopped.ask('openFolder', { path: folder })
  await stopped.ask('setDraft', { path: 'main.tf', text: '# mine' })
  await stopped.close()
  writeFiles(folder, { 'main.tf': '# theirs' })

  const bench = startWorkbench({ home: stopped.home })
  await bench.ask('openFolder', { path: folder })
  const { version } = await bench.ask('readFile', { path: 'main.tf' })
  const edit = { path: 'main.tf', text: '# mine, and more', version }
  await bench.ask('setDraft', { ...edit, base: version })
  await expect(bench.ask('saveFile', edit)).rejects.toThrow('conflict')
  writeFiles(folder, { 'main.tf': '# not yet seen' })
  await expect(bench.ask('saveFile', { ...edit, overwrites: version })).rejects.toThrow('conflict')
  const seen = await bench.ask('readFile', { path: 'main.tf' })
  expect(seen.text).toBe('# not yet seen')
  await bench.ask('saveFile', { ...edit, overwrites: seen.version })
  expect(await bench.ask('readFile', { path: 'main.tf' })).toMatchObject({ text: edit.text, drafts: [] })
})

it('keeps a window’s draft that another window restored and rewrote', async () => {
  const folder = scratchFolder({ 'main.tf': '' })
  const first = startWorkbench()
  const [second, later] = [startWorkbench({ home: first.home }), startWorkbench({ home: first.home })]
  await first.ask('openFolder', { path: folder })
  await first.ask('setDraft', { path: 'main.tf', text: '# first', author: 'a' })
  await second.ask('openFolder', { path: folder })
  await second.ask('setDraft', { path: 'main.tf', text: '# second', author: 'b', replaces: { author: 'a', text: '# first' } })
  await Promise.all([first.close(), second.close()])
  await later.ask('openFolder', { path: folder })
  expect((await later.ask('readFile', { path: 'main.tf' })).drafts.map(({ text }) => text).sort()).toEqual(['# first', '# second'])
})

it('opens every draft that the first release wrote', async () => {
  const folder = scratchFolder({ 'main.tf': '# one\n', 'net/crlf.tf': '\uFEFF# é\r\n', 'moved.tf': '# pulled since\n' })
  const bench = startWorkbench()
  cpSync(path.join(import.meta.dirname, '../../fixtures/released-drafts'), path.join(bench.home, 'drafts', digest(folder)), {
    recursive: true,
  })
  await bench.ask('openFolder', { path: folder })
  const read = (file: string) => bench.ask('readFile', { path: file })
  expect(await bench.ask('listDrafts')).toEqual(['main.tf', 'moved.tf', 'net/crlf.tf', 'new.tf'])
  expect((await read('main.tf')).drafts.map(({ text }) => text).sort()).toEqual(['# first window\n', '# second window\n'])
  expect(await read('moved.tf')).toMatchObject({ draft: '# mine\n', draftOutdated: true })
  expect(await read('new.tf')).toMatchObject({ draft: '# never saved\n', draftOutdated: false })

  const { drafts, version } = await read('net/crlf.tf')
  await bench.ask('saveFile', { path: 'net/crlf.tf', text: drafts[0]!.text, version, author: 'page', replaces: drafts[0] })
  expect(readFileSync(path.join(folder, 'net/crlf.tf'), 'utf8')).toBe('\uFEFF# é\r\n# 🌍\r\n')
  expect(readdirSync(path.join(bench.home, 'drafts', digest(folder)))).toHaveLength(4)
})

it('reaches only the folder and its modules', async () => {
  const parent = scratchFolder({
    'root/main.tf': 'module "m" { source = "../m" }\nmodule "wide" { source = "../" }\nlocals { a = file("../private.txt") }',
    'root/terraform.tfstate': '{}',
    'root-sibling/main.tf': '',
    'm/main.tf': '# module',
    'm/notes.txt': '',
    'private.txt': 'private',
  })
  const folder = path.join(parent, 'root')
  symlinkSync('../private.txt', path.join(folder, 'link.txt'))
  symlinkSync('..', path.join(folder, 'up'))
  const bench = startWorkbench({ confinedTo: folder })
  await bench.ask('openFolder', { path: folder })
  expect((await bench.ask('readFile', { path: '../m/main.tf' })).text).toBe('# module')
  const outside = [
    '../private.txt',
    path.join(parent, 'private.txt'),
    'link.txt',
    'up/new.txt',
    '../root-sibling/main.tf',
    '../m/notes.txt',
  ]
  for (const file of outside) {
    await expect(bench.ask('readFile', { path: file }), file).rejects.toThrow('outside-workspace')
    await expect(bench.save(file, 'x'), file).rejects.toThrow('outside-workspace')
  }
  await expect(bench.save('terraform.tfstate', 'x')).rejects.toThrow('state-file')
  await expect(bench.ask('openFolder', { path: path.join(folder, 'up') })).rejects.toThrow('outside-workspace')
  await expect(bench.ask('selectRoot', { root: '../m' })).rejects.toThrow('unknown-root')
  await expect(bench.ask('openExample', { id: '../examples/tag' })).rejects.toThrow('not-found')
  await expect(bench.ask('updateSettings', { varFiles: ['../private.txt'] })).rejects.toThrow('outside-workspace')
})

it('does not save installed modules, or files that saving would damage', async () => {
  const files = { '.terraform/modules/m/main.tf': '', 'latin1.tf': Buffer.from('# café', 'latin1') }
  const bench = startWorkbench()
  await bench.ask('openFolder', { path: scratchFolder(files) })
  for (const file of Object.keys(files)) {
    expect((await bench.ask('readFile', { path: file })).readOnly).toBe(true)
    await expect(bench.save(file, 'x')).rejects.toThrow('read-only')
  }
})

it.each([
  ['readFile', { path: 7 }, 'bad-request'],
  ['setTrust', { trusted: 'yes' }, 'bad-request'],
  ['hover', null, 'bad-request'],
  ['constructor', {}, 'unknown-request'],
  ['path', { from: 'terraform_data.typo', to: 'terraform_data.a' }, 'bad-request'],
])('refuses %s %j', async (name, params, code) => {
  const bench = startWorkbench()
  await bench.ask('openFolder', { path: scratchFolder({ 'main.tf': resources(1) }) })
  expect(await bench.handle(name, params)).toMatchObject({ ok: false, problem: { code } })
})
