import { symlinkSync, truncateSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { MAX_INSTANCES, MAX_MODULE_DEPTH, MAX_MODULES, MAX_NESTING } from '../../../src/core/base/limits'
import { whyform } from '../../support/cli'
import { scratchFolder, wrappedTerraform, type Files } from '../../support/terraform'

const call = (source: string, name = 'm') => `module "${name}" { source = "${source}" }\n`
const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth)

/** Modules that each call the next, once under each name. */
const chain = (length: number, ...names: string[]) =>
  Object.fromEntries([
    ['main.tf', call('./m0')],
    ...Array.from({ length }, (_, index) => [`m${index}/main.tf`, names.map((name) => call(`../m${index + 1}`, name)).join('')]),
    [`m${length}/main.tf`, ''],
  ])

const linking = (name: string, target: string) => (dir: string) => symlinkSync(target, path.join(dir, name))
const growing = (name: string, megabytes: number) => (dir: string) => truncateSync(path.join(dir, name), megabytes * 2 ** 20 + 1)

type Case = [what: string, reason: string, files: Files, prepare?: (dir: string) => void]

const SOURCES: Case[] = [
  ['a module that calls itself', 'Module calls itself', { 'main.tf': call('./') }],
  ['modules that call each other', 'Module calls itself', { 'main.tf': call('./a'), 'a/main.tf': call('../') }],
  ['a module that is a link to its caller', 'Module calls itself', { 'main.tf': call('./a') }, linking('a', '.')],
  ['a module that is a loop of links', 'is a loop of symbolic links', { 'main.tf': call('./a') }, linking('a', 'a')],
  ['a file that is a loop of links', 'is a loop of symbolic links', { 'main.tf': '' }, linking('a.tf', 'a.tf')],
  ['a huge file', 'limit of 32 MB', { 'main.tf': '' }, growing('main.tf', 32)],
  ['a huge variables file', 'limit of 32 MB', { 'main.tf': '', 'terraform.tfvars': '' }, growing('terraform.tfvars', 32)],
  ['deep nesting', `at most ${MAX_NESTING} levels`, { 'main.tf': `locals { a = ${nested(100_000)} }` }],
  ['deep nesting in JSON', `at most ${MAX_NESTING} levels`, { 'main.tf.json': `{"locals": {"a": ${nested(100_000)}}}` }],
  ['an absurd count', `at most ${MAX_INSTANCES} instances`, { 'main.tf': 'resource "terraform_data" "a" { count = 1e9 }' }],
  ['deep modules', `at most ${MAX_MODULE_DEPTH} levels`, chain(MAX_MODULE_DEPTH, 'm')],
  ['modules that multiply', `more than ${MAX_MODULES} module calls`, chain(30, 'a', 'b')],
]

const planOf = (changes: string) => ({ 'plan.json': `{"format_version": "1.2", "resource_changes": [${changes}]}` })

const PLANS: Case[] = [
  ['a huge plan', 'limit of 500 MB', planOf(''), growing('plan.json', 500)],
  [
    'a deep value',
    `more than ${MAX_NESTING} levels`,
    planOf(
      `{"address": "a.b", "mode": "managed", "type": "a", "name": "b", "change": {"actions": ["create"], "after": ${nested(100_000)}}}`,
    ),
  ],
  ['too many instances', `more than ${MAX_INSTANCES} resource instances`, planOf(`${'{},'.repeat(MAX_INSTANCES)}{}`)],
]

async function expectRefusal(args: string[], [, reason, files, prepare]: Case, env = {}) {
  const cwd = scratchFolder(files)
  prepare?.(cwd)
  const { exitCode, stderr } = await whyform(args, { cwd, env })
  expect(stderr).toContain(reason)
  expect(stderr).not.toMatch(/^\s+at /m)
  expect([1, 2]).toContain(exitCode)
}

test.each(SOURCES)('graph refuses %s', (...refused) => expectRefusal(['graph'], refused))

test.each(PLANS)('why refuses %s', (what, reason, files, prepare) =>
  expectRefusal(['why', '--plan', 'plan.json'], [what, reason, { ...files, 'main.tf': '' }, prepare]),
)

test.each(SOURCES)('why and fix refuse %s without running Terraform', async (...refused) => {
  const wrapper = await wrappedTerraform()
  wrapper.inject('"$1"', 'exit 1')
  for (const command of ['why', 'fix']) await expectRefusal([command], refused, { WHYFORM_TERRAFORM: wrapper.path })
  expect(wrapper.calls()).toEqual([])
})
