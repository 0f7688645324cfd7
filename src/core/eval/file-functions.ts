import picomatch from 'picomatch/posix.js'
import { joinPath, relativePath } from '../base/paths'
import type { Expression, ExpressionOf } from '../hcl/ast'
import { findTraversals } from '../hcl/traversal'
import { asString } from './convert'
import { evaluate } from './evaluate'
import { contentsOf } from './file-bytes'
import { bind, type Context } from './module-instance'
import { allOf } from './trace'
import { withType, PRIMITIVE_TYPES } from './typing'
import { blank, blankFrom, chosenBy, compareText, entriesOf, routed, scalar, shapeOf, traceOf, type Value } from './value'

type Call = ExpressionOf<'call'>

export const FILE_FUNCTION = /^(file(base64|md5|sha1|sha256|sha512|base64sha256|base64sha512|exists|set)?|templatefile)$/

/** Terraform refuses to say whether a folder exists. */
const EXISTENCE = new Map<string | undefined, boolean | null>([
  ['file', true],
  ['nothing', false],
  ['folder', null],
])

export function callFileFunction(call: Call, args: Value[], context: Context): Value {
  const { world, files } = context.evaluator
  const value = fileResult(call, args, context)
  if (!world.variation || call.name === 'fileset' || call.name === 'fileexists') return value
  const written = args[0] && asString(args[0])
  const read = world.variation.read(written === undefined ? undefined : (files.resolve(written) ?? written), value)
  return read === value ? value : routed(read, { kind: 'hop', owner: context.owner, span: call })
}

/** Terraform refuses a template that names what it was not given, even in a branch that is not taken. */
function isSupplied(template: Expression, variables: Value): boolean {
  const given = entriesOf(variables).map(([name]) => name)
  let isComplete = true
  findTraversals(template, given, () => (isComplete = false))
  return isComplete
}

function fileResult(call: Call, args: Value[], context: Context): Value {
  const [pathValue, second] = args
  const written = pathValue && asString(pathValue)
  if (!pathValue || written === undefined) return blankFrom(args) ?? blank('error', allOf(args.map(traceOf)))
  const { evaluator, owner } = context
  const { files } = evaluator
  const path = files.resolve(written)
  if (call.name === 'fileset') return fileset(call, path, args, context)
  if (path !== undefined) files.note(path)
  if (call.name === 'templatefile' && path !== undefined && contentsOf('file', files.bytesAt(path)) === null)
    return blank('error', { kind: 'file', owner, span: call, path })
  if (call.name === 'templatefile' && path !== undefined && second?.type === 'map' && files.textAt(path) !== undefined) {
    const template = files.templateAt(path)
    if (!template || !isSupplied(template, second)) return blank('error', { kind: 'file', owner, span: call, path })
    const inner = entriesOf(second).reduce<Context>((outer, [key, value]) => bind(outer, key, value), { ...context, bindings: undefined })
    return routed(evaluate(template, inner), { kind: 'hop', owner, span: call })
  }
  const result =
    path === undefined
      ? undefined
      : call.name === 'fileexists'
        ? EXISTENCE.get(files.kindAt(path))
        : contentsOf(call.name, files.bytesAt(path))
  const text = call.name === 'file' && typeof result === 'string' ? result : undefined
  const trace = allOf([{ kind: 'file', owner, span: call, path: path ?? written, value: text }, ...args.slice(1).map(traceOf)])
  const unknown = blankFrom(args)
  if (unknown?.type === 'unknown') return unknown
  // A plan that succeeded had the file, even if it is gone now. Only `try` and `can` outlive a missing one.
  const isMissing = result === undefined && context.isTried && path !== undefined && files.kindAt(path) === 'nothing'
  const fails = result === null || isMissing || args.length !== (call.name === 'templatefile' ? 2 : 1)
  return chosenBy(fails ? blank('error', trace) : result === undefined ? blank('opaque', trace) : scalar(result, trace), shapeOf(pathValue))
}

/** One level of a pattern in the library's dialect, which has more operators than Terraform's. `undefined` if it is malformed. */
function globOf(segment: string): string | undefined {
  if (segment === '**') return segment
  const tokens = segment.match(/\\.|\[(?:\\.|[^\]\\])+\]|\{[^{}]*\}|\*+|./gsu) ?? []
  const globs = tokens.map((token) => {
    if (/^[[{\\]$/.test(token)) return undefined
    if (token.startsWith('[')) return token.replace('[!', '[\\!')
    if (!token.startsWith('{')) return token.startsWith('*') ? '*' : token.replace(/^[()|+@!"]$/, '\\$&')
    const choices = token.slice(1, -1).split(',').map(globOf)
    return choices.includes(undefined) ? undefined : choices.length === 1 ? choices.join() : `{${choices.join()}}`
  })
  return globs.includes(undefined) ? undefined : globs.join('')
}

/** Each name comes from its own file. */
function fileset(call: Call, dir: string | undefined, args: Value[], { evaluator, owner }: Context): Value {
  const pattern = args[1] && asString(args[1])
  const chooser = allOf(args.map(traceOf))
  if (pattern === undefined) return blankFrom(args) ?? blank('error', chooser)
  if (dir === undefined) return blank('opaque', chooser)
  const segments = pattern.split('/')
  const firstWild = segments.findIndex((segment, index) => index === segments.length - 1 || /[*?[{\\]/.test(segment))
  const base = joinPath(dir, ...segments.slice(0, firstWild))
  const rest = segments.slice(firstWild).join('/')
  const below = evaluator.files.below(base, rest.includes('**') ? Infinity : segments.length - firstWild)
  if (!below) return blank('opaque', chooser)
  const globs = segments.slice(firstWild).map(globOf)
  if (globs.includes(undefined)) return blank(below.length > 0 ? 'error' : 'opaque', chooser)
  const matches = picomatch(globs.join('/') || '/', { dot: true, noextglob: true, nonegate: true, posix: true, strictSlashes: true })
  const paths = below.filter((name) => matches(name)).map((name) => joinPath(base, name))
  for (const path of paths) evaluator.files.note(path)
  const items = paths.sort(compareText).map((path) => scalar(relativePath(dir, path), { kind: 'file', owner, span: call, path }))
  const set: Value = { type: 'set', items, trace: allOf(items.map(shapeOf)) }
  return chosenBy(withType(set, { kind: 'set', element: PRIMITIVE_TYPES.string }), chooser)
}
