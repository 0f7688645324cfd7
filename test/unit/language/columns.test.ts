import { expect, test } from 'vitest'
import { toCharacterColumn, toUnitColumn } from '../../../src/core/base/columns'

test.each([
  ['a = var.x', 5, 5],
  ['"é中" var.x', 6, 6],
  ['"🌍🌍" var.x', 6, 8],
  ['"👩‍💻e\u0301" var.x', 6, 11],
  ['🌍', 1, 1],
  ['🌍', 2, 3],
])('in %s, character column %i is UTF-16 column %i', (line, characters, units) => {
  expect(toUnitColumn(line, characters)).toBe(units)
  expect(toCharacterColumn(line, units)).toBe(characters)
})
