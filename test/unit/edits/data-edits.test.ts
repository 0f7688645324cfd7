import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { stringify } from 'yaml'
import { readYaml } from '../../../src/core/data/read'
import { parseYaml } from '../../../src/core/data/yaml'
import { dataEdits } from '../../../src/core/edits/data-edits'
import { SourceFile, textOf, type Span } from '../../../src/core/hcl/source'
import { evaluatorFor, shown } from '../../support/evaluation'

const editsOf = (name: string, old: string | undefined, now: string | undefined) =>
  dataEdits(...([old, now].map((text) => (text === undefined ? undefined : new SourceFile(name, text))) as [SourceFile, SourceFile]))

const placeOf = (span: Span | undefined) => (span ? `${span.file.lineAt(span.start)}:${textOf(span)}` : '-')

function summaries(name: string, old: string | undefined, now: string | undefined) {
  return editsOf(name, old, now).map(({ kind, key, oldSpan, span, gap, shifts, isLayout }) =>
    [kind, key, placeOf(oldSpan), '→', placeOf(span ?? gap), shifts && 'shifts', isLayout && 'layout'].filter(Boolean).join(' '),
  )
}

// prettier-ignore
const SINGLE: [name: string, old: string | undefined, now: string | undefined, summary: string][] = [
  ['a.yaml', 'web:\n  port: 80 # http\n', 'web:\n  port: 81 # http\n', 'changed web.port 2:80 → 2:81'],
  ['a.yaml', 'a: 1\r\nc: 3\r\n', 'a: 1\r\nb:\r\n  x: 2\r\nc: 3\r\n', 'added b - → 2:b:\r\n  x: 2'],
  ['a.yaml', 'z:\n- a\n- b\n- c\n', 'z:\n- a\n- c\n', 'removed z 3:- b → 3: shifts'],
  ['a.yaml', 'z: [a, b]\n', 'z: [a, b, c]\n', 'added z - → 1:c'],
  ['a.yaml', 'z: [a, b, c]\n', 'z: [a, c, b]\n', 'reordered z 1:b, c → 1:c, b'],
  ['a.yaml', '- a: 1\n  b: 2\n', '- b: 2\n', 'removed [0].a 1:a: 1 → 1:'],
  ['a.yaml', 'tags:\n  x: 1\nb: 2\n', 'tags:\nb: 2\n', 'removed tags.x 2:x: 1 → 2:'],
  ['a.yaml', 'tags: {}\n', 'tags:\n  a.b: 1\n', 'added tags["a.b"] - → 2:a.b: 1'],
  ['a.yaml', 'web:\n  port: 80\n', 'www:\n  port: 80\n', 'renamed www 1:web → 1:www'],
  ['a.yaml', 'a: &d\n  p: 1\nb:\n  <<: *d\n', 'a: &d\n  p: 2\nb:\n  <<: *d\n', 'changed a.p 2:1 → 2:2'],
  ['a.yaml', 'a: &d {p: 1}\nb:\n  <<: *d\n  p: 2\n', 'a: &d {p: 1}\nb:\n  p: 2\n  <<: *d\n', 'reordered b 3:<<: *d\n  p: 2 → 3:p: 2\n  <<: *d'],
  ['a.yaml', 'run: |\n  a\n  b\n  c\n', 'run: |\n  a\n  x\n  c\n', 'changed run 3:  b → 3:  x'],
  ['a.yaml', 'a: "1"\n', 'a: 1\n', 'changed a 1:"1" → 1:1'],
  ['a.yaml', 'a: yes # old\n', 'a: true # new\n', 'changed 1:a: yes # old → 1:a: true # new layout'],
  ['a.yaml', 'a: [1\n', 'a: [1]\n', 'changed 1:a: [1 → 1:a: [1]'],
  ['a.yaml', 'a: &x 1\nb: &y 2\nc: *x\n', 'a: &x 1\nb: &x 2\nc: *x\n', 'changed 2:b: &y 2 → 2:b: &x 2'],
  ['a.json', '{\n  "a": 1\n}\n', '{\n  "a": 1,\n  "b": 2\n}\n', 'added b - → 3:"b": 2'],
  ['a.json', '{"id": 123456789012345678901}', '{"id": 123456789012345678902}', 'changed id 1:123456789012345678901 → 1:123456789012345678902'],
  ['a.json', '{"a":1,"b":2}', '{"b":2,"a":1}', 'changed 1:{"a":1,"b":2} → 1:{"b":2,"a":1} layout'],
  ['a.csv', 'name,port\nbilling,80\n', 'name,port\nbilling,"8,1"\n', 'changed billing.port 2:80 → 2:"8,1"'],
  ['a.csv', 'name,port\r\nb,2', 'name,port\r\na,1\r\nb,2', 'added a - → 2:a,1 shifts'],
  ['a.csv', 'name\na\nb\n', 'name,port\na,1\nb,2\n', 'added port - → 1:port'],
  ['a.csv', 'name,port\na,1\n', 'name,door\na,1\n', 'renamed door 1:port → 1:door'],
  ['a.csv', 'n\na\nb\n', 'n\nb\na\n', 'reordered 2:a\nb → 2:b\na'],
  ['a.txt', 'a\nd', 'a\nb\nc\nd', 'added - → 2:b\nc'],
  ['a.txt', 'a\nb', 'a', 'removed 2:b → 1:'],
  ['a.txt', 'a\nb\n', 'a\r\nb\r\n', 'changed 1:a → 1:a'],
  ['a.txt', 'a\nb\n', 'a\nb', 'changed 2:b → 2:b'],
  ['a.txt', undefined, 'a', 'added - → 1:a'],
  ['a.yaml', 'a', undefined, 'removed 1:a → -'],
]

