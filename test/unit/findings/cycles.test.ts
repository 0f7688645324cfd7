import { describe, expect, it } from 'vitest'
import { findingsOf } from '../../../src/core/api/findings'
import { interpret } from '../../../src/core/api/interpret'
import { parseCycles } from '../../../src/core/findings/cycles/error-text'
import { selfNamingReferences } from '../../../src/core/findings/cycles/self-reference'
import { findTangles, shortestLoop } from '../../../src/core/graph/loops'
import { textOf } from '../../../src/core/hcl/source'
import { modelOf } from '../../support/model'

const block = (name: string, ...lines: string[]) => `resource "t" "${name}" {\n${lines.join('\n')}\n}\n`
const uses = (name: string, ...others: string[]) => block(name, ...others.map((other) => `${other} = t.${other}.id`))
const found = (files: string | Record<string, string>, rule = 'cycle') =>
  findingsOf(modelOf(typeof files === 'string' ? { 'main.tf': files } : files)).filter((finding) => finding.rule === rule)
const reported = (files: Record<string, string>, summary: string) =>
  interpret(modelOf(files), { messages: JSON.stringify({ diagnostic: { severity: 'error', summary } }) }).findings

it('finds exactly the links that lie on a loop, and the shortest loop, in random graphs', () => {
  let seed = 1
  const vertex = () => ({ index: (seed = (seed * 48271) % 2147483647) % 9 })
  for (let round = 0; round < 200; round++) {
    const links = Array.from({ length: 12 }, () => ({ from: vertex(), to: vertex() }))
    const loopLength = ({ from, to }) => {
      const distances = new Map([[to.index, 1]])
      for (const [at, distance] of distances)
        for (const link of links) if (link.from.index === at && !distances.has(link.to.index)) distances.set(link.to.index, distance + 1)
      return distances.get(from.index) ?? 0
    }
    const tangles = findTangles(links)
    expect(new Set(tangles.flat())).toEqual(new Set(links.filter(loopLength)))
    for (const tangle of tangles) expect(shortestLoop(tangle)).toHaveLength(Math.min(...tangle.map(loopLength)))
  }
})

describe('from source', () => {
  it('tells a closed loop from its first line, without bystanders', () => {
    const [cycle, ...others] = found(uses('x', 'b') + uses('c', 'a') + uses('a', 'b') + uses('b', 'c'))
    expect(others).toEqual([])
    expect(cycle.members).toEqual(['t.c', 't.a', 't.b'])
    expect(cycle.steps.map(({ edge, snippets }) => `${edge?.from} ${edge?.to}: ${snippets.join()}`)).toEqual([
      't.c t.a: a = t.a.id',
      't.a t.b: b = t.b.id',
      't.b t.c: c = t.c.id',
    ])
  })

  it('reports the separate loops of a tangle, shortest first', () => {
    const cycles = found(uses('a', 'c', 'b') + uses('b', 'a') + uses('c', 'd') + uses('d', 'a'))
    expect(cycles.map(({ members }) => members?.join())).toEqual(['t.a,t.b', 't.a,t.c,t.d'])
  })

  it('would break a depends_on first, unless another line lies on every loop', () => {
    const ordered = block('b', 'depends_on = [t.a]')
    expect(found(uses('a', 'b') + ordered)[0].breaks?.[0].snippets).toEqual(['depends_on = [t.a]'])
    const cycles = found(uses('a', 'b') + block('b', 'depends_on = [t.a]', 'c = t.c.id') + uses('c', 'a'))
    expect(cycles.map(({ breaks }) => breaks?.[0].snippets)).toEqual([['b = t.b.id']])
  })

  it('sees no loop through the arguments of modules that are not installed, but one through their depends_on', () => {
    const calls = (line: (other: string) => string) =>
      `module "a" {\nsource = "x/y/z"\n${line('b')}\n}\nmodule "b" {\nsource = "x/y/z"\n${line('a')}\n}\n`
    expect(found(calls((other) => `peer = module.${other}.id`))).toEqual([])
    expect(found(calls((other) => `depends_on = [module.${other}]`))[0].members).toEqual(['module.a', 'module.b'])
  })

  it('follows a loop that is longer than the call stack', () => {
    const size = 20_000
    const [cycle] = found(Array.from({ length: size }, (_, at) => uses(`r${at}`, `r${(at + 1) % size}`)).join(''))
    expect(cycle.steps).toHaveLength(size)
  }, 60_000)

  const provisioner = (...commands: string[]) => commands.map((command) => `provisioner "local-exec" {\ncommand = ${command}\n}`).join('\n')

  it.each([
    [uses('a', 'a'), ['error']],
    ['locals {\na = local.a\n}', ['error']],
    [block('a', 'count = 2', 'x = t.a[0].id'), ['warning']],
    [block('a', provisioner('t.a.id', 't.a.name')), ['warning']],
    [block('a', 'count = 2', provisioner('t.a[count.index].id')), ['warning']],
    [block('a', provisioner('t.a.id', 'self.id')), []],
    [block('a', 'depends_on = [t.a]', 'x = data.t.a.id'), []],
  ])('judges the self-reference in %j', (text, severities) => {
    expect(found(text, 'self-reference').map(({ severity }) => severity)).toEqual(severities)
    expect(found(text)).toEqual([])
  })

  it('lists the references that self can replace', () => {
    const { resources } = modelOf({ 'main.tf': block('a', 'x = t.a.x', provisioner('t.a.id', 't.b.id')) }).configuration.root.definition
    expect(selfNamingReferences(resources.get('t.a')!).map(textOf)).toEqual(['t.a.id'])
  })
})

describe('from an error', () => {
  it.each([
    ['Cycle: t.a (expand), t.b["x, (y)\\""] (destroy)', ['t.a evaluate,t.b["x, (y)\\""] destroy']],
    ['Cycle: module.m.var.v (expand, input), module.m (close)', ['module.m.var.v evaluate,module.m close']],
    ['Cycle:\n  t.a (destroy deposed 1f2e)\n  provider["h/n/t"].east', ['t.a destroy-deposed,provider["h/n/t"].east evaluate']],
    ['Cycle: t.a (prepare state), meta.count-boundary (EachMode fixup), root, t.b', ['t.a evaluate,t.b evaluate']],
    ['2 problems:\n\n- Cycle: t.a, t.b\n- Cycle: t.c, (execute checks)', ['t.a evaluate,t.b evaluate', 't.c evaluate, checks']],
    ['Invalid lifecycle: Cycle: t.a', []],
  ])('reads %j', (text, cycles) => {
    expect(parseCycles(text).map((members) => members.map(({ address, phase }) => `${address} ${phase}`).join())).toEqual(cycles)
  })

  it('lists the members of a loop that nothing accounts for, and draws no edge', () => {
    const [cycle] = reported({ 'main.tf': block('a') }, 'Cycle: t.gone (destroy), t.a (expand), t.a')
    expect(cycle.summary).toContain('cannot rebuild the loop')
    expect(cycle.steps.map(({ summary, edge }) => [summary, edge])).toEqual([
      ['The cycle includes t.a', undefined],
      ['The cycle includes the destruction of t.gone', undefined],
    ])
  })
})
