import { childrenOf, ungrouped, type Expression, type ExpressionOf } from '../hcl/ast'
import type { Span } from '../hcl/source'
import { asBool, asString } from './convert'
import { evaluate } from './evaluate'
import { iterationsOf } from './loops'
import { bind, type Context } from './module-instance'
import { blankIn, elementOf, isBlank, isNull, type Value } from './value'

/** A value that has a part in a failure. */
export interface Operand {
  span: Span
  value: Value
  /** What it is called, where the text of `span` does not say. */
  name?: string
  /** Only which elements it has matters. */
  shapeOnly?: boolean
}

/** The innermost operation that fails. */
export interface Fault {
  kind: 'key' | 'call' | 'duplicate' | 'operand'
  node: Expression
  operands: Operand[]
  /** For `key`: what was asked for. */
  key?: Value
}

type Part = [Expression, Context]

export const operandOf = (span: Expression, context: Context): Operand => ({ span, value: evaluate(span, context) })

/** The operands that Terraform is sure to evaluate, each with the names that are bound there. */
function* partsOf(node: Expression, context: Context): Generator<Part> {
  if (node.kind === 'conditional') {
    yield [node.condition, context]
    const holds = asBool(evaluate(node.condition, context))
    if (holds !== undefined) yield [holds ? node.whenTrue : node.whenFalse, context]
  } else if (node.kind === 'for') {
    yield [node.collection, context]
    const collection = evaluate(node.collection, context)
    for (const { key, value } of isBlank(collection) ? [] : iterationsOf(collection)) {
      const inner = bind(bind(context, node.keyName, key), node.valueName, value)
      if (node.condition) yield [node.condition, inner]
      if (node.condition && asBool(evaluate(node.condition, inner)) !== true) continue
      if (node.key) yield [node.key, inner]
      yield [node.value, inner]
    }
  } else for (const child of node.kind === 'splat' ? [node.source] : childrenOf(node)) yield [child, context]
}

/** Where an expression fails of itself. A failure that it only inherits from a named value is told where that is written. */
export function faultsIn(node: Expression, context: Context): Fault[] {
  if (evaluate(node, context).type !== 'error') return []
  const parts = Array.from(partsOf(node, context), ([span, inner]) => ({ span, inner, value: evaluate(span, inner) }))
  const failed = parts.filter(({ value }) => blankIn(value) === 'error')
  if (failed.length === 0) return ownFaults(node, parts)
  const faults = failed.flatMap(({ span, inner }) => faultsIn(span, inner))
  // Terraform blames `try` itself when every argument fails.
  return node.kind === 'call' && node.name === 'try' && faults.length > 0
    ? [{ kind: 'call', node, operands: faults.flatMap(({ operands }) => operands) }]
    : faults
}

function ownFaults(node: Expression, parts: Operand[]): Fault[] {
  const blaming = (operands: Operand[]): Fault[] => (operands.length > 0 ? [{ kind: 'operand', node, operands }] : [])
  const [first, second] = parts
  switch (node.kind) {
    case 'get':
    case 'index': {
      if (!first || isBlank(first.value) || (second && isBlank(second.value))) return []
      const key: Value = second?.value ?? { type: 'scalar', scalar: node.kind === 'get' ? node.name : null, trace: first.value.trace }
      const name = asString(key)
      if (name !== undefined && elementOf(first.value, name)?.type === 'error') return []
      return [{ kind: 'key', node, key, operands: [{ ...first, shapeOnly: true }, ...(second ? [second] : [])] }]
    }
    case 'call':
      return [{ kind: 'call', node, operands: parts }]
    case 'for':
      return loopFaults(node, parts)
    case 'template':
      return blaming(parts.filter(({ value }) => !isBlank(value) && asString(value) === undefined))
    case 'object':
      return blaming(parts.filter(({ value }, at) => at % 2 === 0 && !isBlank(value) && asString(value) === undefined))
    case 'conditional':
      return blaming(first && asBool(first.value) === undefined ? [first] : [])
    case 'splat':
    case 'binary':
    case 'unary':
      return blaming(parts.filter(({ value }) => !isBlank(value)))
    default:
      return []
  }
}

function loopFaults(node: ExpressionOf<'for'>, parts: Operand[]): Fault[] {
  const known = parts.filter(({ value }) => !isBlank(value))
  const unfit = known.find(
    ({ span, value }) =>
      (span === node.collection && value.type === 'scalar') ||
      (span === node.condition && asBool(value) === undefined) ||
      (span === node.key && asString(value) === undefined),
  )
  if (unfit) return [{ kind: 'operand', node, operands: [unfit] }]
  const seen = new Map<string | undefined, Operand>()
  for (const key of node.grouped ? [] : known.filter(({ span }) => span === node.key)) {
    const earlier = seen.get(asString(key.value))
    if (earlier) return [{ kind: 'duplicate', node, key: key.value, operands: [earlier, key] }]
    seen.set(asString(key.value), key)
  }
  return []
}

/** A test within a condition that gives the unwanted answer. */
export interface Test {
  node: Expression
  holds: boolean
  operands: Operand[]
}

/** The innermost tests that make a condition come out as `holds`. */
export function testsDeciding(expression: Expression, context: Context, holds: boolean): Test[] {
  const node = ungrouped(expression)
  const agreeing = (parts: Iterable<Part>): Test[] =>
    [...parts].flatMap(([part, inner]) => {
      const value = evaluate(part, inner)
      return !isNull(value) && asBool(value) === holds ? testsDeciding(part, inner, holds) : []
    })
  if (node.kind === 'unary') return testsDeciding(node.operand, context, !holds)
  if (node.kind === 'binary' && (node.operator === '&&' || node.operator === '||')) return agreeing(partsOf(node, context))
  if (node.kind === 'conditional') {
    const taken = [...partsOf(node, context)][1]?.[0]
    if (taken && taken.kind !== 'literal') return testsDeciding(taken, context, holds)
    return testsDeciding(node.condition, context, taken === node.whenTrue)
  }
  const [only] = node.kind === 'call' ? node.args : []
  if (node.kind === 'call' && /^(all|any)true$/.test(node.name) && (only?.kind === 'for' || only?.kind === 'tuple')) {
    const tests = agreeing([...partsOf(only, context)].filter(([part]) => only.kind === 'tuple' || part === only.value))
    if (tests.length > 0) return tests
  }
  if (node.kind === 'call' && node.name === 'can' && only && !holds)
    return [{ node, holds, operands: faultsIn(only, context).flatMap(({ operands }) => operands) }]
  const operands = node.kind === 'call' || node.kind === 'binary' ? childrenOf(node) : [node]
  return [{ node, holds, operands: operands.map((operand) => operandOf(operand, context)) }]
}
