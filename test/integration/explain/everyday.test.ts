import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { whyform } from '../../support/cli'
import { editedFolder, explain, resource } from '../../support/explain'
import { apply, scratchFolder, terraform, writeFiles } from '../../support/terraform'

const call = (source: string, ...lines: string[]) => `module "m" {\nsource = "${source}"\n${lines.join('\n')}\n}\n`

async function appliedRepository(files: Record<string, string>) {
  const dir = scratchFolder({ '.gitignore': '.terraform*\n*.tfstate*\n', ...files })
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: dir, stdio: 'pipe' })
  const commit = (subject: string, changed: Record<string, string> = {}) => {
    writeFiles(dir, changed)
    git('add', '-A')
    git('commit', '-m', subject)
  }
  const why = async (...flags: string[]) => {
    await terraform(dir, 'init')
    const { stdout } = await whyform(['why', '--json', ...flags], { cwd: dir, env: { WHYFORM_HOME: scratchFolder() } })
    const answer = JSON.parse(stdout)
    const byChange = (describe) => Object.fromEntries(answer.changes.map((change) => [change.address.split('.').at(-1), describe(change)]))
    return { stdout, byChange, commits: byChange(({ edits }) => edits.map((edit) => edit.commit?.subject)) }
  }
  git('init', '-b', 'main')
  commit('Start')
  await apply(dir)
  return { dir, git, commit, why }
}

test('a renamed module folder is blamed only for its path, and the edits inside it keep their commits', async () => {
  const main = (value: string) =>
    resource('value', `input = "${value}"`) +
    resource('text', 'input = file("${path.module}/text.txt")') +
    resource('path', 'input = path.module') +
    call('./inner')
  const { git, commit, why } = await appliedRepository({
    'main.tf': call('./a'),
    'a/main.tf': main('one'),
    'a/text.txt': 'one\n',
    'a/inner/main.tf': resource('inner', 'input = 1'),
  })
  commit('Edit the text', { 'a/text.txt': 'two\n' })
  git('mv', 'a', 'b')
  commit('Rename', { 'main.tf': call('./b') })
  commit('Edit the value', { 'b/main.tf': main('two') })
  commit('Edit the inner module', { 'b/inner/main.tf': resource('inner', 'input = 2') })
  expect((await why()).commits).toEqual({
    text: ['Edit the text'],
    path: ['Rename'],
    value: ['Edit the value'],
    inner: ['Edit the inner module'],
  })
})

test('an edit made before its module’s folder was renamed is still the cause', async () => {
  const { git, commit, why } = await appliedRepository({ 'main.tf': call('./a'), 'a/main.tf': resource('value', 'input = 1') })
  commit('Edit', { 'a/main.tf': resource('value', 'input = 2') + resource('added') })
  git('mv', 'a', 'b')
  commit('Rename', { 'main.tf': call('./b') })
  expect((await why()).commits).toEqual({ value: ['Edit'], added: ['Edit'] })
})

test('so is one made before both the call and its folder were renamed', async () => {
  const inputs = 'name = "service"\nzone = "north"'
  const inner = (value: number) => 'variable "name" {}\nvariable "zone" {}\n' + resource('value', `input = ${value}`)
  const { git, commit, why } = await appliedRepository({ 'main.tf': call('./a', inputs), 'a/main.tf': inner(1) })
  commit('Edit', { 'a/main.tf': inner(2) })
  git('mv', 'a', 'b')
  commit('Rename', { 'main.tf': call('./b', inputs).replace('"m"', '"n"') + 'moved {\nfrom = module.m\nto = module.n\n}\n' })
  expect((await why()).commits).toEqual({ value: ['Edit'] })
})

