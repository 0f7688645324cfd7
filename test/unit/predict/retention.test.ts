import { setImmediate } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { readPlan } from '../../../src/core/plan/read'
import { Basis } from '../../../src/core/predict/basis'
import { Predictor } from '../../../src/core/predict/live'
import { referenceOf } from '../../../src/core/predict/reference'
import { modelOf } from '../../support/model'

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc')

const SIDES = ['left', 'right']

/** Each side's reader is in doubt through a condition, whose trace leads to the evaluator that made it. */
const version = (notes: number[]) =>
  modelOf({
    'main.tf': SIDES.map(
      (side, index) =>
        `resource "aws_x" "${side}" { note = "${notes[index]}" }\n` +
        `resource "aws_x" "${side}_reader" { note = aws_x.${side}.id == "i" ? "0" : "1" }\n`,
    ).join(''),
  })

test('predictions that take over from one another let go of the earlier texts', async () => {
  const values = { id: 'i', note: '0' }
  const objects = SIDES.flatMap((side) => [side, `${side}_reader`]).map((name) => ({
    address: `aws_x.${name}`,
    mode: 'managed',
    type: 'aws_x',
    name,
  }))
  const plan = JSON.stringify({
    format_version: '1.2',
    terraform_version: '1.15.5',
    prior_state: { values: { root_module: { resources: objects.map((object) => ({ ...object, values })) } } },
    resource_changes: objects.map((object) => ({ ...object, change: { actions: ['no-op'], before: values, after: values } })),
  })
  const notes = [0, 0]
  const planned = version(notes)
  const predictor = new Predictor(
    () => new Basis(readPlan(plan, 'terraform'), planned, referenceOf(planned)),
    () => undefined,
  )
  const models = Array.from({ length: 30 }, (_, edit) => {
    notes[edit % notes.length]++
    const model = version(notes)
    predictor.follow(model)
    predictor.current()
    return new WeakRef(model)
  })
  await setImmediate()
  collectGarbage()
  expect(models.filter((model) => model.deref()).length).toBeLessThan(5)
  expect(predictor.current()?.fresh).toHaveLength(4)
})
