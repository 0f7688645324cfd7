import { expect, test } from 'vitest'
import { interpret } from '../../../src/core/api/interpret'
import { digestOf } from '../../support/explain'
import { modelOf } from '../../support/model'

// The shapes in these plans are those that the AWS provider writes.
const entry = (name, actions, change) => ({
  address: `aws_x.${name}`,
  mode: 'managed',
  type: 'aws_x',
  name,
  change: { actions, ...change },
})

function explain(source, changes, drift = []) {
  const json = JSON.stringify({ format_version: '1.2', applyable: true, resource_changes: changes, resource_drift: drift })
  return digestOf(interpret(modelOf({ 'main.tf': source }), { json }))
}

const DEFAULT_TAGS = 'provider "aws" {\ndefault_tags {\ntags = { Cost = "2002" }\n}\n}\nresource "aws_x" "r" {\ntags = { Name = "b" }\n}\n'
const tagged = (tags, defaults) => ({ tags, tags_all: { ...defaults, ...tags } })

test('an edited default tag is not drift, though the refresh makes it look so', () => {
  const refreshed = tagged({ Name: 'b', Cost: '1001' })
  const { result } = explain(
    DEFAULT_TAGS,
    [entry('r', ['update'], { before: refreshed, after: tagged({ Name: 'b' }, { Cost: '2002' }) })],
    [entry('r', ['update'], { before: tagged({ Name: 'b' }, { Cost: '1001' }), after: refreshed })],
  )
  expect(result.causes).toMatchObject([{ kind: 'edit', before: '"1001"', after: '"2002"', range: { start: { line: 3 } } }])
})

test('a tag that was changed by hand is drift, and tags_all does not repeat it', () => {
  const [applied, found] = ['b', 'a'].map((Name) => tagged({ Name }, { Cost: '2002' }))
  const { result } = explain(
    DEFAULT_TAGS,
    [entry('r', ['update'], { before: found, after: applied })],
    [entry('r', ['update'], { before: applied, after: found })],
  )
  expect(result.causes).toMatchObject([{ kind: 'drift' }])
  expect(result.changes[0].attributes.map(({ path }) => path)).toEqual(['tags.Name'])
})

test('a reordered set is matched by content, and null for empty is noise', () => {
  const rule = (port, note) => `rule {\nport = ${port}\nnote = "${note}"\n}\n`
  const before = {
    id: 'i',
    extra: '',
    rule: [
      { port: 22, note: 'ssh' },
      { port: 80, note: 'old' },
    ],
  }
  const after = {
    extra: null,
    rule: [
      { port: 80, note: 'web' },
      { port: 22, note: 'ssh' },
    ],
  }
  const { changes } = explain(`resource "aws_x" "r" {\n${rule(22, 'ssh')}${rule(80, 'web')}}\n`, [
    entry('r', ['delete', 'create'], { before, after, after_unknown: { id: true }, replace_paths: [['rule']] }),
  ])
  expect(changes['aws_x.r']).toMatchObject({
    lines: ['note = "web"'],
    attributes: [{ before: '"old"', after: '"web"', forcesReplacement: true }],
  })
})

test('says so when it finds no cause', () => {
  const { result } = explain('resource "aws_x" "r" {\n}\n', [
    entry('r', ['update'], { before: { etag: 'a' }, after: {}, after_unknown: { etag: true } }),
  ])
  expect(result.causes).toMatchObject([{ kind: 'unexplained', uncertain: true }])
})

test('a cascade of 5,000 replacements has one root, and a chain that can be read', () => {
  const names = Array.from({ length: 5000 }, (_, index) => `r${index}`)
  const source = names.map((name, index) => `resource "aws_x" "${name}" {\nv = ${index ? `aws_x.r${index - 1}.id` : '"new"'}\n}\n`).join('')
  const replaced = (name, index) =>
    entry(name, ['delete', 'create'], {
      before: { id: 'i', v: 'i' },
      after: index ? {} : { v: 'new' },
      after_unknown: { id: true, v: index > 0 },
      replace_paths: [['v']],
    })
  const { changes } = explain(source, names.map(replaced).toReversed())
  expect(changes['aws_x.r4999'].roots).toEqual(['aws_x.r0'])
  expect(changes['aws_x.r4999'].text).toMatch(/4976 more changes/)
})

test.each([[['create', 'forget']], [['forget', 'create']]])('%j says that the old object lives on', (actions) => {
  const change = { before: { zone: 'a' }, after: { zone: 'b' }, replace_paths: [['zone']] }
  const { changes } = explain('resource "aws_x" "r" {\nzone = "b"\n}\n', [entry('r', actions, change)])
  expect(changes['aws_x.r']).toMatchObject({
    action: 'replace',
    forgetsOld: true,
    text: expect.stringContaining('forgotten, not destroyed'),
  })
})

const rules = (ports, description) => ({ ingress: ports.map((port) => ({ port, description })) })

test.each([
  ['added outside', [80], [22, 80], [80], ['drift']],
  ['removed outside', [22, 80], [80], [22, 80], ['drift']],
  ['changed outside', [22, 80], [23, 80], [22, 80], ['drift']],
  ['added outside, beside a new one', [80], [22, 80], [80, 443], ['drift', 'edit']],
  ['removed outside, beside one that is deleted', [22, 80, 443], [80, 443], [22, 80], ['drift', 'edit']],
])('a rule in a set that was %s', (_, applied, found, planned, kinds) => {
  const source = `resource "aws_x" "r" {\n${planned.map((port) => `ingress {\nport = ${port}\n}\n`).join('')}}\n`
  const { result } = explain(
    source,
    [entry('r', ['update'], { before: rules(found, ''), after: rules(planned, null) })],
    [entry('r', ['update'], { before: rules(applied, ''), after: rules(found, '') })],
  )
  expect(result.causes.map(({ kind }) => kind).toSorted()).toEqual(kinds)
})
