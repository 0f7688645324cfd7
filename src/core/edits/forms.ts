import { childrenOf, type Block, type Body, type Expression } from '../hcl/ast'

const forms = new WeakMap<Expression | Body, string>()

function spell(node: Expression): string {
  const parts = childrenOf(node).map(formOf)
  switch (node.kind) {
    case 'literal':
      return JSON.stringify(String(node.value)) + typeof node.value
    case 'group':
      return parts.join()
    case 'name':
      return node.name
    case 'get':
      return `${parts.join()}.${node.name}`
    case 'index':
      return `${parts[0]}[${parts[1]}]`
    case 'object':
      return `{${node.items
        .map(({ key, value }) => `${formOf(key)}=${formOf(value)}`)
        .sort()
        .join()}}`
    default:
      return `${shapeOf(node)}(${parts.join()})`
  }
}

/** What a node is, apart from its children. */
export function shapeOf(node: Expression): string {
  if (node.kind === 'call') return node.name + (node.expandsLast ? '...' : '')
  if (node.kind === 'binary' || node.kind === 'unary') return node.operator
  if (node.kind === 'for') return `for ${node.keyName} ${node.valueName} ${!node.key} ${!node.condition} ${node.grouped}`
  return node.kind === 'get' ? `.${node.name}` : node.kind
}

/** A text that is equal for two expressions that differ only in layout, comments, parentheses or the order of keys. */
export function formOf(node: Expression): string {
  if (!forms.has(node)) forms.set(node, spell(node))
  return forms.get(node) ?? ''
}

export function bodyFormOf(body: Body): string {
  if (!forms.has(body)) {
    const attributes = body.attributes.map(({ name, expression }) => `${name}=${formOf(expression)}`).sort()
    forms.set(body, [...attributes, ...body.blocks.map(blockFormOf)].join(';'))
  }
  return forms.get(body) ?? ''
}

export function blockFormOf({ type, labels, body }: Block): string {
  return `${[type, ...labels].join(' ')}{${bodyFormOf(body)}}`
}
