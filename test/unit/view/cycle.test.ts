import { describe, expect, it } from 'vitest'
import { rangeOf } from '../../../src/core/hcl/source'
import { modelOf } from '../../support/model'
import { block, look } from '../../support/view'

const draw = (files: Record<string, string>, ...links: [from: string, to: string][]) => {
  const model = modelOf(files)
  const cited = links.map(([from, to]) => {
    const node = model.graph.byAddress.get(from)
    const edge = node?.dependencies.find((each) => each.to.address === to)
    return { from, to, ranges: edge ? model.stepOf(edge).ranges : node ? [rangeOf(node.declaration!.header)] : [] }
  })
  return look(files, { scope: { kind: 'cycle', finding: '', links: cited } }, model)
}

describe('a cycle', () => {
  it('shows its values, and lights the link under the cursor', () => {
    const view = draw({ 'main.tf': `locals {\na = t.x.id\n}\n${block('x', 'v = local.a')}` }, ['local.a', 't.x'], ['t.x', 'local.a'])
    expect(view.ids).toEqual(['local.a', 't.x'])
    expect(view.edges.map(({ range }) => view.textAt(range!))).toEqual(['t.x.id', 'local.a'])
    expect(view.cursorOn('main.tf', 'local.a').edges).toEqual(['t.x → local.a'])
  })

  it('closes through the start and end of a module where the steps skip them', () => {
    const files = {
      'main.tf': `module "m" {\nsource = "./m"\ndepends_on = [t.x]\n}\n${block('x', 'depends_on = [module.m]')}`,
      'm/main.tf': block('inner'),
    }
    const view = draw(files, ['module.m', 't.x'], ['t.x', 'module.m (end)'])
    expect(view.edges.map(({ kind }) => kind)).toEqual(['depends_on', 'depends_on', 'implied'])
    expect(view.hops('module.m (end) → module.m').total).toBeGreaterThan(0)
  })

  it('draws a link of the state without source, even to a removed block', () => {
    const view = draw({ 'main.tf': block('a') }, ['t.a', 't.gone'], ['t.gone', 't.a'])
    expect(view.edges.map(({ kind }) => kind)).toEqual(['ordering', 'ordering'])
    expect(view.node('t.gone')?.shape).toBe('removed')
  })
})
