import { UserError } from '../base/errors'
import type { Key, Path } from '../base/json'
import { joinPath } from '../base/paths'
import { beginningsOf, blockAddressOf, callsIn, keySuffix } from '../config/address'
import { readJson, readYaml } from '../data/read'
import { mergedBy, unaliased, type DataNode } from '../data/tree'
import { unlessUnreadable } from '../eval/data-files'
import type { Varied } from '../eval/variation'
import { plainAddress } from '../graph/describe'
import type { GraphNode } from '../graph/types'
import { isResource } from '../graph/walk'
import { parseLoneExpression } from '../hcl/parse'
import { traversalOf } from '../hcl/traversal'
import type { RootModel } from '../model/root-model'

/** What "what if this changes?" is asked of. */
export interface Subject extends Varied {
  address: string
  /** The one node that was named, or a part of which was. */
  node?: GraphNode
  /** The blocks that change themselves, and not only in what they are given. */
  blocks: GraphNode[]
  /** The one instance of `node` that is meant. */
  index?: Key | undefined
}

const KEYS_EXAMPLE = 'Write keys as in a .tf file, such as services.yaml:billing.port or var.tags["cost centre"].'

const isValue = ({ kind }: GraphNode): boolean => kind === 'variable' || kind === 'local' || kind === 'output'

/** `.a["b c"][0]`. */
export function spellPath(path: Path): string {
  return path.map((key) => (typeof key === 'string' && /^[a-z_][\w-]*$/i.test(key) ? `.${key}` : keySuffix(key))).join('')
}

function pathOf(keys: string): Path {
  if (keys === '') return []
  const expression = parseLoneExpression(`x${/^[.[]/.test(keys) ? '' : '.'}${keys}`)
  const traversal = expression && traversalOf(expression)
  if (traversal?.root !== 'x' || traversal.steps.length === 0) throw new UserError(`${keys} is not a path of keys.`, KEYS_EXAMPLE)
  return traversal.steps.map(({ key }) => key)
}

/** A data file's tree, where it has one. Its offsets leave out a byte order mark. */
export function treeOf({ source }: RootModel, path: string): DataNode | undefined {
  const text = unlessUnreadable(() => source.read(path))?.replace(/^\uFEFF/, '')
  const tree = text === undefined ? undefined : (path.endsWith('.json') ? readJson : readYaml)(text)
  return typeof tree === 'object' ? tree : undefined
}

function childAt(node: DataNode, key: Key): DataNode | undefined {
  const holder = unaliased(node)
  if (holder.kind !== 'map') return holder.kind === 'list' ? holder.entries[Number(key)]?.value : undefined
  return holder.entries
    .flatMap((entry) =>
      entry.key?.merges
        ? mergedBy(entry.value).flatMap((each) => childAt(each, key) ?? [])
        : entry.key?.name === String(key)
          ? entry.value
          : [],
    )
    .at(-1)
}

function ofNodes(address: string, nodes: GraphNode[]): Subject {
  return { address, names: nodes.filter(isValue).map((node) => ({ block: node.address, path: [] })), blocks: nodes.filter(isChangeable) }
}

const isChangeable = (node: GraphNode): boolean => isResource(node) || node.kind === 'provider'

const withMembers = ({ graph }: RootModel, nodes: GraphNode[]): GraphNode[] => {
  const prefixes = nodes.flatMap(({ child, isEnd }) => (child && !isEnd ? child.prefix : []))
  return [...new Set([...nodes, ...graph.nodes.filter(({ address }) => prefixes.some((prefix) => address.startsWith(prefix)))])]
}

