import type { Key, Path } from '../base/json'
import { iteratorOf } from '../config/references'
import type { Declaration, ModuleDefinition, ModuleNode, Variable } from '../config/types'
import type { RootInputs } from '../config/variables'
import { attributeOf, blocksOf, constantOf, type Block, type Body, type Expression } from '../hcl/ast'
import type { Span } from '../hcl/source'
import { asBool, asNumber, convert } from './convert'
import { evaluate } from './evaluate'
import type { Evaluator } from './evaluator'
import { callContext, enabledAttributeOf, expansionAttributeOf, expansionOf, keysOf, withRepetition } from './expansion'
import { faultsIn, operandOf, testsDeciding, type Fault, type Operand, type Test } from './faults'
import { iterationsOf } from './loops'
import { holdsSensitive, isSensitive } from './marks'
import { bind, type Context, type ModuleInstance } from './module-instance'
import { resolveTarget } from './named'
import { NO_TRACE } from './trace'
import { blankIn, elementOf, elementsOf, isBlank, isNull, itemsOf, map, partAt, type Value } from './value'

/** Something that Terraform refuses, in one instance of one declaration. */
export interface Failure {
  kind: Fault['kind'] | 'condition' | 'validation' | 'type' | 'expansion' | 'sensitive'
  /** The instance. */
  address: string
  /** What fails. */
  span: Span
  /** The argument that it is in. */
  argument: string
  operands: Operand[]
  /** Where else Terraform may point for it. The first is where to mark it. */
  places?: Span[]
  fault?: Fault
  tests?: Test[]
  /** The `validation`, `precondition` or `postcondition`. */
  rule?: Block
}

export interface Search {
  evaluator: Evaluator
  inputs: RootInputs
  /** Terraform validates a block even if it has no instances. With this, one that stands for any is tried then. */
  triesAbsent: boolean
  maxInstances: number
}

/** These are not evaluated, or not during a plan, or are looked at apart. */
const NOT_ARGUMENTS = new Set(['count', 'for_each', 'depends_on', 'provider', 'providers', 'lifecycle', 'provisioner', 'connection'])

export function declarationsIn({ variables, locals, resources, calls, outputs, providers }: ModuleDefinition): Declaration[] {
  return [variables, locals, resources, calls, outputs, providers].flatMap((each): Declaration[] => [...each.values()])
}

/** Its address within its module. */
export function keyOf(declaration: Declaration): string {
  if ('key' in declaration) return declaration.key
  const alias = declaration.kind === 'provider' && declaration.alias ? `.${declaration.alias}` : ''
  return `${declaration.kind === 'variable' ? 'var' : declaration.kind}.${declaration.name}${alias}`
}

function instanceKeys({ triesAbsent, maxInstances }: Search, body: Body, context: Context): (Key | undefined)[] {
  const expansion = expansionOf(body, context)
  const keys = expansion ? (keysOf(expansion) ?? []) : [undefined]
  return keys.length === 0 && triesAbsent ? [undefined] : keys.slice(0, maxInstances)
}

export function scopesOf(search: Search, { parent, call }: ModuleNode): ModuleInstance[] {
  const { evaluator, maxInstances } = search
  if (!parent || !call) return [evaluator.root]
  return scopesOf(search, parent).flatMap((scope, index, all) => {
    const keys = evaluator.run(() => instanceKeys(search, call.body, evaluator.contextOf(scope, keyOf(call), 'module')))
    return index < maxInstances
      ? keys.slice(0, Math.ceil(maxInstances / all.length)).flatMap((key) => scope.child(call.name, key) ?? [])
      : []
  })
}

