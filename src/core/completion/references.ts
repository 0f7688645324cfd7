import type { Expression } from '../hcl/ast'
import { isIdentifier } from '../hcl/scanner'
import { keysOf, valuesAt } from './known-values'
import { Names, resourceAt } from './names'
import { candidateOf, escapeString, nameLength, type Candidate, type Offer } from './offer'
import { restOfLine, type Place } from './place'
import { elementShape, fieldsOf, type Fields, type Shape } from './shapes'

/** Every whole reference that begins with one of `names`, such as `var.region` and `data.aws_ami.this`. */
export function referencesIn(names: Fields, prefix = ''): Candidate[] {
  return [...names].flatMap(([name, field]) =>
    field.isNamespace ? referencesIn(fieldsOf(field.shape?.()), `${prefix}${name}.`) : [candidateOf(prefix + name, 'reference', field)],
  )
}

/** How the declaration around the cursor is referred to. It cannot refer to itself. */
export function ownAddress(place: Place): string | undefined {
  const [top] = place.steps
  if (top?.type === 'locals') return `local.${place.argument}`
  return top?.type === 'module' ? `module.${top.labels[0]}` : resourceAt(place)?.key
}

function indexesOf(place: Place, shape: Shape | undefined, keys: string[], isList: boolean, names: Fields): Candidate[] {
  const own = isList ? 'count' : 'each'
  const computed = names.get(own)?.isNamespace ? [isList ? 'count.index' : 'each.key'] : []
  const indexes = shape?.kind === 'set' ? ['*'] : [...computed, ...(isList ? ['0', '*'] : keys.map((key) => `"${escapeString(key)}"`))]
  const continues = elementShape(shape) !== undefined && nameLength(restOfLine(place)) === 0
  return indexes.map((index) => ({
    label: `[${index}]`,
    kind: 'value',
    text: `[${index}]${continues ? '.' : ''}`,
    filter: `.${index.replaceAll('"', '')}`,
    before: 1,
    continues,
  }))
}

function shapeAfter(receiver: Expression, resolver: Names, names: Fields): Shape | undefined {
  const shape = resolver.shapeOf(receiver, names)
  return receiver.kind === 'splat' ? elementShape(shape) : shape
}

const isDeclared = (shape: Shape | undefined): boolean => shape?.kind === 'object' && !shape.basis

/** What can follow `receiver` and a dot. */
export function membersOf(place: Place, receiver: Expression): Offer {
  const resolver = new Names(place)
  const names = resolver.at(place)
  const shape = shapeAfter(receiver, resolver, names)
  const fields = shape?.kind === 'object' && shape.basis !== 'written' ? [...shape.fields] : []
  const declared = fields.map(([name, field]): Candidate => {
    const candidate = candidateOf(name, 'attribute', field)
    return field.isNamespace && restOfLine(place)[nameLength(restOfLine(place))] !== '.'
      ? { ...candidate, text: `${name}.`, continues: true }
      : candidate
  })
  const after = nameLength(restOfLine(place))
  if (isDeclared(shape)) return { candidates: declared, after, isDemanded: true }

  const values = shape?.kind === 'list' || shape?.kind === 'set' ? [] : valuesAt(place, receiver)
  const keys = keysOf(values)
  const isList = shape ? shape.kind === 'list' || shape.kind === 'set' : values.some(({ type }) => type === 'list')
  if (isList || (shape?.kind === 'map' && shape.ofInstances))
    return { candidates: indexesOf(place, shape, keys, isList, names), isOpen: true, isDemanded: true }
  const known = keys.filter(isIdentifier).map((key) => candidateOf(key, 'attribute', {}))
  const quoted = indexesOf(
    place,
    undefined,
    keys.filter((key) => !isIdentifier(key)),
    false,
    new Map(),
  )
  // Another variable file, or another instance, may give a map other keys.
  return { candidates: [...known, ...quoted, ...declared], after, isOpen: keys.length === 0 || shape?.kind === 'map', isDemanded: true }
}

/** The keys by which `receiver` can be indexed, as they are written between quotes. */
export function keysIn(place: Place, receiver: Expression): string[] {
  const resolver = new Names(place)
  const shape = shapeAfter(receiver, resolver, resolver.at(place))
  return (isDeclared(shape) ? [...fieldsOf(shape).keys()] : keysOf(valuesAt(place, receiver))).map(escapeString)
}
