import { parseNumber } from '../base/numbers'
import { parseJsonTree, type JsonNode } from '../hcl/json-tree'
import { SourceFile, textOf } from '../hcl/source'
import type { DataNode, Unread } from './tree'

const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, '\uFFFD')

export function parseJson(text: string): DataNode | Unread {
  try {
    JSON.parse(text)
  } catch {
    return 'invalid'
  }
  try {
    return dataOf(parseJsonTree(new SourceFile('', text)))
  } catch {
    // It is nested too deeply.
    return 'unsure'
  }
}

function dataOf(node: JsonNode): DataNode {
  const { start, end } = node
  if (node.kind === 'array') {
    const entries = node.items.map((item) => ({ start: item.start, end: item.end, value: dataOf(item) }))
    return { kind: 'list', start, end, entries, isFlow: true }
  }
  if (node.kind === 'object') {
    const entries = node.properties.map(({ key, value }) => ({
      start: key.start,
      end: value.end,
      key: { start: key.start, end: key.end, name: wellFormed(key.value) },
      value: dataOf(value),
    }))
    return { kind: 'map', start, end, entries, isFlow: true }
  }
  if (node.kind === 'string') return { kind: 'scalar', start, end, value: wellFormed(node.value) }
  return { kind: 'scalar', start, end, value: parseNumber(textOf(node)) ?? node.value }
}
