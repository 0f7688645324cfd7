import { uniqueBy } from '../base/collections'
import { referencesOf } from '../config/references'
import { targetOf } from '../config/target'
import type { Resource } from '../config/types'
import { expansionAttributeOf } from '../eval/expansion'
import type { GraphNode } from '../graph/types'
import { conditionsOf, watchesOf } from '../graph/watch'
import { blocksOf, visitAttributes, type Block } from '../hcl/ast'
import { rangeOf, textOf } from '../hcl/source'
import { findTraversals } from '../hcl/traversal'
import type { RootModel } from '../model/root-model'
import { appendToBlock, insertBlock, isEditable, remove, replace, rewrittenLines, type TextEdit } from './edits'
import { hoistEdits } from './hoist-data'
import type { FixContext, Proposal } from './proposal'

const RULE = 'deferred-read'
const CAVEAT = 'It is then read during the plan. That is wrong if it looks up something that the pending change creates.'

/** A value that comes through a local makes a read wait only while it is unknown. */
function throughLocals({ module }: GraphNode, data: Resource): TextEdit[] | undefined {
  const taken = new Set(module.definition?.locals.keys())
  const names = new Map<string, string>()
  const edits = referencesOf(data).flatMap(({ traversal, role }) => {
    const target = targetOf(traversal)
    if (target?.kind !== 'resource' || (role !== 'argument' && role !== 'expansion')) return []
    // Computed keys such as each.key mean nothing in a local, so they stay behind.
    const span = { file: traversal.file, start: traversal.start, end: target.rest.at(-1)?.end ?? target.end }
    let name = names.get(textOf(span))
    if (name === undefined) {
      name = [target.name, ...target.rest.map(({ key }) => key)].join('_').replace(/[^\w-]/g, '_')
      while (taken.has(name)) name += '_value'
      taken.add(name)
      names.set(textOf(span), name)
    }
    return replace(span, `local.${name}`)
  })
  return edits.length > 0
    ? [...edits, insertBlock(data.block, ['locals {', ...Array.from(names, ([text, name]) => `  ${name} = ${text}`), '}'])]
    : undefined
}

/** The resources of the same module that use a data source, by its own name. */
function usersOf({ dependents, module }: GraphNode): Resource[] {
  return dependents.flatMap(({ from, kind }) =>
    kind === 'reference' && from.module === module && from.declaration?.kind === 'resource' ? from.declaration : [],
  )
}

function asPrecondition(condition: Block, data: Resource): string[] {
  const edits = [replace(condition.header, 'precondition')]
  visitAttributes(condition.body, ({ expression }) =>
    findTraversals(
      expression,
      [],
      ({ root, file, start }) => root === 'self' && edits.push(replace({ file, start, end: start + root.length }, data.key)),
    ),
  )
  return rewrittenLines(condition, edits)
}

function moveConditions(node: GraphNode, data: Resource): TextEdit[] | undefined {
  const conditions = conditionsOf(node)
  const users = usersOf(node)
  if (users.length === 0 || !users.every(({ block }) => isEditable(block))) return undefined
  const lines = conditions.flatMap((condition) => asPrecondition(condition, data))
  const add = ({ block }: Resource): TextEdit => {
    const [lifecycle] = blocksOf(block.body, 'lifecycle')
    return lifecycle
      ? appendToBlock(lifecycle, lines)
      : appendToBlock(block, ['lifecycle {', ...lines.map((line) => line && `  ${line}`), '}'])
  }
  const emptied = blocksOf(data.body, 'lifecycle').filter(({ body }) => body.attributes.length === 0)
  return [...(emptied.length > 0 ? emptied : conditions).map(remove), ...users.map(add)]
}

function alternativesFor(model: RootModel, node: GraphNode, data: Resource): [string, string, () => TextEdit[] | undefined][] {
  const rules = new Set(watchesOf(node, { flavour: model.options.flavour, version: undefined }).map(({ rule }) => rule))
  const isChecked = rules.has('condition')
  const alternatives: ReturnType<typeof alternativesFor> = []
  if (rules.has('reference') && !isChecked)
    alternatives.push(['local', `Route the values that ${node.address} uses through locals`, () => throughLocals(node, data)])
  if (isChecked && !expansionAttributeOf(data.body) && usersOf(node).length > 0) {
    alternatives.push([
      'condition',
      `Move the conditions of ${node.address} to the resources that use it`,
      () => moveConditions(node, data),
    ])
  }
  if (isChecked && node.module.parent)
    alternatives.push(['caller', `Move ${node.address} to the caller, and pass its result in`, () => hoistEdits(model, node, data)])
  return alternatives
}

export function deferredReadFixes({ model, facts }: FixContext): Proposal[] {
  const waiting = facts?.pending.filter(({ reason }) => reason === 'read_because_dependency_pending') ?? []
  return uniqueBy(waiting, ({ block }) => block).flatMap(({ block }) => {
    const node = model.graph.byAddress.get(block)
    const data = node?.declaration
    if (!node || data?.kind !== 'data' || node.module.installed || data.check || !isEditable(data.block)) return []
    return alternativesFor(model, node, data).map(([variant, summary, editsOf]): Proposal => {
      const prepare = (): ReturnType<Proposal['prepare']> => {
        const edits = editsOf()
        return edits && { edits, changesBehaviour: true, caveats: [CAVEAT] }
      }
      return {
        id: `${RULE} ${variant} ${block}`,
        rule: RULE,
        summary,
        subject: block,
        range: rangeOf(data.header),
        targets: [block],
        prepare,
      }
    })
  })
}
