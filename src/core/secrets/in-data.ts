import { isAlias, isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml'
import { isAbsolutePath, joinPath, relativePath } from '../base/paths'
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

/** YAML, and so JSON. */
function inTree(text: string, whole: Part): Stretch[] {
  const document = parseDocument(text, { uniqueKeys: false })
  if (document.errors.length > 0) return [[0, text.length]]
  const found: Stretch[] = []
  const seen = new Map<unknown, Set<string>>()
  const pending: [unknown, Part][] = [[document.contents, whole]]
  for (const [node, part] of pending) {
    const [id, asked] = [part.map(String).join('\0'), seen.get(node) ?? new Set<string>()]
    if (asked.has(id)) continue
    seen.set(node, asked.add(id))
    if (isAlias(node)) pending.push([node.resolve(document), part])
    if ((isScalar(node) || isAlias(node)) && node.range && takesScalar(part)) found.push([node.range[0], node.range[1]])
    if (isSeq(node)) node.items.forEach((item, index) => partsWithin(part, index).forEach((rest) => pending.push([item, rest])))
    for (const { key, value } of isMap(node) ? node.items : []) {
      const name = isScalar(key) ? key.source : undefined
      if (part.length > 0 && takesKeys(part) && isNode(key)) pending.push([key, []])
      if (name === '<<') for (const merged of isSeq(value) ? value.items : [value]) pending.push([merged, part])
      else for (const rest of partsWithin(part, name)) pending.push([value, rest])
    }
  }
  return found
}

/** Whole columns, since rows are inserted and moved. */
function inTable(text: string, part: Part): Stretch[] {
  const found: Stretch[] = []
  const inRow = part[0] === DEEP ? [part] : partsWithin(part, undefined)
  const header: string[] = []
  let [row, column] = [0, 0]
  for (const { 1: field = '', 2: end, index } of text.matchAll(/((?:"[^"]*"|[^,\r\n])*)(,|[\r\n]+|$)/g)) {
    if (row === 0) header.push(field.replace(/^\uFEFF?"?|"$/g, ''))
    else if (field && inRow.some((rest) => partsWithin(rest, header[column]).some(takesScalar))) found.push([index, index + field.length])
    ;[row, column] = end === ',' ? [row, column + 1] : [header.join('') ? row + 1 : row, 0]
    if (row === 0 && column === 0) header.length = 0
  }
  return found
}
