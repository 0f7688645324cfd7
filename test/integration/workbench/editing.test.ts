import { readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { expect, it } from 'vitest'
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
