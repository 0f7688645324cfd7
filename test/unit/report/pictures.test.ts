import { expect, it, vi } from 'vitest'
import { diagramOf } from '../../../src/core/report/documents/diagram'
import { noteLines } from '../../../src/core/report/documents/picture-notes'
import { draw } from '../../../src/main/cli/picture'
import { modelOf } from '../../support/model'
import { block, times } from '../../support/view'

const NEEDS_THE_APP = /click|select|search|focus on|expand|hover/i

it.each(['svg', 'mermaid'] as const)(
  '%s says what it leaves out, and asks for nothing that needs the workbench',
  async (format) => {
    const stderr = vi.spyOn(console, 'error').mockImplementation(() => undefined)
    const dense = times(20, (n) => block(`r${n}`, `x = [${times(n, (m) => `t.r${m}.id,`)}]`))
    for (const [text, note] of [
      [times(400, (n) => block(`r${n}`)), /Folded \d+ nodes/],
      [dense, /Hid 171 edges/],
    ] as const) {
      const drawn = await draw(modelOf({ 'main.tf': text }), format, undefined)
      expect(drawn.replace(/<desc>.*<\/desc>/, '')).toMatch(note)
      expect(drawn + stderr.mock.calls.join()).not.toMatch(NEEDS_THE_APP)
    }
    stderr.mockRestore()
  },
  60_000,
)

it('makes an open module as wide as its name', async () => {
  const name = 'a_module_with_a_name_far_longer_than_its_one_block'
  const svg = await draw(modelOf({ 'main.tf': `module "${name}" { source = "./m" }`, 'm/main.tf': block('a') }), 'svg', undefined)
  expect(Number(/width="([\d.]+)"[^>]+fill-opacity/.exec(svg)![1])).toBeGreaterThan(`module.${name}`.length * 7.2)
})

it('wraps notes at spaces, and loses nothing of a long word', () => {
  expect(noteLines('one two three abcdefghijkl', 68)).toEqual(['one two', 'three', 'abcdefghij', 'kl'])
})

it('draws no diagram for changes that do not follow from each other', () => {
  const row = (label: string, parent?: number) => ({
    label,
    parent,
    depth: 0,
    step: { address: label, summary: '', ranges: [], snippets: [], action: 'create' as const },
  })
  const boxesOf = (...rows) => diagramOf({ title: '', effects: '', destroys: false, rows }, 10).boxes
  expect(boxesOf(row('a'), row('b'))).toEqual([])
  expect(boxesOf(row('a'), row('b', 0))).toHaveLength(2)
})
