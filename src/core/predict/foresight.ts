import { append, cached, groupBy } from '../base/collections'
import { sameJson, type Key } from '../base/json'
import { keySuffix } from '../config/address'
import type { Resource } from '../config/types'
import { Evaluator, type World } from '../eval/evaluator'
import type { ModuleInstance } from '../eval/module-instance'
import { sourcesOf, type Found } from '../eval/sources'
import type { Trace } from '../eval/trace'
import type { Variation } from '../eval/variation'
import { blockInModule, PlanWorld } from '../eval/worlds'
import { importedBy } from '../explain/imports'
import { printOf } from '../explain/prints'
import { importTargetOf } from '../graph/build'
import type { GraphNode } from '../graph/types'
import { textOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Instance } from '../plan/types'
import type { Basis } from './basis'
import { CarryOver, type Decision } from './carry-over'
import { departure } from './departures'
import { editedNodes, inOrder } from './edited-nodes'
import { lessonFor, lessonKeys } from './lessons'
import { arrival, survival } from './managed'
import { heldByBlock, type Held } from './moves'
import { occupiedOrigins } from './occupied-origins'
import { inDoubt, isPending, type Outcome } from './outcome'
import { reading, Watched, type News } from './reads'
import { Expander } from './scopes'
import type { Site } from './site'
import { inputOf, rootVariable } from './variables'

/** What to take as given, beside the files and the last plan. */
export interface Suppositions extends News {
  /** Whether to suppose that a source, or a reference that it passes, gives something else. What follows from it is possible. */
  varies?: (found: Found) => boolean
  /** Values to suppose could be anything. `varies` tells their marks. */
  variation?: Variation
  /** Whether to suppose that an instance itself changes, in any of its attributes. */
  changes?: (at: Instance) => boolean
  /** Gives each root variable its planned value, whatever the files say. */
  keepsInputs?: boolean
}

/**
 * Works out the next plan from today's source and the last plan's state. It walks the graph as Terraform does, and evaluates only what
 * an edit can reach: every other block does what the last plan says.
 */
export class Foresight {
  readonly model: RootModel
  readonly basis: Basis
  /** Today's source over what the next plan would leave. */
  readonly evaluator: Evaluator
  /** The nodes whose value may not be the one that was planned. */
  readonly altered = new Set<GraphNode>()
  readonly expander: Expander
  /** What `moved` blocks leave although it is still declared. Terraform then makes no plan, so nothing is certain. */
  readonly occupied: string[]
  readonly suppositions: Suppositions
  readonly #held: ReadonlyMap<string, Held[]>
  readonly #watched: Watched
  readonly #lessonKey: ReturnType<typeof lessonKeys>
  /** The blocks that were worked out anew. */
  readonly #decided = new Map<string, Outcome[]>()
  readonly #inModule = new Map<string, Map<string, Outcome[]>>()
  readonly #doubted = new Map<string, Outcome['doubts']>()
  /** Blocks, each within one module instance, whose instances are in doubt. */
  readonly unsureBlocks = new Set<string>()
  readonly #unsureByBlock = new Map<string, readonly string[]>()

