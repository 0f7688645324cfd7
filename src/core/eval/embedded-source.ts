import type { Body, Expression, ExpressionOf } from '../hcl/ast'
import { parse, parseTemplateFile } from '../hcl/parse'
import { isIdentifier } from '../hcl/scanner'
import { SourceFile } from '../hcl/source'
import { findTraversals } from '../hcl/traversal'
import { asString, toPrimitive } from './convert'
import { evaluate } from './evaluate'
import { blockedBy, failure } from './functions/structure'
import { bind, type Context } from './module-instance'
import { sourcesOf } from './sources'
import { allOf, type Trace } from './trace'
import { blank, blankFrom, blankIn, elementOf, entriesOf, fromJson, isNull, map, shapeOf, toJson, traceOf, type Value } from './value'

type Call = ExpressionOf<'call'>

/** Terraform keeps these from a template in a string, and OpenTofu does not. */
const FILES_AND_TEMPLATES = /^(file|template)/

function namesIn(expression: Expression): string[] {
  const names = new Set<string>()
  findTraversals(expression, [], ({ root }) => names.add(root))
  return [...names]
}

const isReference = (expression: Expression): boolean =>
  expression.kind === 'name' || ((expression.kind === 'get' || expression.kind === 'index') && isReference(expression.source))

/** Source that is held in a string lies in no file, so no trace may point into it. The result comes from the string and from what it used. */
export function templatestring(call: Call, args: Value[], context: Context): Value {
  const [source, variables, extra] = args
  const isStrict = context.evaluator.flavour === 'terraform'
  if (!source || !variables || extra || (isStrict && !call.args.slice(0, 1).every(isReference))) return failure(...args)
  const blocked = blockedBy(args)
  if (blocked) return blocked
  const text = asString(source)
  const file = new SourceFile('', text ?? '')
  const template = text === undefined ? undefined : parseTemplateFile(file)
  const entries = entriesOf(variables)
  if (!template || variables.type !== 'map' || entries.some(([name]) => !isIdentifier(name))) return failure(...args)
  const names = namesIn(template)
  const used = names.flatMap((name) => elementOf(variables, name) ?? [])
  if (used.length < names.length) return failure(...args)

  const inner = entries.reduce<Context>((outer, [name, value]) => bind(outer, name, value), { ...context, bindings: undefined })
  const rendered = evaluate(template, { ...inner, forbidden: isStrict ? FILES_AND_TEMPLATES : undefined })
  const result = isStrict ? toPrimitive(rendered, 'string') : rendered
  if (isStrict && isNull(result)) return failure(...args)
  const read = sourcesOf(traceOf(rendered), true).flatMap(({ source: origin }): Trace[] =>
    origin.kind !== 'literal' && 'span' in origin && origin.span.file === file ? [{ ...origin, span: call }] : [],
  )
  const trace = allOf([traceOf(source), ...used.map(traceOf), ...read])
  const type = blankIn(result)
  if (type === 'unknown') return blankFrom(used.filter((value) => blankIn(value) === 'unknown')) ?? blank(type, allOf(read))
  return type ? blank(type, trace) : fromJson(toJson(result), () => trace)
}

const holdsOnlyValues = ({ blocks, attributes }: Body): boolean =>
  blocks.length === 0 && attributes.every(({ expression }) => namesIn(expression).length === 0)

export function decodeTfvars(_: Call, args: Value[], context: Context): Value {
  const [source, extra] = args
  const blanked = blankFrom(args)
  if (blanked) return blanked
  const text = source && !extra ? asString(source) : undefined
  const parsed = text === undefined ? undefined : parse('decoded.tfvars', text)
  if (!source || !parsed || parsed.diagnostics.length > 0 || !holdsOnlyValues(parsed.body)) return failure(...args)
  const trace = shapeOf(source)
  const decoded = map(
    parsed.body.attributes.map(({ name, expression }) => [name, evaluate(expression, { ...context, bindings: undefined, forbidden: /./ })]),
    trace,
  )
  const type = blankIn(decoded)
  return type ? blank(type, trace) : fromJson(toJson(decoded), () => trace)
}
