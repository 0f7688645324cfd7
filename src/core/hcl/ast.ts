import type { Numeric } from '../base/numbers'
import type { Span } from './source'

type Node<Kind extends string, Fields = unknown> = Span & { readonly kind: Kind } & Fields

export type BinaryOperator = '||' | '&&' | '==' | '!=' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*' | '/' | '%'

export interface ObjectItem {
  /** A bare key is a string literal. */
  key: Expression
  value: Expression
}

export interface Loop {
  keyName: string | undefined
  valueName: string
  collection: Expression
  /** Present when the loop builds an object. */
  key: Expression | undefined
  value: Expression
  condition: Expression | undefined
  grouped: boolean
}

export type Expression =
  | Node<'literal', { value: string | Numeric | boolean | null }>
  /** Always a string. `"${x}"` is a `group` instead, because it keeps the type of `x`. */
  | Node<'template', { parts: Expression[] }>
  /** A template's `%{ for }`: the concatenation of what `loop` yields. */
  | Node<'join', { loop: Expression }>
  | Node<'group', { inner: Expression }>
  | Node<'name', { name: string }>
  | Node<'get', { source: Expression; name: string }>
  | Node<'index', { source: Expression; key: Expression }>
  /** `each` is applied to every element of `source`, which it reaches through an `element` node. */
  | Node<'splat', { source: Expression; each: Expression }>
  | Node<'element'>
  /** `name` is without `core::`, which is only another spelling of a built-in function. */
  | Node<'call', { name: string; args: Expression[]; expandsLast: boolean }>
  | Node<'tuple', { items: Expression[] }>
  | Node<'object', { items: ObjectItem[] }>
  | Node<'for', Loop>
  | Node<'conditional', { condition: Expression; whenTrue: Expression; whenFalse: Expression }>
  | Node<'binary', { operator: BinaryOperator; left: Expression; right: Expression }>
  | Node<'unary', { operator: '!' | '-'; operand: Expression }>
  /** Stands where a syntax error was reported. */
  | Node<'invalid'>

export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>

export interface Attribute extends Span {
  name: string
  nameSpan: Span
  expression: Expression
}

export interface Block extends Span {
  type: string
  labels: string[]
  header: Span
  body: Body
}

export interface Body {
  attributes: Attribute[]
  blocks: Block[]
}

export function attributeOf(body: Body, name: string): Attribute | undefined {
  return body.attributes.find((attribute) => attribute.name === name)
}

export function blocksOf(body: Body, type: string): Block[] {
  return body.blocks.filter((block) => block.type === type)
}

/** A `dynamic` block counts as the type that it makes. */
export function blockTypeOf(block: Block): string {
  return block.type === 'dynamic' ? (block.labels[0] ?? '') : block.type
}

export function ungrouped(expression: Expression): Expression {
  return expression.kind === 'group' ? ungrouped(expression.inner) : expression
}

/** The value of an argument that is written as a plain string, number or bool. */
export function constantOf(body: Body, name: string): string | Numeric | boolean | null | undefined {
  const expression = attributeOf(body, name)?.expression
  return expression?.kind === 'literal' ? expression.value : undefined
}

export function stringOf(body: Body, name: string): string | undefined {
  const value = constantOf(body, name)
  return typeof value === 'string' ? value : undefined
}

/** The entries of an argument that is written as a list, such as `depends_on`. */
export function entriesOf(body: Body, name: string): Expression[] {
  const expression = attributeOf(body, name)?.expression
  return expression?.kind === 'tuple' ? expression.items : []
}

export function childrenOf(expression: Expression): Expression[] {
  switch (expression.kind) {
    case 'template':
      return expression.parts
    case 'join':
      return [expression.loop]
    case 'group':
      return [expression.inner]
    case 'get':
      return [expression.source]
    case 'index':
      return [expression.source, expression.key]
    case 'splat':
      return [expression.source, expression.each]
    case 'call':
      return expression.args
    case 'tuple':
      return expression.items
    case 'object': {
      // Every walk of a tree comes here, and `flatMap` is many times slower.
      const children: Expression[] = []
      for (const { key, value } of expression.items) children.push(key, value)
      return children
    }
    case 'for':
      return [expression.collection, expression.key, expression.value, expression.condition].filter((part) => part !== undefined)
    case 'conditional':
      return [expression.condition, expression.whenTrue, expression.whenFalse]
    case 'binary':
      return [expression.left, expression.right]
    case 'unary':
      return [expression.operand]
    case 'literal':
    case 'name':
    case 'element':
    case 'invalid':
      return []
  }
}

export function visit(expression: Expression, visitor: (node: Expression) => void): void {
  visitor(expression)
  for (const child of childrenOf(expression)) visit(child, visitor)
}

export function visitAttributes(body: Body, visitor: (attribute: Attribute) => void): void {
  for (const attribute of body.attributes) visitor(attribute)
  for (const block of body.blocks) visitAttributes(block.body, visitor)
}
