import { childrenOf, ungrouped, type Expression, type ExpressionOf, type ObjectItem } from '../hcl/ast'
import { spanning, textOf, type Span } from '../hcl/source'
import { align } from './align'
import { formOf, shapeOf } from './forms'
import { listEdits, pairByName, replaced, stepInto, within, type Pair, type SyntaxEdit } from './pair'
import { changedLines, heredocEdits, isHeredoc, templateEdits } from './template-edits'

function withChildren(node: Expression, children: Expression[]): Expression {
  const [first = node, second = node, third = node] = children
  switch (node.kind) {
    case 'template':
      return { ...node, parts: children }
    case 'call':
      return { ...node, args: children }
    case 'tuple':
      return { ...node, items: children }
    case 'join':
      return { ...node, loop: first }
    case 'get':
      return { ...node, source: first }
    case 'index':
      return { ...node, source: first, key: second }
    case 'splat':
      return { ...node, source: first, each: second }
    case 'for':
      return {
        ...node,
        collection: first,
        key: node.key && second,
        value: node.key ? third : second,
        condition: node.condition && children.at(-1),
      }
    case 'conditional':
      return { ...node, condition: first, whenTrue: second, whenFalse: third }
    case 'binary':
      return { ...node, left: first, right: second }
    case 'unary':
      return { ...node, operand: first }
    default:
      return node
  }
}

/** A name with constant steps is one reference, and is edited as a whole. */
function isPlainReference(node: Expression): boolean {
  return (
    node.kind === 'name' ||
    ((node.kind === 'get' || (node.kind === 'index' && node.key.kind === 'literal')) && isPlainReference(node.source))
  )
}

/** Whether the children of two nodes play the same parts, so that they can be compared one by one. */
function correspond(old: Expression, now: Expression, isSame: (old: Expression, now: Expression) => boolean): boolean {
  if (old.kind !== now.kind || isPlainReference(old) || isPlainReference(now) || childrenOf(old).length + childrenOf(now).length === 0)
    return false
  if (old.kind === 'call' && now.kind === 'call' && old.expandsLast === now.expandsLast)
    return (
      old.name === now.name || (old.args.length === now.args.length && old.args.some((arg, index) => isSame(arg, now.args[index] ?? now)))
    )
  // Another operator can bind differently, and so move the operands.
  if (old.kind === 'binary' && now.kind === 'binary')
    return (
      isSame(old.left, now.left) || isSame(old.right, now.right) || (old.left.kind === now.left.kind && old.right.kind === now.right.kind)
    )
  return shapeOf(old) === shapeOf(now)
}

/** A function's name or an operator. */
function headOf(node: Expression): Span {
  const { file } = node
  if (node.kind !== 'binary') return { file, start: node.start, end: file.text.indexOf('(', node.start) }
  const start = file.text.indexOf(node.operator, node.left.end)
  return { file, start, end: start + node.operator.length }
}

/** The smallest parts in which two expressions differ. */
export function expressionEdits(given: Pair<Expression>, isLine = false): SyntaxEdit[] {
  const pair = { ...given, old: ungrouped(given.old), now: ungrouped(given.now) }
  const { old, now, key, follow } = pair
  const isSame = (a: Expression, b: Expression): boolean => formOf(a) === formOf(b) || follow(formOf(a)) === formOf(b)
  if (isSame(old, now)) return []
  if (old.kind === 'object' && now.kind === 'object') return objectEdits({ ...pair, old, now })
  if (old.kind === 'literal' && now.kind === 'literal')
    return heredocEdits({ ...pair, old, now }) ?? [{ ...replaced(pair), isLiteral: true }]
  if (old.kind === 'template' && now.kind === 'template' && !isLine && textOf(now).includes('\n'))
    return templateEdits({ ...pair, old, now }, (line) => expressionEdits(line, true))
  if (!correspond(old, now, isSame)) return [isHeredoc(old) && isHeredoc(now) ? changedLines(pair) : replaced(pair)]

  const children = within(pair, childrenOf, withChildren)
  const [olds, nows] = [children.old.map((child) => follow(formOf(child))), children.now.map(formOf)]
  const isPermuted = olds.join() !== nows.join() && olds.toSorted().join() === nows.toSorted().join()
  if (isPermuted && shapeOf(old) === shapeOf(now)) return [replaced(pair, 'reordered')]
  const isList = now.kind === 'tuple' || now.kind === 'template' || (now.kind === 'call' && olds.length !== nows.length)
  const pairings = isList ? align(olds, nows) : nows.map((_, index) => ({ kind: 'changed' as const, old: index, now: index }))
  // A string that has been put together differently reads better as one edit than as its pieces.
  if (now.kind === 'template' && pairings.some(({ kind }) => kind !== 'changed')) return [replaced(pair)]
  const inner = listEdits(children, pairings, {
    keyOf: (_, index) => (now.kind === 'tuple' && index !== undefined ? `${key}[${index}]` : key),
    descend: (child) => expressionEdits(child),
    holder: now,
    isOrdered: now.kind === 'tuple',
  })
  if (shapeOf(old) === shapeOf(now)) return inner
  const head: SyntaxEdit = {
    kind: 'changed',
    key,
    span: headOf(now),
    oldSpan: headOf(old),
    undone: () => pair.inNow(withChildren(old, children.now)),
    applied: () => pair.inOld(withChildren(now, children.old)),
  }
  return [head, ...inner]
}

type Entry = ObjectItem & Span

function objectEdits(pair: Pair<ExpressionOf<'object'>>): SyntaxEdit[] {
  const entries = within(
    pair,
    ({ items }) => items.map((item): Entry => ({ ...item, ...spanning(item.key, item.value) })),
    (object, items) => ({ ...object, items }),
  )
  const names = (side: Entry[]): string[] => side.map(({ key }) => pair.follow(formOf(key)))
  const isRenamed = (from: number, to: number): boolean => {
    const [old, now] = [entries.old[from]?.value, entries.now[to]?.value]
    return old !== undefined && now !== undefined && formOf(old) === formOf(now) && (from === to || old.kind === 'object')
  }
  return listEdits(entries, pairByName(names(entries.old), names(entries.now), isRenamed), {
    keyOf: ({ key }) => (key.kind === 'literal' ? stepInto(pair.key, String(key.value)) : pair.key),
    descend: (entry) => [
      ...expressionEdits(
        within(
          entry,
          ({ key }) => key,
          (item, key) => ({ ...item, key }),
          pair.key,
        ),
      ).map((edit): SyntaxEdit => (edit.isLiteral ? { ...edit, kind: 'renamed', isLiteral: false } : edit)),
      ...expressionEdits(
        within(
          entry,
          ({ value }) => value,
          (item, value) => ({ ...item, value }),
        ),
      ),
    ],
    holder: pair.now,
    isOrdered: false,
  })
}
