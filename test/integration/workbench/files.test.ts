import { existsSync, lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { expect, it } from 'vitest'
import { onWindows, scratchFolder } from '../../support/terraform'
import { startWorkbench } from '../../support/workbench'

async function opened(files: Record<string, string>, options = {}) {
  const folder = scratchFolder(files)
  const bench = startWorkbench(options)
  await bench.ask('openFolder', { path: folder })
  await bench.ask('updateSettings', { planOnSave: false })
  return { folder, bench, read: (file: string) => readFileSync(path.join(folder, file), 'utf8') }
}

it('creates and renames without replacing anything, and takes drafts and settings along', async () => {
  const { bench, read } = await opened({ 'a/main.tf': '# saved\n', 'a/x.tfvars': '', 'keep.txt': 'kept' })
  await bench.ask('createFolder', { path: 'empty/inner/' })
  await bench.ask('createFile', { path: 'a/new.tf' })
  expect(await bench.ask('listEmptyFolders')).toEqual(['empty/inner'])
  await expect(bench.ask('createFile', { path: 'keep.txt' })).rejects.toThrow('exists')
  await expect(bench.ask('renamePath', { from: 'a/new.tf', to: 'keep.txt' })).rejects.toThrow('exists')
  await expect(bench.ask('renamePath', { from: 'a', to: 'a/b' })).rejects.toThrow('bad-name')
  expect(read('keep.txt')).toBe('kept')

  await bench.ask('updateSettings', { varFiles: ['a/x.tfvars'], refresh: false })
  await bench.ask('setDraft', { path: 'a/main.tf', text: '# typed\n' })
  await bench.ask('renamePath', { from: 'a', to: 'z/b' })
  await bench.ask('renamePath', { from: 'z/b/x.tfvars', to: 'z/b/y.tfvars' })
  expect(await bench.ask('listDrafts')).toEqual(['z/b/main.tf'])
  expect(await bench.ask('readFile', { path: 'z/b/main.tf' })).toMatchObject({
    text: '# saved\n',
    draft: '# typed\n',
    draftOutdated: false,
  })
  expect(await bench.state()).toMatchObject({ root: 'z/b', settings: { varFiles: ['z/b/y.tfvars'], refresh: false } })
})

it('restores a deleted folder and its unsaved edits after a restart, but never over a new one', async () => {
  const { folder, bench: first, read } = await opened({ 'main.tf': '', 'm/a.tf': '# a\r\n', 'live/terraform.tfstate': '{}' })
  await expect(first.ask('deletePath', { path: 'live' })).rejects.toThrow('state-file')
  await first.ask('setDraft', { path: 'm/a.tf', text: '# typed' })
  const { id } = await first.ask('deletePath', { path: 'm' })
  expect([existsSync(path.join(folder, 'm')), await first.ask('listDrafts')]).toEqual([false, []])

  const bench = startWorkbench({ home: first.home })
  await bench.ask('openFolder', { path: folder })
  expect(await bench.ask('listDeleted')).toMatchObject([{ id, path: 'm' }])
  await bench.ask('createFolder', { path: 'm' })
  await expect(bench.ask('restoreDeleted', { id })).rejects.toThrow('exists')
  await bench.ask('renamePath', { from: 'm', to: 'n' })
  await bench.ask('restoreDeleted', { id })
  expect(read('m/a.tf')).toBe('# a\r\n')
  expect(await bench.ask('readFile', { path: 'm/a.tf' })).toMatchObject({ draft: '# typed', draftOutdated: false })
  expect(await bench.ask('listDeleted')).toEqual([])
})

it.skipIf(onWindows)('stays inside the folder, and moves a link rather than what it leads to', async () => {
  const outside = scratchFolder({ 'theirs.tf': '# needle' })
  const { folder, bench } = await opened({ 'main.tf': '' })
  symlinkSync(outside, path.join(folder, 'link'))
  symlinkSync(path.join(outside, 'theirs.tf'), path.join(folder, 'linked.txt'))
  symlinkSync(path.join(outside, 'missing'), path.join(folder, 'dangling'))
  for (const file of ['../x.tf', 'link/x.tf', path.join(outside, 'x.tf'), '.', 'dangling', 'dangling/x', '.git/x', 'a.tfstate']) {
    await expect(bench.ask('createFile', { path: file }), file).rejects.toThrow(/outside-workspace|exists|read-only|file-operation/)
    await expect(bench.ask('renamePath', { from: 'main.tf', to: file }), file).rejects.toThrow(/outside-workspace|exists|read-only|file-op/)
  }
  await expect(bench.ask('deletePath', { path: 'link/theirs.tf' })).rejects.toThrow('outside-workspace')
  await expect(bench.ask('outline', { filename: 'link/theirs.tf' })).rejects.toThrow('outside-workspace')
  await bench.ask('restoreDeleted', await bench.ask('deletePath', { path: 'link' }))
  expect(lstatSync(path.join(folder, 'link')).isSymbolicLink()).toBe(true)
  expect(readdirSync(outside)).toEqual(['theirs.tf'])
  expect((await bench.ask('searchFolder', { text: 'needle', matchCase: false, isPattern: false })).matches).toEqual([])
})

it.each(['terraform', 'tofu'] as const)('formats with %s, only once the folder is trusted', async (binary) => {
  const { bench } = await opened({ 'main.tf': '' }, { env: { ...process.env, TF_CLI_ARGS_fmt: '-check' } })
  const format = async (text: string, file = 'main.tf') => (await bench.ask('formatText', { path: file, text })).text
  await expect(format('a=1')).rejects.toThrow('untrusted')
  await bench.ask('updateSettings', { binary })
  await bench.ask('setTrust', { trusted: true })
  expect(await format('\uFEFFlocals {\r\na="${var.é}"\r\n\tlong=<<X\r\n  x\r\nX\r\n}\r\n\r\n')).toBe(
    '\uFEFFlocals {\r\n  a    = var.é\r\n  long = <<X\r\n  x\r\nX\r\n}\r\n\r\n',
  )
  expect(await format('a=1', 'x.tfvars')).toBe('a = 1')
  expect(await format('')).toBe('')
  await expect(format('\nlocals {\n')).rejects.toThrow('not-formatted')
})

it('searches drafts too, and quotes no state, plan or secret of any root', async () => {
  const secret = 'variable "key" {\n  sensitive = true\n  default = "needle-hidden"\n}\n'
  const { bench } = await opened({
    'main.tf': `${secret}locals {\r\n  a = "😀 Needle"\r\n}\r\n`,
    'other/main.tf': secret.replace('hidden', 'hidden-too'),
    'other/prod.tfvars': 'key = "needle-hidden-var"\n',
    'other/broken.tf': 'locals {\n  password = "needle-hidden-broken\n',
    'conf.yaml': 'password: needle-hidden-yaml\n',
    '.env': 'URL=needle-hidden-env\n',
    'backup.json': '{"terraform_version": "1.9.0", "serial": 1, "x": "needle"}',
    'plan.json': '{"format_version": "1.2", "terraform_version": "1.9.0", "x": "needle"}',
    'terraform.tfstate': 'needle',
    '.terraform/x.tf': '# needle',
    'x.bin': 'needle\0',
    'notes.txt': 'nothing',
    'long.txt': `${'a'.repeat(50_000)}!\n${'b\n'.repeat(600)}`,
  })
  await bench.ask('setDraft', { path: 'notes.txt', text: 'a needle (typed)' })
  const search = (text: string, options = {}) => bench.ask('searchFolder', { text, matchCase: false, isPattern: false, ...options })
  const { matches } = await search('needle')
  expect(JSON.stringify(matches)).not.toContain('hidden')
  expect(matches.map(({ range, preview }) => [range.filename, preview && Object.values(preview).join('|')])).toEqual([
    ['main.tf', '||default = (sensitive)'],
    ['main.tf', 'a = "😀 |Needle|"'],
    ['.env', undefined],
    ['conf.yaml', undefined],
    ['notes.txt', 'a |needle| (typed)'],
    ['other/broken.tf', undefined],
    ['other/main.tf', '||default = (sensitive)'],
    ['other/prod.tfvars', '||key = (sensitive)'],
  ])
  expect((await search('Ne+dle"$', { matchCase: true, isPattern: true })).matches).toMatchObject([
    { range: { start: { line: 6, column: 10 } } },
  ])
  expect((await search('(typed')).matches).toHaveLength(1)
  expect((await search('^(a+)+$', { isPattern: true })).matches).toEqual([])
  expect(await search('^b', { isPattern: true })).toMatchObject({ isCut: true, matches: { length: 500 } })
  await expect(search('(typed', { isPattern: true })).rejects.toThrow('pattern is not valid')
})
