import { expect, test } from 'vitest'
import { readPlan, timestampOf } from '../../../src/core/plan/read'

test.each([
  ['{"format_version":"1.2","planned_values":{"secret":"hunter2', /truncated/],
  ['{"version":4,"lineage":"x","resources":[]}', /state file/],
  ['{"format_version":"1.0","values":{}}', /state file/],
  ['{"@level":"info","@message":"Terraform 1.15.5"}\n{"@level":"info"}', /message stream/],
  ['{"format_version":"2.0","planned_values":{}}', /format version 2\.0/],
  ['{"format_version":"1.2","resource_changes":[{}]}', /lacks fields/],
  ['Terraform will perform the following actions', /not plan JSON/],
  ['{"format_version":"1.2","resource_changes":[{"address":"t.n[0]","mode":"managed","type":"t","name":"n","index":"0"}]}', /contradicts/],
  ['', /empty/],
])('%s is refused with its cause', (text, message) => expect(() => readPlan(text, 'terraform')).toThrow(message))

test.each([
  [{ terraform_version: '1.15.5', applyable: true }, 'terraform'],
  [{ terraform_version: '1.5.7' }, 'terraform'],
  [{ terraform_version: '1.11.5' }, 'tofu'],
])('%j was made by %s', (fields, flavour) => {
  const assumed = flavour === 'tofu' ? 'terraform' : 'tofu'
  expect(readPlan(JSON.stringify({ format_version: '1.2', planned_values: {}, ...fields }), assumed).flavour).toBe(flavour)
})

test.each([
  ['{"a":{"timestamp":"inner"},"timestamp":"own","errored":false}\r\n', 'own'],
  ['{\n  "timestamp": "own",\n  "variables": { "timestamp": "inner" }\n}', 'own'],
  ['{"a":[{"timestamp":"inner"}]}', undefined],
  ['{"a": this is not parsed,"timestamp":"own"}', 'own'],
])('the time of %j is %s', (text, time) => expect(timestampOf(text)).toBe(time))