/** Evaluates all that Terraform does for a declaration, for each of its instances in one instance of its module. */
export function failuresOf(search: Search, scope: ModuleInstance, declaration: Declaration): Failure[] {
  const { evaluator } = search
  const name = keyOf(declaration)
  const context = evaluator.contextOf(scope, name, declaration.kind)
  return evaluator.run(() => {
    if (declaration.kind === 'local')
      return named(declaration, context).type === 'error' ? inExpression(declaration.expression, name, context) : []
    if (declaration.kind === 'variable') return inVariable(search, declaration, context)
    const { body } = declaration
    const conditions = [body, ...blocksOf(body, 'lifecycle').map((block) => block.body)].flatMap(({ blocks }) =>
      blocks.filter(({ type }) => type === 'precondition' || type === 'postcondition'),
    )
    const inInstance = (key: Key | undefined): Failure[] => {
      if (evaluator.isSpent) return []
      const inner = { ...withRepetition(context, body, key), owner: scope.owner(name, declaration.kind, key) }
      const withSelf = (): Context => {
        const all = named(declaration, context)
        return bind(
          inner,
          'self',
          (key === undefined ? undefined : elementOf(all, key)) ?? (expansionAttributeOf(body) ? undefined : all) ?? UNSEEN,
        )
      }
      return [
        ...inBody(body, inner, true),
        ...conditions.flatMap((rule) => inCondition(rule, rule.type === 'postcondition' ? withSelf() : inner)),
      ]
    }
    return [
      ...inExpansion(body, context),
      ...instanceKeys(search, body, context).flatMap(inInstance),
      ...(declaration.kind === 'output' && !scope.parent ? inRootOutput(declaration, context) : []),
    ]
  })
}

const UNSEEN: Value = { type: 'opaque', trace: NO_TRACE }

function named(declaration: Declaration, context: Context): Value {
  const { kind, name } = declaration
  if (kind === 'output' || kind === 'provider' || kind === 'check') return UNSEEN
  return resolveTarget({ kind, key: keyOf(declaration), name, end: 0, rest: [] }, context).value
}

function inExpression(expression: Expression, argument: string, context: Context): Failure[] {
  if (expression.kind === 'literal') return []
  const { address } = context.owner
  return faultsIn(expression, context).map((fault) => ({
    kind: fault.kind,
    address,
    span: fault.node,
    argument,
    operands: fault.operands,
    fault,
  }))
}

function inBody({ attributes, blocks }: Body, context: Context, isTopLevel = false): Failure[] {
  const counts = (name: string): boolean => !isTopLevel || !(NOT_ARGUMENTS.has(name) || name === 'precondition')
  return [
    ...attributes.flatMap(({ name, expression }) => (counts(name) ? inExpression(expression, name, context) : [])),
    ...blocks.flatMap((block) =>
      block.type === 'dynamic' ? inDynamic(block, context) : counts(block.type) ? inBody(block.body, context) : [],
    ),
  ]
}

function inDynamic(block: Block, context: Context): Failure[] {
  const span = attributeOf(block.body, 'for_each')?.expression
  const [content] = blocksOf(block.body, 'content')
  if (!span || !content) return []
  const value = evaluate(span, context)
  if (isBlank(value)) return inExpression(span, 'for_each', context)
  if (value.type === 'scalar')
    return [{ kind: 'expansion', address: context.owner.address, span, argument: 'for_each', operands: [{ span, value }] }]
  // Elements that are not known may turn out to be one.
  return iterationsOf(value).flatMap((iteration) =>
    context.evaluator.isSpent
      ? []
      : inBody(content.body, bind(context, iteratorOf(block), map(Object.entries({ ...iteration }), NO_TRACE))),
  )
}

