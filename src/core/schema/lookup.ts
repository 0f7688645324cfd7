import { cached } from '../base/collections'
import { resourceKey } from '../config/definition'
import { providerSource } from '../config/providers'
import type { Mode, ModuleDefinition, ModuleNode, Resource, Variable } from '../config/types'
import { attributeOf, constantOf, stringOf } from '../hcl/ast'
import { textOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import { dynamicOf, FILE, PROVISIONERS, TOFU_ONLY, UNKNOWN_BODY } from './language'
import type { AttributeSchema, BlockKind, BlockSchema, BlockStep, NestedBlock, Schemas } from './types'

export const KIND_NOUNS: Record<BlockKind, string> = {
  provider: 'configuration',
  resource: 'resource type',
  data: 'data source',
  ephemeral: 'ephemeral resource type',
  action: 'action type',
}

/** The first call of the module that a file belongs to. */
export function moduleOfFile({ configuration }: RootModel, filename: string): ModuleNode | undefined {
  return configuration.modules.find(({ definition }) => definition?.files.some(({ name }) => name === filename))
}

/** The source address of the provider that serves a resource. */
export function sourceOfResource(model: RootModel, module: ModuleNode, { type, provider }: Pick<Resource, 'type' | 'provider'>): string {
  return providerSource(model.configuration, module, provider?.name ?? type.split('_', 1)[0] ?? '')
}

/** What a reference to a resource can read. */
export function schemaOfResource(
  model: RootModel,
  schemas: Schemas | undefined,
  module: ModuleNode,
  resource: Pick<Resource, 'kind' | 'type' | 'provider'>,
): BlockSchema | undefined {
  return schemas?.block(sourceOfResource(model, module, resource), resource.kind, resource.type)
}

/** A variable, as an argument of its module's call. */
export function schemaOfVariable({ body }: Variable): AttributeSchema {
  const type = attributeOf(body, 'type')?.expression
  const isRequired = !attributeOf(body, 'default')
  return {
    type: type
      ? textOf(type)
          .replace(/\s+/g, ' ')
          .replace(/\(\s*\{.*\}\s*\)/, '')
      : 'any',
    required: isRequired,
    optional: !isRequired,
    sensitive: constantOf(body, 'sensitive') === true,
    deprecated: attributeOf(body, 'deprecated') !== undefined,
    description: stringOf(body, 'description')?.trim(),
  }
}

const inputs = new WeakMap<ModuleDefinition, BlockSchema>()

/** A module's variables, as the arguments of its call or of a `.tfvars` file. */
export function inputsOf(definition: ModuleDefinition): BlockSchema {
  return cached(inputs, definition, () => ({
    attributes: new Map(Array.from(definition.variables, ([name, variable]) => [name, schemaOfVariable(variable)])),
    blocks: new Map(),
  }))
}

const joins = new WeakMap<BlockSchema, WeakMap<BlockSchema, BlockSchema>>()

/** Terraform's own names win, as they do when it reads the body. */
function joined(own: BlockSchema, other: BlockSchema | undefined): BlockSchema {
  if (!other) return own
  const withOwn = cached(joins, other, () => new WeakMap<BlockSchema, BlockSchema>())
  return cached(withOwn, own, () => ({
    ...other,
    attributes: new Map([...other.attributes, ...own.attributes]),
    blocks: new Map([...other.blocks, ...own.blocks]),
  }))
}

/** The block that a name stands for in a body, which may be an attribute that can be written as blocks. */
export function nestedBlockOf({ attributes, blocks }: BlockSchema, name: string): NestedBlock | undefined {
  const { asBlocks, nested, description, deprecated } = attributes.get(name) ?? {}
  if (!asBlocks || !nested) return blocks.get(name)
  return { nesting: nested.nesting, minItems: 0, labels: [], schema: { ...nested.schema, description, deprecated } }
}

/** The body of a block that is written in a body with the schema `parent`. */
export function schemaInside(parent: BlockSchema, { type, labels: [label = ''] }: BlockStep): BlockSchema | undefined {
  const nested = nestedBlockOf(parent, type)
  if (nested) return nested.meta && type === 'provisioner' ? joined(nested.schema, PROVISIONERS.get(label)) : nested.schema
  if (type !== 'dynamic') return parent.open ? UNKNOWN_BODY : undefined
  return dynamicOf(nestedBlockOf(parent, label)?.schema ?? UNKNOWN_BODY)
}

/**
 * The schema of the body that `path` leads to in a file: Terraform's own names with those of the provider or the called module.
 * An empty path gives the top level, which for a `.tfvars` file is the root's variables. Nothing, where no such block is known.
 * A provider's nested block can also be written as `dynamic`, which is not listed among the `blocks`.
 */
export function schemaAt(
  model: RootModel,
  schemas: Schemas | undefined,
  filename: string,
  path: readonly BlockStep[],
): BlockSchema | undefined {
  const { configuration } = model
  if (/\.tfvars(\.json)?$/.test(filename)) return path.length === 0 ? inputsOf(configuration.root.definition) : undefined
  return schemaIn(model, schemas, moduleOfFile(model, filename) ?? configuration.root, path)
}

/** As `schemaAt`, for any file of a module. */
export function schemaIn(
  model: RootModel,
  schemas: Schemas | undefined,
  module: ModuleNode,
  path: readonly BlockStep[],
): BlockSchema | undefined {
  const { configuration } = model
  const provided = (kind: Mode, [type = '', name = '']: readonly string[]): BlockSchema | undefined =>
    schemaOfResource(
      model,
      schemas,
      module,
      module.definition?.resources.get(resourceKey(kind, type, name)) ?? { kind, type, provider: undefined },
    )
  const completion = (place: string, { type, labels }: BlockStep): BlockSchema | undefined => {
    const [name = ''] = labels
    if (place === 'check.data') return provided('data', labels)
    if (place === 'action.config') return provided('action', path[0]?.labels ?? [])
    if (place !== type) return undefined
    if (type === 'resource' || type === 'data' || type === 'ephemeral') return provided(type, labels)
    if (type === 'provider') return schemas?.block(providerSource(configuration, module, name), type, '')
    const called = type === 'module' ? module.children.get(name)?.definition : undefined
    return called && inputsOf(called)
  }
  let schema: BlockSchema | undefined = FILE
  let place = ''
  for (const step of path) {
    place = place ? `${place}.${step.type}` : step.type
    schema = schemaInside(schema, step)
    if (!schema) return undefined
    if (configuration.flavour === 'tofu' && TOFU_ONLY.has(place)) schema = joined(TOFU_ONLY.get(place) ?? UNKNOWN_BODY, schema)
    schema = joined(schema, completion(place, step))
  }
  return schema
}
