import type { ExpressionOf } from '../hcl/ast'
import type { Span } from '../hcl/source'
import { asString } from './convert'
import { cleanPath } from './functions/paths'
import { failure } from './functions/structure'
import type { Context } from './module-instance'
import { allOf, type Trace } from './trace'
import { blank, blankFrom, scalar, traceOf, type Value } from './value'

const DRIVE = /^[a-z]:/i

const textOrOpaque = (text: string | undefined, trace: Trace): Value => (text === undefined ? blank('opaque', trace) : scalar(text, trace))

/** Something about where Terraform runs, which can change while every file stays the same. */
export function surroundingValue(name: string, value: string | undefined, span: Span, { owner }: Context): Value {
  return textOrOpaque(value, { kind: 'surroundings', owner, span, name, value })
}

/** The source holds the working or home directory alone, since the argument may be a secret. */
export function callPathFunction(call: ExpressionOf<'call'>, args: Value[], context: Context): Value {
  const [argument, extra] = args
  const blanked = blankFrom(args)
  if (blanked && blanked.type !== 'opaque') return blanked
  const path = argument && asString(argument)
  if (!argument || extra || (path === undefined && !blanked)) return failure(...args)
  const { files } = context.evaluator
  const isAbspath = call.name === 'abspath'
  const base = isAbspath ? files.workingDirectory() : files.home
  const trace = allOf([traceOf(argument), traceOf(surroundingValue(call.name, base, call, context))])
  if (path === undefined) return blank('opaque', trace)
  const isWindows = base !== undefined && !base.startsWith('/')
  const slashed = (text: string): string => (isWindows ? text.replaceAll('\\', '/') : text)
  if (isAbspath) {
    if (isWindows ? /^[a-z]:[/\\]/i.test(path) : path.startsWith('/')) return scalar(cleaned(slashed(path)), traceOf(argument))
    // Windows has shares, and a working directory for each drive.
    const isResolved = base !== undefined && (!isWindows || (DRIVE.test(base) && !/^[/\\]|:/.test(path)))
    return textOrOpaque(isResolved ? cleaned(`${base}/${slashed(path)}`) : undefined, trace)
  }
  if (!path.startsWith('~')) return scalar(path, traceOf(argument))
  if (/^~[^/\\]/.test(path)) return failure(argument)
  if (base === undefined || (isWindows && !DRIVE.test(base))) return blank('opaque', trace)
  const expanded = cleaned(slashed(`${base}/${path.slice(1)}`))
  return scalar(isWindows ? expanded.replaceAll('/', '\\') : expanded, trace)
}

const cleaned = (absolute: string): string =>
  DRIVE.test(absolute) ? absolute.slice(0, 2) + cleanPath(absolute.slice(2)) : cleanPath(absolute)
