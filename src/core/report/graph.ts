import { placeOf, type Range } from '../base/range'
import { plural } from '../base/words'
import { plainAddress } from '../graph/describe'
import type { Edge, EdgeKind, Graph, NodeKind } from '../graph/types'
import { rangeOf } from '../hcl/source'
import type { PathAnswer, ProviderAnswer } from '../results/answers'
import { printable, stepLines, type Palette } from './terminal'

/** Each list can be read once. Its entries are made as they are printed, and so die young. */
export interface GraphDocument {
  nodes: Iterable<{ address: string; kind: NodeKind; range?: Range; installed?: false }>
  edges: Iterable<{ from: string; to: string; kind: EdgeKind; ranges: Range[] }>
}

function* nodeEntries({ nodes }: Graph): GraphDocument['nodes'] {
  for (const { address, kind, declaration, child } of nodes)
    yield { address, kind, range: declaration && rangeOf(declaration.header), installed: child && !child.definition ? false : undefined }
}

function* edgeEntries({ edges }: Graph): GraphDocument['edges'] {
  for (const { from, to, kind, origins } of edges)
    yield { from: from.address, to: to.address, kind, ranges: origins.map(({ span }) => rangeOf(span)) }
}

export const graphDocument = (graph: Graph): GraphDocument => ({ nodes: nodeEntries(graph), edges: edgeEntries(graph) })

/** Each block with what it names. The edges that every block of a module has are left out. */
export function graphText(graph: Graph, { bold, dim, yellow }: Palette): string {
  const isListed = ({ kind, to }: Edge): boolean =>
    kind === 'reference' || kind === 'depends_on' || (kind === 'provider' && to.declaration !== undefined)
  const lineOf = ({ to, kind, origins }: Edge): string => {
    const places = [...new Set(origins.map(({ span }) => placeOf(rangeOf(span))))].join(', ')
    const note = kind === 'depends_on' ? yellow('  depends_on') : ''
    return `  waits for ${printable(to.isEnd ? `all of ${plainAddress(to)}` : to.address)}${note}  ${dim(printable(places))}`
  }
  const lines = graph.nodes.flatMap((node) => {
    const missing = node.child && !node.child.definition ? yellow('  not installed') : ''
    return node.isEnd ? [] : [bold(printable(node.address)) + missing, ...node.dependencies.filter(isListed).map(lineOf)]
  })
  return [...lines, '', dim(`${plural(graph.nodes.length, 'node')}, ${plural(graph.edges.length, 'edge')}`)].join('\n')
}

export function providerText({ address, provider, steps }: ProviderAnswer, palette: Palette): string {
  const verdict = `${palette.bold(printable(address))} uses ${palette.bold(printable(provider))}.`
  return [verdict, '', ...stepLines(steps, '  ', palette)].join('\n')
}

export function pathText({ from, to, depends, paths }: PathAnswer, palette: Palette): string {
  const verdict = `${palette.bold(printable(from))} ${depends ? 'depends' : 'does not depend'} on ${palette.bold(printable(to))}.`
  const heading = (index: number): string[] => (paths.length > 1 ? [palette.bold(index === 0 ? 'Shortest path' : `Path ${index + 1}`)] : [])
  return [verdict, ...paths.flatMap(({ steps }, index) => ['', ...heading(index), ...stepLines(steps, '  ', palette)])].join('\n')
}
