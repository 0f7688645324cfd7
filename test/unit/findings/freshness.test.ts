import { expect, test } from 'vitest'
import { findingsOf } from '../../../src/core/api/findings'
import { interpret } from '../../../src/core/api/interpret'
import { modelOf } from '../../support/model'

test('findings follow the release that made the plan on show', () => {
  const files = {
    'main.tf': 'resource "t" "a" {\ncount = 1\n}\nmodule "m" {\nsource = "./m"\ndepends_on = [t.a[0]]\n}',
    'm/main.tf': 'data "t" "d" {}',
  }
  const model = modelOf(files)
  expect(findingsOf(model)).toMatchObject([{ rule: 'module-depends-on-defers-data' }])
  const json = JSON.stringify({ format_version: '1.2', terraform_version: '1.5.7', planned_values: {} })
  const plan = interpret(modelOf(files), { json })
  expect(findingsOf(model, plan)).toEqual([])
})
