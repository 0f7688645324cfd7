import type { Declaration } from '../config/types'
import { bodyFormOf, formOf } from '../edits/forms'
import { isPatched } from '../edits/versions'
import { readersIn } from '../eval/files-read'
import type { Graph, GraphNode } from '../graph/types'
import type { Body, Expression } from '../hcl/ast'
import { textOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'

const syntaxOf = (declaration: Declaration): Expression | Body => (declaration.kind === 'local' ? declaration.expression : declaration.body)

function hasSameSyntax(was: Declaration, is: Declaration): boolean {
  const [a, b] = [syntaxOf(was), syntaxOf(is)]
  const spell = (syntax: Expression | Body): string => ('kind' in syntax ? formOf(syntax) : bodyFormOf(syntax))
  return a === b || spell(a) === spell(b)
}

function isSame(was: Declaration | undefined, is: Declaration | undefined, trustsText: boolean): boolean {
  if (!was || !is || was === is) return was === is
  const isOverridden = (declaration: Declaration): boolean => 'block' in declaration && declaration.body !== declaration.block.body
  return (
    !isOverridden(was) &&
    !isOverridden(is) &&
    was.span.file.name.endsWith('.json') === is.span.file.name.endsWith('.json') &&
    textOf(was.span) === textOf(is.span) &&
    (trustsText || hasSameSyntax(was, is))
  )
}

/** Tells the nodes that may give another value than in `planned`, whatever they refer to: those edited, and those that read files. */
export function editedNodes(model: RootModel, planned: RootModel): (node: GraphNode) => boolean {
  const definitions = new Set(model.configuration.modules.flatMap(({ definition }) => definition ?? []))
  const readers = new Set([...definitions].flatMap((definition) => readersIn(definition)))
  const trustsText = !isPatched(model) && !isPatched(planned)
  return ({ address, declaration, module, dependencies }) => {
    const former = planned.graph.byAddress.get(address)
    if (!former || (declaration && readers.has(declaration)) || !isSame(former.declaration, declaration, trustsText)) return true
    return former.module.definition?.dir !== module.definition?.dir || former.dependencies.length !== dependencies.length
  }
}

/** Each node after all that it waits for, as far as cycles allow. */
export function inOrder({ nodes }: Graph): GraphNode[] {
  const next = new Int32Array(nodes.length).fill(-1)
  const ordered: GraphNode[] = []
  for (const start of nodes) {
    const stack = next[start.index] === -1 ? [start] : []
    for (let node = stack.at(-1); node; node = stack.at(-1)) {
      const at = Math.max(0, next[node.index] ?? 0)
      next[node.index] = at + 1
      const dependency = node.dependencies[at]?.to
      if (!dependency) ordered.push(stack.pop() as GraphNode)
      else if (next[dependency.index] === -1) stack.push(dependency)
    }
  }
  return ordered
}
