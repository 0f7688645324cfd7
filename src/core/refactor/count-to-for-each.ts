import { groupBy } from '../base/collections'
import { UserError } from '../base/errors'
import { placeOf } from '../base/range'
import { keySuffix } from '../config/address'
import type { ModuleDefinition } from '../config/types'
import { expansionAttributeOf } from '../eval/expansion'
import type { ModuleInstance } from '../eval/module-instance'
import { insertBlock, replace, type TextEdit } from '../fix/edits'
import { commonKeys, keyingOf, keyOfBlock, ONLY_KEY, type Counted, type Keying } from '../fix/for-each/keying'
import { ownEdits } from '../fix/for-each/own-block'
import { indexEdits, readerEdits } from '../fix/for-each/readers'
import { movedLines } from '../fix/moved-blocks'
import { attributeOf, type Attribute } from '../hcl/ast'
import { rangeOf, textOf, type Span } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Move, Refactoring } from '../results/refactoring'
import type { ValueScope } from '../values/scope'
import { finishedEdits } from './finish'
import { importTargets } from './import-targets'

interface PlacedMoves {
  after: Span
  moves: Move[]
}

const movesOf = (address: string, keys: string[]): Move[] =>
  keys.map((key, index) => ({ from: address + keySuffix(index), to: address + keySuffix(key) }))

/** The root's call that leads to a module instance. Throws where a call on the way has keys that are not known. */
function outermostCall({ module: { call, address }, parent, key }: ModuleInstance): Span | undefined {
  if (!parent || !call) return undefined
  if (key === undefined && expansionAttributeOf(call.body))
    throw new UserError(`The instances of ${address} are not known, and each needs its own moved blocks.`, 'Run a plan first.')
  return outermostCall(parent) ?? call.span
}

/** A moved block applies to every instance of its module. Where their keys differ, the root names each instance. */
function placedMoves(block: Counted, keying: Keying, scopes: ModuleInstance[]): PlacedMoves[] {
  if (block.kind !== 'resource' && block.kind !== 'module') return []
  const common = commonKeys(keying)
  if (common) return [{ after: block.span, moves: movesOf(keyOfBlock(block), common) }]
  return scopes.map((scope, index) => ({
    after: outermostCall(scope) ?? block.span,
    moves: movesOf(scope.prefix + keyOfBlock(block), keying.keys[index] ?? []),
  }))
}

function requireNoEarlierMove(definitions: ModuleDefinition[], moves: Move[]): void {
  const ends = new Set(moves.flatMap(({ from, to }) => [from, to]))
  for (const { body } of definitions.flatMap(({ moved }) => moved)) {
    const from = attributeOf(body, 'from')
    if (from && ends.has(textOf(from.expression)))
      throw new UserError(
        `The moved block at ${placeOf(rangeOf(from))} already moves ${textOf(from.expression)}, and would contradict a new one.`,
        'Remove it once every state has had it applied.',
      )
  }
}

function importEdits({ configuration }: RootModel, definition: ModuleDefinition, key: string, keying: Keying): TextEdit[] {
  return importTargets(configuration, definition, key).flatMap(({ name, next, isInOwnModule }) => {
    if (next?.kind !== 'index') return []
    if (keying.kind === 'toggle') return [replace({ file: name.file, start: name.end, end: next.end }, keySuffix(ONLY_KEY))]
    const isKnown = next.key.kind === 'literal' && commonKeys(keying)?.[Number(next.key.value)] !== undefined
    if (isKnown || isInOwnModule || keying.kind === 'position') return indexEdits(keying, name, next, true)
    throw new UserError(
      `The import at ${placeOf(rangeOf(name))} names an instance of ${key} whose key it cannot compute.`,
      'Apply the import, and remove it.',
    )
  })
}

function caveatsOf(key: string, keying: Keying, hasState: boolean, isInRoot: boolean): string[] {
  if (keying.kind === 'toggle') return []
  const caveats =
    keying.kind === 'position'
      ? [`Nothing names the instances of ${key}, so their keys are their old indexes.`]
      : keying.step
        ? [
            `Each instance is keyed by its element’s ${keying.step.replace(/^\./, '')}, which must stay unique. Changing it replaces the instance.`,
          ]
        : []
  const isFixed = keying.kind === 'list' ? keying.isConstant && keying.condition === undefined : keying.count.expression.kind === 'literal'
  if (!hasState || isFixed) return caveats
  if (!commonKeys(keying)) caveats.push('The keys differ between the instances of this module, so the moved blocks are in the root module.')
  const others = isInRoot ? 'Another workspace or variable file' : 'Another root, workspace or variable file'
  return [...caveats, `The moved blocks fit today’s values. ${others} with other values needs its own, or its objects are destroyed.`]
}

/** Gives a block `for_each` in place of `count`, with the same objects and the same values everywhere. */
export function countToForEach(values: ValueScope, definition: ModuleDefinition, block: Counted, count: Attribute): Refactoring {
  const { model } = values
  const { modules, root } = model.configuration
  const key = keyOfBlock(block)
  const scopes = modules.flatMap((module) => (module.definition === definition ? [...values.instancesOf(module)] : []))
  const contexts = scopes.map((scope) => values.evaluator().contextOf(scope, key, block.kind))
  const keying = keyingOf(model, block, count, contexts)
  const placed = placedMoves(block, keying, scopes).filter(({ moves }) => moves.length > 0)
  const moves = placed.flatMap((each) => each.moves)
  requireNoEarlierMove([commonKeys(keying) ? definition : root.definition], moves)
  const edits = [
    ...ownEdits(block, keying),
    ...readerEdits(definition, block, keying),
    ...importEdits(model, definition, key, keying),
    ...Array.from(
      groupBy(placed, ({ after }) => after),
      ([after, own]) => insertBlock(after, movedLines(own.flatMap((each) => each.moves))),
    ),
  ]
  const hasState = block.kind === 'resource' || block.kind === 'module'
  return {
    title: `Convert ${key} to for_each`,
    edits: finishedEdits(edits),
    moves,
    caveats: caveatsOf(key, keying, hasState, definition === root.definition),
  }
}
