import { attributeOf, type Body, type Expression } from '../hcl/ast'
import type { AttributeSchema, BlockSchema, Nesting } from '../schema/types'

export interface Field {
  detail?: string | undefined
  description?: string | undefined
  deprecated?: boolean | undefined
  /** Whether an object that is written out must, or may, have it. */
  setting?: 'required' | 'optional' | undefined
  /** It means nothing without a further name, as `var`. */
  isNamespace?: boolean
  shape?: () => Shape | undefined
}

export type Fields = ReadonlyMap<string, Field>

/** What declarations say of a value's structure, with nothing evaluated. */
export type Shape =
  /** `guessed` fields are only some of those that it has. `written` ones are a value's keys, which only the evaluator may reveal. */
  | { kind: 'object'; fields: Fields; basis?: 'guessed' | 'written' }
  | { kind: 'list' | 'set' | 'map'; element: Shape | undefined; ofInstances?: boolean }

export const objectOf = (fields: Iterable<readonly [string, Field]>): Shape => ({ kind: 'object', fields: new Map(fields) })

export function fieldsOf(shape: Shape | undefined): Fields {
  return shape?.kind === 'object' ? shape.fields : new Map()
}

/** An object's first field stands for the others, as they are alike in one that is looped over. */
export function elementShape(shape: Shape | undefined): Shape | undefined {
  return shape?.kind === 'object' ? (shape.basis === 'written' ? [...shape.fields.values()][0]?.shape?.() : undefined) : shape?.element
}

export function memberShape(shape: Shape | undefined, name: string): Shape | undefined {
  return shape?.kind === 'object' ? shape.fields.get(name)?.shape?.() : shape?.element
}

/** Whether a declaration gives the fields of it, or of its elements. */
function hasDeclaredFields(shape: Shape | undefined): boolean {
  return shape?.kind === 'object' ? !shape.basis : shape !== undefined && hasDeclaredFields(shape.element)
}

/** Of the shapes that a value may have, the one that tells most. */
export function likeliest(shapes: (Shape | undefined)[]): Shape | undefined {
  return shapes.find(hasDeclaredFields) ?? shapes.find(Boolean)
}

export function merged(shapes: (Shape | undefined)[]): Shape | undefined {
  const fields = new Map(shapes.flatMap((shape) => [...fieldsOf(shape)]))
  const map = likeliest(shapes.filter((shape) => shape?.kind === 'map'))
  return hasDeclaredFields(map) || fields.size === 0 ? map : { kind: 'object', basis: 'written', fields }
}

export function flattened(shape: Shape | undefined): Shape {
  return shape?.kind === 'list' || shape?.kind === 'set' ? flattened(shape.element) : { kind: 'list', element: shape }
}

function nestedShape(nesting: Nesting, schema: BlockSchema): Shape {
  return nesting === 'single' || nesting === 'group' ? shapeOfSchema(schema) : { kind: nesting, element: shapeOfSchema(schema) }
}

export function fieldOfAttribute({ type, description, deprecated, required, optional, nested }: AttributeSchema): Field {
  const kind = (['list', 'set', 'map'] as const).find((each) => type.startsWith(`${each}(`))
  return {
    detail: type,
    description,
    deprecated,
    setting: required ? 'required' : optional ? 'optional' : undefined,
    shape: () => (nested ? nestedShape(nested.nesting, nested.schema) : kind && { kind, element: undefined }),
  }
}

export function shapeOfSchema({ attributes, blocks }: BlockSchema): Shape {
  const nested = [...blocks].filter(([, { meta }]) => !meta)
  return objectOf([
    ...[...attributes].filter(([, { meta }]) => !meta).map(([name, attribute]) => [name, fieldOfAttribute(attribute)] as const),
    ...nested.map(([name, { nesting, schema }]): [string, Field] => [
      name,
      { detail: 'block', description: schema.description, deprecated: schema.deprecated, shape: () => nestedShape(nesting, schema) },
    ]),
  ])
}

function nameOfType(type: Expression | undefined): string | undefined {
  if (type?.kind !== 'call') return type?.kind === 'name' ? type.name : undefined
  if (type.name === 'optional') return nameOfType(type.args[0])
  return type.name === 'object' || type.name === 'tuple' ? type.name : `${type.name}(${nameOfType(type.args[0]) ?? 'any'})`
}

function shapeOfType(type: Expression | undefined): Shape | undefined {
  if (type?.kind !== 'call') return undefined
  const { name, args } = type
  const [inner] = args
  if (name === 'optional') return shapeOfType(inner)
  if (name === 'list' || name === 'set' || name === 'map') return { kind: name, element: shapeOfType(inner) }
  if (name !== 'object' || inner?.kind !== 'object') return undefined
  return objectOf(
    inner.items.flatMap(({ key, value }): [string, Field][] => {
      const setting = value.kind === 'call' && value.name === 'optional' ? 'optional' : 'required'
      return key.kind === 'literal' ? [[String(key.value), { detail: nameOfType(value), setting, shape: () => shapeOfType(value) }]] : []
    }),
  )
}

export const shapeOfVariable = ({ body }: { body: Body }): Shape | undefined => shapeOfType(attributeOf(body, 'type')?.expression)

/** A block with `count` is a list of instances, and one with `for_each` a map. */
export function repeatedAs(body: Body, instance: Shape | undefined): Shape | undefined {
  const kind = attributeOf(body, 'count') ? 'list' : attributeOf(body, 'for_each') ? 'map' : undefined
  return kind ? { kind, element: instance, ofInstances: true } : instance
}
