import { describe, expect, test } from 'vitest'
import { RefactoringTrial } from '../../../src/core/refactor/proof'
import { rename, renameTargetAt } from '../../../src/core/refactor/rename'
import { modelOf } from '../../support/model'

type Files = Record<string, string>

const mapped = (files: Files, change: (text: string) => string) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]))

/** `‸` marks the cursor. */
function renamed(marked: Files, name: string, options = {}) {
  const [filename, text] = Object.entries(marked).find(([, each]) => each.includes('‸'))!
  const lines = text.slice(0, text.indexOf('‸')).split('\n')
  const at = { filename, line: lines.length, column: lines.at(-1)!.length + 1 }
  const files = mapped(marked, (each) => each.replace('‸', ''))
  const model = modelOf(files, options)
  const refactoring = rename(model, { source: model.source, files: Object.keys(files), readersOf: () => [] }, at, name)
  const after: Files = { ...files, ...Object.fromEntries(refactoring.edits.map((edit) => [edit.path, edit.after])) }
  return { ...refactoring, model, after, target: renameTargetAt(model, at) }
}

/** `§` marks each place that must go from `old` to `new`. Every other `old` must stay. */
function expectRenamed(marked: Files, options = {}) {
  const result = renamed(
    mapped(marked, (text) => text.replaceAll('§', 'old')),
    'new',
    options,
  )
  const withoutMove = (text: string) => text.replace(/\n\nmoved \{\n {2}from = [\w.]+\.old\n {2}to {3}= [\w.]+\.new\n\}/, '')
  expect(mapped(result.after, withoutMove)).toEqual(mapped(marked, (text) => text.replace('‸', '').replaceAll('§', 'new')))
  return result
}

const moved = (from: string, to: string) => `moved {\n  from = ${from}\n  to   = ${to}\n}\n`

