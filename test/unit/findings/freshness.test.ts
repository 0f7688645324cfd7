import { expect, test } from 'vitest'
import { analyse } from '../../support/analysis'

test('findings follow the release that made the plan on show', () => {
  const files = {
    'main.tf': 'resource "t" "a" {\ncount = 1\n}\nmodule "m" {\nsource = "./m"\ndepends_on = [t.a[0]]\n}',
    'm/main.tf': 'data "t" "d" {}',
  }
  const analysis = analyse(files)
  expect(analysis.findings).toMatchObject([{ rule: 'module-depends-on-defers-data' }])
  const json = JSON.stringify({ format_version: '1.2', terraform_version: '1.5.7', planned_values: {} })
  analysis.plan = analyse(files).interpret({ json })
  expect(analysis.findings).toEqual([])
})