function fileSubject(model: RootModel, path: string, written: string, keys: Path): Subject {
  const { configuration, inputs, graph } = model
  const address = written + (keys.length > 0 ? `:${spellPath(keys).replace(/^\./, '')}` : '')
  if (configuration.files.has(path)) {
    if (keys.length > 0) throw new UserError(`${written} holds blocks, not keys.`, 'Name the block, such as local.subnets["a"].cidr.')
    return ofNodes(
      address,
      withMembers(
        model,
        graph.nodes.filter(({ declaration }) => declaration?.span.file.name === path),
      ),
    )
  }
  if (inputs.files.some(({ name }) => name === path)) {
    const [only, ...rest] = keys
    const names = [...inputs.assignments].flatMap(([name, assignments]) =>
      (only ?? name) === name && assignments.some((each) => each.kind === 'file' && each.attribute.file.name === path)
        ? { block: `var.${name}`, path: rest }
        : [],
    )
    if (only !== undefined && names.length === 0) throw new UserError(`${written} sets no variable ${only}.`, KEYS_EXAMPLE)
    return { address, names, blocks: [] }
  }
  if (/\.tf(vars)?(\.json)?$/.test(path))
    throw new UserError(`This root module does not load ${written}.`, 'Name a variables file with -var-file, or another root with -C DIR.')
  if (keys.length === 0) return { address, names: [], blocks: [], file: { path, label: address } }
  const tree = treeOf(model, path)
  if (!tree) throw new UserError(`${written} cannot be read as YAML or JSON.`, 'Name the file without a key.')
  const node = keys.reduce<DataNode | undefined>((part, key) => part && childAt(part, key), tree)
  if (!node) throw new UserError(`There is nothing at ${address}.`, KEYS_EXAMPLE)
  const stretches = new Set([node])
  // What an alias or a merge key brings in is written elsewhere.
  for (const each of stretches) {
    if (each.kind === 'alias') stretches.add(each.target)
    else if (each.kind !== 'scalar') for (const { value } of each.entries) if (value.kind !== 'scalar') stretches.add(value)
  }
  return { address, names: [], blocks: [], file: { path, stretches: [...stretches], label: address } }
}

/** Tells the module instances that an address names. A key that it leaves out matches every key. */
function withinOf(typed: string, depth: number): Varied['within'] {
  const named = callsIn(typed).slice(0, depth)
  if (named.every(({ key }) => key === undefined)) return undefined
  return (module) => callsIn(module).every(({ key }, at) => (named[at]?.key ?? key) === key)
}

function nodeSubject(model: RootModel, node: GraphNode, typed: string, keys: Path): Subject {
  const depth = callsIn((node.child ?? node.module).address).length
  const within = withinOf(typed, depth)
  if (node.child && !node.isEnd) {
    const output = model.graph.byAddress.get(`${node.child.prefix}output.${keys[0]}`)
    if (output) return nodeSubject(model, output, `${typed}.output.${keys[0]}`, keys.slice(1))
    if (keys.length > 0) model.nodeAt(typed + spellPath(keys))
    const subject = ofNodes(within ? typed : node.address, withMembers(model, [node]))
    // One that is not installed has no members, so all that it gives may change.
    return { ...subject, within, names: node.child.definition ? subject.names : [{ block: node.address, path: [] }] }
  }
  if (!isValue(node) && !isChangeable(node)) {
    throw new UserError(
      `${plainAddress(node)} is a ${node.kind}, which has no value of its own.`,
      'Name a resource, data source, variable, local, module or file.',
    )
  }
  if (isValue(node))
    return {
      address: (within ? typed : node.address) + spellPath(keys),
      node,
      within,
      names: [{ block: node.address, path: keys }],
      blocks: [],
    }
  if (keys.length > 0)
    throw new UserError(`${typed + spellPath(keys)} is an attribute.`, `Name its block, ${typed}, or the value that sets it.`)
  const suffix = isResource(node) ? /\[(\d+|"(?:[^"\\]|\\.)*")\]$/.exec(typed)?.[0] : undefined
  return { address: node.address, node, within, names: [], blocks: [node], index: suffix && pathOf(suffix)[0] }
}

/** Reads a block, a module, a file, or any of `var.tags.team`, `local.zones["a"]` and `services.yaml:billing.port`. */
export function subjectOf(model: RootModel, text: string): Subject {
  const typed = text.trim()
  const { graph, source, options } = model
  const named = (address: string): GraphNode | undefined => graph.byAddress.get(blockAddressOf(address))
  for (const end of named(typed) ? [] : [typed.length, ...Array.from(typed.matchAll(/:/g), ({ index }) => index)]) {
    const written = typed.slice(0, end)
    const path = [joinPath(options.root, written), joinPath('.', written)].find(
      (each) => unlessUnreadable(() => source.read(each)) !== undefined,
    )
    if (path !== undefined) return fileSubject(model, path, written, pathOf(typed.slice(end + 1)))
  }
  for (const beginning of beginningsOf(typed)) {
    const node = named(beginning)
    // The brackets after a value are its keys, and not an instance's.
    if (node && !(isValue(node) && beginning.endsWith(']')))
      return nodeSubject(model, node, beginning, pathOf(typed.slice(beginning.length)))
  }
  if (/^[^[]*(\/|\.(ya?ml|json|csv|tf|tfvars|tftpl|tpl)(:|$))/.test(typed))
    throw new UserError(`There is no file at ${typed.split(':')[0]}.`, 'A file is named from the root module’s folder.')
  return nodeSubject(model, model.nodeAt(typed), typed, [])
}
