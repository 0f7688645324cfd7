import type { Path } from '../base/json'
import type { Location } from '../base/range'
import type { DataNode } from '../data/tree'
import { dataFile, unlessUnreadable } from '../eval/data-files'
import { attributeOf, ungrouped, type Expression } from '../hcl/ast'
import { parseLoneExpression } from '../hcl/parse'
import type { Span } from '../hcl/source'
import { traversalOf } from '../hcl/traversal'
import { mentionAt } from '../language/locate'
import { addressAt } from '../language/navigation'
import type { RootModel } from '../model/root-model'
import { spellPath, treeOf } from './subject'

const holds = ({ start, end }: Pick<Span, 'start' | 'end'>, offset: number): boolean => start <= offset && offset <= end

function pathInData(node: DataNode, offset: number): Path {
  if (node.kind !== 'map' && node.kind !== 'list') return []
  const index = node.entries.findLastIndex((entry) => holds(entry, offset))
  const entry = node.entries[index]
  return entry && !entry.key?.merges ? [entry.key?.name ?? index, ...pathInData(entry.value, offset)] : []
}

function pathInLiteral(model: RootModel, written: Expression, offset: number): Path {
  const expression = ungrouped(written)
  if (expression.kind === 'tuple') {
    const index = expression.items.findIndex((item) => holds(item, offset))
    const item = expression.items[index]
    return item ? [index, ...pathInLiteral(model, item, offset)] : []
  }
  const item =
    expression.kind === 'object' && expression.items.find(({ key, value }) => holds({ start: key.start, end: value.end }, offset))
  if (!item || item.key.kind !== 'literal' || model.secrets.hides(item.key)) return []
  return [String(item.key.value), ...pathInLiteral(model, item.value, offset)]
}

/** Spells the narrowest thing at a place that can be supposed to change. Between blocks, that is the file. */
export function subjectAt(model: RootModel, at: Location): string | null {
  const { configuration, inputs, graph, source, secrets } = model
  const { filename } = at
  const file = configuration.files.get(filename) ?? inputs.files.find(({ name }) => name === filename)
  if (!file) {
    const text = unlessUnreadable(() => source.read(filename))?.replace(/^\uFEFF/, '')
    if (text === undefined) return null
    const tree = /\.(ya?ml|json)$/.test(filename) && !secrets.hidesFile(filename) ? treeOf(model, filename) : undefined
    const keys = tree ? spellPath(pathInData(tree, dataFile(filename, text).offsetAt(at))).replace(/^\./, '') : ''
    return keys ? `${filename}:${keys}` : filename
  }
  const offset = file.offsetAt(at)
  const mention = mentionAt(model, at)
  const [mentioned] = mention?.nodes ?? []
  if (mention && (mentioned?.kind === 'variable' || mentioned?.kind === 'local')) {
    const reference = parseLoneExpression(file.text.slice(mention.span.start, mention.span.end))
    const steps = (reference && traversalOf(reference)?.steps) ?? []
    const keys = steps.filter((_, index) => index > 0 && mention.span.start + (steps[index - 1]?.end ?? 0) < offset)
    return mentioned.address + spellPath(keys.map(({ key }) => key))
  }
  for (const { address, declaration, module } of mention ? [] : graph.nodes) {
    const given =
      declaration?.kind === 'local'
        ? [declaration]
        : declaration?.kind !== 'variable'
          ? []
          : module.call
            ? [attributeOf(module.call.body, declaration.name), attributeOf(declaration.body, 'default')]
            : (inputs.assignments.get(declaration.name) ?? []).map((each) => ('attribute' in each ? each.attribute : undefined))
    const expression = given.find((each) => each?.expression.file === file && holds(each.expression, offset))?.expression
    if (expression) return address + spellPath(pathInLiteral(model, expression, offset))
  }
  return addressAt(model, at) ?? filename
}
