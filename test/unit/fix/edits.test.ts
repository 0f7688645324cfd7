import { expect, test } from 'vitest'
import { appendToBlock, applyEdits, extendList, insertBlock, remove } from '../../../src/core/fix/edits'
import { parse } from '../../../src/core/hcl/parse'

const edited = (text, editOf) => applyEdits([editOf(parse('a.tf', text).body.blocks[0])])[0].after
const extend = (block) => extendList(block, 'l', ['y'])
const removeLast = (block) => remove(block.body.attributes.at(-1))

test.each([
  ['b {}\n', extend, 'b {\n  l = [y]\n}\n'],
  ['b { a = 1 }\n', extend, 'b {\n  a = 1\n\n  l = [y]\n}\n'],
  ['b {\n\ta = 1\n}', extend, 'b {\n\ta = 1\n\n\tl = [y]\n}'],
  ['b {\n  l = [x]\n}\n', extend, 'b {\n  l = [x, y]\n}\n'],
  ['b {\n  l = [\n    x # why\n  ]\n}\n', extend, 'b {\n  l = [\n    x, # why\n    y,\n  ]\n}\n'],
  ['b {\r\n  a = 1\r\n}\r\n', (block) => appendToBlock(block, ['c = 2']), 'b {\r\n  a = 1\r\n\r\n  c = 2\r\n}\r\n'],
  ['b {\r\n  a = 1\r\n\r\n  l = [x]\r\n}\r\n', removeLast, 'b {\r\n  a = 1\r\n}\r\n'],
  ['b {\n  l = [\n    x["#"], # why\n  ]\n}\n', removeLast, 'b {\n  # why\n}\n'],
  ['b {}', (block) => insertBlock(block, ['c {}']), 'b {}\n\nc {}\n'],
])('%j', (text, editOf, after) => expect(edited(text, editOf)).toBe(after))
