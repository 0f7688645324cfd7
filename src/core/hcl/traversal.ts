import type { Key } from '../base/json'
import { childrenOf, type Expression } from './ast'
import type { Span } from './source'

export interface TraversalStep {
  key: Key
  /** Written in brackets, or as `.0`. */
  indexed: boolean
  end: number
}

/** A name and the constant steps after it. The span also covers computed steps and splats that follow. */
export interface Traversal extends Span {
  root: string
  steps: TraversalStep[]
}

/** Reads a chain of steps that starts at a name. Computed keys are passed to `onComputed`. */
export function traversalOf(expression: Expression, onComputed?: (key: Expression) => void): Traversal | undefined {
  let steps: TraversalStep[] = []
  let node = expression
  while (node.kind === 'get' || node.kind === 'index' || node.kind === 'splat') {
    if (node.kind === 'get') steps.push({ key: node.name, indexed: false, end: node.end })
    else if (node.kind === 'index' && node.key.kind === 'literal') {
      const { value } = node.key
      steps.push({ key: typeof value === 'number' ? value : String(value), indexed: true, end: node.end })
    } else {
      steps = []
      onComputed?.(node.kind === 'index' ? node.key : node.each)
    }
    node = node.source
  }
  if (node.kind === 'name')
    return { file: expression.file, start: expression.start, end: expression.end, root: node.name, steps: steps.toReversed() }
  onComputed?.(node)
  return undefined
}

/** Calls `found` for every traversal whose root is not bound by a `for` expression or listed in `bound`. */
export function findTraversals(expression: Expression, bound: readonly string[], found: (traversal: Traversal) => void): void {
  switch (expression.kind) {
    case 'literal':
      return
    case 'name':
    case 'get':
    case 'index':
    case 'splat': {
      const traversal = traversalOf(expression, (computed) => findTraversals(computed, bound, found))
      if (traversal && !bound.includes(traversal.root)) found(traversal)
      return
    }
    case 'for': {
      const inner = [...bound, expression.valueName, expression.keyName ?? expression.valueName]
      for (const child of childrenOf(expression)) findTraversals(child, child === expression.collection ? bound : inner, found)
      return
    }
    default:
      for (const child of childrenOf(expression)) findTraversals(child, bound, found)
  }
}
