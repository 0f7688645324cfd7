import { cached } from '../base/collections'
import type { Path } from '../base/json'
import { addressOf } from '../config/references'
import type { Configuration, FileSource, ModuleNode, Resource } from '../config/types'
import type { Edge, GraphNode } from '../graph/types'
import { isResource } from '../graph/walk'
import { attributeOf, blocksOf, entriesOf } from '../hcl/ast'
import { argumentNamesOf, argumentValue } from './body'
import { Evaluator, type World } from './evaluator'
import { expansionOf, instanceContext, keysOf } from './expansion'
import type { ModuleInstance } from './module-instance'
import { outputValue } from './named'
import { keysTraceOf } from './outline'
import { sourcesOf, type Found } from './sources'
import { allOf, type Trace } from './trace'
import { typeOf } from './typing'
import { partAt, blank, blankIn, entriesOf as entriesIn, itemsOf, shapeOf, traceOf, type Value } from './value'
import { STATIC_WORLD } from './worlds'

/** A source that reaches one argument of a block. */
export interface Use extends Found {
  consumer: GraphNode
  argument: string
}

/** `written` holds the arguments by name. Terraform takes a key in brackets for a map's, and ignores the whole of an object that it is put to. */
export function ignoredPathsOf({ body, type }: Resource, written?: Value): Path[] {
  const entries = blocksOf(body, 'lifecycle').flatMap((lifecycle) => entriesOf(lifecycle.body, 'ignore_changes'))
  return entries
    .flatMap((entry) => addressOf(entry) ?? [])
    .map(({ root, steps }) => {
      const path = [root, ...steps.map(({ key }) => key)]
      // Any other type's provider has converted it to a map.
      const holder = written && type === 'terraform_data' && steps.at(-1)?.indexed ? partAt(written, path.slice(0, -1)) : undefined
      return holder && typeOf(holder).kind === 'object' ? path.slice(0, -1) : path
    })
}

export function ignoresAll({ body }: Resource): boolean {
  return blocksOf(body, 'lifecycle').some((lifecycle) => attributeOf(lifecycle.body, 'ignore_changes')?.expression.kind === 'name')
}

/** The origins of a value, without those of its ignored parts. */
function withoutIgnored(value: Value, ignored: Path[]): Trace {
  if (ignored.length === 0) return traceOf(value)
  if (ignored.some((path) => path.length === 0)) return allOf([])
  const parts = value.type === 'map' ? entriesIn(value) : value.type === 'list' ? [...itemsOf(value).entries()] : undefined
  // Which part of an opaque value is ignored cannot be told, so it keeps all its origins.
  if (!parts) return traceOf(value)
  const within = (key: string | number): Path[] => ignored.filter(([first]) => String(first) === String(key)).map((path) => path.slice(1))
  return allOf([shapeOf(value), ...parts.map(([key, part]) => withoutIgnored(part, within(key)))])
}

const isSurelyUnknown = (value: Value): boolean => blankIn(value) === 'unknown'

const carriesValue = ({ kind, origins }: Edge): boolean =>
  kind === 'completion' || (kind === 'reference' && origins.some(({ role }) => role === 'argument' || role === 'expansion'))

/** Which values reach which arguments, from source alone. */
export class Uses {
  readonly #evaluator: Evaluator
  readonly #uses = new Map<GraphNode, Use[]>()

  constructor({ configuration, source }: { configuration: Configuration; source: FileSource }, world: World = STATIC_WORLD) {
    this.#evaluator = new Evaluator(configuration, source, world)
  }

  /** False when its own `count` or `for_each`, or that of a module around it, is certainly empty. */
  mayExist(node: GraphNode): boolean {
    return !this.#sizesOf(node).includes(0)
  }

  /** Whether the source alone shows that it has instances. */
  surelyExists(node: GraphNode): boolean {
    return this.#sizesOf(node).every(Boolean)
  }