function inExpansion(body: Body, context: Context): Failure[] {
  const attribute = expansionAttributeOf(body) ?? enabledAttributeOf(body)
  if (!attribute) return []
  const { name, expression: span } = attribute
  const value = evaluate(span, context)
  const failure = (kind: Failure['kind'], operand: Operand): Failure[] => [
    { kind, address: context.owner.address, span, argument: name, operands: [operand] },
  ]
  if (value.type === 'error') return inExpression(span, name, context)
  if (name === 'for_each' && isSensitive(value)) return failure('sensitive', { span, value })
  if (isBlank(value)) return []
  if (name === 'for_each' && value.type === 'set') {
    const item = itemsOf(value).find((each) => !isBlank(each) && (each.type !== 'scalar' || typeof each.scalar !== 'string'))
    return item ? failure('expansion', { span, value: item, name: 'an element' }) : []
  }
  const count = asNumber(value)
  const fits =
    name === 'for_each'
      ? value.type === 'map'
      : name === 'count'
        ? count !== undefined && (typeof count !== 'number' || (Number.isInteger(count) && count >= 0))
        : asBool(value) !== undefined
  return fits ? [] : failure('expansion', { span, value, shapeOnly: true })
}

function inCondition(rule: Block, context: Context): Failure[] {
  const span = attributeOf(rule.body, 'condition')?.expression
  if (!span) return []
  const value = evaluate(span, context)
  if (value.type === 'error') return inExpression(span, rule.type, context)
  if (asBool(value) !== false) return []
  const tests = testsDeciding(span, context, false)
  const operands = tests.flatMap((test) => test.operands)
  return [{ kind: 'condition', address: context.owner.address, span, argument: rule.type, operands, tests, rule }]
}

/** The way to the first part that `holds` is true of, itself or for something in it. */
function pathTo(value: Value, holds: (part: Value) => boolean, isItself: (part: Value) => boolean): Path {
  for (const key of isItself(value) ? [] : (elementsOf(value)?.keys() ?? [])) {
    const part = elementOf(value, key)
    if (part && holds(part)) return [key, ...pathTo(part, holds, isItself)]
  }
  return []
}

function inVariable({ inputs }: Search, variable: Variable, context: Context): Failure[] {
  const { evaluator, scope, owner } = context
  const value = named(variable, context)
  const strongest = scope.parent ? undefined : inputs.assignments.get(variable.name)?.at(-1)
  const assigned = scope.module.call
    ? attributeOf(scope.module.call.body, variable.name)
    : strongest && 'attribute' in strongest
      ? strongest.attribute
      : undefined
  const places = [...(assigned ? [assigned.expression] : []), variable.header]
  if (blankIn(value) !== 'error')
    return blocksOf(variable.body, 'validation')
      .flatMap((rule) => inCondition(rule, context))
      .map((failure) => (failure.kind === 'condition' ? { ...failure, kind: 'validation', places } : failure))

  const type = attributeOf(variable.body, 'type')?.expression
  if (!type || !assigned) return []
  const given = operandOf(assigned.expression, scope.parent ? { ...callContext(evaluator, scope), owner } : context).value
  if (blankIn(given) === 'error') return []
  const converted = convert(given, type, (fallback) => evaluate(fallback, context))
  const path = pathTo(converted, (part) => blankIn(part) === 'error', isBlank)
  const part = partAt(given, path)
  if (!part || isNull(part)) return []
  const name = keyOf(variable) + path.map((key) => `[${JSON.stringify(key)}]`).join('')
  const operand = { span: assigned.expression, value: part, name: holdsSensitive(value) ? keyOf(variable) : name }
  return [{ kind: 'type', address: owner.address, span: type, argument: 'type', operands: [operand], places }]
}

function inRootOutput({ body, header }: Declaration & { body: Body }, context: Context): Failure[] {
  const span = attributeOf(body, 'value')?.expression
  if (!span || span.kind === 'literal' || (attributeOf(body, 'sensitive') && String(constantOf(body, 'sensitive')) !== 'false')) return []
  const whole = evaluate(span, context)
  if (whole.type === 'error' || !holdsSensitive(whole)) return []
  const value = partAt(whole, pathTo(whole, holdsSensitive, isSensitive)) ?? whole
  return [{ kind: 'sensitive', address: context.owner.address, span, argument: 'value', operands: [{ span, value }], places: [header] }]
}
