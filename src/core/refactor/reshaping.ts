import { UserError } from '../base/errors'
import type { Range } from '../base/range'
import { isOverride } from '../config/module-files'
import type { ModuleDefinition, ModuleNode } from '../config/types'
import { keyOfBlock, type Counted } from '../fix/for-each/keying'
import { attributeOf, type Attribute, type Block } from '../hcl/ast'
import { rangeOf, spanning } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Refactoring, Reshaping, ReshapingOffer } from '../results/refactoring'
import type { ValueScope } from '../values/scope'
import { countToForEach } from './count-to-for-each'
import { moveIntoModule, nameFault } from './into-module/move'
import { declarationsIn, isMovable, keyOf } from './into-module/selection'
import { requireNoNewLoop } from './new-loops'

/** The top-level blocks that a range touches, in one of the user's own files. */
interface Selection {
  modules: [ModuleNode, ...ModuleNode[]]
  definition: ModuleDefinition
  blocks: Block[]
}

function selectionAt(model: RootModel, { filename, start, end }: Range): Selection | undefined {
  const parsed = model.parsed.get(filename)
  if (!parsed || filename.endsWith('.json') || isOverride(filename)) return undefined
  const [module, ...others] = model.configuration.modules.filter(({ definition }) => definition?.files.includes(parsed.file))
  if (!module?.definition || module.installed) return undefined
  const [from, to] = [parsed.file.offsetAt(start), parsed.file.offsetAt(end)]
  // Selecting whole lines ends where the next block may begin.
  const blocks = parsed.body.blocks.filter((block) =>
    from === to ? block.start <= from && from <= block.end : block.start < to && from < block.end,
  )
  return { modules: [module, ...others], definition: module.definition, blocks }
}

function countedIn({ definition, blocks }: Selection): { block: Counted; count: Attribute } | undefined {
  const [block] = blocks.length === 1 ? declarationsIn(definition, blocks) : []
  if (!block || block.kind === 'local') return undefined
  const count = attributeOf(block.body, 'count')
  return count && { block, count }
}

function suggestedName(model: RootModel, definition: ModuleDefinition, wanted: string): string {
  const names = [wanted, ...Array.from({ length: 8 }, (_, index) => `${wanted}_${index + 2}`)]
  return names.find((name) => !nameFault(model, definition, name)) ?? ''
}

/** What could be done to the blocks in a range. It evaluates nothing, so `reshape` may still refuse. */
export function reshapingsAt(model: RootModel, range: Range): ReshapingOffer[] {
  const selection = selectionAt(model, range)
  if (!selection) return []
  const { definition, blocks } = selection
  const offers: ReshapingOffer[] = []
  const counted = countedIn(selection)
  if (counted)
    offers.push({ kind: 'for-each', title: `Convert ${keyOfBlock(counted.block)} to for_each`, range: rangeOf(counted.block.span) })
  const movable = blocks.filter(isMovable)
  const first = declarationsIn(definition, movable).find(({ kind }) => kind !== 'local')
  if (first)
    offers.push({
      kind: 'into-module',
      title: `Move ${movable.length > 1 ? `${movable.length} blocks` : keyOf(first)} into a new module…`,
      range: rangeOf(spanning(blocks[0] ?? first.span, blocks.at(-1) ?? first.span)),
      name: suggestedName(model, definition, first.name),
    })
  return offers
}

/** Throws a `UserError` with the reason where it would not be safe. */
export function reshape(values: ValueScope, { kind, range, name = '' }: Reshaping): Refactoring {
  const selection = selectionAt(values.model, range)
  if (!selection || !reshapingsAt(values.model, range).some((offer) => offer.kind === kind))
    throw kind === 'for-each'
      ? new UserError('There is no block with count here.', 'Put the cursor in one resource, data source or module call that has count.')
      : new UserError('There is nothing to move here.', 'Select resources, data sources or module calls in a file of your own.')
  const { definition, modules, blocks } = selection
  const broken = definition.diagnostics.find(({ severity }) => severity === 'error')
  if (broken)
    throw new UserError(
      `${broken.range?.filename ?? 'This module'} has an error, so references could be missed: ${broken.summary}.`,
      'Correct it first.',
    )
  const counted = kind === 'for-each' ? countedIn(selection) : undefined
  const refactoring = counted
    ? countToForEach(values, definition, counted.block, counted.count)
    : moveIntoModule(values, modules, definition, blocks, name)
  requireNoNewLoop(values.model, refactoring.edits)
  return refactoring
}
