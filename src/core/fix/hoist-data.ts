import { relativePath } from '../base/paths'
import { referencesOf } from '../config/references'
import { targetOf } from '../config/target'
import type { ModuleNode, Resource } from '../config/types'
import type { GraphNode } from '../graph/types'
import { attributeOf } from '../hcl/ast'
import { textOf } from '../hcl/source'
import { traversalOf, type Traversal } from '../hcl/traversal'
import type { RootModel } from '../model/root-model'
import { appendToBlock, insertBlock, isEditable, replace, rewrittenLines, type TextEdit } from './edits'

/** What a reference inside a module is called in its caller; `undefined` when it has no name there. */
function inCaller({ call, parent, definition }: ModuleNode, traversal: Traversal): TextEdit[] | undefined {
  const { file, start, root, steps } = traversal
  const target = targetOf(traversal)
  if (root === 'path' && steps[0]?.key === 'module') {
    const way = relativePath(parent?.definition?.dir ?? '.', definition?.dir ?? '.')
    const isInterpolated = file.text.slice(start - 2, start) === '${' && file.text[traversal.end] === '}'
    return [
      isInterpolated
        ? replace({ file, start: traversal.end, end: traversal.end + 1 }, `}/${way}`)
        : replace(traversal, `"\${path.module}/${way}"`),
    ]
  }
  if (!target) return []
  const variable = target.kind === 'variable' ? definition?.variables.get(target.name) : undefined
  const value = variable && call && (attributeOf(call.body, target.name) ?? attributeOf(variable.body, 'default'))?.expression
  if (!value || /\b(each|count)\./.test(textOf(value))) return undefined
  return [replace({ file, start, end: target.end }, traversalOf(value) || value.kind === 'literal' ? textOf(value) : `(${textOf(value)})`)]
}

/** Moves a data source to every caller of its module, and hands it back in as a variable. */
export function hoistEdits({ configuration }: RootModel, node: GraphNode, data: Resource): TextEdit[] | undefined {
  const { definition } = node.module
  const variable = `${data.name}_lookup`
  if (!definition || data.provider || definition.variables.has(variable)) return undefined
  const edits = [
    replace(data.block, `variable "${variable}" {\n  description = "The result of a ${data.type} lookup."\n  type        = any\n}`),
  ]
  for (const { span } of node.dependents.flatMap(({ origins, kind }) => (kind === 'reference' || kind === 'depends_on' ? origins : []))) {
    edits.push(replace({ file: span.file, start: span.start, end: targetOf(span as Traversal)?.end ?? span.end }, `var.${variable}`))
  }
  for (const module of configuration.modules.filter((each) => each.definition === definition)) {
    const { call, parent } = module
    const name = `${call?.name}_${data.name}`
    const rewrites = referencesOf(data).map(({ traversal }) => inCaller(module, traversal))
    const isFree = !parent?.definition?.resources.has(`data.${data.type}.${name}`)
    // A call that maps providers would leave the data source with another configuration.
    if (!call || call.providers.length > 0 || !isFree || !rewrites.every((each) => each !== undefined)) return undefined
    const lines = rewrittenLines(data.block, [replace(data.header, `data "${data.type}" "${name}"`), ...rewrites.flat()])
    edits.push(appendToBlock(call.block, [`${variable} = data.${data.type}.${name}`]), insertBlock(call.block, lines))
  }
  return edits.every(({ span }) => isEditable(span)) ? edits : undefined
}
