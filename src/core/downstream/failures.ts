import { listOf } from '../base/words'
import { expansionOf } from '../eval/expansion'
import { outputValue } from '../eval/named'
import { blankIn, type Value } from '../eval/value'
import { argumentsOf } from '../predict/arguments'
import type { Foresight } from '../predict/foresight'

const MAX_NAMED = 3

const fails = (value: Value | undefined): boolean => value !== undefined && blankIn(value) === 'error'

/** Says which blocks could no longer be evaluated, as when they name an output that is gone. */
export function failureIn(
  { model, evaluator, expander, altered }: Foresight,
  outcomes: ReturnType<Foresight['outcomes']>,
): string | undefined {
  const blocks = new Set<string>()
  for (const { address, kind, module, declaration } of model.graph.nodes.filter((node) => altered.has(node) || node.kind === 'module')) {
    if (!declaration || !('body' in declaration)) continue
    for (const { scope } of expander.scopesOf(module)) {
      const value = evaluator.run(() =>
        kind === 'output'
          ? outputValue(evaluator, scope, declaration.name)
          : expansionOf(declaration.body, evaluator.contextOf(scope, address.slice(module.prefix.length), kind))?.value,
      )
      if (fails(value)) blocks.add(address)
    }
  }
  for (const { change } of outcomes) {
    const scope = change.action === 'no-op' || change.after === null ? undefined : evaluator.scopeAt(change.module)
    const resource = scope?.module.definition?.resources.get(change.key)
    const values = scope && resource ? argumentsOf(evaluator, { scope, resource, index: change.index }, null).values() : []
    if ([...values].some(fails)) blocks.add(change.block)
  }
  return blocks.size > 0 ? `The plan would fail: ${listOf([...blocks], MAX_NAMED)} cannot be evaluated with the new outputs.` : undefined
}