describe('what is followed', () => {
  test('a resource, but not the names that shadow it', () => {
    const { moves, target } = expectRenamed({
      'main.tf': `resource "t" "§" {
  lifecycle {
    ignore_changes = [t.old]
  }
}
data "t" "old" {}
resource "u" "b" {
  provider   = t.old
  depends_on = [t.§, "t.§", data.t.old]
  a          = [for t in t.§ : t.old]
  b          = resource.t.§[*].id
  c          = <<-X
    t.old \${‸t.§.id} $\${t.old} %{for t in t.§}\${t.old}%{endfor}
  X
  dynamic "t" {
    for_each = t.§
    content {
      x = t.old
    }
  }
  lifecycle {
    replace_triggered_by = [t.§[count.index].id]
  }
}
import {
  to = t.§[each.key]
  id = "t.old"
}
${moved('t.first', 't.old')}`,
      'a_override.tf': 'resource t § {}\n',
      'x.tf.json': '{"output":{"o":{"value":"\\u00e9 ${t.§[\\"k\\"].id}","depends_on":["t.§"],"description":"${t.old}"}}}',
    })
    expect(moves).toEqual([{ from: 't.old', to: 't.new' }])
    expect(target).toMatchObject({ name: 'old', address: 't.old' })
  })

  test('a root variable, from one of its variable files', () => {
    const { caveats, moves } = expectRenamed(
      {
        'app/main.tf':
          'variable "§" {\n  validation {\n    condition = var.§ != local.old\n  }\n}\nlocals {\n  old = { old = var.§.old }\n}\n',
        'app/terraform.tfvars': '§ = { old = 1 }\n',
        'app/a.auto.tfvars.json': '{"§": {"old": 1}}',
        'app/envs/prod.tfvars': '‸§ = 2',
        'chosen.tfvars': '§ = 3\n',
        'loose.tfvars': 'old = 3\n',
        'app/other/main.tf': 'variable "old" {}\n',
        'app/other/terraform.tfvars': 'old = 4\n',
      },
      { root: 'app', inputs: [{ kind: 'file', path: 'chosen.tfvars' }] },
    )
    expect(moves).toEqual([])
    expect(caveats).toEqual([
      expect.stringContaining('TF_VAR_old'),
      expect.stringContaining('also set in loose.tfvars,'),
      expect.stringContaining('chosen.tfvars is edited'),
    ])
  })

  test('a shared module’s variable in every root', () => {
    const { caveats } = expectRenamed(
      {
        'a/main.tf': 'module "m" {\n  source = "../m"\n  ‸§    = var.old\n}\nvariable "old" {}\n',
        'a/override.tf': 'module "m" {\n  § = 1\n}\n',
        'b/main.tf.json': '{"module":{"x":{"source":"../m","§":1},"y":{"source":"../a","old":1}}}',
        'm/main.tf': 'variable "§" {}\n',
        'm/main.tofu': 'variable "§" {}\n',
      },
      { root: 'a' },
    )
    expect(caveats).toEqual([])
  })

  test('an output, through the instances of its module', () => {
    const { caveats } = expectRenamed({
      'm/main.tf': 'output "‸§" {\n  value = { old = 1 }\n}\n',
      'n/main.tf': 'output "old" {\n  value = 1\n}\n',
      'main.tf': `module "one" { source = "./m" }
module "other" { source = "./n" }
module "many" {
  source   = "./m"
  for_each = { old = 1 }
}
locals {
  kept = { for k, m in module.many : k => m if m.§ != null }
  all = [
    module.one.§.old, module.one["§"], module.other.old, module.many.old.§, module.many["old"].§, module.many[var.k].§,
    values(module.many)[*].§, values(module.many).*.§, one(module.one[*].§), lookup(module.one, "§", null),
    [for m in local.kept : [for m in m.§ : m.old]], try(module.many["a"], null).§, length(module.many), keys(module.many),
  ]
}
resource "t" "a" {
  for_each   = local.kept
  x          = each.value.§
  depends_on = [module.one, module.one.§]
  dynamic "b" {
    for_each = module.many
    content {
      x = b.value.§
    }
  }
}
`,
    })
    expect(caveats).toEqual([])
  })

  test.each(['module.m', 'jsonencode(module.m)', 'module.m[var.k]', '[for v in module.m : v]', '(var.k ? module.m : var.o).old'])(
    'a module that goes on whole in %s gets a caveat',
    (value) => {
      const { caveats } = expectRenamed({
        'm/main.tf': 'output "‸§" {\n  value = 1\n}\n',
        'main.tf': `module "m" { source = "./m" }\noutput "all" {\n  value = ${value}\n}\n`,
      })
      expect(caveats).toEqual([expect.stringContaining('passed on together at main.tf:3')])
    },
  )

  test('the addresses in a caller’s import and removed blocks', () => {
    expectRenamed({
      'main.tf':
        'module "a" { source = "./a" }\nimport {\n  to = module.a["k"].module.§[0].t.old\n}\nremoved {\n  from = module.a.module.§.t.x\n}\n',
      'a/main.tf': 'module "‸§" { source = "../b" }\n',
      'b/main.tf': 'resource "t" "old" {}\n',
    })
  })

  test.each([
    ['variable "‸§" {}', 'variables {\n  § = 1\n}\nrun "a" {\n  variables {\n    § = var.§\n  }\n  expect_failures = [var.§]\n}'],
    ['output "‸§" {}', 'run "b" {\n  assert {\n    condition = output.§ == run.a.§\n  }\n}'],
    ['resource "t" "‸§" {}', 'override_resource {\n  target = t.§\n}\nrun "a" {\n  plan_options {\n    target = [t.§[0]]\n  }\n}'],
  ])('the tests of %s', (main, tests) => {
    const { caveats } = expectRenamed({
      'main.tf': main + '\n',
      'tests/a.tftest.hcl': tests,
      'tests/b.tftest.hcl': 'run "a" {\n  module {\n    source = "./setup"\n  }\n  variables {\n    old = 1\n  }\n}',
    })
    expect(caveats).toContainEqual(expect.stringContaining('still written in tests/b.tftest.hcl. '))
  })
})

describe('moved blocks', () => {
  test.each([
    { 'main.tf': 'data "t" "‸a" {}\n' },
    { 'main.tf': 'ephemeral "t" "‸a" {}\n' },
    { 'main.tf': 'module "‸a" { source = "./m" }\n', 'm/main.tf': 'data "t" "x" {}\n' },
  ] as Files[])('none for what has no state: %j', (files) => expect(renamed(files, 'b').moves).toEqual([]))

  test('they join the module’s own file for them, and stay out of JSON', () => {
    const kept = renamed({ 'main.tf': 'resource "t" "‸a" {}\n', 'moves.tf': moved('t.z', 't.a') }, 'b')
    expect(kept.after['moves.tf']).toBe(`${moved('t.z', 't.a')}\n${moved('t.a', 't.b')}`)
    const { edits } = renamed({ 'main.tf.json': '{"resource":{"t":{"‸a":{}}}}' }, 'b')
    expect(edits[1]).toEqual({ path: 'moved.tf', before: '', after: moved('t.a', 't.b'), isNew: true })
  })

  test('going back also redirects a caller’s move to the former name', () => {
    const call = 'module "m" { source = "./m" }\n'
    const { after } = renamed(
      { 'main.tf': call + moved('t.x', 'module.m.t.a'), 'm/main.tf': `resource "t" "‸b" {}\n${moved('t.a', 't.b')}` },
      'a',
    )
    expect(after).toEqual({ 'main.tf': call + moved('t.x', 'module.m.t.b'), 'm/main.tf': `resource "t" "a" {}\n${moved('t.b', 't.a')}` })
  })

  test('going back to a former name leaves one chain that ends there', () => {
    const { after } = renamed(
      { 'main.tf': 'resource "t" "‸d" {}\n', 'moved.tf': moved('t.a', 't.b') + moved('t.b', 't.c') + moved('t.c', 't.d') },
      'b',
    )
    expect(after['moved.tf']).toBe(moved('t.a', 't.c') + moved('t.d', 't.b') + moved('t.c', 't.d'))
  })
})

