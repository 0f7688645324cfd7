import { UserError } from '../../base/errors'
import { placeOf } from '../../base/range'
import { keySuffix } from '../../config/address'
import type { ModuleDefinition } from '../../config/types'
import { usesIn, type Use } from '../../config/uses'
import { childrenOf, visit, visitAttributes, type Expression } from '../../hcl/ast'
import { encloses, rangeOf, textOf, type Span } from '../../hcl/source'
import { replace, type TextEdit } from '../edits'
import { commonKeys, keyOfBlock, type Counted, type Keying } from './keying'
import { elementName, freshName, loopOver } from './loops'

/** The expression that has the name as a direct part. */
function parentOf({ holder, block }: Use, name: Span): Expression | undefined {
  let parent: Expression | undefined
  const search = (expression: Expression): void => {
    if (!encloses(expression, name)) return
    visit(expression, (node) => {
      if (childrenOf(node).some(({ start, end }) => start === name.start && end === name.end)) parent = node
    })
  }
  const owner = holder ?? block
  if (owner && 'body' in owner) visitAttributes(owner.body, ({ expression }) => search(expression))
  else if (owner) search(owner.expression)
  return parent
}

/** The start of a list of the instances in their old order. `rest` is applied to each, and is followed by the end. */
function inOrder(keying: Keying, name: string, rest: string): [start: string, end: string] {
  if (keying.kind === 'toggle') return [`values(${name})`, '']
  const item = keying.kind === 'list' ? elementName(keying, rest) : freshName('index', rest)
  if (keying.kind === 'position') return [`[for ${item} in range(length(${name})) : ${name}[${item}]`, ']']
  const [start = '', end = ''] = loopOver(keying, item, `${name}[${item}${keying.step}]\0`).split('\0')
  return [`[${start}`, `${end}]`]
}

/** Rewrites the brackets after `name`, which hold a position. */
export function indexEdits(keying: Keying, name: Span, { key, end }: { key: Expression; end: number }, isAddress: boolean): TextEdit[] {
  const { file } = name
  const mayNameKey = isAddress || keying.kind !== 'list' || keying.isConstant
  const known = key.kind === 'literal' && mayNameKey ? commonKeys(keying)?.[Number(key.value)] : undefined
  if (known !== undefined) return [replace({ file, start: name.end, end }, keySuffix(known))]
  if (keying.kind === 'toggle') return [replace(name, `values(${textOf(name)})`)]
  const [open, close] = keying.kind === 'list' ? [`[${keying.list}[`, `]${keying.step}]`] : ['[tostring(', ')]']
  return [replace({ file, start: name.end, end: key.start }, open), replace({ file, start: key.end, end }, close)]
}

/** `depends_on` and `replace_triggered_by` take addresses, whose keys cannot be computed. */
function addressEdits(keying: Keying, { role, target, traversal }: Use, parent: Expression | undefined): TextEdit[] {
  const [first] = target.rest
  const end = first?.indexed ? first.end : parent?.kind === 'index' ? parent.end : undefined
  if (end === undefined) return []
  const index = first?.indexed ? Number(first.key) : keying.kind === 'toggle' ? 0 : NaN
  const key = commonKeys(keying)?.[index]
  const brackets = { file: traversal.file, start: target.end, end }
  const isQuoted = traversal.file.text[traversal.start - 1] === '"'
  if (key !== undefined && !isQuoted) return [replace(brackets, keySuffix(key))]
  // Terraform waits for every instance, whichever is named.
  if (role === 'depends_on') return [replace({ ...brackets, end: traversal.end }, '')]
  throw new UserError(
    `replace_triggered_by at ${placeOf(rangeOf(traversal))} names an instance of ${target.key} by its index, and cannot compute the new key.`,
    'Take that entry out, convert both blocks, and put it back with each.key.',
  )
}

function editsOf(keying: Keying, use: Use): TextEdit[] {
  const { traversal, target, role } = use
  const name = { file: traversal.file, start: traversal.start, end: target.end }
  const parent = parentOf(use, name)
  if (role === 'depends_on' || role === 'replace_triggered_by') return addressEdits(keying, use, parent)
  if (parent?.kind === 'call' && parent.name === 'length' && !parent.expandsLast) {
    // A block that is counted by this one can then be converted by the same list.
    const followsList = keying.kind === 'list' && keying.condition === undefined && use.argument === 'count'
    return followsList ? [replace(name, keying.written)] : []
  }
  const isSource = parent?.start === name.start
  if (isSource && parent.kind === 'index') return indexEdits(keying, name, parent, false)
  if (!isSource || parent.kind !== 'splat' || keying.kind === 'toggle') return [replace(name, inOrder(keying, textOf(name), '').join(''))]
  const [start, end] = inOrder(keying, textOf(name), textOf(parent.each))
  return [replace({ ...name, end: parent.each.start }, start), replace({ file: name.file, start: parent.end, end: parent.end }, end)]
}

/** Other blocks keep reading the instances by position, in the old order. */
export function readerEdits(definition: ModuleDefinition, block: Counted, keying: Keying): TextEdit[] {
  const key = keyOfBlock(block)
  return usesIn(definition).flatMap((use) => (use.target.key === key ? editsOf(keying, use) : []))
}
