import { expect, it } from 'vitest'
import { generateWorkspace } from '../../../bench/workspace'
import { ParseCache } from '../../../src/core/config/parse-cache'
import { RootModel } from '../../../src/core/model/root-model'
import { readPlan } from '../../../src/core/plan/read'
import { Basis } from '../../../src/core/predict/basis'
import { foreseenPlan } from '../../../src/core/predict/foreseen-plan'
import { Foresight } from '../../../src/core/predict/foresight'
import { referenceOf } from '../../../src/core/predict/reference'
import { memorySource } from '../../support/model'
import { apply, planJson, scratchFolder } from '../../support/terraform'

/** Each is made where it first fits after a seeded place, and stays until its file is taken back. */
const EDITS: [RegExp, string][] = [
  [/"edit-/, '"edit-x'],
  [/\["edit-/, '["edit-x'],
  [/count = 2/, 'count = 3'],
  [/ {2}count = 2\n/, ''],
  [/" \{\n {2}input/, '" {\n  count = 1\n  input'],
  [
    /^resource "terraform_data" "(n\d+)"/m,
    'moved {\n  from = terraform_data.$1\n  to = terraform_data.$1x\n}\nresource "terraform_data" "$1x"',
  ],
  [/"x", "y"/, '"y", "z"'],
  [/lower\(/, 'upper('],
  [/ {2}depends_on = .*\n/, ''],
  [/ {2}depends_on = \[[^\]]*\]/, '  depends_on = []'],
  [
    /(resource "terraform_data" "(\w+)" \{[^]*?data "terraform_remote_state" "\w+" \{\n(?:.*\n){3})\}/,
    '$1  depends_on = [terraform_data.$2]\n}',
  ],
  [/^resource "terraform_data" "\w+"/m, 'resource "terraform_data" "renamed"'],
  [/^output /m, 'resource "terraform_data" "added" {}\n\noutput '],
  [/ {2}triggers_replace = .*\n/, ''],
  [/default = "root"/, 'default = "other"'],
  [/version = "/, 'version = "${timestamp()}'],
  [/version = ("[^"]*")/, 'version = sensitive($1)'],
  [/count = 2/, 'count = length(timestamp())'],
]

it('predicts the same from one edit to the next as it does afresh', async () => {
  const applied = Object.fromEntries(generateWorkspace(3, 50).files)
  const folder = scratchFolder(applied)
  await apply(folder)
  const cache = new ParseCache()
  const modelOf = (files: typeof applied) => new RootModel(memorySource(files), { root: '.', flavour: 'terraform' }, cache)
  const planned = modelOf(applied)
  const plan = readPlan(await planJson(folder), 'terraform')
  const freshBasis = () => new Basis(plan, planned, referenceOf(planned))
  const basis = freshBasis()
  const names = Object.keys(applied).filter((name) => name.endsWith('.tf'))
  let seed = 1
  const roll = (sides: number) => (seed = (seed * 48271) % 2147483647) % sides
  let [files, earlier] = [applied, new Foresight(planned, basis)]
  let carried = 0
  for (let step = 0; step < 200; step++) {
    const name = names[roll(names.length)]
    const [at, [from, to]] = [roll(files[name].length), EDITS[roll(EDITS.length)]]
    files = { ...files, [name]: roll(5) === 0 ? applied[name] : files[name].slice(0, at) + files[name].slice(at).replace(from, to) }
    const model = modelOf(files)
    const now = new Foresight(model, basis, {}, earlier)
    expect(foreseenPlan(now), `step ${step}`).toEqual(foreseenPlan(new Foresight(model, freshBasis())))
    const before = new Set(earlier.outcomes())
    carried += now.outcomes().filter((outcome) => outcome.change.action !== 'no-op' && before.has(outcome)).length
    earlier = now
  }
  expect(carried).toBeGreaterThan(100)
})
