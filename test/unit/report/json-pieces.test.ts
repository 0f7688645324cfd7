import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { jsonPieces } from '../../../src/core/report/json'

test.each([0, 2])('the pieces join to the text of JSON.stringify, with an indent of %i', async (indent) => {
  const long = fc.constantFrom(199, 200, 201, 400).map((length) => Array.from({ length }, (_, index) => ({ index, text: 'a\nb' })))
  await fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.oneof(fc.jsonValue(), long, fc.constant(undefined))), (document) => {
      expect([...jsonPieces(document, indent)].join('')).toBe(JSON.stringify(document, null, indent))
    }),
    { seed: 1 },
  )
})

test('a list may be any iterable', () => {
  expect([...jsonPieces({ some: [1, 2].values(), none: [].values() })].join('')).toBe('{"some":[1,2],"none":[]}')
})