  /** `earlier` has the same basis and, like this one, no suppositions. What still holds of it is not worked out again. */
  constructor(model: RootModel, basis: Basis, suppositions: Suppositions = {}, earlier?: Foresight) {
    this.model = model
    this.basis = basis
    this.suppositions = suppositions
    this.#held = heldByBlock(basis, model.configuration)
    this.#watched = new Watched(model.graph, basis.plan)
    this.#lessonKey = lessonKeys(model)
    this.evaluator = new Evaluator(model.configuration, model.source, this.#world())
    this.expander = new Expander(this.evaluator, basis, this.doubtIn)
    // A refusal is noted only where keys are evaluated.
    const isUsable = earlier?.expander.refused.size === 0
    this.#walk(isUsable ? CarryOver.between(earlier, this, (block) => earlier.#decisionOn(block)) : undefined)
    this.occupied = occupiedOrigins(model, this.expander)
  }

  /** Every instance, no-ops and answers of data sources included. */
  outcomes(): Outcome[] {
    return [...new Set([...this.basis.byBlock.keys(), ...this.#decided.keys()])].flatMap((block) => this.#outcomesOf(block))
  }

  /** The first thing in a trace that may turn out otherwise. */
  readonly doubtIn = (trace: Trace): Found | undefined => {
    const { varies } = this.suppositions
    if (!varies && this.#doubted.size + this.unsureBlocks.size === 0) return undefined
    return sourcesOf(trace, true).find((found) => {
      const { source } = found
      if (varies?.(found)) return true
      if (source.kind === 'instances') return this.unsureBlocks.has(source.address)
      const doubts = source.kind === 'attribute' ? this.#doubted.get(source.instance) : undefined
      return doubts?.some((doubt) => doubt.every((key, at) => source.kind === 'attribute' && String(key) === String(source.path[at])))
    })
  }

  #outcomesOf(block: string): Outcome[] {
    return this.#decided.get(block) ?? this.basis.byBlock.get(block) ?? []
  }

  #decisionOn(block: string): Decision {
    return { outcomes: this.#outcomesOf(block), unsure: this.#unsureByBlock.get(block) ?? [] }
  }

  #outcomesIn({ module, prefix }: ModuleInstance, key: string): Outcome[] {
    const block = module.prefix + key
    const groups = cached(this.#inModule, block, () => groupBy(this.#outcomesOf(block), ({ change }) => blockInModule(change)))
    return groups.get(prefix + key) ?? []
  }

  #world(): World {
    const { basis, model } = this
    const { world, plan } = basis
    return {
      generic: false,
      variation: this.suppositions.variation,
      shortCircuits: world.shortCircuits,
      workspace: model.options.workspace,
      moduleKeys: (address) => world.moduleKeys(address),
      input: (...args) => (this.suppositions.keepsInputs ? world.input(...args) : inputOf(basis, model, ...args)),
      resource: (scope, resource, evaluator) => {
        if (!this.#decided.has(scope.module.prefix + resource.key)) return world.resource(scope, resource, evaluator)
        const changes = this.#outcomesIn(scope, resource.key).map(({ change }) => change)
        const own = new PlanWorld({ ...plan, complete: true, changes, priorState: new Map() }, 'after', model.inputs, undefined)
        return own.resource(scope, resource, evaluator)
      },
    }
  }

  #walk(carryOver: CarryOver | undefined): void {
    const { model, basis, evaluator, altered } = this
    const { graph, configuration } = model
    const unseen = configuration.modules.filter(({ definition }) => !definition)
    for (const block of new Set([...basis.byBlock.keys(), ...this.#held.keys()])) {
      if (graph.byAddress.has(block) || unseen.some(({ prefix }) => block.startsWith(prefix))) continue
      const leaving = (this.#held.get(block) ?? []).filter(({ planned }) => !planned.importing)
      this.#settle(
        block,
        leaving.map((held) => departure(evaluator, held, true)),
      )
    }
    const isEdited = this.#editTest()
    // A data source can watch a change through blocks that pass on no value.
    const stirred = new Set<GraphNode>()
    const imported = new Set(configuration.root.definition.imports.map(importTargetOf))
    const hasOrphans = this.#decided.size > 0
    for (const node of inOrder(graph)) {
      const { declaration, kind, dependencies, address } = node
      const isStirred = dependencies.some(({ to }) => stirred.has(to)) || (hasOrphans && node.isEnd)
      const isReached = dependencies.some(({ to, kind: edge }) => edge !== 'depends_on' && altered.has(to)) || isEdited(node)
      const isBlock = (kind === 'resource' || kind === 'data') && declaration !== undefined && 'type' in declaration
      if (isBlock && (isReached || (isStirred && kind === 'data'))) {
        const { outcomes, unsure } = (imported.has(address) ? undefined : carryOver?.decisionOn(node)) ?? this.#decide(node, declaration)
        this.#unsureByBlock.set(address, unsure)
        for (const each of unsure) this.unsureBlocks.add(each)
        const planned = basis.byBlock.get(address) ?? []
        const isAsPlanned = outcomes.length === planned.length && outcomes.every((outcome) => this.#isAsPlanned(outcome))
        if (!isAsPlanned) this.#settle(address, outcomes)
        if (!isAsPlanned || isEdited(node)) altered.add(node)
      } else if (isReached) altered.add(node)
      if (kind === 'resource' && !this.#decided.has(address)) this.#watched.add(address, this.#outcomesOf(address))
      this.#watched.pass(node)
      carryOver?.pass(node, isBlock ? this.#decisionOn(address) : undefined)
      if (isStirred || altered.has(node)) stirred.add(node)
    }
  }

  #isAsPlanned({ change, doubts }: Outcome): boolean {
    const planned = this.basis.byAddress.get(change.address)?.change
    if (!planned || doubts.length > 0 || planned.previousAddress !== change.previousAddress) return false
    return planned.action === change.action && planned.foreseen === change.foreseen && planned.after === change.after
  }

  #editTest(): (node: GraphNode) => boolean {
    const { model, basis, evaluator } = this
    const { planned } = basis
    const { answers, stale, varies } = this.suppositions
    if (!planned || !basis.isWhole || varies) return () => true
    const isEdited = editedNodes(model, planned.model)
    const importsOf = ({ configuration }: RootModel): [string, string][] =>
      configuration.root.definition.imports.map((block) => [importTargetOf(block) ?? '', block.body.attributes.map(textOf).join()])
    const [imports, formerImports] = [importsOf(model), importsOf(planned.model)]
    const blocks = new Set([
      ...(basis.reference?.strays ?? []),
      ...[...this.#held.values()].flat().flatMap(({ at, planned: was }) => (at === was ? [] : [at.block, was.block])),
      ...(sameJson(imports, formerImports) ? [] : [...imports, ...formerImports].map(([block]) => block)),
      ...[...(answers?.keys() ?? []), ...(stale?.keys() ?? [])].map((address) => basis.byAddress.get(address)?.change.block),
    ])
    return (node) => {
      if (blocks.has(node.address) || isEdited(node)) return true
      const name = node.kind === 'variable' && !node.module.parent ? node.declaration?.name : undefined
      return name !== undefined && printOf(rootVariable(evaluator, name)) !== printOf(rootVariable(planned.after, name))
    }
  }

  #settle(block: string, outcomes: Outcome[]): void {
    this.#decided.set(block, outcomes)
    this.#inModule.delete(block)
    if (!outcomes[0]?.change.key.startsWith('data.')) this.#watched.add(block, outcomes)
    for (const outcome of outcomes) if (outcome.doubts.length > 0) this.#doubted.set(outcome.change.address, outcome.doubts)
  }

  #decide(node: GraphNode, resource: Resource): Decision {
    const { basis, evaluator, expander, model } = this
    const lesson = lessonFor(basis.lessons, this.#lessonKey(node))
    const imports = model.configuration.root.definition.imports.filter((block) => importTargetOf(block) === node.address)
    const imported = new Set(imports.flatMap((block) => importedBy(evaluator, block)))
    const objects = (this.#held.get(node.address) ?? []).filter(({ at, planned }) => !planned.importing || imported.has(at.address))
    const unclaimed = new Map(objects.map((held) => [held.at.address, held]))
    const plannedKeys = new Map<string, (Key | undefined)[]>()
    for (const { change } of basis.byBlock.get(node.address) ?? [])
      if (change.action !== 'delete' && change.action !== 'forget') append(plannedKeys, change.module, change.index)

    const outcomes: Outcome[] = []
    const unsure = new Set<string>()
    const scopes = expander.scopesOf(node.module)
    for (const { scope, ...call } of scopes) {
      const inModule = scope.prefix + resource.key
      const { keys, ...own } = expander.keysOf(
        scope,
        resource.key,
        resource.kind,
        resource.body,
        () => plannedKeys.get(scope.address) ?? [],
      )
      const surelyExists = call.isSure && own.isSure
      if (!surelyExists) unsure.add(inModule)
      for (const index of keys) {
        const at: Instance = { address: inModule + keySuffix(index), module: scope.address, block: node.address, key: resource.key, index }
        const outcomesAt = (block: string): Outcome[] => this.#outcomesIn(scope, block.slice(scope.prefix.length))
        const site: Site = {
          basis,
          evaluator,
          node,
          at,
          declared: { scope, resource, index },
          lesson,
          surelyExists,
          doubtIn: this.doubtIn,
          outcomesAt,
        }
        const held = unclaimed.get(at.address)
        unclaimed.delete(at.address)
        const outcome =
          resource.kind === 'data'
            ? reading(site, this.#watched.defers(node, scope.address), this.suppositions)
            : held
              ? survival(site, held)
              : arrival(site, imported.has(at.address))
        const isSwayed = (own.swayedBy ?? call.swayedBy) !== undefined
        if (this.suppositions.changes?.(at)) outcomes.push(inDoubt(outcome))
        else outcomes.push(isSwayed && isPending(outcome) ? { ...outcome, isSwayed } : outcome)
      }
    }
    const areCallsSure = scopes.every(({ isSure }) => isSure)
    const leaving = Array.from(unclaimed.values(), (held) =>
      departure(evaluator, held, areCallsSure && !unsure.has(blockInModule(held.at))),
    )
    return { outcomes: [...outcomes, ...leaving], unsure: [...unsure] }
  }
}
