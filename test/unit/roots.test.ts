import { describe, expect, test } from 'vitest'
import { linksAmong } from '../../src/core/roots/links'
import { rootMapOf } from '../../src/core/roots/map'
import { modelOf } from '../support/model'

type Files = Record<string, string>

function modelsOf(files: Files, options = {}) {
  const roots = Object.keys(files).flatMap((file) => /^(?!modules)(.*)\/main\.tf(\.json)?$/.exec(file)?.[1] ?? [])
  return roots.map((root) => modelOf(files, { root, workspace: 'default', ...options }))
}
const linksOf = (files: Files) => linksAmong(modelsOf(files))
const writer = (type: string, settings: string, output = 'id') =>
  `terraform {\n ${type === 'cloud' ? type : `backend "${type}"`} {\n${settings.replaceAll('; ', '\n')}\n}\n}\noutput "${output}" { value = 1 }\n`
const reader = (type: string, config: string, rest = '', name = 'x') =>
  `data "terraform_remote_state" "${name}" {\n backend = "${type}"\n config = { ${config} }\n ${rest}\n}\n`
const local = (root: string) => reader('local', `path = "../${root}/terraform.tfstate"`, '', root)
const USE = 'output "o" { value = data.terraform_remote_state.x.outputs.id }\n'
const S3 = 'bucket = "b"; key = "k"'
const AZURE = 'storage_account_name = "a", container_name = "c"'

describe('a state is matched by its backend’s addressing', () => {
  test.each([
    ['local', '', 'path = "../net/terraform.tfstate"', '', 'default'],
    ['local', 'path = "../states/net"', 'path = "/workspace/states/net"', '', 'default'],
    ['local', '', 'path = "${path.module}/../net/terraform.tfstate.d/eu/terraform.tfstate"', '', 'eu'],
    ['local', 'workspace_dir = "all"', 'workspace_dir = "../net/all"', 'workspace = "eu"', 'eu'],
    ['local', '', 'path = "../net/terraform.tfstate", workspace_dir = "other"', 'workspace = "eu"', undefined],
    ['s3', S3, 'bucket = "b", key = "k"', '', 'default'],
    ['s3', S3, 'bucket = "b", key = "k"', 'workspace = "eu"', 'eu'],
    ['s3', S3, 'bucket = "b", key = "env:/eu/k"', '', 'eu'],
    ['s3', S3, 'bucket = "other", key = "k"', '', undefined],
    ['s3', `${S3}; workspace_key_prefix = "w"`, 'bucket = "b", key = "w/eu/k"', '', 'eu'],
    ['s3', `${S3}; workspace_key_prefix = "w"`, 'bucket = "b", key = "k"', 'workspace = "eu"', undefined],
    ['gcs', 'bucket = "b"; prefix = "p/"', 'bucket = "b", prefix = "p"', '', 'default'],
    ['gcs', 'bucket = "b"; prefix = "p"', 'bucket = "b", prefix = "p"', 'workspace = "eu"', 'eu'],
    ['gcs', 'bucket = "b"; prefix = "p"', 'bucket = "b", prefix = "p/q"', '', undefined],
    ['azurerm', `${AZURE.replace(',', ';')}; key = "k"`, `${AZURE}, key = "kenv:eu"`, '', 'eu'],
    ['remote', 'organization = "o"; workspaces { name = "n" }', 'organization = "o", workspaces = { name = "n" }', '', 'default'],
    ['remote', 'organization = "o"; workspaces { prefix = "n-" }', 'organization = "o", workspaces = { name = "n-eu" }', '', 'eu'],
    [
      'remote',
      'organization = "o"; workspaces { prefix = "n-" }',
      'organization = "o", workspaces = { prefix = "n-" }',
      'workspace = "n-eu"',
      'eu',
    ],
    ['cloud', 'organization = "o"; workspaces { name = "n" }', 'organization = "o", workspaces = { name = "n" }', '', 'n'],
    [
      'cloud',
      'organization = "o"; workspaces { name = "n" }',
      'hostname = "h", organization = "o", workspaces = { name = "n" }',
      '',
      undefined,
    ],
  ])('%s { %s } and { %s } %s', (type, settings, config, rest, workspace) => {
    const links = linksOf({ 'net/main.tf': writer(type, settings), 'app/main.tf': reader(type.replace('cloud', 'remote'), config, rest) })
    expect(links).toMatchObject([workspace ? { root: 'net', workspace, match: 'certain' } : { root: null, match: 'none' }])
  })

  test('tfe_outputs takes its organization from the provider', () => {
    const app =
      'provider "tfe" { organization = "o" }\ndata "tfe_outputs" "x" { workspace = "n" }\nlocals { a = data.tfe_outputs.x.values.id }'
    const links = linksOf({ 'net/main.tf': writer('cloud', 'organization = "o"; workspaces { name = "n" }'), 'app/main.tf': app })
    expect(links).toMatchObject([{ root: 'net', match: 'certain', outputs: [{ name: 'id' }] }])
  })

  test('in JSON syntax', () => {
    const backend = { remote: { organization: 'o', workspaces: [{ name: 'n' }] } }
    const x = { '//': 'a note', backend: 'remote', config: { organization: 'o', workspaces: { name: 'n' } } }
    const files = { 'net/main.tf.json': { terraform: { backend } }, 'app/main.tf.json': { data: { terraform_remote_state: { x } } } }
    const links = linksOf(Object.fromEntries(Object.entries(files).map(([name, json]) => [name, JSON.stringify(json)])))
    expect(links).toMatchObject([{ root: 'net', match: 'certain' }])
  })
})