test.each(SINGLE)('%s: %j to %j', (name, old, now, summary) => {
  expect(summaries(name, old, now)).toEqual([summary])
  expect(editsOf(name, old, now).map((edit) => [edit.undone(), edit.applied()])).toEqual([[old, now]])
})

test('adjacent changed lines are separate edits', () => {
  const edits = editsOf('a.tftpl', 'a 1\nb 1\n', 'a 2\nb 2\n')
  expect(edits.map((edit) => edit.undone())).toEqual(['a 1\nb 2\n', 'a 2\nb 1\n'])
})

test('of two readings of a list, the one that leaves its commas in place is taken', () => {
  expect(summaries('a.json', '[\n"a"\n]', '[\n"b",\n"c"\n]')).toEqual(['added - → 2:"b" shifts', 'changed [1] 2:"a" → 3:"c"'])
})

const evaluate = evaluatorFor({ 'main.tf': '' })
const decoded = (format: string, text: string | undefined) => shown(evaluate(`${format}decode(${JSON.stringify(text)})`))

test('an alias keeps its value when its anchor is taken back', () => {
  const edits = editsOf('a.yaml', 'b:\n  q: 2\n', 'a: &d\n  p: 1\nb:\n  <<: *d\n  q: 2\n')
  expect(edits.map((edit) => [decoded('yaml', edit.undone()), decoded('yaml', edit.applied())])).toEqual([
    [{ b: { p: 1, q: 2 } }, { a: { p: 1 }, b: { q: 2 } }],
    [{ a: { p: 1 }, b: { q: 2 } }, { b: { p: 1, q: 2 } }],
  ])
})

test('an alias follows a value that is taken back at its anchor', () => {
  const [edit] = editsOf('a.yaml', 'a: &d {p: 1, q: 2}\nb: *d\nc: 1\n', 'a: &d {p: 100, q: 2}\nb: *d\nc: 2\n')
  expect(readYaml(edit!.undone()!)).toEqual(parseYaml('a: &d {p: 1, q: 2}\nb: *d\nc: 2\n'))
})

