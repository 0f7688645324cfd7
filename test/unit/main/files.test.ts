import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, truncateSync } from 'node:fs'
import path from 'node:path'
import { describe, expect, it } from 'vitest'
import { diskSource } from '../../../src/main/files/disk'
import { encodeLike, writeAtomically } from '../../../src/main/files/save'
import { decodeText } from '../../../src/main/files/text'
import { listTree } from '../../../src/main/files/tree'
import { layoutOf, withoutFixtures } from '../../../src/main/workbench/roots'
import { scratchFolder, skipOnWindows } from '../../support/terraform'

const ENCODINGS = {
  'UTF-8': (text: string) => Buffer.from(text),
  'UTF-8 with a BOM': (text: string) => Buffer.from(`\uFEFF${text}`),
  'UTF-16LE': (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'UTF-16BE': (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
}

describe.each(Object.entries(ENCODINGS))('%s', (_name, encode) => {
  it('decodes to the clean text', () => {
    expect(decodeText(encode('a = "é🙂"\n'))).toBe('a = "é🙂"\n')
  })

  it('is kept on save, with its line ends', () => {
    expect(encodeLike(encode('a\r\nb\r\n'), 'a\né🙂\nb')).toEqual(encode('a\r\né🙂\r\nb'))
    expect(encodeLike(encode('a\nb\n'), 'a\r\nc\r\n')).toEqual(encode('a\nc\n'))
  })
})

it('keeps the ends of unedited lines in a file that mixes them', () => {
  expect(encodeLike(Buffer.from('a\r\nb\nc\r\nd\r\n'), 'new\na\nb\nd\n').toString()).toBe('new\r\na\r\nb\nd\r\n')
})

it('saves through a link and keeps the mode', async () => {
  skipOnWindows()
  const folder = scratchFolder({ 'real.tf': 'old' })
  chmodSync(path.join(folder, 'real.tf'), 0o640)
  symlinkSync('real.tf', path.join(folder, 'link.tf'))
  await writeAtomically(path.join(folder, 'link.tf'), Buffer.from('new'))
  expect(readFileSync(path.join(folder, 'real.tf'), 'utf8')).toBe('new')
  expect(lstatSync(path.join(folder, 'link.tf')).isSymbolicLink()).toBe(true)
  expect(statSync(path.join(folder, 'real.tf')).mode & 0o777).toBe(0o640)
  expect(readdirSync(folder)).toEqual(['link.tf', 'real.tf'])
})

it('reads files, and tells missing from unusable', () => {
  const folder = scratchFolder({ 'a.tf': 'saved', 'huge.tf': '', 'sub/b.tf': 'b' })
  truncateSync(path.join(folder, 'huge.tf'), 32 * 2 ** 20 + 1)
  symlinkSync('sub', path.join(folder, 'alias'))
  const source = diskSource(folder)
  expect([source.read('a.tf'), source.read('sub/b.tf'), source.read('none.tf')]).toEqual(['saved', 'b', undefined])
  expect([source.list('sub'), source.list('none')]).toEqual([['b.tf'], undefined])
  expect(source.identify('alias')).toBe(source.identify('sub'))
  expect(() => source.read('huge.tf')).toThrow('larger than the limit of 32 MB')
})

it('finds root modules, likeliest first', async () => {
  const folder = scratchFolder({
    'envs/dev/main.tf': 'module "n" {\n  source = "../../modules/network"\n  # source = "../prod"\n}',
    'envs/prod/main.tf.json': '{"module": {"d": {"source": "../../modules/database"}}}',
    'live/main.tofu': 'terraform {\n  backend "local" {}\n}',
    'modules/database/main.tf': '',
    'modules/network/main.tf': '',
    'modules/unused/main.tf': '',
    'live/.terraform/modules/x/main.tf': '',
  })
  symlinkSync('..', path.join(folder, 'envs/loop'))
  expect((await layoutOf(folder, await listTree(folder))).roots).toEqual(['live', 'envs/dev', 'envs/prod', 'modules/unused'])
})

it('ranks a folder that declares nothing last', async () => {
  const files = { 'versions.tf': 'terraform {}\n', 'stage/main.tf': 'resource "t" "a" {}\n', 'json/main.tf.json': '{"data":{}}' }
  expect((await layoutOf(scratchFolder(files), Object.keys(files))).roots).toEqual(['json', 'stage', '.'])
})

it('lists no fixtures beside other roots, and examples before wrappers', async () => {
  const rootsAmong = async (...directories: string[]) => {
    const files = Object.fromEntries(directories.map((directory) => [`${directory}/main.tf`, 'resource "t" "a" {}\n']))
    return withoutFixtures((await layoutOf(scratchFolder(files), Object.keys(files))).roots)
  }
  expect(await rootsAmong('a/wrappers', 'a/wrappers/b', 'test/fixtures/x', 'testdata', 'z/examples/full')).toEqual([
    'z/examples/full',
    'a/wrappers',
    'a/wrappers/b',
  ])
  expect(await rootsAmong('fixtures/x', 'fixtures/y')).toEqual(['fixtures/x', 'fixtures/y'])
})
