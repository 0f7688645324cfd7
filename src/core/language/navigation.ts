import { countActions } from '../base/actions'
import { withPlace, type Location, type Range } from '../base/range'
import { describeCounts, listOf, plural } from '../base/words'
import { plainAddress } from '../graph/describe'
import type { GraphNode } from '../graph/types'
import { downstreamOf, isResource, upstreamOf } from '../graph/walk'
import { attributeOf, stringOf } from '../hcl/ast'
import { encloses, rangeOf, type Span } from '../hcl/source'
import { providerOfNode, providerSteps } from '../model/providers'
import type { RootModel } from '../model/root-model'
import type { Hover } from '../results/answers'
import type { PlanResult } from '../results/plan-result'
import type { Schemas } from '../schema/types'
import { describeAt } from './describe'
import { assignmentsOf, isWritten, mentionAt } from './locate'

function distinctRanges(spans: Span[]): Range[] {
  return [...new Map(spans.map((span) => [`${span.file.name}:${span.start}`, span])).values()].map(rangeOf)
}

export function definitionAt(model: RootModel, at: Location): Range[] {
  const mention = mentionAt(model, at)
  const definitionOf = ({ declaration, child }: GraphNode): Span[] => {
    const files = child?.definition?.files ?? []
    const entry = files.find(({ name }) => name.endsWith('/main.tf')) ?? files[0]
    const isOwnCall = mention && declaration && encloses(declaration.span, mention.span)
    if (entry && isOwnCall) return [{ file: entry, start: 0, end: 0 }]
    return declaration ? [declaration.header] : []
  }
  return distinctRanges(mention?.nodes.flatMap(definitionOf) ?? [])
}

export function referencesAt(model: RootModel, at: Location): Range[] {
  const declarations = new Set(mentionAt(model, at)?.nodes.map(({ declaration }) => declaration))
  declarations.delete(undefined)
  const isMeant = ({ declaration, kind, module }: GraphNode): boolean =>
    declarations.has(declaration) || (kind === 'output' && declarations.has(module.call))
  const usesOf = (node: GraphNode): Span[] => [
    ...(node.kind === 'variable' ? assignmentsOf(node, model.inputs) : []),
    ...node.dependents.filter(isWritten).flatMap(({ origins }) => origins.map(({ span }) => span)),
  ]
  return distinctRanges(model.graph.nodes.filter(isMeant).flatMap(usesOf))
}

export function hoverAt(model: RootModel, plan: PlanResult | undefined, at: Location, schemas?: Schemas): Hover | null {
  const described = describeAt(model, schemas, at)
  const mention = mentionAt(model, at)
  const [node] = mention?.nodes ?? []
  if (!mention || !node) {
    const facts = listed(described?.facts ?? {})
    if (!described || (facts.length === 0 && !described.description)) return null
    return { range: rangeOf(described.span), title: described.title, description: described.description, facts }
  }
  // A variable's own facts already tell what its schema would.
  const extra = node.kind === 'variable' ? undefined : described
  const others = mention.nodes.length - 1
  const title = plainAddress(node) + (others > 0 ? ` (and ${plural(others, 'other call')} of this module)` : '')
  const facts = listed({ ...extra?.facts, ...factsOf(model, plan, node, mention.nodes) })
  return { range: rangeOf(mention.span), title, description: extra?.description, facts }
}

function listed(facts: Record<string, string | undefined>): Hover['facts'] {
  return Object.entries(facts).flatMap(([label, text]) => (text ? [{ label, text }] : []))
}

/** The calls of one module can give a block different configurations. The steps are those of the first. */
function providerFacts(model: RootModel, node: GraphNode, nodes: GraphNode[]): Record<string, string | undefined> {
  const resolved = providerOfNode(model, node)
  if (!resolved) return {}
  const others = new Set(nodes.flatMap((each) => providerOfNode(model, each)?.address ?? []))
  others.delete(resolved.address)
  const steps = providerSteps(model, node, resolved).map(({ summary, ranges: [range] }, index): [string, string] => [
    `Choice ${index + 1}`,
    withPlace(summary, range),
  ])
  return { Provider: resolved.address, ...Object.fromEntries(steps), 'In other calls': listOf([...others], 3) }
}

function factsOf(model: RootModel, plan: PlanResult | undefined, node: GraphNode, nodes: GraphNode[]): Record<string, string | undefined> {
  const { secrets, inputs } = model
  const { declaration, module } = node
  const body = declaration && 'body' in declaration ? declaration.body : undefined
  const written = (name: string): string | undefined => {
    const expression = body && attributeOf(body, name)?.expression
    return expression && secrets.maskSpan(expression).replace(/\s+/g, ' ').slice(0, 200)
  }
  const resourcesIn = (reached: Set<GraphNode>): string | undefined => {
    const count = [...reached].filter((other) => isResource(other) && !nodes.includes(other)).length
    return count > 0 ? plural(count, 'resource') : undefined
  }
  const changes = plan?.changes.filter(({ block }) =>
    nodes.some(({ address, child }) => block === address || (child && block.startsWith(child.prefix))),
  )
  const setAt = node.kind === 'variable' ? assignmentsOf(node, inputs).at(-1) : undefined
  const isDocumented = node.kind === 'variable' || node.kind === 'output'
  return {
    Description: body && isDocumented ? stringOf(body, 'description')?.trim() : undefined,
    Type: node.kind === 'variable' ? written('type') : undefined,
    Default: node.kind === 'variable' ? written('default') : undefined,
    [module.call ? 'Passed in' : 'Set in']: setAt && `${setAt.file.name}: ${secrets.snippet(setAt)}`,
    'Written as': declaration?.kind === 'local' ? secrets.snippet(declaration.span) : node.kind === 'output' ? written('value') : undefined,
    Source: node.child && (node.child.definition?.dir ?? 'not installed; run init'),
    ...providerFacts(model, node, nodes),
    Planned: changes && describeCounts(countActions(changes)),
    'Waits for': resourcesIn(upstreamOf(nodes)),
    'Holds up': resourcesIn(downstreamOf(nodes)),
  }
}

export function addressAt(model: RootModel, at: Location): string | null {
  const holds = ({ declaration }: GraphNode): boolean => {
    const offset = declaration?.span.file.name === at.filename ? declaration.span.file.offsetAt(at) : -1
    return declaration !== undefined && declaration.span.start <= offset && offset <= declaration.span.end
  }
  return (mentionAt(model, at)?.nodes[0] ?? model.graph.nodes.find(holds))?.address ?? null
}
