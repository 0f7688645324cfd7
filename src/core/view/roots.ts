import { groupBy } from '../base/collections'
import type { RootLink, RootMap } from '../results/root-map'
import type { View, ViewEdge, ViewNode } from './types'

/** A node for each root, and an edge for each pair with the links behind it. */
export function rootsView({ roots, links }: RootMap): { view: View; linksOf: Map<string, RootLink[]> } {
  const nodes = roots.map(({ root, backend, edited, affected }): ViewNode => {
    const caption = affected ? `${backend} · ${edited.length > 0 ? 'edited' : 'affected'}` : backend
    return {
      id: root,
      parent: null,
      kind: 'module',
      shape: 'block',
      name: root === '.' ? '(top folder)' : root,
      caption,
      actions: {},
      pinned: false,
    }
  })
  const linksOf = groupBy(
    links.filter(({ reader, root }) => root !== null && root !== reader),
    ({ reader, root }) => JSON.stringify([reader, root]),
  )
  const edges = [...linksOf].flatMap(([id, behind]): ViewEdge[] => {
    const [first] = behind
    if (!first?.root) return []
    const range = behind.flatMap(({ outputs }) => outputs)[0]?.ranges[0] ?? first.range
    const kind = behind.every(({ match }) => match === 'guess') ? 'ordering' : 'reference'
    return [{ id, from: first.reader, to: first.root, kind, count: null, range }]
  })
  return { view: { nodes, edges, notes: [] }, linksOf }
}
