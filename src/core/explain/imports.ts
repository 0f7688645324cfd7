import { cached } from '../base/collections'
import { spell } from '../config/address'
import { addressOf } from '../config/references'
import type { Evaluator } from '../eval/evaluator'
import { expansionOf, keysOf, withRepetition } from '../eval/expansion'
import { withConstantKeys } from '../eval/triggers'
import { importTargetOf } from '../graph/build'
import { attributeOf, type Block } from '../hcl/ast'
import type { Span } from '../hcl/source'
import type { Facts } from './facts'
import { directReason, type Reason, type Subject } from './reason'

/** The instances that an `import` block adopts. */
export function importedBy(evaluator: Evaluator, { body }: Block): string[] {
  const to = attributeOf(body, 'to')?.expression
  return evaluator.run(() => {
    const context = evaluator.contextOf(evaluator.root, 'import', 'resource')
    const expansion = expansionOf(body, context)
    return (expansion ? (keysOf(expansion) ?? []) : [undefined]).flatMap((key) => {
      const traversal = to && addressOf(withConstantKeys(to, withRepetition(context, body, key)))
      return traversal ? spell(traversal) : []
    })
  })
}

const adopters = new WeakMap<Facts, Map<string, Block[]>>()

/** The `import` blocks by each instance that they adopt, and by each resource block. */
function adoptersIn(facts: Facts): Map<string, Block[]> {
  const known = adopters.get(facts)
  if (known) return known
  const found = new Map<string, Block[]>()
  for (const block of facts.model.configuration.root.definition.imports)
    for (const address of new Set([...importedBy(facts.after, block), importTargetOf(block) ?? '']))
      cached(found, address, () => []).push(block)
  adopters.set(facts, found)
  return found
}

/** The `to` of the block that imports an instance. Where no key can be worked out, only a resource's one block is sure to be it. */
export function importSpans(facts: Facts, { address, block }: Pick<Subject, 'address' | 'block'>): Span[] {
  const blocks = adoptersIn(facts).get(address) ?? adoptersIn(facts).get(block) ?? []
  return blocks.length === 1 ? blocks.flatMap(({ body }) => attributeOf(body, 'to') ?? []) : []
}

/** An imported object was never made from this source, so a difference needs no edit to account for it. */
export function importReason(facts: Facts, subject: Subject, why: string, span: Span): Reason {
  const spans = importSpans(facts, subject)
  const title = `${subject.block} is imported, and differs from its source`
  const note = 'The object that is imported is not as the source describes it. Match the source to it to import it unchanged.'
  return directReason(subject, { key: `import ${subject.block}`, kind: 'edit', title, span: spans[0] ?? span }, why, note, [span, ...spans])
}
