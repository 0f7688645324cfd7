import { UserError } from '../base/errors'
import { argumentNamesOf } from '../eval/body'
import { expansionAttributeOf } from '../eval/expansion'
import { Uses, type Use } from '../eval/uses'
import { ifItExists, stepsToUse } from '../explain/use-steps'
import { plainAddress } from '../graph/describe'
import type { GraphNode } from '../graph/types'
import { isResource } from '../graph/walk'
import { textOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Step } from '../results/step'
import { Watchers } from './watchers'

/** A block that a change could reach. */
export interface Affected {
  address: string
  /** The block that passes the change on to it: the one asked about, or another in these lists. */
  through: string
  /** From `through` to `address`. */
  steps: Step[]
}

export interface Impact {
  address: string
  /** Data sources that any pending change to the block defers. */
  defers: Affected[]
  /** Whatever else could change, nearest first. */
  mayChange: Affected[]
}

/** Whether a use reads something that only the provider can say, which a deferred read leaves unknown. */
function readsComputed({ hops }: Use, { declaration }: GraphNode): boolean {
  if (!hops || !declaration || !('type' in declaration)) return false
  const [, key, name] = /^data\s*\.[^.]+\.[^.[]+(\[[^\]*]+\])?\s*\.\s*([\w-]+)/.exec(textOf(hops.hop.span)) ?? []
  const isRepeated = expansionAttributeOf(declaration.body) !== undefined
  return name !== undefined && isRepeated === (key !== undefined) && !argumentNamesOf(declaration.body).includes(name)
}

/** What follows for certain: watchers are deferred, what takes their results is unknown and so pending, and so on. */
function certainDeferrals(model: RootModel, start: GraphNode, uses: Uses, terraformVersion: string | undefined): Affected[] {
  const watchers = new Watchers(model, uses, terraformVersion)
  const certain = new Map<GraphNode, Affected | undefined>([[start, undefined]])
  for (let wave = [start]; wave.length > 0;) {
    const deferred = wave.filter(({ kind }) => kind === 'data')
    for (const resource of wave.filter(({ kind }) => kind === 'resource')) {
      for (const { data, steps } of watchers.of(resource)) {
        if (certain.has(data)) continue
        certain.set(data, { address: data.address, through: resource.address, steps: steps() })
        deferred.push(data)
      }
    }
    const unknowns = new Uses(model)
    for (const data of deferred) unknowns.assumeUnknown(data)
    wave = []
    for (const data of deferred) {
      for (const consumer of uses.candidatesFor(data)) {
        const isOpen = !certain.has(consumer) && isResource(consumer) && uses.mayExist(consumer)
        const use = isOpen
          ? unknowns
              .unknownsOf(consumer)
              .find((each) => 'instance' in each.source && each.source.instance === data.address && readsComputed(each, data))
          : undefined
        if (!use) continue
        certain.set(consumer, { address: consumer.address, through: data.address, steps: stepsToUse(model, use, data.address) })
        wave.push(consumer)
      }
    }
  }
  return [...certain].flatMap(([node, affected]) => {
    if (node.kind !== 'data' || !affected) return []
    return {
      ...affected,
      steps: uses.surelyExists(node)
        ? affected.steps
        : affected.steps.map((step) => (step.address === node.address ? ifItExists(step) : step)),
    }
  })
}

/** What could change if a block does, found by following values: an edge that only orders two blocks carries nothing. */
export function impactOf(model: RootModel, address: string, terraformVersion?: string): Impact {
  const start = model.nodeAt(address)
  const isValue = start.kind === 'variable' || start.kind === 'local' || start.kind === 'output'
  if (!isValue && !isResource(start) && start.kind !== 'provider') {
    throw new UserError(
      `${plainAddress(start)} is a ${start.kind}, which has no value of its own.`,
      'Name a resource, data source, variable or local.',
    )
  }
  const uses = new Uses(model, isValue ? start : undefined)
  const watchers = new Watchers(model, uses, terraformVersion)
  const reached = new Map<GraphNode, Affected | undefined>([[start, undefined]])
  for (const node of reached.keys()) {
    const add = (next: GraphNode, steps: () => Step[]): void => {
      if (!reached.has(next)) reached.set(next, { address: next.address, through: node.address, steps: steps() })
    }
    if (node.kind === 'resource') for (const { data, steps } of watchers.of(node)) add(data, steps)
    if (!node.child && node.kind !== 'provider')
      for (const use of uses.consumersOf(node)) add(use.consumer, () => stepsToUse(model, use, node.address))
    for (const edge of node.dependents) {
      // A module's count or for_each can add or remove all that is in it.
      const isInside =
        node.child !== undefined &&
        edge.kind === 'containment' &&
        (isResource(edge.from) || (edge.from.child !== undefined && !edge.from.isEnd))
      const isTriggered = edge.origins.some(({ role }) => role === 'replace_triggered_by')
      if (isInside || isTriggered || edge.kind === 'provider') add(edge.from, () => [model.stepOf(edge)])
    }
  }
  const defers = start.kind === 'resource' ? certainDeferrals(model, start, uses, terraformVersion) : []
  const isDeferred = new Set(defers.map((each) => each.address))
  return {
    address: start.address,
    defers,
    mayChange: [...reached.values()].flatMap((each) => (each && !isDeferred.has(each.address) ? each : [])),
  }
}
