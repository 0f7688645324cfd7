import { cached } from '../../base/collections'
import { isNumeric, numeralOf } from '../../base/numbers'
import { mergedBy, type DataCollection, type DataEntry, type DataNode, type DataScalar } from '../../data/tree'

function scalarText(value: DataScalar): string {
  if (isNumeric(value)) return numeralOf(value).replace('Inf', '.inf')
  return JSON.stringify(value).replace(
    /[\x7F-\x9F\u2028\u2029\uFFFE\uFFFF]/g,
    (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

/** Tells a map's entries apart, even where a key repeats. The one that counts, the last, has the plain name. */
export function identitiesOf({ entries }: DataCollection): string[] {
  const later = new Map<string | undefined, number>()
  const counted = entries.toReversed().map(({ key }) => {
    const count = later.get(key?.name) ?? 0
    later.set(key?.name, count + 1)
    return `${count}${JSON.stringify(key?.name)}`
  })
  return counted.toReversed()
}

/** The order of a map's keys matters only beside a merge, where the last to give a name wins. */
export function overriddenIn({ entries }: DataCollection): string[] {
  const gives = (node: DataNode, name: string): boolean =>
    node.kind === 'map' &&
    node.entries.some(({ key, value }) => (key?.merges ? mergedBy(value).some((merged) => gives(merged, name)) : key?.name === name))
  const merges = entries.flatMap(({ key, value }, index) => (key?.merges ? { index, maps: mergedBy(value) } : []))
  return entries.flatMap(({ key }, at) =>
    key && merges.some(({ index, maps }) => index > at && maps.some((merged) => gives(merged, key.name))) ? key.name : [],
  )
}

const prints = new WeakMap<DataNode, string>()

/** Equal for nodes that differ only in comments, layout and the order of keys. An alias goes by its name. */
export function printOf(node: DataNode): string {
  if (node.kind === 'scalar') return scalarText(node.value)
  if (node.kind === 'alias') return `*${node.name}`
  let print = prints.get(node)
  if (print === undefined) {
    const values = node.entries.map(({ value }) => printOf(value))
    const named = (): string[] => identitiesOf(node).map((identity, index) => `${identity}:${values[index] ?? ''}`)
    print = node.kind === 'list' ? `[${values.join()}]` : `{${named().sort().join()}|${overriddenIn(node).sort().join()}}`
    prints.set(node, print)
  }
  return print
}

/** Compares what two trees decode to, through their aliases. */
export function meaningOf(root: DataNode, numbers: Map<string, number>): number {
  const known = new Map<DataNode, number>()
  const textOf = (node: DataNode): string => {
    if (node.kind !== 'list' && node.kind !== 'map') return printOf(node)
    const parts = node.entries.map(({ key, value }) => `${JSON.stringify(key?.name)}:${numberOf(value)}`)
    return node.kind + (node.kind === 'map' ? parts.sort() : parts).join()
  }
  const numberOf = (node: DataNode): number =>
    node.kind === 'alias' ? numberOf(node.target) : cached(known, node, () => cached(numbers, textOf(node), () => numbers.size))
  return numberOf(root)
}

/** A tree on one line, as YAML, which is also JSON if it has no anchors. An alias whose anchor is gone takes its value. */
export function flowText(root: DataNode): string {
  const anchors = new Map<string, DataNode>()
  const entryText = ({ key, value }: DataEntry, isMerged: boolean): string =>
    key ? `${key.merges ? '<<' : scalarText(key.name)}: ${text(value, key.merges === true)}` : text(value, isMerged)

  function text(node: DataNode, isMerged: boolean): string {
    if (node.kind === 'alias') {
      const bound = anchors.get(node.name)
      const isUsable = bound && (!isMerged || mergedBy(bound).every(({ kind }) => kind === 'map'))
      return isUsable ? `*${node.name} ` : text(node.target, isMerged)
    }
    if (node.anchor) anchors.delete(node.anchor)
    const inner = node.kind === 'scalar' ? scalarText(node.value) : node.entries.map((entry) => entryText(entry, isMerged)).join(', ')
    const content = node.kind === 'scalar' ? inner : node.kind === 'list' ? `[${inner}]` : `{${inner}}`
    if (node.anchor) anchors.set(node.anchor, node)
    return node.anchor ? `&${node.anchor} ${content}` : content
  }
  return text(root, false)
}
