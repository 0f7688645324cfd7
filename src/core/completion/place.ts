import { cached } from '../base/collections'
import { joinPath } from '../base/paths'
import type { Location } from '../base/range'
import { isConfiguration, isVariables } from '../config/module-files'
import type { ModuleNode } from '../config/types'
import { unlessUnreadable } from '../eval/data-files'
import type { Block, Body, Expression, Loop } from '../hcl/ast'
import { parseLoneExpression } from '../hcl/parse'
import { SourceFile } from '../hcl/source'
import { RootModel } from '../model/root-model'
import { moduleOfFile } from '../schema/lookup'
import type { BlockStep, Schemas } from '../schema/types'
import type { LiveFacts } from '../values/facts'
import { readersOf } from '../values/sites'
import { scopeOf } from '../values/subject'
import { isLoop, Scan, unquoted, type Frame, type Token } from './scan'

export interface Sources {
  model: RootModel
  facts: LiveFacts | undefined
  schemas: Schemas | undefined
}

export type LoopHead = Pick<Loop, 'keyName' | 'valueName' | 'collection'>

/** What is around the cursor. */
export interface Place extends Sources {
  file: SourceFile
  kind: 'configuration' | 'variables' | 'template'
  module: ModuleNode
  offset: number
  /** What is open, outermost first. */
  frames: Frame[]
  /** The innermost. */
  frame: Frame
  /** The part of a name that is before the cursor. */
  typed: string
  /** The innermost frame's, without that name. */
  tokens: Token[]
  steps: BlockStep[]
  /** The same blocks, as far as the parser could read them. */
  blocks: Block[]
  /** The argument whose value the cursor is in. */
  argument: string | undefined
  /** The frames inside that value. */
  inner: Frame[]
  /** The `for` expressions and directives whose names can be used here, outermost first. */
  loops: LoopHead[]
}

const KEYWORDS = new Set(['for', 'in', 'if'])

/** Whether an expression can end with the token at `index`. */
export function endsOperand(tokens: Token[], index: number): boolean {
  const token = tokens[index]
  if (!token) return false
  if (tokens[index - 1]?.text === '.') return token.kind !== 'mark' || token.text === '*'
  return token.kind !== 'mark' && !KEYWORDS.has(token.text)
}

export function expressionOf({ text }: SourceFile, tokens: Token[]): Expression | undefined {
  return tokens[0] && parseLoneExpression(text.slice(tokens[0].start, tokens.at(-1)!.end))
}

