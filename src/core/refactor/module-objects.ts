import { attributeOf, childrenOf, type Expression, type ExpressionOf } from '../hcl/ast'
import type { Span } from '../hcl/source'
import type { Folder, Folders } from './folders'
import { nameEnding, type Occurrence } from './names'

/** A value that is one instance of a module, whose attributes are its outputs, inside `depth` collections. */
export interface Shape {
  folder: Folder
  depth: number
}

/** The names that loops bind. A splat's element is `*`, and the value of `each` or of an iterator is `NAME.value`. */
export type Bindings = ReadonlyMap<string, Shape | undefined>

const elementOf = (shape: Shape | undefined): Shape | undefined => (shape?.depth ? { ...shape, depth: shape.depth - 1 } : undefined)
const collectionOf = (shape: Shape | undefined): Shape | undefined => shape && { ...shape, depth: shape.depth + 1 }

/** These give one of their arguments, or join them. */
const PASSING = new Set(['try', 'coalesce', 'sensitive', 'nonsensitive'])
const JOINING = new Set(['concat', 'merge', 'coalescelist', 'values', 'tolist', 'toset', 'tomap', 'reverse', 'distinct'])

function isNothing(expression: Expression): boolean {
  if (expression.kind === 'literal') return expression.value === null
  return (expression.kind === 'tuple' || expression.kind === 'object') && expression.items.length === 0
}

/** Follows the objects of module calls through one module's expressions, to find where their outputs are named. */
export class ModuleObjects {
  readonly outputs: Occurrence[] = []
  /** Where such an object goes on whole, so that its outputs may be named out of sight. */
  readonly escapes: { folder: Folder; span: Span }[] = []
  readonly #folders: Folders
  readonly #folder: Folder
  readonly #locals = new Map<string, Shape | undefined>()

  constructor(folders: Folders, folder: Folder) {
    this.#folders = folders
    this.#folder = folder
  }

  /** For an expression whose value is not followed further. */
  consume(expression: Expression, bindings: Bindings): undefined {
    return this.#escape(this.shapeOf(expression, bindings), expression)
  }

  /** The shape of what a loop over `collection` binds. */
  iterate(collection: Expression, bindings: Bindings): Shape | undefined {
    const shape = this.shapeOf(collection, bindings)
    return elementOf(shape) ?? this.#escape(shape, collection)
  }

  shapeOf(expression: Expression, bindings: Bindings): Shape | undefined {
    switch (expression.kind) {
      case 'name':
        // An iterator that is used whole takes its value along.
        return bindings.get(expression.name) ?? this.#escape(bindings.get(`${expression.name}.value`), expression)
      case 'element':
        return bindings.get('*')
      case 'group':
        return this.shapeOf(expression.inner, bindings)
      case 'get':
        return this.#get(expression, bindings)
      case 'index':
        return this.#index(expression.source, expression.key, bindings)
      case 'splat': {
        const source = this.shapeOf(expression.source, bindings)
        return collectionOf(this.shapeOf(expression.each, new Map(bindings).set('*', elementOf(source) ?? source)))
      }
      case 'for': {
        const { collection, keyName, valueName, key, value, condition, grouped } = expression
        const inner = new Map(bindings).set(keyName ?? valueName, undefined).set(valueName, this.iterate(collection, bindings))
        for (const name of [keyName, valueName]) inner.delete(`${name}.value`)
        for (const part of [key, condition]) if (part) this.consume(part, inner)
        const shape = collectionOf(this.shapeOf(value, inner))
        return grouped ? collectionOf(shape) : shape
      }
      case 'conditional':
        this.consume(expression.condition, bindings)
        return this.#common([expression.whenTrue, expression.whenFalse], bindings)
      case 'tuple':
        return collectionOf(this.#common(expression.items, bindings))
      case 'object':
        for (const { key } of expression.items) this.consume(key, bindings)
        return collectionOf(
          this.#common(
            expression.items.map(({ value }) => value),
            bindings,
          ),
        )
      case 'call':
        return this.#call(expression, bindings)
      case 'binary':
        for (const side of [expression.left, expression.right]) this.shapeOf(side, bindings)
        return undefined
      default:
        for (const child of childrenOf(expression)) this.consume(child, bindings)
        return undefined
    }
  }

