import { UserError } from '../../base/errors'
import type { ModuleCall, ModuleDefinition, Resource } from '../../config/types'
import { asNumber } from '../../eval/convert'
import { evaluate } from '../../eval/evaluate'
import type { Context } from '../../eval/module-instance'
import { itemsOf, type Value } from '../../eval/value'
import { attributeOf, ungrouped, type Attribute, type Expression } from '../../hcl/ast'
import { textOf } from '../../hcl/source'
import { findTraversals } from '../../hcl/traversal'
import type { RootModel } from '../../model/root-model'
import { isConcealed } from '../../values/status'
import { isEditable } from '../edits'
import { chooseKey } from './key-choice'

export type Counted = Resource | ModuleCall

/** The key of a block that either exists or does not. */
export const ONLY_KEY = 'this'
/** The most that `range` gives. */
const MAX_RANGE = 1024

/** Instances that are named after the elements of a list. The texts are expressions. */
export interface ListKeying {
  kind: 'list'
  /** What `length` was given. */
  written: string
  /** The same as a list. */
  list: string
  /** The step from an element to its key, such as `.name`; empty when the element is the key. */
  step: string
  isStrings: boolean
  /** Without it there are no instances. */
  condition: string | undefined
  /** The elements differ in type, so a conditional cannot choose between the list and an empty one. */
  isMixed: boolean
  /** No variable, file or resource decides the list. */
  isConstant: boolean
}

/** How a `count` becomes keys. `keys` holds, for each context that was given, the key of each index. */
export type Keying = { count: Attribute; keys: string[][] } & (ListKeying | { kind: 'toggle'; condition: string } | { kind: 'position' })

export function keyOfBlock(block: Counted): string {
  return block.kind === 'module' ? `module.${block.name}` : block.key
}

/** An expression's text, fit to stand before an operator or an index. */
export function operandOf(expression: Expression): string {
  return ['conditional', 'binary', 'unary'].includes(expression.kind) ? `(${textOf(expression)})` : textOf(expression)
}

function isNumber(expression: Expression, value: number): boolean {
  const inner = ungrouped(expression)
  return inner.kind === 'literal' && inner.value === value
}

/** Splits `c ? n : 0`, either way round. */
function guardOf(count: Expression): { condition: string | undefined; size: Expression } {
  if (count.kind === 'conditional' && isNumber(count.whenFalse, 0))
    return { condition: textOf(count.condition), size: ungrouped(count.whenTrue) }
  if (count.kind === 'conditional' && isNumber(count.whenTrue, 0))
    return { condition: `!${operandOf(count.condition)}`, size: ungrouped(count.whenFalse) }
  return { condition: undefined, size: count }
}

/** What a local stands for, so that `local.size` is seen to be a length or a switch. */
function behindLocal(definition: ModuleDefinition | undefined, expression: Expression): Expression {
  const isLocal = expression.kind === 'get' && textOf(expression.source) === 'local'
  const local = isLocal ? definition?.locals.get(expression.name) : undefined
  return ungrouped(local && isEditable(local.span) ? local.expression : expression)
}

function isConstant(definition: ModuleDefinition | undefined, expression: Expression, seen = new Set<string>()): boolean {
  let holds = !/\b(file\w*|templatefile)\(/.test(textOf(expression))
  findTraversals(expression, [], ({ root, steps: [first] }) => {
    const local = root === 'local' ? definition?.locals.get(String(first?.key)) : undefined
    holds &&= local !== undefined && (seen.has(local.name) || isConstant(definition, local.expression, seen.add(local.name)))
  })
  return holds
}

function typeOf(value: Value): string {
  if (value.type === 'scalar') return value.scalar === null ? 'null' : typeof value.scalar
  if (value.type === 'map')
    return `{${Array.from(value.entries, ([key, entry]) => `${key}:${typeOf(entry)}`)
      .toSorted()
      .join()}}`
  return `${value.type}[${itemsOf(value).map(typeOf).join()}]`
}

const valueIn = (context: Context, expression: Expression): Value => context.evaluator.run(() => evaluate(expression, context))

function sizeOf(name: string, value: Value): number {
  const size = asNumber(value)
  if (typeof size === 'number') return size
  throw new UserError(
    `The count of ${name} is not known, so its instances cannot be listed.`,
    'Run a plan, and give each variable that the count reads a value.',
  )
}

function listKeying(
  model: RootModel,
  block: Counted,
  contexts: Context[],
  source: Expression,
  sizes: number[],
): Omit<ListKeying, 'condition'> & { keys: string[][] } {
  const written = textOf(source)
  const definition = contexts[0]?.scope.module.definition
  const earlier =
    definition?.resources.get(written) ?? (written.startsWith('module.') ? definition?.calls.get(written.slice(7)) : undefined)
  if (earlier && attributeOf(earlier.body, 'count'))
    throw new UserError(`${keyOfBlock(block)} is counted by ${written}, whose instances have no keys yet.`, `Convert ${written} first.`)
  const values = contexts.map((context) => valueIn(context, source))
  const { step, keys, isStrings } = chooseKey(model, written, values, sizes)
  const types = new Set(values.map(({ type }) => type))
  const list = types.has('map') ? `keys(${written})` : types.has('set') ? `tolist(${written})` : operandOf(source)
  const isMixed = !isStrings && values.some((value) => value.type === 'list' && new Set(itemsOf(value).map(typeOf)).size > 1)
  return { kind: 'list', written, list, step, keys, isStrings, isMixed, isConstant: isConstant(definition, source) }
}

/** `contexts` has the block in each instance of its module. Throws a `UserError` where no keys are safe. */
export function keyingOf(model: RootModel, block: Counted, count: Attribute, contexts: Context[]): Keying {
  const name = keyOfBlock(block)
  const counts = contexts.map((context) => valueIn(context, count.expression))
  if (counts.some((value) => isConcealed(model, value)))
    throw new UserError(
      `The count of ${name} comes from a sensitive value, which for_each does not accept.`,
      'Count by a value that is not sensitive.',
    )
  const definition = contexts[0]?.scope.module.definition
  const { condition, size: written } = guardOf(behindLocal(definition, ungrouped(count.expression)))
  const size = behindLocal(definition, written)
  // Whatever the condition is here, the one instance has the same key.
  if (condition !== undefined && isNumber(size, 1)) return { kind: 'toggle', count, condition, keys: [[ONLY_KEY]] }
  if (contexts.length === 0)
    throw new UserError(
      `The module of ${name} has no instance, so no keys can be worked out.`,
      'Use variables with which the module exists.',
    )
  const sizes = counts.map((value) => sizeOf(name, value))
  const source = size.kind === 'call' && size.name === 'length' && !size.expandsLast ? size.args[0] : undefined
  if (source) return { ...listKeying(model, block, contexts, ungrouped(source), sizes), count, condition }
  if (sizes.some((each) => each > MAX_RANGE))
    throw new UserError(`${name} has more instances than the ${MAX_RANGE} that range() can give.`, 'Count by the length of a list.')
  return { kind: 'position', count, keys: sizes.map((length) => Array.from({ length }, (_, index) => String(index))) }
}

/** The key of each index, if that is the same in every instance of the module. */
export function commonKeys({ keys }: Keying): string[] | undefined {
  const longest = keys.reduce((most, each) => (each.length > most.length ? each : most), [])
  return keys.every((each) => each.every((key, index) => key === longest[index])) ? longest : undefined
}