test('so is one made before its data or variables file was renamed', async () => {
  const main = (file: string) =>
    'variable "size" {}\n' +
    resource('port', `input = yamldecode(file("\${path.module}/${file}")).port`) +
    resource('size', 'input = var.size')
  const { git, commit, why } = await appliedRepository({
    'main.tf': main('a.yaml'),
    'a.yaml': 'port: 1\n',
    'terraform.tfvars': 'size = 1\n',
  })
  commit('Edit the size', { 'terraform.tfvars': 'size = 2\n' })
  commit('Edit the port', { 'a.yaml': 'port: 2\n' })
  git('mv', 'a.yaml', 'b.yaml')
  git('mv', 'terraform.tfvars', 'size.auto.tfvars')
  commit('Rename', { 'main.tf': main('b.yaml') })
  expect((await why()).commits).toEqual({ port: ['Edit the port'], size: ['Edit the size'] })
})

test('an edit inside a record keeps its commit when the list is reordered later', async () => {
  const records = (...rows: [string, number][]) => rows.map(([name, port]) => `- name: ${name}\n  port: ${port}\n`).join('')
  const { commit, why } = await appliedRepository({
    'main.tf': resource('each', 'for_each = { for each in yamldecode(file("l.yaml")) : each.name => each }', 'input = each.value.port'),
    'l.yaml': records(['a', 1], ['b', 2], ['c', 3]),
  })
  commit('Edit', { 'l.yaml': records(['a', 11], ['b', 2], ['c', 3]) })
  commit('Reorder', { 'l.yaml': records(['b', 2], ['c', 3], ['a', 11]) })
  expect((await why()).commits).toEqual({ 'each["a"]': ['Edit'] })
})

test('a creation belongs to the commit that added its block, not to a later one inside it', async () => {
  const { commit, why } = await appliedRepository({ 'main.tf': resource('kept') })
  commit('Add', { 'new.tf': resource('added', 'input = 1') })
  commit('Adjust', { 'new.tf': resource('added', 'input = 2') })
  expect((await why()).commits).toEqual({ added: ['Add'] })
})

test('what a branch takes back, because its base has moved on, was not pending on the base', async () => {
  const { dir, git, commit, why } = await appliedRepository({
    'main.tf': resource('pending', 'input = 1'),
    'size.tf': resource('size', 'input = 1') + resource('reader', 'input = terraform_data.size.output'),
  })
  commit('Never applied', { 'main.tf': resource('pending', 'input = 2') })
  git('branch', 'topic')
  commit('Move on', {
    'db.tf': resource('db'),
    'size.tf': resource('size', 'input = 2') + resource('reader', 'input = terraform_data.size.output'),
  })
  await terraform(dir, 'apply', '-auto-approve', '-target=terraform_data.db', '-target=terraform_data.reader')
  git('checkout', 'topic')
  const { stdout, byChange } = await why('--base', 'main')
  expect(byChange(({ on_base }) => on_base)).toEqual({ pending: true, db: false, size: false, reader: false })
  expect(stdout).toContain('This branch lacks newer edits on main')
})

test('an instance that moves from count to for_each and changes is explained', async () => {
  const { changes } = await explain(
    await editedFolder(
      resource('each', '«count = 1|for_each = toset(["b"])»', 'input = «["a"][count.index]|each.key»') +
        '«|moved {\nfrom = terraform_data.each[0]\nto = terraform_data.each["b"]\n}\n»',
    ),
  )
  expect(changes['each["b"]'].causes.join()).toContain('each.key')
})

test('an edit that keeps a changed instance in existence belongs to its change', async () => {
  const { result, changes } = await explain(
    await editedFolder('locals {\na = «1|0»\nb = «0|1»\n}\n' + resource('kept', 'count = local.a + local.b', 'input = «1|2»')),
  )
  const named = changes['kept[0]'].edits.map((place) => result.edits?.[place]?.title.split(' ')[0])
  expect(named.toSorted()).toEqual(['local.b', 'terraform_data.kept.input'])
})

test('a type that the provider converts away changes nothing, even beside a real edit', async () => {
  const { result } = await explain(await editedFolder('resource "null_resource" "n" {\ntriggers = { n = «1|"1"», v = "«a|b»" }\n}\n'))
  expect(result.edits?.map(({ title, effect }) => `${title.split(' ')[0]} ${effect}`)).toEqual([
    'null_resource.n.triggers.v replaces',
    'null_resource.n.triggers.n none',
  ])
})

