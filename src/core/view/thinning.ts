import { groupBy } from '../base/collections'
import { counted } from '../base/words'
import type { Place } from './placement'
import type { Connection } from './routes'

export const MAX_EDGES = 400
/** A fold with more edges than this would be a knot in the middle of the picture. */
const MAX_FOLD_EDGES = 24
const DENSE_FROM = 40
const DENSE_EDGES_PER_NODE = 1.5

interface Thinned {
  connections: Connection[]
  notes: string[]
  hints: string[]
}

/** Leaves a dense view with few enough edges to read and to lay out, and says what went. */
export function thin(connections: Connection[], nodeCount: number): Thinned {
  const unfolded = connections.filter(({ from, to }) => from.shape !== 'fold' && to.shape !== 'fold')
  if (connections.length - unfolded.length <= MAX_FOLD_EDGES) return reduce(connections, nodeCount)
  const reduced = reduce(unfolded, nodeCount)
  return { ...reduced, notes: ['Edges to folded nodes are not drawn.', ...reduced.notes] }
}

function reduce(connections: Connection[], nodeCount: number): Thinned {
  if (connections.length <= Math.max(DENSE_FROM, nodeCount * DENSE_EDGES_PER_NODE)) return { connections, notes: [], hints: [] }
  const implied = impliedAmong(connections)
  const needed = connections.filter((connection) => connection.kind === 'depends_on' || !implied.has(connection))
  const hidden = connections.length - needed.length
  const notes = hidden > 0 ? [`Hid ${counted(hidden, 'edge')} that a longer route implies.`] : []
  const hints = ['Select a node to list all of its edges.']
  if (needed.length <= MAX_EDGES) return { connections: needed, notes, hints: hidden > 0 ? hints : [] }

  const kept = new Set(needed.toSorted((a, b) => Number(b.kind === 'depends_on') - Number(a.kind === 'depends_on')).slice(0, MAX_EDGES))
  notes.push(`Left out ${counted(needed.length - MAX_EDGES, 'edge')} to fit.`)
  return { connections: needed.filter((connection) => kept.has(connection)), notes, hints }
}

/**
 * Transitive reduction, with a bit for each place. Only routes through single blocks count, as what enters a module
 * need not leave it. Edges that close a cycle are always kept. The depth is bounded by the size of a view.
 */
function impliedAmong(connections: Connection[]): Set<Connection> {
  const outgoing = groupBy(connections, ({ from }) => from)
  const finished = new Map<Place, { bit: bigint; beyond: bigint }>()
  const started = new Set<Place>()
  const implied = new Set<Connection>()

  const visit = (place: Place): void => {
    if (started.has(place)) return
    started.add(place)
    const own = outgoing.get(place) ?? []
    for (const { to } of own) visit(to)
    let direct = 0n
    let indirect = 0n
    for (const { to } of own) {
      direct |= finished.get(to)?.bit ?? 0n
      indirect |= finished.get(to)?.beyond ?? 0n
    }
    for (const connection of own) if (indirect & (finished.get(connection.to)?.bit ?? 0n)) implied.add(connection)
    finished.set(place, { bit: 1n << BigInt(finished.size), beyond: place.shape === 'block' ? direct | indirect : 0n })
  }
  for (const place of outgoing.keys()) visit(place)
  return implied
}
