import { describe, expect, test } from 'vitest'
import { toCharacterColumn, toUnitColumn } from '../../../src/core/base/columns'
import type { Position } from '../../../src/core/base/range'
import { TextMap } from '../../../src/renderer/editor/text-map'

const block = (name: string, value = 'var.zones[0]'): string => `resource "t" "${name}" {\n  zone = ${value}\n  size = 1\n}\n`

function positionAt(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split('\n')
  return { line: lines.length, column: toCharacterColumn(lines.at(-1)!, lines.at(-1)!.length + 1) }
}

function offsetOf(text: string, { line, column }: Position): number {
  const lines = text.split('\n')
  return lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0) + toUnitColumn(lines[line - 1]!, column) - 1
}

/** Follows the text between « and » into `now`, and marks it there in the same way. */
function follow(marked: string, now: string, stored?: string): string | undefined {
  const planned = marked.replaceAll(/[«»]/g, '')
  const [start, end] = [positionAt(planned, marked.indexOf('«')), positionAt(planned, marked.indexOf('»') - 1)]
  const range = new TextMap(stored ?? planned, now).range({ filename: 'main.tf', start, end })
  if (!range) return undefined
  const [from, to] = [offsetOf(now, range.start), offsetOf(now, range.end)]
  return `${now.slice(0, from)}«${now.slice(from, to)}»${now.slice(to)}`
}

const CITED = block('a', '«var.zones[0]»')

describe('a range follows its text', () => {
  test.each([
    ['lines inserted above', CITED, `# one\n# two\n\n${CITED}`],
    ['lines removed above', block('z') + CITED, CITED],
    ['a copy of its block inserted above', CITED, block('b') + CITED],
    ['its block moved down', `${CITED}\n${block('b', '2')}\n${block('c', '3')}`, `${block('b', '2')}\n${block('c', '3')}\n${CITED}`],
    ['its block swapped with a twin', `${CITED}\n${block('b')}`, `${block('b')}\n${CITED}`],
    ['a call typed around it', CITED, block('a', 'lower(«var.zones[0]»)')],
    ['alignment', 'a = «1»\n', 'a     = «1»\nother = 2\n'],
    ['other line ends', CITED, `\n${CITED}`.replaceAll('\n', '\r\n')],
    ['wide characters before it', 'a = ["👩‍💻", «var.b»]\n', 'a = ["👩‍💻", "👩‍💻é", «var.b»]\n'],
    ['an edit inside it', `«${block('a').trim()}»\n`, `\n«${block('a', '[\n1]').trim()}»\n`],
    ['a gap', 'a: 1\n«»c: 3\n', 'z: 0\na: 1\n«»c: 3\n'],
    ['a gap at the end', 'a: 1\n«»', 'z: 0\na: 1\n«»'],
  ])('%s', (_name, planned, now) => expect(follow(planned, now.replaceAll(/[«»]/g, ''))).toBe(now))

  test('on a line that was stored masked', () => {
    const line = 'login = { password = "hunter2-and-more", user = «var.user» }\n'
    const stored = 'login = { password = (sensitive), user = var.user }\n'
    expect(follow(line, `\n${line}`.replaceAll(/[«»]/g, ''), stored)).toBe(`\n${line}`)
  })

  test('below a secret of many lines', () => {
    const text = 'key = <<E\none\ntwo\nE\nsize = «1»\n'
    expect(follow(text, `\n${text}`.replaceAll(/[«»]/g, ''), 'key = <<E\n(sensitive)\n(sensitive)\nE\nsize = 1\n')).toBe(`\n${text}`)
  })
})

test.each([
  ['its line is deleted', CITED, 'resource "t" "a" {\n  size = 1\n}\n'],
  ['its value is retyped', 'port = «8081»\n', 'port = 9091\n'],
  ['another argument takes its line', 'name = «"web"»\n', 'role = "web"\n'],
  ['its block is deleted above a twin', `${CITED}\n${block('b')}`, block('b')],
  ['its block is deleted below a twin', `${block('b')}\n${CITED}`, block('b')],
  ['its element is deleted', 'zones = ["a", «"b"», "c"]\n', 'zones = ["a", "c"]\n'],
  ['the file is emptied', CITED, ''],
])('a range is gone when %s', (_name, planned, now) => expect(follow(planned, now)).toBeUndefined())
