import { groupBy, uniqueBy } from '../../base/collections'
import { findTangles, shortestLoop } from '../../graph/loops'
import type { Edge, GraphNode } from '../../graph/types'
import type { Step } from '../../results/step'
import type { RunContext } from '../rule'
import { inSourceOrder } from './configured'
import { isDestroy, type Member } from './error-text'
import { recordedOrders } from './recorded'

/** Every pair of members is considered. */
const MAX_MEMBERS = 400

export interface Vertex extends Member {
  index: number
  /** Missing for a block that is no longer in the configuration. */
  node: GraphNode | undefined
  /** The blocks that it waited for when it was last applied. */
  dependsOn: Set<string>
  /** For a destruction: whether it comes last, if that is known. */
  createsFirst: boolean | undefined
}

export interface Wait {
  from: Vertex
  to: Vertex
  cause: 'source' | 'checks' | 'state' | 'create_before_destroy'
  edge?: Edge
  step: () => Step
}

function verticesOf(members: Member[], { model, explainer }: RunContext): Vertex[] {
  const recorded = members.some(isDestroy) ? recordedOrders(model) : undefined
  const { byAddress } = model.graph
  return uniqueBy(members, ({ address, phase }) => `${address} ${phase}`).flatMap((member, index) => {
    const { address, block, phase } = member
    const node = byAddress.get(phase === 'close' ? `${block} (end)` : phase === 'validate' ? `${block} (validation)` : block)
    const change = explainer?.facts.changeAt(address)
    const record = recorded?.get(address)
    const dependsOn = new Set(explainer?.facts.plan.priorState.get(address)?.dependsOn ?? record?.dependsOn)
    // A replacement follows today's configuration. Only what leaves it keeps the flag that state recorded.
    const planned = change?.action === 'replace' ? change.createsFirst : undefined
    const createsFirst = phase === 'destroy-deposed' || (planned ?? (change || !node ? record?.createsFirst : undefined))
    return node || isDestroy(member) ? { ...member, index, node, dependsOn, createsFirst } : []
  })
}

/** Two instances of one module share no edges. */
function shareModuleInstances(a: Vertex, b: Vertex): boolean {
  const callsOf = ({ address }: Vertex): string[] => address.match(/(?<=^|\.)module\.[^.[]+(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?/g) ?? []
  const others = callsOf(b)
  for (const [depth, call] of callsOf(a).entries()) {
    const other = others[depth]
    if (other?.split('[')[0] !== call.split('[')[0]) break
    if (other !== call && call.includes('[') && other?.includes('[')) return false
  }
  return true
}

function sourceWaits(vertices: Vertex[], { model }: RunContext): Wait[] {
  const byNode = groupBy(
    vertices.filter((vertex) => !isDestroy(vertex)),
    ({ node }) => node,
  )
  return vertices.flatMap((from) =>
    (from.node?.dependencies ?? [])
      .filter(({ kind }) => kind === 'provider' || !isDestroy(from))
      .flatMap((edge) =>
        (byNode.get(edge.to) ?? [])
          .filter((to) => shareModuleInstances(from, to))
          .map((to): Wait => ({ from, to, cause: 'source', edge, step: () => model.stepOf(edge) })),
      ),
  )
}

function impliedWait({ model }: RunContext, from: Vertex, to: Vertex, cause: Wait['cause'], summary: string, extra?: Partial<Step>): Wait {
  const header = (from.node ?? to.node)?.declaration?.header
  const step = (): Step => ({
    ...model.step(from.address, summary, header ? [header] : []),
    edge: { from: from.block, to: to.block },
    ...extra,
  })
  return { from, to, cause, step }
}

function checkWaits(vertices: Vertex[], context: RunContext): Wait[] {
  const resources = vertices.filter((vertex) => vertex.node?.kind === 'resource' && !isDestroy(vertex))
  return vertices
    .filter(({ node }) => node?.declaration?.kind === 'data' && node.declaration.check)
    .flatMap((from) =>
      resources.map((to) =>
        impliedWait(
          context,
          from,
          to,
          'checks',
          `${from.address} is in a check block, so it is read after every resource, even ${to.address}`,
        ),
      ),
    )
}

/** The order that Terraform gives one destruction. `createsFirst` reverses its edges with whatever is created or updated. */
function destroyWaits(doomed: Vertex, createsFirst: boolean, vertices: Vertex[], context: RunContext): Wait[] {
  const doubt = doomed.createsFirst === undefined && {
    uncertain: true,
    note: `Whyform cannot see whether state records create_before_destroy for ${doomed.address}, but the loop closes this way.`,
  }
  return vertices.flatMap((other): Wait | [] => {
    if (other === doomed || !shareModuleInstances(doomed, other)) return []
    const [name, otherName] = [doomed.address, other.address]
    const usedOther = doomed.dependsOn.has(other.block)
    if (isDestroy(other)) {
      const summary = `${otherName} is destroyed only after ${name}, which state records as depending on it`
      return usedOther ? impliedWait(context, other, doomed, 'state', summary) : []
    }
    const isReplacement = otherName === name
    if (other.node?.kind !== 'resource' || !(isReplacement || usedOther || other.dependsOn.has(doomed.block))) return []
    const tie = `state records that ${usedOther ? `${name} depends on ${otherName}` : `${otherName} depends on ${name}`}`
    if (createsFirst) {
      const summary = isReplacement
        ? `The old ${name} is destroyed only after its replacement is created, because of create_before_destroy`
        : `${name} is destroyed only after ${otherName} is applied: it has create_before_destroy, and ${tie}`
      const note = doomed.node ? undefined : `${name} is gone from the configuration, but state still holds its create_before_destroy.`
      return impliedWait(context, doomed, other, 'create_before_destroy', summary, doubt || { note })
    }
    const summary = isReplacement
      ? `The new ${name} is created only after the old one is destroyed`
      : `${otherName} is applied only after ${name} is destroyed, as ${tie}`
    return impliedWait(context, other, doomed, 'state', summary, doubt || {})
  })
}

/** The shortest loop among the members that Terraform lists, from edges that the source, the state or the plan accounts for. */
export function rebuildLoop(members: Member[], context: RunContext): Wait[] | undefined {
  const vertices = verticesOf(members, context)
  if (vertices.length > MAX_MEMBERS) return undefined
  const doomed = vertices.filter(isDestroy)
  const hasChecks = members.some(({ phase }) => phase === 'checks')
  const fixed = [...sourceWaits(vertices, context), ...(hasChecks ? checkWaits(vertices, context) : [])]
  for (const supposed of [false, true]) {
    const waits = doomed.flatMap((vertex) => destroyWaits(vertex, vertex.createsFirst ?? supposed, vertices, context))
    const [loop] = findTangles([...fixed, ...waits])
      .map(shortestLoop)
      .toSorted((a, b) => a.length - b.length)
    if (loop) return inSourceOrder(loop, ({ edge }) => edge)
  }
  return undefined
}
