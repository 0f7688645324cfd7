import { visit, type Block, type Body, type Expression } from './ast'
import { parseExpression } from './expression'
import { parseJsonTree, type JsonNode, type JsonProperty, type JsonString } from './json-tree'
import { Scanner, SyntaxFault } from './scanner'
import { spanning, type SourceFile } from './source'
import { parseBareTemplate } from './template'
import { TOP_LEVEL_BLOCKS } from './top-level'

/** What the strings in an argument are: templates, bare expressions such as addresses, or plain text. */
type Strings = 'template' | 'expression' | 'text'

interface Schema {
  /** Nested block types, each with its number of labels. */
  blocks?: Record<string, number>
  expressions?: string[]
  texts?: string[]
}

const RESOURCE: Schema = { blocks: { lifecycle: 0, provisioner: 1, connection: 0, dynamic: 1 }, expressions: ['depends_on', 'provider'] }
const PROVIDER_DEFINED: Schema = { blocks: { dynamic: 1 } }

/** JSON cannot tell a block from an object, so the language's own blocks are listed here. */
const SCHEMAS = new Map<string, Schema>(
  Object.entries<Schema>({
    '': { blocks: TOP_LEVEL_BLOCKS },
    resource: RESOURCE,
    data: RESOURCE,
    ephemeral: RESOURCE,
    action: { blocks: { config: 0 }, expressions: ['provider'] },
    lifecycle: {
      blocks: { precondition: 0, postcondition: 0, action_trigger: 0 },
      expressions: ['ignore_changes', 'replace_triggered_by'],
    },
    action_trigger: { expressions: ['events', 'actions'] },
    provisioner: { blocks: { connection: 0 }, expressions: ['when', 'on_failure'] },
    dynamic: { blocks: { content: 0 }, expressions: ['iterator'] },
    module: { expressions: ['depends_on', 'providers'] },
    variable: { blocks: { validation: 0 }, expressions: ['type'], texts: ['default', 'description'] },
    output: { blocks: { precondition: 0 }, expressions: ['depends_on'], texts: ['description'] },
    check: { blocks: { data: 2, assert: 0 } },
    locals: {},
    terraform: { blocks: { required_providers: 0, backend: 1, cloud: 0 } },
    moved: { expressions: ['from', 'to'] },
    removed: { blocks: { lifecycle: 0, provisioner: 1, connection: 0 }, expressions: ['from'] },
    import: { expressions: ['to', 'provider'] },
  }),
)

/** `variables` reads a `.tfvars.json` file, in which every property is an argument and no string is a template. */
export function parseJson(file: SourceFile, variables: boolean): { body: Body; faults: SyntaxFault[] } {
  const faults: SyntaxFault[] = []
  try {
    const root = parseJsonTree(file)
    if (root.kind === 'string' || root.kind === 'scalar')
      throw new SyntaxFault('Invalid JSON', 'The file must hold an object.', root.start, root.end)
    const schema = variables ? { texts: propertiesOf(root).map(({ key }) => key.value) } : SCHEMAS.get('')
    return { body: bodyOf(root, schema ?? {}, faults), faults }
  } catch (fault) {
    if (!(fault instanceof SyntaxFault)) throw fault
    return { body: { attributes: [], blocks: [] }, faults: [fault] }
  }
}

function propertiesOf(node: JsonNode): JsonProperty[] {
  if (node.kind === 'array') return node.items.flatMap(propertiesOf)
  return node.kind === 'object' ? node.properties.filter(({ key }) => key.value !== '//') : []
}

/** Only a block can hold a `dynamic` block, so one gives its ancestors away. */
function holdsDynamic(node: JsonNode): boolean {
  const isDynamic = ({ value }: JsonProperty): boolean => propertiesOf(value).some(({ key }) => key.value === 'for_each')
  return propertiesOf(node).some(({ key, value }) => (key.value === 'dynamic' ? propertiesOf(value).some(isDynamic) : holdsDynamic(value)))
}

function bodyOf(node: JsonNode, schema: Schema, faults: SyntaxFault[]): Body {
  const body: Body = { attributes: [], blocks: [] }
  for (const { key, value } of propertiesOf(node)) {
    const name = key.value
    const listed = schema.blocks && Object.hasOwn(schema.blocks, name) ? schema.blocks[name] : undefined
    const labelCount = listed ?? (schema.blocks?.dynamic && holdsDynamic(value) ? 0 : undefined)
    if (labelCount === undefined) {
      const strings = schema.expressions?.includes(name) ? 'expression' : schema.texts?.includes(name) ? 'text' : 'template'
      body.attributes.push({ ...spanning(key, value), name, nameSpan: key, expression: expressionOf(value, strings, faults) })
    } else collectBlocks(body.blocks, [key], labelCount, value, faults)
  }
  return body
}

/** `keys` holds the block's type and the labels read so far. */
function collectBlocks(blocks: Block[], keys: JsonString[], labelCount: number, node: JsonNode, faults: SyntaxFault[]): void {
  const [type = '', ...labels] = keys.map(({ value }) => value)
  const header = keys.at(-1) ?? node
  if (labels.length < labelCount) {
    for (const { key, value } of propertiesOf(node)) collectBlocks(blocks, [...keys, key], labelCount, value, faults)
    return
  }
  for (const item of node.kind === 'array' ? node.items : [node]) {
    if (item.kind === 'object')
      blocks.push({ ...spanning(header, item), type, labels, header, body: bodyOf(item, SCHEMAS.get(type) ?? PROVIDER_DEFINED, faults) })
    else if (item.kind !== 'scalar' || item.value !== null)
      faults.push(new SyntaxFault('Incorrect JSON value type', `A ${type} block must be an object.`, item.start, item.end))
  }
}

function expressionOf(node: JsonNode, strings: Strings, faults: SyntaxFault[]): Expression {
  const { file, start, end } = node
  const convert = (child: JsonNode): Expression => expressionOf(child, strings, faults)
  if (node.kind === 'array') return { kind: 'tuple', file, start, end, items: node.items.map(convert) }
  if (node.kind === 'object')
    return {
      kind: 'object',
      file,
      start,
      end,
      items: node.properties.map(({ key, value }) => ({ key: convert(key), value: convert(value) })),
    }
  if (node.kind === 'scalar' || strings === 'text' || (strings === 'template' && !/[$%]\{/.test(node.value))) {
    return { kind: 'literal', file, start, end, value: node.value }
  }
  try {
    const scanner = new Scanner(file, node.value)
    return relocate(strings === 'template' ? parseBareTemplate(scanner) : parseExpression(scanner), node)
  } catch (fault) {
    if (!(fault instanceof SyntaxFault)) throw fault
    faults.push(new SyntaxFault(fault.summary, fault.detail, start, end))
    return { kind: 'invalid', file, start, end }
  }
}

/** Moves offsets in a decoded string to their places in the file, where escapes are longer. */
function relocate(expression: Expression, { file, start, end }: JsonString): Expression {
  const offsets: number[] = []
  for (let at = start + 1; at < end; at += file.text[at] !== '\\' ? 1 : file.text[at + 1] === 'u' ? 6 : 2) offsets.push(at)
  visit(expression, (node) => Object.assign(node, { start: offsets[node.start], end: offsets[node.end] }))
  return expression
}
