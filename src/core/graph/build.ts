import { blockAddressOf, spell } from '../config/address'
import { providerOf, resolveProvider, type ResolvedProvider } from '../config/providers'
import { addressOf, referencesIn, referencesOf } from '../config/references'
import { targetOf } from '../config/target'
import type { Configuration, Declaration, ModuleNode } from '../config/types'
import { attributeOf, blocksOf, visit, visitAttributes, type Block, type Expression } from '../hcl/ast'
import { GraphBuilder } from './builder'
import { plainAddress } from './describe'
import { linkReference } from './link-reference'
import type { Graph, GraphNode } from './types'

type Pass = (builder: GraphBuilder, configuration: Configuration) => void

// Providers come before references, because only the configurations in use become nodes.
const PASSES: Pass[] = [declareNodes, linkProviders, linkReferences, linkImports, linkModules]

export function buildGraph(configuration: Configuration): Graph {
  const builder = new GraphBuilder()
  for (const pass of PASSES) pass(builder, configuration)
  return builder.graph
}

function actionTriggersOf(declaration: Declaration): Block[] {
  return declaration.kind === 'resource'
    ? blocksOf(declaration.body, 'lifecycle').flatMap(({ body }) => blocksOf(body, 'action_trigger'))
    : []
}

function declareNodes(builder: GraphBuilder, { modules }: Configuration): void {
  for (const module of modules) {
    const { prefix, definition } = module
    if (!definition) continue
    for (const variable of definition.variables.values()) {
      const address = `${prefix}var.${variable.name}`
      builder.declare(address, 'variable', module, variable)
      const looksElsewhere = referencesOf(variable).some(
        ({ traversal }) => (targetOf(traversal)?.key ?? `var.${variable.name}`) !== `var.${variable.name}`,
      )
      if (looksElsewhere) builder.declare(`${address} (validation)`, 'validation', module, variable)
    }
    for (const local of definition.locals.values()) builder.declare(`${prefix}local.${local.name}`, 'local', module, local)
    for (const resource of definition.resources.values()) {
      builder.declare(prefix + resource.key, resource.kind, module, resource)
      if (actionTriggersOf(resource).length > 0) builder.declare(`${prefix}${resource.key} (actions)`, 'trigger', module, resource)
    }
    for (const check of definition.checks.values()) builder.declare(`${prefix}check.${check.name}`, 'check', module, check)
    for (const output of definition.outputs.values()) builder.declare(`${prefix}output.${output.name}`, 'output', module, output)
    for (const child of module.children.values()) {
      builder.declare(child.address, 'module', module, child.call, child)
      builder.declare(`${child.address} (end)`, 'module', module, child.call, child, true)
    }
  }
}

function linkProviders(builder: GraphBuilder, configuration: Configuration): void {
  const byType = new Map<string, ResolvedProvider>()
  const nodeOf = ({ address, module, block }: ResolvedProvider): GraphNode =>
    builder.find(address) ?? builder.declare(address, 'provider', module, block)
  for (const node of builder.graph.nodes) {
    const { declaration, module, kind } = node
    if (!declaration || kind === 'trigger' || kind === 'validation' || node.isEnd) continue
    if ('type' in declaration) {
      const key = `${module.prefix}${declaration.type}`
      const provider = (!declaration.provider && byType.get(key)) || providerOf(configuration, module, declaration)
      if (!declaration.provider) byType.set(key, provider)
      const written = provider.choices.filter((choice) => choice.kind === 'argument' || choice.kind === 'passed')
      for (const { span } of written) builder.connect(node, nodeOf(provider), 'provider', span)
      if (written.length === 0) builder.connect(node, nodeOf(provider), 'provider', declaration.header)
    }
    if (configuration.flavour !== 'tofu' || !declaration.span.file.text.includes('::')) continue
    // Only OpenTofu configures a provider before it calls one of its functions.
    const linkCall = (call: Expression): void => {
      const [namespace, name, ...rest] = call.kind === 'call' ? call.name.split('::') : []
      if (namespace !== 'provider' || !name) return
      builder.connect(node, nodeOf(resolveProvider(configuration, module, name, rest.length > 1 ? rest[0] : undefined)), 'provider', call)
    }
    if (declaration.kind === 'local') visit(declaration.expression, linkCall)
    else visitAttributes(declaration.body, ({ expression }) => visit(expression, linkCall))
  }
}

function linkReferences(builder: GraphBuilder, { flavour }: Configuration): void {
  for (const node of builder.graph.nodes) {
    const { declaration, module, kind, child } = node
    if (!declaration || node.isEnd || kind === 'variable') continue
    const triggerReferences =
      kind === 'trigger' && actionTriggersOf(declaration).flatMap((block) => referencesIn(block, ['actions', 'condition'], 'argument'))
    for (const reference of triggerReferences || referencesOf(declaration)) {
      // An argument holds up only its own variable. With no source to look into, it holds up the whole module.
      const isInput = child?.definition && reference.role === 'argument'
      const from = isInput ? builder.find(`${child.prefix}var.${reference.argument}`) : node
      if (from) linkReference(builder, from, module, reference, flavour)
    }
    if (kind === 'trigger' || kind === 'validation') connectImplied(builder, node, plainAddress(node), declaration)
    if (declaration.kind === 'data' && declaration.check) {
      const check = builder.find(`${module.prefix}check.${declaration.check.name}`)
      if (check) connectImplied(builder, check, node.address, declaration)
    }
  }
}

function connectImplied(builder: GraphBuilder, from: GraphNode, address: string, { header }: Declaration): void {
  const to = builder.find(address)
  if (to && !from.dependencies.some((edge) => edge.to === to)) builder.connect(from, to, 'implied', header)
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
  for (const block of root.definition.imports) {
    const node = builder.find(importTargetOf(block) ?? '')
    if (!node) continue
    for (const reference of referencesIn(block, ['id', 'identity', 'for_each'], 'import'))
      linkReference(builder, node, root, reference, flavour)
  }
}

function linkModules(builder: GraphBuilder): void {
  const bounds = new Map<ModuleNode, { start: GraphNode; end: GraphNode }>()
  for (const end of builder.graph.nodes) {
    const start = end.isEnd && end.child && builder.find(end.child.address)
    if (!start || !end.child?.call) continue
    bounds.set(end.child, { start, end })
    builder.connect(end, start, 'containment', end.child.call.header)
  }
  for (const node of builder.graph.nodes) {
    const { start, end } = bounds.get(node.module) ?? {}
    const header = node.module.call?.header
    if (!start || !end || !header) continue
    if (!node.isEnd) builder.connect(node, start, 'containment', header)
    if (node.kind !== 'module' || node.isEnd) builder.connect(end, node, 'completion', node.declaration?.header ?? header)
  }
}