test('outputs are followed through modules, instances, locals and loops', () => {
  const links = linksOf({
    'a/main.tf': writer('s3', 'bucket = "b"; key = "a"'),
    'b/main.tf': writer('s3', 'bucket = "b"; key = "b"'),
    'modules/up/main.tf': `variable "names" {}\n${reader('s3', 'bucket = "b", key = each.key', 'for_each = toset(var.names)')}
      output "all" { value = { for name, state in data.terraform_remote_state.x : name => state.outputs } }`,
    'app/main.tf': `module "up" {\n source = "../modules/up"\n names = ["a", "b"]\n}
      locals { a = module.up.all.a }
      output "one" { value = local.a.first.nested }
      output "two" { value = lookup(module.up.all["b"], "second", 0) }
      output "each" { value = [for outputs in module.up.all : outputs["id"]] }`,
  })
  const told = links.map(({ address, root, outputs }) => [
    address,
    root,
    outputs.map(({ name, ranges }) => `${name}:${ranges[0].start.line}`),
  ])
  expect(told).toEqual([
    ['module.up.data.terraform_remote_state.x["a"]', 'a', ['first:6', 'id:8']],
    ['module.up.data.terraform_remote_state.x["b"]', 'b', ['second:7', 'id:8']],
  ])
})

describe('with partial settings', () => {
  const app = reader('s3', 'bucket = "b", key = "k"') + USE
  const twins = { 'one/main.tf': writer('s3', ''), 'two/main.tf': writer('s3', '') }

  test('the root that has the outputs is a guess', () => {
    expect(linksOf({ ...twins, 'two/main.tf': writer('s3', '', 'other'), 'app/main.tf': app })).toMatchObject([
      { root: 'one', match: 'guess', why: 'the backend of one does not give its bucket and key' },
    ])
  })

  test('a key that is partly known is a guess', () => {
    const links = linksOf({
      'one/main.tf': writer('s3', 'bucket = "b"; key = "prod/one"'),
      'two/main.tf': writer('s3', 'bucket = "b"; key = "prod/two"'),
      'app/main.tf': `variable "env" {}\n${reader('s3', 'bucket = "b", key = "${var.env}/two"')}`,
    })
    expect(links).toMatchObject([{ root: 'two', match: 'guess', workspace: null }])
  })

  test('a tie is no match, and an edit to either root affects the reader', () => {
    const models = modelsOf({ ...twins, 'app/main.tf': app })
    const map = rootMapOf(models, linksAmong(models), { files: ['two/main.tf'], removed: [], formerLinks: [] })
    expect(map.links).toMatchObject([{ root: null, candidates: ['one', 'two'] }])
    expect(map.roots.filter(({ affected }) => affected).map(({ root }) => root)).toEqual(['two', 'app'])
  })

  test('what init recorded decides', () => {
    const record = JSON.stringify({ backend: { type: 's3', config: { bucket: 'b', key: 'k', secret_key: 'hush' } } })
    const links = linksOf({
      ...twins,
      'two/.terraform/terraform.tfstate': record,
      'one/.terraform/terraform.tfstate': '{',
      'app/main.tf': app,
    })
    expect(links).toMatchObject([{ root: 'two', match: 'certain' }])
    expect(JSON.stringify(links)).not.toContain('hush')
  })

  test.each([
    ['# whyform:reads ../two\r\n# A note.\r\n', { root: 'two', match: 'set' }],
    ['// whyform:reads none\n', { root: null, match: 'set', why: null }],
    ['# whyform:reads ../gone\n', { root: null, why: 'its whyform:reads comment names gone, which is not a root' }],
    ['# whyform:reads ../two\n\n', { match: 'none' }],
  ])('the comment %j', (comment, link) => {
    expect(linksOf({ ...twins, 'app/main.tf': comment + app })).toMatchObject([link])
  })
})

test('a sensitive workspace is not shown', () => {
  const app = `variable "w" {\n default = "hush"\n sensitive = true\n}\n${reader('s3', 'bucket = "b", key = "k"', 'workspace = var.w')}`
  expect(linksOf({ 'net/main.tf': writer('s3', S3), 'app/main.tf': app })).toMatchObject([{ root: 'net', workspace: null }])
})

test('a folder that is handed to a provider touches its root', () => {
  const archive = 'data "archive_file" "a" {\n for_each = toset(["api"])\n source_dir = "${path.module}/../src/${each.key}"\n}'
  const edits = { files: ['src/api/lib/index.js', 'src/web/index.js'], removed: [], formerLinks: [] }
  expect(rootMapOf(modelsOf({ 'app/main.tf': archive }), [], edits).roots).toMatchObject([{ edited: ['src/api/lib/index.js'] }])
})

test('roots are staged after all that they read, and a cycle shares a stage', () => {
  const models = modelsOf({
    'z/main.tf': '',
    'b/main.tf': local('z') + local('c'),
    'c/main.tf': local('b'),
    'a/main.tf': local('c') + local('z'),
  })
  const { roots, cycles } = rootMapOf(models, linksAmong(models), { files: [], removed: [], formerLinks: [] })
  expect(roots.map(({ root, stage }) => root + stage)).toEqual(['z1', 'b2', 'c2', 'a3'])
  expect(cycles).toEqual([['b', 'c']])
})
