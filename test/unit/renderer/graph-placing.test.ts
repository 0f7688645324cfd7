import { describe, expect, test } from 'vitest'
import { badgesOf } from '../../../src/renderer/graph/badges'
import { emptiestCorner, originOf } from '../../../src/renderer/graph/framing'
import { FIREWALL, look } from '../../support/view'

describe('badges', () => {
  const box = { x: 100, y: 100, width: 120, height: 40 }

  function placed(heads: number[], y = box.y) {
    const nodes = [{ id: 'a', shape: 'block', actions: { replace: 1, create: 2 } }]
    const edges = heads.map((_, at) => ({ id: `${at}`, from: 'a' }))
    const lines = new Map(heads.map((x, at) => [`${at}`, { points: [{ x: box.x + x, y }] }]))
    return badgesOf({ nodes, edges }, { boxes: new Map([['a', box]]), lines }).get('a')!
  }

  test.each([[[60]], [[100]], [[20, 90]], [[80, 110]]])('stay on top and clear of arrowheads at %j', (heads) => {
    for (const { x, y, width } of placed(heads)) {
      expect(y).toBeLessThan(0)
      for (const head of heads) expect(head + 4 < x || x + width < head - 4).toBe(true)
    }
  })

  test('go to the bottom border when the top has no room', () => expect(placed([30, 60, 90])[0].y).toBeGreaterThan(box.height / 2))
  test('ignore an arrow that arrives elsewhere', () => expect(placed([100], box.y + box.height)).toEqual(placed([])))
})

describe('the minimap', () => {
  const sight = { x: 50, y: 50, width: 500, height: 300 }
  const size = { width: 100, height: 80 }
  const at = (x: number, y: number) => ({ x, y, width: 80, height: 40 })

  test('leaves a corner that holds a node', () => expect(emptiestCorner(sight, size, [at(460, 300)], 'bottom right')).toBe('bottom left'))
  test('stays where it hides nothing', () => expect(emptiestCorner(sight, size, [at(250, 150)], 'top left')).toBe('top left'))
  test('hides as little as it can', () => {
    expect(emptiestCorner(sight, size, [at(460, 300), at(60, 300), at(60, 60), at(380, 60)], 'bottom right')).toBe('top right')
  })
})

describe('the origin of a cascade', () => {
  test('is not a block that waits through its module', () => {
    const view = look(FIREWALL, { expanded: { 'module.firewall': true } })
    expect(['t.network', 't.key']).toContain(originOf(view))
  })

  test('is the edited value rather than a busier block', () => {
    const nodes = ['t.typed', 'local.cidr', 't.a', 't.b'].map((id) => ({ id, parent: null, shape: 'block', pinned: id === 'local.cidr' }))
    const edges = [
      { to: 'local.cidr', from: 't.a' },
      { to: 't.typed', from: 't.a' },
      { to: 't.typed', from: 't.b' },
    ]
    expect(originOf({ nodes, edges })).toBe('local.cidr')
  })
})
