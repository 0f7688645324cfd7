import { expect, test } from 'vitest'
import { stepsOf } from '../../../src/core/results/plan-result'
import { versionsOf } from '../../support/explain'
import { foreseenIn, predicted } from '../../support/prediction'

// The AWS provider's habits, as the accuracy benchmark's real plans show them.

const entry = (address: string) => {
  const [name, type, mode = 'managed'] = address.split('.').toReversed()
  return { address, mode, type, name }
}

/** Predicts the edit marked `«old|new»`, from a plan that leaves each object of `state` as it is. */
function predict(marked: string, state: Record<string, object>, lesson = {}) {
  const { before, after } = versionsOf(marked)
  const objects = Object.entries(state).map(([address, values]) => ({ ...entry(address), values }))
  const plan = {
    format_version: '1.2',
    terraform_version: '1.15.5',
    prior_state: { values: { root_module: { resources: objects } } },
    resource_changes: objects
      .filter(({ mode }) => mode === 'managed')
      .map(({ values, ...object }) => ({ ...object, change: { actions: ['no-op'], before: values, after: values } })),
  }
  const taught = { replaces: [], updates: [], unknownWhenNew: [], unknownWhenUpdated: [], ...lesson }
  return predicted(after, JSON.stringify(plan), before, { 'hashicorp/aws unlocked aws_x': taught })
}

const REGION = 'provider "aws" {\nregion = "«eu-west-1|eu-west-2»"\n}\n'

test('a provider’s new region may change its objects, also those that leave their own null', () => {
  const prediction = predict(`${REGION}resource "aws_x" "r" {\nregion = null\n}\n`, { 'aws_x.r': { id: 'i', region: 'eu-west-1' } })
  expect(foreseenIn(prediction)).toEqual(['update or replace? aws_x.r'])
  expect(prediction.causes).toMatchObject([{ kind: 'edit', range: { start: { line: 2 } } }])
})

test('a provider’s new region asks its data sources anew', () => {
  const source = `${REGION}data "aws_region" "here" {}\nresource "aws_x" "r" {\nnote = data.aws_region.here.name\n}\n`
  const state = { 'data.aws_region.here': { name: 'eu-west-1', region: 'eu-west-1' }, 'aws_x.r': { id: 'i', note: 'eu-west-1' } }
  expect(foreseenIn(predict(source, state))).toEqual(['read? data.aws_region.here', 'update or replace? aws_x.r'])
})

test('a lesson does not hold for an attribute whose effect each object chooses', () => {
  const source = 'resource "aws_x" "r" {\nuser_data = "«one|two»"\n}\n'
  const foreseen = (more: object) =>
    foreseenIn(predict(source, { 'aws_x.r': { id: 'i', user_data: 'one', ...more } }, { replaces: ['user_data'] }))
  expect(foreseen({})).toEqual(['replace aws_x.r'])
  expect(foreseen({ user_data_replace_on_change: false })).toEqual(['update or replace aws_x.r'])
})

test('what a replacement may leave unknown may defer a read, and is never said to be unknown', () => {
  const source = 'resource "aws_x" "r" {\nname = "«one|two»"\n}\nlocals {\narn = aws_x.r.arn\n}\ndata "aws_y" "d" {\nof = local.arn\n}\n'
  const prediction = predict(source, { 'aws_x.r': { id: 'i', arn: 'a', name: 'one' }, 'data.aws_y.d': { of: 'a', json: '{}' } })
  const read = prediction.changes.find(({ action }) => action === 'read')!
  expect(read.foreseen).toEqual({ certain: false })
  const words = stepsOf(prediction, read).map(({ summary, note = '' }) => `${summary} ${note}`)
  expect(words.join('\n')).toContain('a replacement may leave unknown')
})

test.each([
  ['tcp', '6', 'update or replace? aws_x.r'],
  ['-1', 'all', 'update or replace? aws_x.r'],
  ['tcp', 'udp', 'update or replace aws_x.r'],
  ['6', '17', 'update or replace aws_x.r'],
])('a name and a number may be one value: %s to %s is "%s"', (was, now, foreseen) => {
  const source = `resource "aws_x" "r" {\nprotocol = "«${was}|${now}»"\n}\n`
  expect(foreseenIn(predict(source, { 'aws_x.r': { id: 'i', protocol: was } }))).toEqual([foreseen])
})

test('a new tag may move an object’s version, and leaves its id', () => {
  const reader = (name: string) => `resource "aws_y" "${name}" {\nof = aws_x.r.${name}\n}\n`
  const source = `resource "aws_x" "r" {\ntags = { Tier = "«a|b»" }\n}\n${reader('id')}${reader('latest_version')}`
  const state = {
    'aws_x.r': { id: 'i', latest_version: 1, tags: { Tier: 'a' } },
    'aws_y.id': { of: 'i' },
    'aws_y.latest_version': { of: 1 },
  }
  expect(foreseenIn(predict(source, state))).toEqual(['update or replace aws_x.r', 'update or replace? aws_y.latest_version'])
})