test('a call with only a source, renamed along with its folder, leaves the edit inside as the cause', async () => {
  const { git, commit, why } = await appliedRepository({ 'main.tf': call('./a'), 'a/main.tf': resource('value', 'input = 1') })
  commit('Edit', { 'a/main.tf': resource('value', 'input = 2') })
  git('mv', 'a', 'b')
  commit('Rename', { 'main.tf': call('./b').replace('"m"', '"n"') + 'moved {\nfrom = module.m\nto = module.n\n}\n' })
  expect((await why()).commits).toEqual({ value: ['Edit'] })
})

test('state that was applied midway through a merged branch is found there', async () => {
  const { dir, git, commit, why } = await appliedRepository({ 'main.tf': resource('value', 'input = 1') })
  git('checkout', '-b', 'topic')
  commit('Applied', { 'main.tf': resource('value', 'input = 2') + resource('each', 'count = 2') })
  await apply(dir)
  commit('Not applied', { 'main.tf': resource('value', 'input = 3') + resource('each', 'count = 1') })
  git('checkout', 'main')
  commit('Meanwhile', { 'other.tf': resource('other') })
  git('merge', '--no-ff', '-m', 'Merge', 'topic')
  const { commits, byChange } = await why()
  expect(commits).toEqual({ value: ['Not applied'], 'each[1]': ['Not applied'], other: ['Meanwhile'] })
  expect(Object.values(byChange(({ uncertain }) => uncertain))).not.toContain(true)
})

test('an edit to a value that an input changes too is named, as uncertain', async () => {
  const main = (suffix: string) => 'variable "name" { default = "a" }\n' + resource('both', `input = "\${var.name}-${suffix}"`)
  const { commit, why } = await appliedRepository({ 'main.tf': main('one') })
  commit('Edit', { 'main.tf': main('two') })
  const { commits, byChange } = await why('-var=name=b')
  expect(commits).toEqual({ both: ['Edit'] })
  expect(byChange(({ uncertain }) => uncertain)).toEqual({ both: true })
})

test('an override block, and a variable in a JSON file, are called what they are', async () => {
  const { result } = await explain(
    await editedFolder({
      'main.tf': 'variable "size" { default = 1 }\n' + resource('a', 'input = 1') + resource('b', 'input = var.size'),
      'override.tf': `«|${resource('a', 'input = 2')}»`,
      'terraform.tfvars.json': '{«|"size":2»}',
    }),
  )
  expect(result.edits?.map(({ title }) => title).toSorted()).toEqual([
    'An override of terraform_data.a is added',
    'var.size is added, as 2',
  ])
})

test('an override in a .tofu file is an edit to the .tf file that it hides', async () => {
  const { dir, commit } = await appliedRepository({ 'main.tf': resource('a', 'input = 1'), 'override.tf': resource('a', 'input = 2') })
  commit('Hide', { 'override.tofu': resource('a', 'input = 3') })
  const { stdout } = await whyform(['why', '--json'], { cwd: dir, env: { WHYFORM_HOME: scratchFolder(), WHYFORM_TERRAFORM: 'tofu' } })
  expect(JSON.parse(stdout).changes[0].edits).toMatchObject([{ title: 'terraform_data.a.input changes from 2 to 3' }])
})

test('a title tells a variable’s default and type from keys with those names', async () => {
  const files = (size: number) => ({
    'main.tf':
      `variable "groups" {}\nvariable "disk" {\ntype = object({ size = optional(number, ${size}) })\ndefault = {}\n}\n` +
      resource('group', 'input = var.groups.default.size') +
      resource('disk', 'input = var.disk.size'),
    'terraform.tfvars': `groups = { default = { size = ${size} } }\n`,
  })
  const { commit, why } = await appliedRepository(files(1))
  commit('Grow', files(2))
  expect(
    JSON.parse((await why()).stdout)
      .causes.map(({ title }) => title)
      .toSorted(),
  ).toEqual(['size in the type of var.disk changes from 1 to 2', 'var.groups.default.size changes from 1 to 2'])
})
