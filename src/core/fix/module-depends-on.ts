import { listOf } from '../base/words'
import { spell } from '../config/address'
import { addressOf } from '../config/references'
import { targetOf } from '../config/target'
import type { ModuleCall, ModuleDefinition, ModuleNode } from '../config/types'
import { Uses } from '../eval/uses'
import { deferringCalls, type Deferring } from '../findings/module-depends-on-defers-data'
import { plainAddress, spansOf } from '../graph/describe'
import type { Edge, GraphNode } from '../graph/types'
import { downstreamOf, upstreamOf } from '../graph/walk'
import { attributeOf, entriesOf, stringOf, type Attribute } from '../hcl/ast'
import { rangeOf, textOf } from '../hcl/source'
import type { Traversal } from '../hcl/traversal'
import type { RootModel } from '../model/root-model'
import { appendToBlock, extendList, insertBlock, isEditable, remove, replace, type TextEdit } from './edits'
import type { FixContext, Preparation, Proposal } from './proposal'

const RULE = 'module-depends-on-defers-data'
const DESCRIPTION = 'What the resources of this module wait for. Unlike depends_on on the call, it does not hold up data sources.'

export function moduleDependsOnFixes({ model, terraformVersion }: FixContext): Proposal[] {
  return deferringCalls(model, terraformVersion).flatMap((deferring): Proposal[] => {
    const { call, entries, dataSources } = deferring
    const [span] = [...entries].flatMap(spansOf)
    if (!span || !isEditable(span)) return []
    const summary = call.child?.installed
      ? `Drop the depends_on of ${call.address}`
      : `Let only the resources of ${call.address} wait, not its data sources`
    const targets = [...dataSources].map(({ address }) => address)
    return [
      {
        id: `${RULE} ${call.address}`,
        rule: RULE,
        summary,
        subject: call.address,
        range: rangeOf(span),
        targets,
        prepare: () => prepare(model, deferring),
      },
    ]
  })
}

/** Adds to `covered` all that waits for `start` by some way other than the `dropped` edges. */
function spread(covered: Set<GraphNode>, start: GraphNode, dropped: Set<Edge>): Set<GraphNode> {
  const queue = covered.has(start) ? [] : [start]
  covered.add(start)
  for (const node of queue) {
    for (const edge of node.dependents) {
      if (dropped.has(edge) || covered.has(edge.from)) continue
      covered.add(edge.from)
      queue.push(edge.from)
    }
  }
  return covered
}

/** All of a module that orders a managed resource: its own, and its outputs and end where others wait for them. Dependencies first. */
function orderedIn({ graph }: RootModel, child: ModuleNode): GraphNode[] {
  const isUsedOutside = (node: GraphNode): boolean =>
    [...downstreamOf(node.dependents.flatMap(({ from, kind }) => (kind === 'completion' && !node.isEnd ? [] : from)))].some(
      ({ kind }) => kind === 'resource',
    )
  const ordered = graph.nodes.filter((node) => {
    const isExit = node.kind === 'output' ? node.module === child : node.isEnd && node.child === child
    return isExit ? isUsedOutside(node) : node.kind === 'resource' && node.address.startsWith(child.prefix)
  })
  const depths = new Map(ordered.map((node) => [node, upstreamOf([node]).size]))
  return ordered.toSorted((a, b) => (depths.get(a) ?? 0) - (depths.get(b) ?? 0))
}

function prepare(model: RootModel, { call, dataSources }: Deferring): Preparation | undefined {
  const { child } = call
  const attribute = child?.call && attributeOf(child.call.body, 'depends_on')
  if (!child?.call || !attribute) return undefined
  const dropped = new Set(call.dependencies.filter(({ kind }) => kind === 'depends_on'))
  const ordered = orderedIn(model, child)
  // An entry needs no replacement when references already put everything after it.
  const needed = [...dropped]
    .map((edge) => ({ edge, covered: spread(new Set(), edge.to, dropped) }))
    .filter(
      ({ edge, covered }) =>
        ordered.some((node) => !covered.has(node)) && [...upstreamOf([edge.to])].some(({ kind }) => kind === 'resource'),
    )

  const awaited = listOf(
    [...dropped].map(({ to }) => plainAddress(to)),
    3,
  )
  const lookups = lookupsOfDependency(model, dataSources, dropped)
  const caveats = [
    lookups.length > 0
      ? `${listOf(lookups, 3)} takes an argument from ${awaited}, so it may look up something that does not exist until that is applied.`
      : `Its data sources are then read during the plan. That is wrong if one looks up something that ${awaited} creates.`,
  ]
  const changesBehaviour = lookups.length > 0
  if (needed.length === 0) return { edits: [remove(attribute)], changesBehaviour, caveats }
  if (child.installed) {
    return {
      edits: [remove(attribute)],
      changesBehaviour: true,
      caveats: [`${child.address} is not yours to edit, so its resources no longer wait for ${awaited}.`, ...caveats],
    }
  }

  const waiters = ordered.filter((node) => {
    const isCovered = needed.every(({ covered }) => covered.has(node))
    for (const { covered } of needed) spread(covered, node, dropped)
    return !isCovered && !node.isEnd
  })
  const edits = passIn(
    model,
    child,
    attribute,
    needed.map(({ edge }) => edge),
    waiters,
  )
  return edits && { edits, changesBehaviour, caveats }
}

