import { groupBy } from '../base/collections'
import { blockAddressOf, spell } from '../config/address'
import { providerOf, resolveProvider } from '../config/providers'
import { addressOf, referencesIn, referencesOf } from '../config/references'
import type { Configuration, ModuleNode, Resource } from '../config/types'
import { attributeOf, visit, visitAttributes, type Block, type Expression } from '../hcl/ast'
import type { Span } from '../hcl/source'
import { GraphBuilder } from './builder'
import { linksFrom, linksOf } from './links'
import type { EdgeOrigin, Graph, GraphNode } from './types'

type Pass = (builder: GraphBuilder, configuration: Configuration) => void

// Providers come before references, because only the configurations in use become nodes.
const PASSES: Pass[] = [declareNodes, linkProviders, linkReferences, linkImports, linkModules]

/** Every graph has nodes and edges of its own, made from the members and links that are kept with each module's definition. */
export function buildGraph(configuration: Configuration): Graph {
  const builder = new GraphBuilder()
  for (const pass of PASSES) pass(builder, configuration)
  return builder.finish()
}

const originAt = (span: Span): EdgeOrigin => ({ span, role: undefined, argument: undefined })

function declareNodes(builder: GraphBuilder, { modules }: Configuration): void {
  for (const module of modules) builder.declareMembers(module)
}

interface ProviderUse {
  provider: GraphNode
  /** The places that choose it, if any do. */
  written: EdgeOrigin[]
}

function linkProviders(builder: GraphBuilder, configuration: Configuration): void {
  const resolve = (module: ModuleNode, resource: Resource): ProviderUse => {
    const resolved = providerOf(configuration, module, resource)
    const written = resolved.choices.filter((choice) => choice.kind === 'argument' || choice.kind === 'passed')
    return { provider: builder.provider(resolved), written: written.map(({ span }) => originAt(span)) }
  }
  // Only OpenTofu configures a provider before it calls one of its functions.
  const linksCalls = configuration.flavour === 'tofu'
  for (const { module, members, nodes } of builder.sections) {
    const uses = new Map<string, ProviderUse>()
    const mayCall = linksCalls && module.definition?.files.some(({ text }) => text.includes('::'))
    for (const { index, kind, declaration, isEnd, providerChoice, atHeader } of members) {
      const node = nodes[index]
      if (!node || kind === 'trigger' || kind === 'validation' || isEnd) continue
      if (providerChoice !== undefined) {
        let use = uses.get(providerChoice)
        if (!use) uses.set(providerChoice, (use = resolve(module, declaration as Resource)))
        builder.add(node, use.provider, 'provider', use.written.length > 0 ? use.written : atHeader)
      }
      if (mayCall) linkProviderCalls(builder, configuration, node)
    }
  }
  if (linksCalls) for (const provider of builder.providers) linkProviderCalls(builder, configuration, provider)
}

function linkProviderCalls(builder: GraphBuilder, configuration: Configuration, node: GraphNode): void {
  const { declaration, module } = node
  const linkCall = (call: Expression): void => {
    const [namespace, name, ...rest] = call.kind === 'call' ? call.name.split('::') : []
    if (namespace !== 'provider' || !name) return
    const resolved = resolveProvider(configuration, module, name, rest.length > 1 ? rest[0] : undefined)
    builder.merge(node, builder.provider(resolved), 'provider', [originAt(call)])
  }
  if (declaration?.kind === 'local') visit(declaration.expression, linkCall)
  else if (declaration) visitAttributes(declaration.body, ({ expression }) => visit(expression, linkCall))
}

function linkReferences(builder: GraphBuilder, { flavour }: Configuration): void {
  for (const { module } of builder.sections) if (module.definition) builder.link(module, linksOf(module, module.definition, flavour), 'add')
  for (const { address, module, declaration } of builder.providers)
    if (declaration) builder.link(module, linksFrom(address.slice(module.prefix.length), referencesOf(declaration), module, flavour), 'add')
}

/** The block that an `import` adopts. Keys in `to` may be expressions, and make no edge. */
export function importTargetOf(block: Block): string | undefined {
  const withoutKeys = (expression: Expression): Expression => {
    if (expression.kind === 'index') return withoutKeys(expression.source)
    return expression.kind === 'get' ? { ...expression, source: withoutKeys(expression.source) } : expression
  }
  const to = attributeOf(block.body, 'to')?.expression
  const traversal = to && addressOf(withoutKeys(to))
  return traversal && blockAddressOf(spell(traversal))
}

function linkImports(builder: GraphBuilder, { root, flavour }: Configuration): void {
  // OpenTofu leaves these edges out of its graph.
  if (flavour === 'tofu') return
  for (const [address, blocks] of groupBy(root.definition.imports, importTargetOf)) {
    if (address === undefined || !builder.graph.byAddress.has(address)) continue
    const references = blocks.flatMap((block) => referencesIn(block, ['id', 'identity', 'for_each'], 'import'))
    builder.link(root, linksFrom(address, references, root, flavour), 'merge')
  }
}

interface Bounds {
  start: GraphNode
  end: GraphNode
  atCall: readonly EdgeOrigin[]
}

function linkModules(builder: GraphBuilder): void {
  const bounds = new Map<ModuleNode, Bounds>()
  for (const { members, nodes } of builder.sections) {
    for (const { index, isEnd, atHeader } of members) {
      if (!isEnd) continue
      const [start, end] = [nodes[index - 1], nodes[index]]
      if (!start || !end?.child) continue
      bounds.set(end.child, { start, end, atCall: atHeader })
      builder.add(end, start, 'containment', atHeader)
    }
  }
  const enclose = ({ start, end, atCall }: Bounds, node: GraphNode, atHeader: readonly EdgeOrigin[]): void => {
    if (!node.isEnd) builder.add(node, start, 'containment', atCall)
    if (node.kind !== 'module' || node.isEnd) builder.add(end, node, 'completion', atHeader)
  }
  for (const { module, members, nodes } of builder.sections) {
    const around = bounds.get(module)
    if (around) for (const { index, atHeader } of members) enclose(around, nodes[index] as GraphNode, atHeader)
  }
  for (const provider of builder.providers) {
    const around = bounds.get(provider.module)
    if (around) enclose(around, provider, provider.declaration ? [originAt(provider.declaration.header)] : around.atCall)
  }
}
