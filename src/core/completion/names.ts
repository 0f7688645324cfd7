import { cached, groupBy } from '../base/collections'
import { resourceKey } from '../config/definition'
import { iteratorOf } from '../config/references'
import type { Mode, ModuleNode, Resource } from '../config/types'
import { attributeOf, blockTypeOf, stringOf, type Body, type Expression } from '../hcl/ast'
import { FILE } from '../schema/language'
import { schemaOfResource, schemaOfVariable } from '../schema/lookup'
import type { LoopHead, Place, Sources } from './place'
import { elementShape, flattened, likeliest, memberShape, merged, objectOf, repeatedAs, shapeOfSchema, shapeOfVariable } from './shapes'
import type { Field, Fields, Shape } from './shapes'

const MAX_STEPS = 5000
const MAX_DEPTH = 200
/** The result of these is like one of their arguments. */
const PASSING = new Set(['try', 'coalesce', 'coalescelist', 'concat', 'distinct', 'reverse', 'slice', 'sensitive', 'nonsensitive', 'tomap'])

function namespace(fields: () => Iterable<readonly [string, Field]>): Field {
  return { isNamespace: true, shape: () => objectOf(fields()) }
}

function described(descriptions: Record<string, string>): Field {
  return namespace(() => Object.entries(descriptions).map(([name, description]) => [name, { description }] as const))
}

const PATH = described({
  module: 'The folder of this module, from the working directory.',
  root: 'The folder of the root module, from the working directory.',
  cwd: 'The absolute path of the folder in which Terraform was started.',
})
const TERRAFORM = described({
  workspace: 'The name of the selected workspace.',
  applying: 'True during an apply and false during a plan. It is ephemeral.',
})
const COUNT = described({ index: 'The number of this instance, from 0.' })

const repetitionOf = (body: Body): string | undefined => ['count', 'for_each'].find((name) => attributeOf(body, name))

/** The names that can be used in an expression, and the shapes of what they stand for. */
export class Names {
  readonly #sources: Sources
  readonly #modules = new Map<ModuleNode, Fields>()
  readonly #visiting = new Set<Expression>()
  #steps = 0

  constructor(sources: Sources) {
    this.#sources = sources
  }