/** The operand that the tokens end with, such as `a.b[0]` or `f(x).c`. */
export function lastOperand(file: SourceFile, tokens: Token[]): Expression | undefined {
  let first = tokens.length - 1
  if (!endsOperand(tokens, first)) return undefined
  for (;;) {
    if (tokens[first - 1]?.text === '.' && first > 1) first -= 2
    else if (/^[([]$/.test(tokens[first]!.kind) && endsOperand(tokens, first - 1)) first--
    else return expressionOf(file, tokens.slice(first))
  }
}

/** A `for` expression's names are bound only after its colon, which is the first that no `?` claims. */
function loopOf(file: SourceFile, tokens: Token[], isDirective: boolean): LoopHead[] {
  if (!isLoop(tokens)) return []
  const from = tokens.findIndex(({ text }) => text === 'in') + 1
  let questions = 0
  const to = isDirective ? tokens.length : tokens.findIndex(({ text }) => (questions += text === '?' ? 1 : text === ':' ? -1 : 0) < 0)
  if (from === 0 || to < 0) return []
  const [first = '', second] = tokens.slice(1, from - 1).flatMap(({ kind, text }) => (kind === 'name' ? [text] : []))
  const collection = expressionOf(file, tokens.slice(from, to)) ?? { kind: 'invalid', file, start: 0, end: 0 }
  return [{ keyName: second && first, valueName: second ?? first, collection }]
}

function blocksAt(body: Body | undefined, [start, ...rest]: (number | undefined)[]): Block[] {
  const block = body?.blocks.find((each) => each.start === start)
  return block ? [block, ...blocksAt(block.body, rest)] : []
}

const neighbours = new WeakMap<RootModel, Map<string, RootModel>>()

/** A module that the open root does not call is read as a root of its own. */
function sourcesFor(sources: Sources, filename: string): Sources {
  const { model } = sources
  const root = joinPath(filename, '..')
  if (model.configuration.modules.some(({ definition }) => definition?.dir === root)) return sources
  const known = cached(neighbours, model, () => new Map<string, RootModel>())
  const other = cached(known, root, () => new RootModel(model.source, { root, flavour: model.options.flavour }))
  other.inheritSecrets(model.knownSecrets)
  return { ...sources, model: other, facts: undefined }
}

function kindOf({ model, facts }: Sources, filename: string): Place['kind'] | undefined {
  if (isConfiguration(filename) || isVariables(filename))
    return filename.endsWith('.json') ? undefined : isVariables(filename) ? 'variables' : 'configuration'
  return filename.endsWith('.tftpl') || !readersOf(scopeOf(model, facts), filename).next().done ? 'template' : undefined
}

/** With `wholeName`, the cursor is taken to be at the end of the name that it is in. */
export function placeAt(given: Sources, at: Location, wholeName = false): Place | undefined {
  const { filename } = at
  const kind = kindOf(given, filename)
  if (!kind) return undefined
  const sources = kind === 'configuration' ? sourcesFor(given, filename) : given
  const { model } = sources
  const parsed = model.parsed.get(filename)
  const file = parsed?.file ?? new SourceFile(filename, unlessUnreadable(() => model.source.read(filename)) ?? '')
  const cursor = file.offsetAt(at)
  const offset = cursor + (wholeName ? /^(?:[\p{ID_Continue}-]|::)*/u.exec(file.text.slice(cursor))![0].length : 0)
  const frames = new Scan(file.text.slice(0, offset), kind === 'template' ? kind : 'body').open
  const frame = frames.at(-1)!
  const last = frame.tokens.at(-1)
  const typed = last?.kind === 'name' && last.end === offset ? last.text : ''
  const bodies = frames.filter((each) => each.kind === 'body')
  const headers = bodies.slice(0, -1).map(({ tokens }) => tokens)
  const [name, equals] = bodies.at(-1)?.tokens ?? []
  return {
    ...sources,
    file,
    kind,
    module: moduleOfFile(model, filename) ?? model.configuration.root,
    offset,
    frames,
    frame,
    typed,
    tokens: typed ? frame.tokens.slice(0, -1) : frame.tokens,
    steps: headers.map(([type, ...labels]) => ({ type: type?.text ?? '', labels: labels.map(unquoted) })),
    blocks: blocksAt(
      parsed?.body,
      headers.map(([type]) => type?.start),
    ),
    argument: equals?.text === '=' ? name?.text : undefined,
    inner: frames.slice(bodies.length),
    loops: frames.flatMap((each) =>
      each.kind === '[' || each.kind === '{' ? loopOf(file, each.tokens, false) : each.loops.flatMap((loop) => loopOf(file, loop, true)),
    ),
  }
}

/** The other arguments, blocks or keys of the innermost frame, on both sides of the cursor. */
export function siblingsOf({ file, frames, frame, offset, typed }: Place): Set<string> {
  const whole = new Scan(file.text, frames[0]?.kind === 'body' ? 'body' : 'template').frames.get(frame.start)
  return new Set(whole?.names.filter(({ start }) => start !== offset - typed.length).map(unquoted))
}

/** What follows the cursor on its line. */
export function restOfLine({ file, offset }: Place): string {
  return file.text.slice(offset, file.line(file.lineAt(offset)).end)
}

/** The name of the function whose arguments are in `frame`. */
export function calleeOf({ frames }: Place, frame: Frame | undefined): string | undefined {
  const tokens = (frame?.kind === '(' && frames[frames.indexOf(frame) - 1]?.tokens) || []
  return tokens.at(-1)?.kind === 'name' && endsOperand(tokens, tokens.length - 1) ? tokens.at(-1)?.text.replace(/^core::/, '') : undefined
}