  /** How many instances a block has, and each module around it. `undefined` where that cannot be computed. */
  #sizesOf({ declaration, module, kind, address }: GraphNode): (number | undefined)[] {
    const evaluator = this.#evaluator
    const sizeOf = (home: ModuleNode, key: string, body: Resource['body']): number | undefined => {
      const expansion = evaluator.run(() =>
        expansionOf(body, evaluator.contextOf(this.#scopeOf(home), key, key.startsWith('module.') ? 'module' : kind)),
      )
      return expansion ? keysOf(expansion)?.length : 1
    }
    const sizes = declaration && 'type' in declaration ? [sizeOf(module, address.slice(module.prefix.length), declaration.body)] : []
    for (let at = module; at.parent && at.call; at = at.parent) sizes.push(sizeOf(at.parent, `module.${at.call.name}`, at.call.body))
    return sizes
  }

  /** The resources, providers, root outputs and module expansions that a node's value might reach, going by references alone. */
  candidatesFor(start: GraphNode): GraphNode[] {
    const reached = new Set([start])
    const candidates: GraphNode[] = []
    for (const node of reached) {
      const isEnd = isResource(node) || node.kind === 'provider' || (node.kind === 'output' && !node.module.parent)
      if (node !== start && (isEnd || (node.child && !node.isEnd))) candidates.push(node)
      if (node !== start && isEnd) continue
      for (const edge of node.dependents) {
        // A module's for_each reaches its variables as each.value, and decides whether its outputs exist.
        const isEachValue = edge.kind === 'containment' && (edge.from.kind === 'variable' || edge.from.kind === 'output' || edge.from.isEnd)
        if (isEachValue || (carriesValue(edge) && (edge.kind !== 'completion' || node.kind === 'output'))) reached.add(edge.from)
      }
    }
    return candidates
  }

  /** One use for each block that a resource's value really reaches. */
  *consumersOf(node: GraphNode): Generator<Use> {
    const isNode = ({ source }: Use): boolean => source.kind === 'attribute' && source.instance === node.address
    for (const candidate of this.candidatesFor(node)) {
      const use = this.of(candidate).find(isNode)
      if (use && this.mayExist(candidate)) yield use
    }
  }

  /** Treats a data source as deferred. Call it before anything that uses it is asked about. */
  assumeUnknown({ address, module }: GraphNode): void {
    const value = blank('unknown', { kind: 'attribute', instance: address, path: [], unknown: true })
    this.#scopeOf(module).memo.set(address.slice(module.prefix.length), value)
  }

  /** The sources that certainly make an argument unknown, whatever the root variables hold. */
  unknownsOf(consumer: GraphNode): Use[] {
    return this.#evaluator
      .run(() => this.#tracesOf(consumer, true))
      .flatMap(([argument, trace]) => sourcesOf(trace, false).map((found) => ({ ...found, consumer, argument })))
      .filter(({ source }) => source.kind === 'attribute' && source.unknown)
  }

  /** Every source of a block's arguments and of its `count` or `for_each`. */
  of(consumer: GraphNode): Use[] {
    return cached(this.#uses, consumer, () => {
      const seen = new Set<object>()
      const traces = this.#evaluator.run(() => this.#tracesOf(consumer))
      return traces.flatMap(([argument, trace]) =>
        sourcesOf(trace, true, undefined, seen).map((found) => ({ ...found, consumer, argument })),
      )
    })
  }

  #tracesOf({ declaration, module, address, kind, child }: GraphNode, onlyUnknown = false): [string, Trace][] {
    const evaluator = this.#evaluator
    const scope = this.#scopeOf(module)
    if (!declaration || !('body' in declaration)) return []
    if (declaration.kind === 'output') return [['value', traceOf(outputValue(evaluator, scope, declaration.name))]]
    const block = evaluator.contextOf(scope, address.slice(module.prefix.length), kind)
    const expansion = expansionOf(declaration.body, block)
    const traces: [string, Trace][] = expansion && !onlyUnknown ? [[expansion.kind, keysTraceOf(expansion.value)]] : []
    const resource = 'type' in declaration ? declaration : undefined
    if (child?.definition || (resource && ignoresAll(resource))) return traces
    const context = resource ? instanceContext(evaluator, scope, resource, undefined) : block
    const ignored = resource ? ignoredPathsOf(resource) : []
    for (const name of argumentNamesOf(declaration.body)) {
      const value = argumentValue(declaration.body, name, context)
      const isSure = (each: Value): boolean => ignored.every(([first]) => first !== name) && isSurelyUnknown(each)
      if (value && (!onlyUnknown || isSure(value)))
        traces.push([
          name,
          withoutIgnored(
            value,
            ignored.filter(([first]) => first === name).map((path) => path.slice(1)),
          ),
        ])
    }
    return traces
  }

  #scopeOf({ parent, call }: ModuleNode): ModuleInstance {
    return (parent && call && this.#scopeOf(parent).child(call.name, undefined)) || this.#evaluator.root
  }
}
