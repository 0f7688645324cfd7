import { expect, test } from 'vitest'
import { queriesOf } from '../../../src/core/api/queries'
import { modelOf } from '../../support/model'

const queries = queriesOf(
  modelOf({
    'main.tf': 'module "m" {\n  source = "./m"\n  size = 2\n}\noutput "id" {\n  value = module.m.id\n}\n',
    'm/main.tf': 'variable "size" {\n  default = "hunter2"\n  sensitive = true\n}\noutput "id" {\n  value = var.size\n}\n',
  }),
)
const places = (ranges) => ranges.map(({ filename, start }) => `${filename}:${start.line}`)

test.each([
  ['a module output', 6, 14, 'm/main.tf:5'],
  ['a module argument', 3, 4, 'm/main.tf:1'],
  ['a module source', 2, 13, 'm/main.tf:1'],
])('goes to the definition of %s', (_, line, column, place) => {
  expect(places(queries.definition({ filename: 'main.tf', line, column }))).toEqual([place])
})

test('finds references across modules', () => {
  expect(places(queries.references({ filename: 'm/main.tf', line: 1, column: 12 }))).toEqual(['main.tf:3', 'm/main.tf:6'])
})

test('hover masks a sensitive default', () => {
  const { title, facts } = queries.hover({ filename: 'm/main.tf', line: 6, column: 12 })
  expect(title).toBe('module.m.var.size')
  expect(facts).toContainEqual({ label: 'Default', text: '(sensitive)' })
})
