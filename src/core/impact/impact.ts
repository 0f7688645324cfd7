import { argumentNamesOf } from '../eval/body'
import type { World } from '../eval/evaluator'
import { expansionAttributeOf } from '../eval/expansion'
import { sourceWorld } from '../eval/source-world'
import { Uses, type Use } from '../eval/uses'
import { Variation } from '../eval/variation'
import { STATIC_WORLD } from '../eval/worlds'
import { ifItExists, stepsToUse } from '../explain/use-steps'
import type { Edge, GraphNode } from '../graph/types'
import { isResource } from '../graph/walk'
import { textOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Basis } from '../predict/basis'
import { BUILT_IN } from '../predict/lessons'
import type { Step } from '../results/step'
import { ForeseenImpact, type Reach } from './foreseen'
import { subjectOf } from './subject'
import { Watchers } from './watchers'

/** A block that a change could reach. */
export interface Affected extends Reach {
  address: string
  /** The block that passes the change on to it: the one asked about, or another in these lists. */
  through: string
  /** From `through` to `address`. */
  steps: Step[]
}

export interface Impact {
  address: string
  /** Whether a plan's values and instances narrowed the answer. */
  basis: 'plan' | 'source'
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

/** With no plan a root variable could hold anything, so its files give only the outline in which a key is found. */
function worldFor({ inputs }: RootModel, variation: Variation): World {
  const written = sourceWorld(inputs, undefined)
  return {
    ...STATIC_WORLD,
    variation,
    input: (variable, ...rest) => (variation.pathIn(`var.${variable.name}`)?.length ? written : STATIC_WORLD).input(variable, ...rest),
  }
}

const isConsumer = (node: GraphNode): boolean =>
  isResource(node) ||
  node.kind === 'provider' ||
  (node.kind === 'output' && !node.module.parent) ||
  (node.child !== undefined && !node.isEnd)

/** Whether Terraform's own rules replace a block for what has been reached. */
function isReplacedBy(node: GraphNode, uses: Uses, isReached: (use: Use) => boolean, reached: ReadonlyMap<GraphNode, unknown>): boolean {
  const { declaration, dependencies } = node
  if (declaration?.kind !== 'resource') return false
  if (dependencies.some((edge) => isTrigger(edge) && reached.has(edge.to))) return true
  return declaration.type === BUILT_IN && uses.of(node).some((use) => use.argument === 'triggers_replace' && isReached(use))
}

const isTrigger = ({ origins }: Edge): boolean => origins.some(({ role }) => role === 'replace_triggered_by')

/**
 * What could change if something does, found by following values: an edge that only orders two blocks carries nothing.
 * The source gives the ways. With a plan, the prediction engine says which of them are open, for which instances, and to what effect.
 */
export function impactOf(model: RootModel, typed: string, terraformVersion?: string, basis?: Basis): Impact {
  const subject = subjectOf(model, typed)
  const { node: start, address, blocks } = subject
  const variation = new Variation(subject)
  const uses = new Uses(model, worldFor(model, variation))
  const foreseen = basis && new ForeseenImpact(model, basis, subject)
  const watchers = new Watchers(model, uses, terraformVersion)
  const reached = new Map<GraphNode, Affected | undefined>(start ? [[start, undefined]] : [])
  const add = (next: GraphNode, through: string, steps: () => Step[]): void => {
    if (reached.has(next) || !uses.mayExist(next)) return
    const reach = foreseen ? foreseen.of(next) : {}
    if (reach) reached.set(next, { address: next.address, through, steps: steps(), ...reach })
  }
  for (const node of blocks) {
    const spans = node.declaration ? [node.declaration.header] : []
    add(node, address, () => [model.step(node.address, `${node.address} is declared in ${address}`, spans)])
  }
  const valued = subject.names.flatMap(({ block }) => model.graph.byAddress.get(block) ?? [])
  const candidates = valued.length === 1 ? valued.flatMap((node) => uses.candidatesFor(node)) : model.graph.nodes.filter(isConsumer)
  for (const candidate of subject.file || valued.length > 0 ? candidates : []) {
    const use = uses.of(candidate).find(variation.nameOf)
    const from = use && variation.nameOf(use)
    if (!use || from === undefined) continue
    // A file is no node of the graph, so no edge leads to it.
    const steps = (): Step[] =>
      stepsToUse(model, use, from).map((step) => (step.edge?.to === subject.file?.label ? { ...step, edge: undefined } : step))
    add(candidate, start?.address ?? address, steps)
  }
  for (const node of reached.keys()) {
    if (node.kind === 'resource') for (const { data, steps } of watchers.of(node)) add(data, node.address, steps)
    if (isResource(node))
      for (const use of uses.consumersOf(node)) add(use.consumer, node.address, () => stepsToUse(model, use, node.address))
    for (const edge of node.dependents) {
      // A module's count or for_each can add or remove all that is in it.
      const isInside =
        node.child !== undefined &&
        edge.kind === 'containment' &&
        (isResource(edge.from) || (edge.from.child !== undefined && !edge.from.isEnd))
      if (isInside || isTrigger(edge) || edge.kind === 'provider') add(edge.from, node.address, () => [model.stepOf(edge)])
    }
  }
  const exists = ({ address: block }: Affected): boolean =>
    !foreseen || (foreseen.hasInstances(model.nodeAt(block)) && reached.has(model.nodeAt(block)))
  const defers = start?.kind === 'resource' ? certainDeferrals(model, start, uses, terraformVersion).filter(exists) : []
  const isDeferred = new Set(defers.map((each) => each.address))
  const addresses = new Set(Array.from(reached.keys(), (node) => node.address))
  const isReached = (use: Use): boolean =>
    variation.nameOf(use) !== undefined || (use.source.kind === 'attribute' && addresses.has(use.source.instance))
  const mayChange = [...reached].flatMap(([node, each]): Affected[] => {
    if (!each || isDeferred.has(each.address)) return []
    return [!foreseen && isReplacedBy(node, uses, isReached, reached) ? { ...each, effect: 'replace' } : each]
  })
  return { address, basis: foreseen ? 'plan' : 'source', defers, mayChange }
}
