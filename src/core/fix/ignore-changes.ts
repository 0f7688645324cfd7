import { groupBy } from '../base/collections'
import { listOf } from '../base/words'
import { hopsIn } from '../eval/sources'
import { impureUses, type ImpureUse } from '../findings/changes-every-run'
import { attributeOf, blocksOf, ungrouped, type Body, type Expression } from '../hcl/ast'
import { encloses, rangeOf, type Span } from '../hcl/source'
import { appendToBlock, extendList, isEditable } from './edits'
import type { FixContext, Proposal } from './proposal'

const RULE = 'changes-every-run'

/** The keys that lead to `span` through objects that are written out, merged or not. */
function keysTo(written: Expression, span: Span): string {
  const expression = ungrouped(written)
  if (expression.kind === 'call' && expression.name === 'merge') return expression.args.map((argument) => keysTo(argument, span)).join('')
  const item = expression.kind === 'object' ? expression.items.find(({ value }) => encloses(value, span)) : undefined
  return item?.key.kind === 'literal' ? `[${JSON.stringify(String(item.key.value))}]${keysTo(item.value, span)}` : ''
}

/** The narrowest entry that covers a use. */
function entryFor(body: Body, { argument, hops, source }: ImpureUse): string {
  const expression = attributeOf(body, argument)?.expression
  const span = hopsIn(hops).at(-1)?.span ?? source.span
  return argument + (expression ? keysTo(expression, span) : '')
}

export function ignoreChangesFixes({ model }: FixContext): Proposal[] {
  const uses = impureUses(model).filter(({ argument }) => argument !== 'count' && argument !== 'for_each')
  return [...groupBy(uses, ({ consumer }) => consumer)].flatMap(([{ address, declaration, module }, own]): Proposal[] => {
    if (declaration?.kind !== 'resource' || module.installed || !isEditable(declaration.block) || !own[0]) return []
    const entries = [...new Set(own.map((use) => entryFor(declaration.body, use)))]
    const prepare = (): ReturnType<Proposal['prepare']> => {
      const [lifecycle] = blocksOf(declaration.block.body, 'lifecycle')
      const edit = lifecycle
        ? extendList(lifecycle, 'ignore_changes', entries)
        : appendToBlock(declaration.block, ['lifecycle {', `  ignore_changes = [${entries.join(', ')}]`, '}'])
      return (
        edit && {
          edits: [edit],
          changesBehaviour: true,
          caveats: [`${listOf(entries)} keeps the value that it was created with, even when you edit it.`],
        }
      )
    }
    const summary = `Ignore changes to ${listOf(entries, 2)} of ${address}`
    return [
      { id: `${RULE} ${address}`, rule: RULE, summary, subject: address, range: rangeOf(own[0].source.span), targets: [address], prepare },
    ]
  })
}
