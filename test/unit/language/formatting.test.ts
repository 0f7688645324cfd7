import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { SourceFile } from '../../../src/core/hcl/source'
import { formattingOf, plainText } from '../../../src/core/language/formatting'

function applied(original: string, formatted: string) {
  const file = new SourceFile('main.tf', original)
  return formattingOf('main.tf', original, formatted).edits.reduceRight(
    (text, { range, text: piece }) => text.slice(0, file.offsetAt(range.start)) + piece + text.slice(file.offsetAt(range.end)),
    original,
  )
}

it('edits only the white space that differs, and keeps CRLF and the byte order mark', () => {
  const original = '\uFEFFlocals {\r\n\ta="👩‍👩‍👧"#é\r\n}'
  const { text, edits } = formattingOf('main.tf', original, 'locals {\n  a = "👩‍👩‍👧" #é\n}')
  expect(text).toBe('\uFEFFlocals {\r\n  a = "👩‍👩‍👧" #é\r\n}')
  expect(edits.map(({ range: { start, end }, text: piece }) => [start.line, start.column, end.column, piece])).toEqual([
    [2, 1, 2, '  '],
    [2, 3, 3, ' '],
    [2, 4, 4, ' '],
    [2, 7, 7, ' '],
  ])
})

it('gives edits that make the text, whatever lines are joined or added', async () => {
  const text = fc
    .array(fc.constantFrom('a', ' ', '  ', '=', '"${', '}"', '\n', '\n', '😀'), { maxLength: 30 })
    .map((parts) => parts.join(''))
  await fc.assert(
    fc.property(text, text, fc.boolean(), (before, after, isCrlf) => {
      const original = isCrlf ? before.replaceAll('\n', '\r\n') : before
      expect(applied(original, after)).toBe(formattingOf('main.tf', original, after).text)
      expect(plainText(applied(original, after))).toBe(after)
    }),
  )
})
