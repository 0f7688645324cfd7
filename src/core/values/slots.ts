import { targetOf } from '../config/target'
import { childrenOf, type Attribute, type Block, type Body, type Expression } from '../hcl/ast'
import type { Span } from '../hcl/source'
import { traversalOf } from '../hcl/traversal'

/** An argument that has a value, and the blocks around it, outermost first. */
export interface Slot {
  attribute: Attribute
  blocks: Block[]
}

/** Offsets in one file. A point has no length. */
export type Stretch = Pick<Span, 'start' | 'end'>

const UNEVALUATED_BLOCKS = new Set(['terraform', 'moved', 'removed'])
const META = ['depends_on', 'provider']
/** Arguments that hold addresses, types or keywords, by the types of the blocks around them. */
const KEYWORDS = new Map(
  Object.entries({
    resource: META,
    data: META,
    ephemeral: META,
    action: META,
    'check data': META,
    module: ['depends_on', 'providers'],
    output: ['depends_on', 'type'],
    variable: ['type'],
    import: ['to', 'provider'],
    'resource lifecycle': ['ignore_changes', 'replace_triggered_by'],
    'resource lifecycle action_trigger': ['events', 'actions'],
    'resource provisioner': ['when', 'on_failure'],
  }),
)

export const covers = (outer: Stretch, { start, end }: Stretch): boolean => outer.start <= start && start < outer.end && end <= outer.end

/** The arguments that touch a stretch of a file. */
export function* slotsIn(body: Body, within: Stretch, blocks: Block[] = []): Generator<Slot> {
  const touches = ({ start, end }: Span): boolean => start <= within.end && within.start <= end
  const keywords = blocks.at(-1)?.type === 'dynamic' ? ['iterator'] : KEYWORDS.get(blocks.map(({ type }) => type).join(' '))
  for (const attribute of body.attributes) if (touches(attribute) && !keywords?.includes(attribute.name)) yield { attribute, blocks }
  for (const block of body.blocks)
    if (touches(block) && (blocks.length > 0 || !UNEVALUATED_BLOCKS.has(block.type))) yield* slotsIn(block.body, within, [...blocks, block])
}

const sourceOf = (node: Expression): Expression | undefined => ('source' in node ? node.source : undefined)

function readsElement(node: Expression | undefined): boolean {
  return node !== undefined && (node.kind === 'element' || readsElement(sourceOf(node)))
}

/** Whether a node means nothing without its parent, as `var` in `var.x` or the text between two interpolations. */
function isFragment(node: Expression, parent: Expression, isBound: (name: string) => boolean): boolean {
  if (readsElement(node) || parent.kind === 'join') return true
  if (node.kind === 'literal') return parent.kind === 'template' || parent.kind === 'index'
  const traversal = sourceOf(parent) === node ? traversalOf(node) : undefined
  if (!traversal || isBound(traversal.root)) return false
  return traversal.steps.length === 0 || (!targetOf(traversal) && /^(data|ephemeral|resource|action)$/.test(traversal.root))
}

/** The way from `whole` to the innermost expression around a stretch. A written key stands for its value. */
export function chainTo(whole: Expression, within: Stretch, isBound: (name: string) => boolean): Expression[] {
  const chain = [whole]
  for (const node of chain) {
    const item = node.kind === 'object' && node.items.find(({ key }) => key.kind === 'literal' && covers(key, within))
    if (item) return [...chain, item.value]
    const child = childrenOf(node).find((each) => covers(each, within))
    if (child) chain.push(child)
  }
  const isLocal = (name: string): boolean =>
    isBound(name) || chain.some((node) => node.kind === 'for' && (node.keyName === name || node.valueName === name))
  while (chain.length > 1 && isFragment(chain.at(-1)!, chain.at(-2)!, isLocal)) chain.pop()
  return chain
}
