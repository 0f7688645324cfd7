import { isAbsolutePath, joinPath, relativePath } from '../base/paths'
import { readCsv, readJson, readYaml } from '../data/read'
import { mergedBy, type DataNode } from '../data/tree'
import type { Expression } from '../hcl/ast'
import { textOf } from '../hcl/source'
import type { FileRead } from './flow'
import { AS_TABLE, AS_TREE, DEEP, partsWithin, takesKeys, takesScalar, type Part } from './part'

export type Stretch = [start: number, end: number]

/** The part of each matching file that flows into something sensitive. */
export interface DataRule {
  names: RegExp
  part: Part
}

const WILDCARD = '\0'

/** What is computed in a path can be anything, so the rule covers every file that it could name. */
export function ruleFor({ module, path, part }: FileRead, rootDir: string): DataRule {
  const modulePath = relativePath(rootDir, module.definition?.dir ?? rootDir)
  const written = (node: Expression): string => {
    if (node.kind === 'literal') return String(node.value)
    if (node.kind === 'group') return written(node.inner)
    if (node.kind === 'template') return node.parts.map(written).join('')
    return { 'path.module': modulePath, 'path.root': '.', 'path.cwd': '.' }[textOf(node)] ?? WILDCARD
  }
  const pattern = written(path)
  const isRooted = !pattern.startsWith(WILDCARD) && !isAbsolutePath(pattern)
  const name = isRooted ? joinPath(rootDir, pattern) : WILDCARD + pattern.split('/').at(-1)
  return { names: new RegExp(`^${name.replace(/[^\w\0]/g, '\\$&').replace(/\0+/g, '.*')}$`), part }
}

export const takesAll = ({ part: [decoding] }: DataRule): boolean => decoding !== AS_TREE && decoding !== AS_TABLE

/** Where a rule's part lies in a file's text. */
export function stretchesOf(rule: DataRule, text: string): Stretch[] {
  const [decoding, ...part] = rule.part
  if (takesAll(rule)) return [[0, text.length]]
  return decoding === AS_TABLE ? inTable(text, part) : inTree(text, part)
}

function inTree(text: string, whole: Part): Stretch[] {
  const json = readJson(text)
  const root = typeof json === 'string' ? readYaml(text) : json
  if (typeof root === 'string') return [[0, text.length]]
  const found: Stretch[] = []
  const seen = new Map<DataNode, Set<string>>()
  const pending: [DataNode, Part][] = [[root, whole]]
  for (const [node, part] of pending) {
    const [id, asked] = [part.map(String).join('\0'), seen.get(node) ?? new Set<string>()]
    if (asked.has(id)) continue
    seen.set(node, asked.add(id))
    if (node.kind === 'alias') pending.push([node.target, part])
    if (!('entries' in node)) {
      if (takesScalar(part)) found.push([node.start, node.end])
      continue
    }
    for (const [index, { key, value }] of node.entries.entries()) {
      if (key && !key.merges && takesKeys(part)) found.push([key.start, key.end])
      if (key?.merges) for (const merged of mergedBy(value)) pending.push([merged, part])
      else for (const rest of partsWithin(part, key?.name ?? index)) pending.push([value, rest])
    }
  }
  return found
}

/** Whole columns, since rows are inserted and moved. */
function inTable(text: string, part: Part): Stretch[] {
  const table = readCsv(text)
  if (typeof table === 'string') return [[0, text.length]]
  const inRow = part[0] === DEEP ? [part] : partsWithin(part, undefined)
  const isTaken = table.header.cells.map(({ value }) => inRow.some((rest) => partsWithin(rest, value).some(takesScalar)))
  const cells = table.rows.flatMap((row) => row.cells.filter(({ start, end }, column) => start < end && isTaken[column]))
  return cells.map(({ start, end }) => [start, end])
}