  /** The innermost come first. */
  at(place: Place): Fields {
    const { module, blocks, argument, loops } = place
    let names: Fields = place.kind === 'template' ? new Map() : this.#of(module)
    const bind = (name: string, field: Field): void => void (names = bound(names, name, field))
    const [top] = blocks
    const forEach = top && attributeOf(top.body, 'for_each')
    if (top && top.type !== 'locals' && !(blocks.length === 1 && (argument === 'count' || argument === 'for_each'))) {
      if (forEach) bind('each', { ...this.#iterator(forEach.expression, names, 'instance'), isNamespace: true })
      else if (attributeOf(top.body, 'count')) bind('count', COUNT)
    }
    const own = resourceAt(place)
    if (own && blocks.some(({ type }) => /^(postcondition|provisioner|connection)$/.test(type)))
      bind('self', { description: 'This instance of the resource.', shape: () => this.instanceOf(module, own) })
    for (const [depth, block] of blocks.entries()) {
      const isInside = depth < blocks.length - 1 || argument === 'labels'
      if (block.type === 'dynamic' && isInside)
        bind(iteratorOf(block), { ...this.#iterator(attributeOf(block.body, 'for_each')?.expression, names, 'block'), isNamespace: true })
    }
    return loops.reduce((outer, loop) => this.#inLoop(loop, outer), names)
  }

  /** Without a schema, the arguments that are written are some of its attributes. */
  instanceOf(module: ModuleNode, resource: Resource): Shape {
    const schema = schemaOfResource(this.#sources.model, this.#sources.schemas, module, resource)
    if (schema) return shapeOfSchema(schema)
    const meta = FILE.blocks.get(resource.kind)?.schema
    const written = [...resource.body.attributes.map(({ name }) => name), ...resource.body.blocks.map(blockTypeOf)]
    const own = written.filter((name) => !meta?.attributes.has(name) && !meta?.blocks.has(name))
    return { kind: 'object', basis: 'guessed', fields: new Map(own.map((name) => [name, {}])) }
  }

  shapeOf(expression: Expression | undefined, names: Fields, element?: Shape): Shape | undefined {
    if (!expression || this.#visiting.has(expression) || this.#visiting.size > MAX_DEPTH || ++this.#steps > MAX_STEPS) return undefined
    this.#visiting.add(expression)
    const shape = this.#shapeOfNode(expression, names, element)
    this.#visiting.delete(expression)
    return shape
  }

  #shapeOfNode(node: Expression, names: Fields, element: Shape | undefined): Shape | undefined {
    const of = (inner: Expression | undefined): Shape | undefined => this.shapeOf(inner, names, element)
    switch (node.kind) {
      case 'name':
        return names.get(node.name)?.shape?.()
      case 'element':
        return element
      case 'group':
        return of(node.inner)
      case 'get':
        return memberShape(of(node.source), node.name)
      case 'index':
        return node.key.kind === 'literal' ? memberShape(of(node.source), String(node.key.value)) : elementShape(of(node.source))
      case 'splat': {
        const source = of(node.source)
        return { kind: 'list', element: this.shapeOf(node.each, names, source?.kind === 'object' ? source : source?.element) }
      }
      case 'conditional':
        return likeliest([of(node.whenTrue), of(node.whenFalse)])
      case 'tuple':
        return node.items[0] && { kind: 'list', element: of(node.items[0]) }
      case 'object': {
        const fields = node.items.map(
          ({ key, value }) => [key.kind === 'literal' ? String(key.value) : '', { shape: () => of(value) }] as const,
        )
        return fields[0] && { kind: 'object', basis: 'written', fields: new Map(fields) }
      }
      case 'for': {
        const each = this.shapeOf(node.value, this.#inLoop(node, names))
        return { kind: node.key ? 'map' : 'list', element: node.grouped ? { kind: 'list', element: each } : each }
      }
      case 'call':
        if (PASSING.has(node.name)) return likeliest(node.args.map(of))
        if (node.name === 'merge') return merged(node.args.map((each) => (node.expandsLast ? elementShape(of(each)) : of(each))))
        if (node.name === 'flatten') return flattened(of(node.args[0]))
        if (node.name === 'one' || node.name === 'element') return elementShape(of(node.args[0]))
        if (node.name === 'lookup' && node.args[1]) return of({ ...node, kind: 'index', source: node.args[0]!, key: node.args[1] })
        if (/^(values|tolist|toset)$/.test(node.name))
          return { kind: node.name === 'toset' ? 'set' : 'list', element: elementShape(of(node.args[0])) }
        return undefined
      default:
        return undefined
    }
  }

  #inLoop({ keyName, valueName, collection }: LoopHead, outer: Fields): Fields {
    const names = keyName ? bound(outer, keyName, { detail: 'key of the loop' }) : outer
    return bound(names, valueName, { detail: 'element of the loop', shape: () => elementShape(this.shapeOf(collection, outer)) })
  }

  #iterator(collection: Expression | undefined, names: Fields, made: 'instance' | 'block'): Field {
    const shape = (): Shape | undefined => elementShape(this.shapeOf(collection, names))
    return namespace(() => [
      ['key', { description: `The key in for_each that this ${made} is made for. In a set, it is the element itself.` }],
      ['value', { description: `The element of for_each that this ${made} is made for.`, shape }],
    ])
  }

  #of(module: ModuleNode): Fields {
    return cached(this.#modules, module, () => {
      const { definition } = module
      if (!definition) return new Map()
      const types = (mode: Mode): [string, Field][] => {
        const resources = [...definition.resources.values()].filter(({ kind }) => kind === mode)
        const fieldOf = (resource: Resource): [string, Field] => [
          resource.name,
          { detail: repetitionOf(resource.body), shape: () => repeatedAs(resource.body, this.instanceOf(module, resource)) },
        ]
        return Array.from(
          groupBy(resources, ({ type }) => type),
          ([type, ofType]) => [type, namespace(() => ofType.map(fieldOf))],
        )
      }
      const each = <Declared>(table: Map<string, Declared>, fieldOf: (declared: Declared) => Field): Field =>
        namespace(() => Array.from(table, ([name, declared]) => [name, fieldOf(declared)] as const))
      return new Map([
        [
          'var',
          each(definition.variables, (variable) => {
            const { type, description, deprecated } = schemaOfVariable(variable)
            return { detail: type, description, deprecated, shape: () => shapeOfVariable(variable) }
          }),
        ],
        ['local', each(definition.locals, ({ expression }) => ({ shape: () => this.shapeOf(expression, this.#of(module)) }))],
        ...types('resource'),
        ['data', namespace(() => types('data'))],
        [
          'module',
          each(definition.calls, ({ name, body }) => ({
            detail: repetitionOf(body),
            shape: () => repeatedAs(body, this.#outputsOf(module.children.get(name))),
          })),
        ],
        ['ephemeral', namespace(() => types('ephemeral'))],
        ['action', namespace(() => types('action'))],
        ['path', PATH],
        ['terraform', TERRAFORM],
      ])
    })
  }

  #outputsOf(module: ModuleNode | undefined): Shape | undefined {
    if (!module?.definition) return undefined
    return objectOf(
      Array.from(module.definition.outputs, ([name, { body }]): [string, Field] => [
        name,
        {
          detail: 'output',
          description: stringOf(body, 'description')?.trim(),
          shape: () => this.shapeOf(attributeOf(body, 'value')?.expression, this.#of(module)),
        },
      ]),
    )
  }
}

function bound(names: Fields, name: string, field: Field): Fields {
  return new Map([[name, field], ...[...names].filter(([other]) => other !== name)])
}

/** The resource or data source whose block the cursor is in. */
export function resourceAt({ module, steps: [top] }: Place): Resource | undefined {
  const mode = (['resource', 'data', 'ephemeral'] as const).find((each) => each === top?.type)
  const [type = '', name = ''] = top?.labels ?? []
  return mode && module.definition?.resources.get(resourceKey(mode, type, name))
}
