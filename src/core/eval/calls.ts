import type { Expression, ExpressionOf } from '../hcl/ast'
import { asString } from './convert'
import { callConvert } from './convert-call'
import { decode, DECODERS } from './decoding'
import { decodeTfvars, templatestring } from './embedded-source'
import { evaluate } from './evaluate'
import { callFileFunction, FILE_FUNCTION } from './file-functions'
import { PLAIN_FUNCTIONS, STRUCTURAL_FUNCTIONS } from './functions'
import { applyPlain } from './functions/plain'
import { primitiveResultOf, withResultType } from './functions/result-types'
import { markedLike, PUBLIC, refinable } from './marks'
import type { Context } from './module-instance'
import { isUnordered, oneOf, outlinedResult } from './outline'
import { withPieces } from './pieces'
import { callPathFunction } from './surroundings'
import { allOf, type Hop, type Trace } from './trace'
import { blankOfType } from './typing'
import { unseenSlice } from './unseen-slice'
import { blank, blankFrom, blankIn, chosenBy, isBlank, itemsOf, remarked, routed, scalar, shapeOf, traceOf, type Value } from './value'

type Call = ExpressionOf<'call'>

/** Functions whose result differs on every run. Only `plantimestamp` is known during the plan. */
export const IMPURE_FUNCTIONS = new Set(['timestamp', 'plantimestamp', 'uuid', 'bcrypt'])

/** The functions that only one of the two products has. */
export const ONLY_IN = new Map(Object.entries({ convert: 'terraform', base64gunzip: 'tofu', cidrcontains: 'tofu', urldecode: 'tofu' }))

/** These need more than their arguments' values. */
const CONTEXT_FUNCTIONS = new Map(
  Object.entries({
    abspath: callPathFunction,
    pathexpand: callPathFunction,
    templatestring,
    'provider::terraform::decode_tfvars': decodeTfvars,
  }),
)

/** These look at marks themselves. */
const HANDLES_MARKS = new Set(['sensitive', 'nonsensitive', 'issensitive', 'templatefile'])
/** These leave the marks of elements on the elements. Any other function's result takes every mark in its arguments. */
const KEEPS_MARKS_APART = new Set(
  'chunklist concat element flatten keys length lookup merge reverse setproduct slice tolist tomap values zipmap'.split(' '),
)

/** These can answer from an unknown value's prefix or size. */
const READS_REFINEMENTS = new Set(['startswith', 'length'])

/** These turn a text, or a file's, into one that nobody can read. */
const OBSCURES = /^(file)?(md5|(base64)?sha(1|256|512))$|^(filebase64|base64encode|base64gzip|textencodebase64)$/

export function evaluateCall(call: Call, context: Context): Value {
  const result = READS_REFINEMENTS.has(call.name) ? refinable(resultOf(call, context)) : resultOf(call, context)
  return blankOfType(result, call.name === 'try' && result.type === 'unknown' ? 'any' : primitiveResultOf(call.name))
}

function resultOf(call: Call, context: Context): Value {
  const { name } = call
  const { flavour } = context.evaluator
  if ((ONLY_IN.get(name) ?? flavour) !== flavour || context.forbidden?.test(name))
    return blank('error', allOf(call.args.map((argument) => traceOf(evaluate(argument, context)))))
  if (name === 'convert') return callConvert(call, context)
  if (name === 'try') return firstThatWorks(call, context)
  if (IMPURE_FUNCTIONS.has(name))
    return blank(name === 'plantimestamp' ? 'opaque' : 'unknown', { kind: 'impure', owner: context.owner, span: call, name })

  const args = call.args.map((argument) => (name === 'can' ? attempt : evaluate)(argument, context))
  const last = args.at(-1)
  if (name === 'can' && last) return last.type === 'error' ? scalar(false, shapeOf(last)) : (blankFrom(args) ?? scalar(true, shapeOf(last)))
  if (call.expandsLast && last && (isBlank(last) || isUnordered(last))) return blankFrom(args) ?? last
  if (call.expandsLast && last && !('items' in last)) return blank('error', shapeOf(last))
  const spread = call.expandsLast && last ? [...args.slice(0, -1), ...itemsOf(last)] : args
  const result =
    spread.find(({ type }) => type === 'error') ??
    (FILE_FUNCTION.test(name)
      ? callFileFunction(call, spread, context)
      : (CONTEXT_FUNCTIONS.get(name)?.(call, spread, context) ??
        outlinedResult(name, spread, withResultType(name, spread, apply(call, spread, context)))))
  const whole = call.expandsLast && last && !isBlank(result) ? { ...result, trace: allOf([result.trace, shapeOf(last)]) } : result
  const marked = HANDLES_MARKS.has(name) ? whole : markedLike(whole, () => spread.map(KEEPS_MARKS_APART.has(name) ? shapeOf : traceOf))
  return OBSCURES.test(name) ? { ...marked, behind: () => textGiven(name, spread[0], context) } : marked
}

function textGiven(name: string, given: Value | undefined, { evaluator: { files } }: Context): string | undefined {
  const text = given && asString(given)
  if (!FILE_FUNCTION.test(name)) return given?.behind?.() ?? text
  const path = text && files.resolve(text)
  return path ? files.textAt(path) : undefined
}

function apply(call: Call, args: Value[], context: Context): Value {
  const [{ name }, { owner }] = [call, context]
  const sliced = name === 'slice' && unseenSlice(args, context)
  if (sliced) return sliced
  const hop: Hop = { kind: 'hop', owner, span: call }
  const decoder = DECODERS.get(name)
  const { variation } = context.evaluator.world
  if (decoder && variation && args.length === 1) return variation.decoded(args[0], (text) => decode(decoder, text ? [text] : [], hop))
  if (decoder) return decode(decoder, args, hop)
  const structural = STRUCTURAL_FUNCTIONS.get(name)
  if (structural) {
    const result = args.length < structural.length ? blank('error', allOf(args.map(traceOf))) : structural(...args)
    const [span, gave] = [call.args[1], args[1]]
    const isPicked = (name === 'lookup' || name === 'element') && !isBlank(result) && !call.expandsLast
    return isPicked && span && gave && span.kind !== 'literal' ? remarked(result, { kind: 'index', owner, span, gave }) : result
  }
  return withPieces(name, args, applyPlain(PLAIN_FUNCTIONS.get(name), args), hop)
}

/** `[opaque.name]` has one element only if it does not fail, so within `try` or `can` all of it is opaque. */
function attempt(argument: Expression, context: Context): Value {
  let mayFail = false
  const value = evaluate(argument, { ...context, isTried: true, onDoubt: () => (mayFail = true) })
  return mayFail && !isBlank(value) && blankIn(value) !== 'unknown' ? oneOf([value]) : value
}

/** A result with any unknown part might yet fail, so all of it is unknown. */
function firstThatWorks({ args }: Call, context: Context): Value {
  const failures: Trace[] = []
  for (const [index, argument] of args.entries()) {
    const value = attempt(argument, context)
    const rest = (): Value[] => args.slice(index + 1).map((later) => attempt(later, context))
    if (value.type === 'error') failures.push(shapeOf(routed(value, PUBLIC)))
    else if (blankIn(value) === 'unknown') return blankFrom([value]) ?? value
    else {
      const result = value.type === 'opaque' ? oneOf([value, ...rest()]) : value
      return failures.length > 0 ? chosenBy(result, allOf(failures)) : result
    }
  }
  return blank('error', allOf(failures))
}
