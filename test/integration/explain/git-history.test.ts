import { execFileSync } from 'node:child_process'
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import which from 'which'
import type { History, PastVersion } from '../../../src/core/edits/history'
import { RootModel } from '../../../src/core/model/root-model'
import { diskSource } from '../../../src/main/files/disk'
import { historyOf, type HistoryOptions } from '../../../src/main/history/history'
import { findBase, findRepository } from '../../../src/main/history/repository'

const GIT = which.sync('git')
const local = (value: string | number): string => `locals {\n  a = ${JSON.stringify(value)}\n}\n`

class Folder {
  readonly top: string

  constructor(top = realpathSync(mkdtempSync(path.join(tmpdir(), 'whyform-git-')))) {
    this.top = top
    onTestFinished(() => rmSync(top, { recursive: true, force: true }))
  }

  git(...args: string[]): string {
    const settings = ['user.name=Test Author', 'user.email=test@example.com', 'protocol.file.allow=always', 'init.defaultBranch=main']
    return execFileSync(GIT, [...settings.flatMap((each) => ['-c', each]), ...args], {
      cwd: this.top,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim()
  }

  write(files: Record<string, string | Buffer>): this {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(path.dirname(path.join(this.top, name)), { recursive: true })
      writeFileSync(path.join(this.top, name), content)
    }
    return this
  }

  commit(subject: string, files: Record<string, string | Buffer> = {}): this {
    if (!existsSync(path.join(this.top, '.git'))) this.git('init')
    this.write(files).git('add', '-A')
    this.git('commit', '--allow-empty', '-m', subject)
    return this
  }

  clone(...flags: string[]): Folder {
    const copy = new Folder()
    copy.git('clone', ...flags, `file://${this.top}`, '.')
    return copy
  }

  history(dir = '.', options: Partial<HistoryOptions> = {}, varFiles: string[] = []): History {
    const folder = path.join(this.top, dir)
    const inputs = varFiles.map((file) => ({ kind: 'file' as const, path: file }))
    return historyOf(new RootModel(diskSource(folder), { root: '.', flavour: 'terraform', inputs }), { folder, git: GIT, ...options })
  }
}

const subjects = (history: History): string[] => Array.from(history.commits(), ({ commit }) => commit.subject)
const texts = (versions: Iterable<PastVersion>, file: string): (string | undefined)[] =>
  Array.from(versions, ({ source }) => source.read(file))

function newest(history: History): PastVersion {
  for (const version of history.commits()) return version
  throw new Error(history.shortfall())
}

test('a root in a subfolder has the commits that touched its modules and data, wherever they lie', () => {
  const main = 'module "m" {\n  source = "../../modules/m"\n}\nlocals {\n  d = file("../../data/a b.yaml")\n}\n'
  const folder = new Folder()
    .commit('Start', { 'envs/prod/main.tf': main, 'modules/m/main.tf': local(1), 'data/a b.yaml': 'a: 1\n' })
    .commit('Elsewhere', { 'envs/dev/main.tf': local(1), 'envs/prod/README.md': 'Hello' })
    .commit('Module', { 'modules/m/main.tf': local(2) })
    .commit('Data', { 'data/a b.yaml': 'a: 2\n' })
    .commit('Docs', { 'README.md': 'Hello' })
    .write({ 'data/a b.yaml': 'a: 3\n' })
  const history = folder.history('envs/prod')
  expect(subjects(history)).toEqual(['Data', 'Module', 'Start'])
  expect(texts(history.commits(), '../../data/a b.yaml')).toEqual(['a: 2\n', 'a: 1\n', 'a: 1\n'])
  expect(texts(history.commits(), '../../modules/m/main.tf')).toEqual([local(2), local(2), local(1)])
  expect(newest(history)).toMatchObject({ label: folder.git('rev-parse', 'HEAD~').slice(0, 7), commit: { author: 'Test Author' } })
  expect(history.shortfall()).toBeUndefined()
})

test('an untracked file is absent from old versions, while an ignored or installed one reads as today', () => {
  const folder = new Folder().commit('Start', { 'main.tf': local(1), 'gone.tf': '', '.gitignore': '*.tfvars\nprivate/\n' })
  rmSync(path.join(folder.top, 'gone.tf'))
  folder.write({ 'new.tf': '', 'terraform.tfvars': 'a = 1', 'private/key': 'k', '.terraform/modules/m/main.tf': local(5) })
  const { source, records } = newest(folder.history())
  expect(source.list('.')).toEqual(['.gitignore', 'gone.tf', 'main.tf', 'terraform.tfvars'])
  expect(
    ['new.tf', 'terraform.tfvars', 'private/key', '.terraform/modules/m/main.tf'].map((file) => [source.read(file), records(file)]),
  ).toEqual([
    [undefined, true],
    ['a = 1', false],
    ['k', false],
    [local(5), false],
  ])
})

test.each([
  ['core.autocrlf', {}, ['--config', 'core.autocrlf=true']],
  ['.gitattributes', { '.gitattributes': '* text eol=crlf\n' }, []],
])('line ends that come from %s are no edit', (_name, files, flags) => {
  const origin = new Folder().commit('Start', { ...files, 'main.tf': local(1) }).commit('Next', { 'main.tf': local(2) })
  const crlf = (text: string): string => text.replaceAll('\n', '\r\n')
  expect(
    texts(
      origin
        .clone(...flags)
        .history()
        .commits(),
      'main.tf',
    ),
  ).toEqual([crlf(local(2)), crlf(local(1))])
})

test('line ends that Git leaves alone are an edit, and old bytes decode as the disk’s do', () => {
  const files = {
    'main.tf': `\uFEFF${local(1)}`,
    'run.sh': 'a\n',
    'wide.tfvars': Buffer.from('\uFEFFa = 1', 'utf16le'),
    'x.zip': Buffer.of(0, 200),
  }
  const folder = new Folder()
    .commit('Start', files)
    .write({ 'main.tf': local(2), 'run.sh': 'a\r\n', 'wide.tfvars': '', 'x.zip': Buffer.of(0, 201) })
  const { source } = newest(folder.history())
  expect([source.read('main.tf'), source.read('run.sh'), source.bytes?.('x.zip')]).toEqual([local(1), 'a\n', Buffer.of(0, 200)])
  expect(() => source.read('wide.tfvars')).toThrow('UTF-16')
})

test.skipIf(process.platform === 'win32')('links are followed as each commit held them', () => {
  const folder = new Folder().write({ 'root/main.tf': '', 'shared/a.tf': local('a'), 'shared/b.tf': local('b') })
  const link = path.join(folder.top, 'root/common.tf')
  symlinkSync('../shared/a.tf', link)
  folder.commit('Start')
  rmSync(link)
  symlinkSync('../shared/b.tf', link)
  const history = folder
    .commit('Relink')
    .commit('Edit', { 'shared/b.tf': local('c') })
    .history('root')
  expect(texts(history.commits(), 'common.tf')).toEqual([local('c'), local('b'), local('a')])
})

test('a submodule is read at the commit that was recorded, in a worktree too', () => {
  const library = new Folder().commit('One', { 'm/main.tf': local(1) })
  const folder = new Folder().commit('Start', { 'main.tf': 'module "m" {\n  source = "./lib/m"\n}\n' })
  folder.git('submodule', 'add', library.top, 'lib')
  folder.commit('Add')
  library.commit('Two', { 'm/main.tf': local(2) })
  folder.git('submodule', 'update', '--remote')
  expect(texts(folder.commit('Bump').history().commits(), 'lib/m/main.tf').slice(0, 2)).toEqual([local(2), local(1)])
  const worktree = new Folder()
  folder.git('worktree', 'add', '--detach', worktree.top)
  worktree.git('submodule', 'update', '--init')
  expect(texts(worktree.history().commits(), 'lib/m/main.tf').slice(0, 2)).toEqual([local(2), local(1)])
})

test('a merge offers the commits that it brought in, and the base is where the branch began', () => {
  const folder = new Folder().commit('Start', { 'main.tf': local(1) })
  folder.git('switch', '-c', 'topic')
  folder
    .commit('Two', { 'main.tf': local(2) })
    .commit('Three', { 'main.tf': local(3) })
    .git('switch', 'main')
  folder.commit('Other', { 'other.tf': '' })
  const { base } = folder.history('.', { base: findBase(findRepository(GIT, folder.top), 'topic') })
  expect([base?.label, base?.commit.subject, base?.source.read('other.tf')]).toEqual(['topic', 'Start', undefined])
  folder.git('merge', 'topic', '-m', 'Merge')
  const [merge, ...rest] = folder.history().commits()
  expect([merge?.commit.subject, ...rest.map(({ commit }) => commit.subject)]).toEqual(['Merge', 'Other', 'Start'])
  expect(texts(merge?.merged?.() ?? [], 'main.tf')).toEqual([local(3), local(2)])
})

test('a base that cannot be used is refused with the reason', () => {
  const folder = new Folder().commit('Start', { 'main.tf': local(1) })
  folder.git('switch', '--orphan', 'island')
  const repository = findRepository(GIT, folder.commit('Alone').top)
  expect(() => findBase(repository, 'main')).toThrow('main and HEAD have no commit in common')
  for (const ref of ['mian', '--all', 'main..island'])
    expect(() => findBase(repository, ref)).toThrow(`no branch, tag or commit named ${ref}`)
})

test('what keeps commits out of reach is named', () => {
  const folder = new Folder().write({ 'main.tf': local(1) })
  expect(folder.history().shortfall()).toContain('not in a Git repository')
  folder.git('init')
  expect([subjects(folder.history()), folder.history().shortfall()]).toEqual([[], 'The Git repository has no commits yet.'])
  expect(folder.history('.', { git: undefined }).shortfall()).toContain('not installed')
  const shallow = folder
    .commit('Start')
    .commit('Next', { 'main.tf': local(2) })
    .clone('--depth=1')
    .history()
  expect([subjects(shallow), shallow.shortfall()]).toEqual([['Next'], expect.stringContaining('--unshallow')])
})

test.each(['blob:none', 'tree:0'])('a clone with --filter=%s fetches nothing, and claims no old text', (filter) => {
  const origin = new Folder().commit('Start', { 'main.tf': local(1) }).commit('Next', { 'main.tf': local(2) })
  origin.git('config', 'uploadpack.allowFilter', 'true')
  const clone = origin.clone(`--filter=${filter}`).write({ 'main.tf': local(3) })
  const packs = readdirSync(path.join(clone.top, '.git/objects/pack'))
  const history = clone.history()
  const recorded = [...history.commits()].filter(({ records }) => records('main.tf'))
  expect(texts(recorded, 'main.tf')).toEqual([local(2)])
  expect(history.shortfall()).toContain('never fetches')
  expect(readdirSync(path.join(clone.top, '.git/objects/pack'))).toEqual(packs)
})

test.skipIf(process.platform === 'win32')('nothing is written, and no program that the repository names is run', () => {
  const files = { 'main.tf': local(1), 'terraform.tfvars': 'cipher', '.gitattributes': '*.tfvars filter=crypt diff=crypt\n' }
  const folder = new Folder().commit('Start', files).write({ 'main.tf': local(2), 'terraform.tfvars': 'a = 1', 'new.tf': '' })
  for (const key of ['core.fsmonitor', 'filter.crypt.smudge', 'filter.crypt.clean', 'diff.crypt.textconv', 'diff.external'])
    folder.git('config', key, `touch ${folder.top}/ran`)
  const stamps = (): unknown =>
    readdirSync(folder.top, { recursive: true }).map((name) => [name, statSync(path.join(folder.top, String(name))).mtimeMs])
  const before = stamps()
  const { source, records } = newest(folder.history())
  expect(source.list('.')).not.toContain('new.tf')
  expect([source.read('main.tf'), source.read('terraform.tfvars'), records('terraform.tfvars')]).toEqual([local(1), 'a = 1', false])
  expect(stamps()).toEqual(before)
})

test.skipIf(process.platform === 'win32')('a long history takes few processes, and none until it is asked for', () => {
  const folder = new Folder().commit('Start', { 'main.tf': local(0) })
  const commits = Array.from({ length: 300 }, (_, index) => {
    const text = local(index + 1)
    const from = index === 0 ? 'from refs/heads/main^0\n' : ''
    return `commit refs/heads/main\ncommitter A <a@example.com> ${index} +0000\ndata 1\nx\n${from}M 644 inline main.tf\ndata ${text.length}\n${text}\n`
  })
  execFileSync(GIT, ['fast-import', '--quiet'], { cwd: folder.top, input: commits.join('') })
  const counter = new Folder().write({ git: `#!/bin/sh\necho >> "$0.log"\nexec ${GIT} "$@"\n`, 'git.log': '' })
  chmodSync(path.join(counter.top, 'git'), 0o755)
  const started = (): number => readFileSync(path.join(counter.top, 'git.log')).length
  const history = folder.history('.', { git: path.join(counter.top, 'git') })
  expect(started()).toBe(0)
  expect(texts(history.commits(), 'main.tf')).toEqual(Array.from({ length: 301 }, (_, index) => local(300 - index)))
  expect(started()).toBeLessThanOrEqual(12)
})

test('a root module and its variables file are followed to their old names', () => {
  const values = (value: number): string => `first = "stays as it is"\nsecond = "so does this"\na = ${value}\n`
  const folder = new Folder()
    .commit('Start', { 'prod/main.tf': local(1), 'prod/a.tfvars': values(1) })
    .commit('Edit', { 'prod/a.tfvars': values(2) })
  mkdirSync(path.join(folder.top, 'envs'))
  folder.git('mv', 'prod', 'envs/production')
  folder.git('mv', 'envs/production/a.tfvars', 'envs/production/b.tfvars')
  expect(texts(folder.history('envs/production', {}, ['b.tfvars']).commits(), 'b.tfvars')).toEqual([values(2), values(1)])
  const history = folder.commit('Move').history('envs/production', {}, ['b.tfvars'])
  expect(subjects(history)).toEqual(['Move', 'Edit', 'Start'])
  expect(texts(history.commits(), 'b.tfvars')).toEqual([values(2), values(2), values(1)])
  expect(texts(history.commits(), 'main.tf')).toEqual([local(1), local(1), local(1)])
})

test('a module that is no longer called keeps its commits', () => {
  const folder = new Folder()
    .commit('Start', { 'main.tf': 'module "m" {\n  source = "./m"\n}\n', 'm/main.tf': local(1) })
    .commit('Inside', { 'm/main.tf': local(2) })
  folder.git('rm', '-r', 'm')
  const history = folder.commit('Drop', { 'main.tf': '' }).history()
  const loaded = Array.from(history.commits(), ({ commit, source }) => {
    const { configuration } = new RootModel(source, { root: '.', flavour: 'terraform' })
    return [commit.subject, configuration.files.get('m/main.tf')?.text]
  })
  expect(loaded).toEqual([
    ['Drop', undefined],
    ['Inside', local(2)],
    ['Start', local(1)],
  ])
})