test('signs and comments stay lined up where they were, and CRLF stays', () => {
  const crlf = (text: string) => text.replaceAll('\n', '\r\n')
  const text = 'locals {\n  ‸a = 1 # one\n  b = 2 # two\n  c = <<X\n=\nX\n  d = 3\n  e = {\n  }\n\n  f = local.a # x\n  gg = 1 # y\n}'
  expect(renamed({ 'main.tf': crlf(text) }, 'größe').after['main.tf']).toBe(
    crlf(
      'locals {\n  größe = 1 # one\n  b     = 2 # two\n  c     = <<X\n=\nX\n  d     = 3\n  e = {\n  }\n\n  f = local.größe # x\n  gg = 1 # y\n}',
    ),
  )
})

const installed = {
  'main.tf': 'module "m" {\n  source = "acme/m/x"\n  a = 1\n}\n',
  '.terraform/modules/modules.json': JSON.stringify({
    Modules: [
      { Key: 'm', Source: 'registry.terraform.io/acme/m/x', Dir: '.terraform/modules/m' },
      { Key: 'm.inner', Source: './inner', Dir: '.terraform/modules/m/inner' },
    ],
  }),
  '.terraform/modules/m/main.tf': 'variable "a" {}\n',
}

test.each([
  [{ 'main.tf': 'variable "‸a" {}\n' }, '1st', 'not a valid name'],
  [{ 'main.tf': 'variable "‸a" {}\n' }, 'a.b', 'not a valid name'],
  [{ 'main.tf': 'variable "‸a" {}\n' }, 'count', 'cannot be called count'],
  [{ 'main.tf': 'variable "‸a" {}\nvariable "b" {}\n' }, 'b', 'var.b is already declared'],
  [{ 'main.tf': 'variable "‸a" {}\n', 'x.tfvars': 'a = 1\nb = 2\n' }, 'b', 'already given a value at x.tfvars:2'],
  [{ 'main.tf': 'variable "‸a" {}\n', 'x.tfvars': 'b = 2\n' }, 'b', 'already given a value at x.tfvars:1'],
  [{ 'main.tf': 'variable "‸a" {}\n', 'b.tf': 'locals {\n  x = (var.a\n}\n' }, 'b', 'not every use can be found'],
  [{ 'main.tf': 'resource "t" "‸a" {}\nremoved {\n  from = t.b\n}\n' }, 'b', 'removed block at main.tf:2'],
  [{ 'main.tf': `resource "t" "‸a" {}\n${moved('t.b', 't.c')}` }, 'b', 'moved block at main.tf:2'],
  [{ 'main.tf': 'provider "‸a" {}\n' }, 'b', 'nothing to rename'],
  [{ ...installed, 'main.tf': installed['main.tf'].replace(' a =', ' ‸a =') }, 'b', 'init downloaded'],
] as [Files, string, string][])('refuses %j as %s', (files, name, reason) => expect(() => renamed(files, name)).toThrow(reason))

test('a trial finds a downloaded module where it is, under the call’s new name', () => {
  const { model, edits } = renamed({ ...installed, 'main.tf': installed['main.tf'].replace('"m"', '"‸m"') }, 'n')
  expect(JSON.parse(new RefactoringTrial(model, edits).files.at(-1)!.after).Modules.slice(2)).toEqual([
    { Key: 'n', Source: 'registry.terraform.io/acme/m/x', Dir: '.terraform/modules/m' },
    { Key: 'n.inner', Source: './inner', Dir: '.terraform/modules/m/inner' },
  ])
})