/** The data sources whose arguments come from what the module waits for. */
function lookupsOfDependency(model: RootModel, dataSources: Set<GraphNode>, entries: Set<Edge>): string[] {
  const uses = new Uses(model)
  const awaited = new Set(
    [...upstreamOf([...entries].map(({ to }) => to))].flatMap(({ kind, address }) => (kind === 'resource' ? address : [])),
  )
  return [...dataSources]
    .filter((data) => uses.of(data).some(({ source }) => source.kind === 'attribute' && awaited.has(source.instance)))
    .map(({ address }) => address)
}

/** The entry as a value. A whole block stands in for an instance or output that may not exist. */
function valueOf({ to, origins }: Edge): string[] {
  return origins.flatMap(({ span }) => {
    const target = targetOf(span as Traversal)
    return target ? (to.kind === 'output' ? spell({ root: target.key, steps: target.rest }) : target.key) : []
  })
}

/** Our variable, if an earlier fix left one; else a name that is free. */
function variableIn({ variables }: ModuleDefinition): string {
  for (let suffix = 1; ; suffix++) {
    const name = suffix === 1 ? 'wait_for' : `wait_for_${suffix}`
    const taken = variables.get(name)
    if (!taken || stringOf(taken.body, 'description') === DESCRIPTION) return name
  }
}

function declare(definition: ModuleDefinition): TextEdit[] {
  const name = variableIn(definition)
  const last = [...definition.variables.values()].findLast(({ span }) => isEditable(span))
  const place = last?.span ?? definition.files.find((file) => isEditable({ file, start: 0, end: 0 }))
  const lines = [`variable "${name}" {`, `  description = "${DESCRIPTION}"`, '  type        = any', '  default     = null', '}']
  return definition.variables.has(name) || !place ? [] : [insertBlock(place, lines)]
}

/** Passes the dependency in as a variable, and down through nested calls to each block that has to wait. */
function passIn(model: RootModel, top: ModuleNode, attribute: Attribute, entries: Edge[], waiters: GraphNode[]): TextEdit[] | undefined {
  const edits: (TextEdit | undefined)[] = []
  const wait = ({ block, body }: Pick<ModuleCall, 'block' | 'body'>, entry: string): void => {
    const isListed = entriesOf(body, 'depends_on').some((each) => textOf(addressOf(each) ?? each) === entry)
    if (!isListed) edits.push(isEditable(block) ? extendList(block, 'depends_on', [entry]) : undefined)
  }
  const reached = new Set<ModuleNode>()
  const reach = (module: ModuleNode): string => {
    const { definition, parent, call } = module
    const name = definition ? variableIn(definition) : ''
    if (definition && call && parent && !reached.has(module)) {
      reached.add(module)
      edits.push(...declare(definition))
      const values = module === top ? [...new Set(entries.flatMap(valueOf))] : [`var.${reach(parent)}`]
      const passed = attributeOf(call.body, name)
      const fresh = values.filter((value) => !entriesOf(call.body, name).some((each) => textOf(each) === value))
      const line = `${name} = [${values.join(', ')}]`
      if (!passed) edits.push(module === top ? rewriteEntry(attribute, line, call) : appendToBlock(call.block, [line]))
      else edits.push(...(fresh.length > 0 ? [extendList(call.block, name, fresh)] : []), ...(module === top ? [remove(attribute)] : []))
    }
    return name
  }

  reach(top)
  const opaque = model.configuration.modules.filter(({ address, definition }) => address.startsWith(top.prefix) && !definition)
  for (const { module, declaration } of [...waiters, ...opaque.map((each) => ({ module: each, declaration: undefined }))]) {
    // A module that is not ours waits as a whole, by the outermost call that is.
    let foreign: ModuleNode | undefined
    for (let at: ModuleNode | undefined = module; at?.installed; at = at.parent) foreign = at
    if (foreign?.call && foreign.parent) wait(foreign.call, `var.${reach(foreign.parent)}`)
    else if (declaration && 'block' in declaration) wait(declaration, `var.${reach(module)}`)
  }
  return edits.every((edit) => edit !== undefined) ? edits : undefined
}

/** Renames the argument in place where its entries are already the values, so that comments among them stay put. */
function rewriteEntry(attribute: Attribute, line: string, { body }: ModuleCall): TextEdit {
  const [name = '', values] = line.split(' = ')
  if (`[${entriesOf(body, 'depends_on').map(textOf).join(', ')}]` === values) return replace(attribute.nameSpan, name)
  const { span, text: comments } = remove(attribute)
  const indent = /^\s*/.exec(attribute.file.text.slice(span.start, attribute.start))?.[0] ?? ''
  return replace(span, `${indent.replace(/[ \t]*$/, '')}${comments}${indent.replace(/^[^]*\n/, '')}${line}\n`)
}
