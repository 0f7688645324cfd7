import { cached } from '../base/collections'
import type { Table } from '../data/csv'
import { readCsv, readJson, readYaml } from '../data/read'
import type { DataCollection, DataNode, Stretch, Unread } from '../data/tree'
import { asString } from './convert'
import { isDataFile } from './data-files'
import { sourcesOf } from './sources'
import { placesIn, type Places } from './text-places'
import { allOf, type Hop } from './trace'
import { PRIMITIVE_TYPES, withType } from './typing'
import { blank, blankFrom, itemsOf, keyed, list, map, routed, scalar, shapeOf, traceOf, type Scalar, type Value } from './value'

type Decoder = (text: string, places: Places) => Value | Unread

function decoder<Tree extends object>(read: (text: string) => Tree | Unread, valueOf: (tree: Tree, places: Places) => Value): Decoder {
  return (text, places) => {
    const tree = read(text)
    return typeof tree === 'string' ? tree : valueOf(tree, places)
  }
}

export const DECODERS = new Map<string, Decoder>([
  ['yamldecode', decoder(readYaml, fromTree)],
  ['jsondecode', decoder(readJson, fromTree)],
  ['csvdecode', decoder(readCsv, fromTable)],
])

/** Each leaf, key and collection of the result begins at its own place in the text. */
export function decode(decodeText: Decoder, args: Value[], call: Hop): Value {
  const [source] = args
  const text = source && args.length === 1 ? asString(source) : undefined
  if (!source || text === undefined) return blankFrom(args) ?? blank('error', allOf(args.map(traceOf)))
  const value = decodeText(text, placesIn(source.trace, text))
  if (typeof value === 'string') return blank(value === 'invalid' ? 'error' : 'opaque', traceOf(source))
  return routed(routed(value, source.route), call)
}

function leaf(value: Scalar, stretch: Stretch, places: Places): Value {
  const composed = typeof value === 'string' ? value.normalize() : value
  return scalar(composed, places.at(stretch, { value: composed }))
}

function fromTree(root: DataNode, places: Places): Value {
  const anchored = new Map<DataNode, Value>()
  const valueOf = (node: DataNode): Value => (node.anchor ? cached(anchored, node, () => build(node)) : build(node))

  function build(node: DataNode): Value {
    switch (node.kind) {
      case 'scalar':
        return leaf(node.value, node, places)
      case 'alias':
        return sourcesOf(places.at(node), false).reduce(
          (value, { source }) =>
            source.kind === 'literal' && isDataFile(source.span.file)
              ? routed(value, { kind: 'hop', owner: source.owner, span: source.span })
              : routed(value, { kind: 'control', trace: source }),
          valueOf(node.target),
        )
      default:
        return withType(collection(node), 'structural')
    }
  }

  function collection(node: DataCollection): Value {
    const shapes = [places.at(node, { elements: node.entries.map(({ value }) => value), heads: node.entries })]
    if (node.kind === 'list')
      return list(
        node.entries.map(({ value }) => valueOf(value)),
        allOf(shapes),
      )
    const entries = new Map<string, Value>()
    for (const { key, value: written } of node.entries) {
      const value = valueOf(written)
      if (key?.merges) {
        for (const merged of value.type === 'list' ? itemsOf(value) : [value]) {
          shapes.push(shapeOf(merged))
          if (merged.type === 'map') for (const [name, entry] of merged.entries) entries.set(name, routed(entry, merged.route))
        }
      } else if (key) entries.set(key.name.normalize(), keyed(value, leaf(key.name, key, places).trace))
    }
    return map(entries, allOf(shapes))
  }

  return valueOf(root)
}

function fromTable({ header, rows }: Table, places: Places): Value {
  const columns = header.cells.map((cell) => ({ name: cell.value, trace: leaf(cell.value, cell, places).trace }))
  const names = places.at(header, { elements: [] })
  const items = rows.map((row) => {
    const entries = columns.map(({ name, trace }, index): [string, Value] => {
      const cell = row.cells[index] ?? { ...row, value: '' }
      return [name, keyed(leaf(cell.value, cell, places), trace)]
    })
    return withType(map(entries, allOf([places.at(row, { elements: row.cells }), names])), 'structural')
  })
  const whole = places.at({ start: header.start, end: (rows.at(-1) ?? header).end }, { elements: rows })
  const members = new Map(columns.map(({ name }) => [name, PRIMITIVE_TYPES.string]))
  return withType(list(items, whole), { kind: 'list', element: { kind: 'object', members } })
}