  #get(expression: ExpressionOf<'get'>, bindings: Bindings): Shape | undefined {
    const { source, name } = expression
    if (source.kind === 'name') {
      if (bindings.has(`${source.name}.value`)) return bindings.get(`${source.name}.${name}`)
      if (source.name === 'local' && !bindings.has('local')) return this.#local(name)
      if (source.name === 'module' && !bindings.has('module')) return this.#instancesOf(name)
    }
    return this.#step(this.shapeOf(source, bindings), name, expression)
  }

  #index(source: Expression, key: Expression, bindings: Bindings): Shape | undefined {
    const shape = this.shapeOf(source, bindings)
    if (key.kind === 'literal') return this.#step(shape, String(key.value), key)
    this.consume(key, bindings)
    return elementOf(shape) ?? this.#escape(shape, source)
  }

  #step(shape: Shape | undefined, name: string, written: Span): Shape | undefined {
    if (!shape || shape.depth > 0) return elementOf(shape)
    const span = nameEnding(written, name)
    if (span) this.outputs.push({ folder: shape.folder, prefix: 'output.', name, span, role: 'use' })
    return undefined
  }

  #instancesOf(name: string): Shape | undefined {
    const folder = this.#folders.calledBy(this.#folder, name)
    const body = this.#folder.definition.calls.get(name)?.body
    return folder && body && { folder, depth: Number(['count', 'for_each'].some((argument) => attributeOf(body, argument))) }
  }

  #local(name: string): Shape | undefined {
    if (this.#locals.has(name)) return this.#locals.get(name)
    // Set first, as locals may form a cycle.
    this.#locals.set(name, undefined)
    const expression = this.#folder.definition.locals.get(name)?.expression
    this.#locals.set(name, expression && this.shapeOf(expression, new Map()))
    return this.#locals.get(name)
  }

  #call({ name, args, expandsLast }: ExpressionOf<'call'>, bindings: Bindings): Shape | undefined {
    const [first, second, ...rest] = args
    if (first && second && !expandsLast && (name === 'lookup' || name === 'element')) {
      const shape = this.#index(first, second, bindings)
      for (const fallback of rest) this.consume(fallback, bindings)
      return rest.every(isNothing) ? shape : this.#escape(shape, first)
    }
    if (first && name === 'slice') {
      for (const bound of args.slice(1)) this.consume(bound, bindings)
      return this.shapeOf(first, bindings)
    }
    const joined = this.#common(args, bindings)
    const shape = expandsLast ? args.length === 1 && elementOf(joined) : joined
    if (!first || !joined || name === 'length' || name === 'can') return undefined
    if (shape && PASSING.has(name)) return shape
    if (shape && shape.depth > 0) {
      if (JOINING.has(name)) return shape
      if (name === 'one') return elementOf(shape)
      if (name === 'keys') return undefined
      // Deeper collections may be maps, which stay as they are.
      if (name === 'flatten' && shape.depth === 1) return shape
    }
    return this.#escape(joined, first)
  }

  /** Where a value may also be something else, its attributes are not one module's alone. */
  #common(expressions: Expression[], bindings: Bindings): Shape | undefined {
    const parts = expressions.filter((part) => !isNothing(part)).map((part) => ({ part, shape: this.shapeOf(part, bindings) }))
    const first = parts[0]?.shape
    if (parts.every(({ shape }) => shape?.folder === first?.folder && shape?.depth === first?.depth)) return first
    for (const { part, shape } of parts) this.#escape(shape, part)
    return undefined
  }

  #escape(shape: Shape | undefined, span: Span): undefined {
    if (shape) this.escapes.push({ folder: shape.folder, span })
    return undefined
  }
}