describe('on random files', () => {
  type Pick = <Item>(items: Item[]) => Item
  const WORDS = ['a', 'b', 'web', 'x y', 'p, "q"', 'two\nlines\n', '', '# no']

  function tree(pick: Pick, depth: number): unknown {
    const children = () => Array.from({ length: pick([0, 1, 2, 3, 4]) }, () => tree(pick, depth - 1))
    const kind = pick(depth === 0 ? ['leaf'] : depth > 2 ? ['map'] : ['leaf', 'list', 'map'])
    if (kind === 'leaf') return pick<unknown>([...WORDS, 1, 2.5, true, null])
    return kind === 'list' ? children() : Object.fromEntries(children().map((child) => [pick(['a', 'b', 'c', 'd', 'e f']), child]))
  }

  function changedList<Item>(pick: Pick, items: Item[], fresh: () => Item, change: (item: Item) => Item): Item[] {
    if (pick([1, 2, 3, 4, 5, 6, 7, 8]) === 1) return items.toReversed()
    const fates = [(item: Item) => [item], (item: Item) => [change(item)], (item: Item) => [change(item)], () => []]
    return [...items.flatMap((item) => pick([...fates, (same: Item) => [fresh(), same]])(item)), ...pick([[], [], [fresh()]])]
  }

  function changedTree(pick: Pick, node: unknown): unknown {
    const [fresh, change] = [() => tree(pick, 1), (child: unknown) => changedTree(pick, child)]
    if (typeof node !== 'object' || node === null) return fresh()
    if (Array.isArray(node)) return changedList(pick, node, fresh, change)
    const entry = (): [string, unknown] => [pick(['a', 'f', 'g']), fresh()]
    return Object.fromEntries(changedList(pick, Object.entries(node), entry, ([key, child]) => [key, change(child)]))
  }

  const yaml = (pick: Pick, value: unknown) =>
    stringify(value, {
      indent: pick([2, 4]),
      indentSeq: pick([true, false]),
      collectionStyle: pick(['any', 'any', 'any', 'flow'] as const),
    })
  const json = (pick: Pick, value: unknown) => JSON.stringify(value, null, pick([0, 2, 4]))
  const trees = (write: typeof json) => (pick: Pick) => {
    const old = tree(pick, 3)
    return [write(pick, old), write(pick, changedTree(pick, old))]
  }
  const lines = (header: (pick: Pick) => string[], line: (pick: Pick) => string) => (pick: Pick) => {
    const fresh = () => line(pick)
    const old = Array.from({ length: pick([1, 3, 6]) }, fresh)
    return [old, changedList(pick, old, fresh, fresh)].map((each) => [...header(pick), ...each].join('\n') + pick(['\n', '\n', '']))
  }
  const cell = (pick: Pick) => pick(['a', 'b', '', '"p, ""q"""', '"two\nlines"'])
  const FORMATS = {
    yaml: trees(yaml),
    json: trees(json),
    csv: lines(
      (pick) => [pick(['k,p,q', 'k,p,q', 'k,p,r', 'k,q,p'])],
      (pick) => [cell(pick), cell(pick), cell(pick)].join(),
    ),
    txt: lines(
      () => [],
      (pick) => pick(['a', 'b', 'c d', 'c e']),
    ),
  }

  test.each(Object.entries(FORMATS))(
    '%s: each edit gives valid text, and one at a time they lead to the other version',
    async (format, versions) => {
      const name = `data.${format}`
      const meaning = (text: string | undefined) => (format === 'txt' ? text : decoded(format, text))
      const remaining = (old: string | undefined, now: string | undefined) => editsOf(name, old, now).filter(({ isLayout }) => !isLayout)
      const property = fc.property(fc.noBias(fc.array(fc.nat(), { minLength: 499, maxLength: 499 })), (numbers) => {
        let used = 0
        const pick: Pick = (items) => items[numbers[used++ % numbers.length]! % items.length]!
        const end = pick(['\n', '\r\n'])
        const [old, now] = versions(pick).map((text) => text.replaceAll('\n', end))
        for (const edit of remaining(old, now)) {
          // Each text is one edit from where it started.
          for (const [from, to] of [
            [now, edit.undone()],
            [old, edit.applied()],
          ]) {
            expect(['(error)', '(opaque)']).not.toContain(meaning(to))
            if (format === 'yaml') expect(readYaml(to!)).toEqual(parseYaml(to!))
            expect(remaining(from, to).length, `${from}\n→\n${to}`).toBe(1)
          }
        }
        let text = now
        for (let left = remaining(old, now), steps = 0; left.length > 0 && steps < 60; steps++) {
          text = pick(left).undone()
          const fewer = remaining(old, text)
          // Lines and rows repeat here, so a step may pair the rest anew.
          if (format === 'yaml' || format === 'json') expect(fewer.length, [old, now, text].join('\n→\n')).toBeLessThan(left.length)
          left = fewer
        }
        expect(meaning(text)).toEqual(meaning(old))
      })
      await fc.assert(property, { seed: 13, numRuns: 200, endOnFailure: true })
    },
  )
})
