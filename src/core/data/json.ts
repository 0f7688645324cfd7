import { isNumeric, parseNumber } from '../base/numbers'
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
    const root = dataOf(parseJsonTree(new SourceFile('', text)))
    return hasFaultyKey(root) ? 'invalid' : root
  } catch {
    // It is nested too deeply.
    return 'unsure'
  }
}

function typeText(node: DataNode): string {
  if (!('entries' in node)) return 'value' in node && node.value !== null ? (isNumeric(node.value) ? 'number' : typeof node.value) : 'null'
  const types = node.entries.map(({ key, value }) => `${JSON.stringify(key?.name)}:${typeText(value)}`)
  return `${node.kind}(${(node.kind === 'map' ? [...new Set(types)].sort() : types).join()})`
}

/** Terraform refuses a key that repeats with another type, or whose escapes give text that is not in composed form. */
function hasFaultyKey(node: DataNode): boolean {
  const earlier = new Map<string, DataNode>()
  return (
    'entries' in node &&
    node.entries.some(({ key, value }) => {
      const namesake = key && earlier.get(key.name)
      if (key) earlier.set(key.name, value)
      return key?.name !== key?.name.normalize() || (namesake && typeText(namesake) !== typeText(value)) || hasFaultyKey(value)
    })
  )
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
