import { MAX_INSTANCES } from '../base/limits'
import { attributeOf, blocksOf, constantOf, stringOf, ungrouped, type Block, type Body, type Expression } from '../hcl/ast'
import type { ParsedFile } from '../hcl/parse'
import { rangeOf, spanning, type Span } from '../hcl/source'
import { TOP_LEVEL_BLOCKS } from '../hcl/top-level'
import { traversalOf } from '../hcl/traversal'
import { isOverride } from './module-files'
import { mergeBodies } from './override'
import type { Check, Declaration, Mode, ModuleCall, ModuleDefinition, ProviderName } from './types'

const LABEL_COUNTS = new Map(Object.entries(TOP_LEVEL_BLOCKS))

/** Reads `name` or `name.alias`, quoted or not. */
function providerNameOf(written: Expression): ProviderName | undefined {
  const expression = ungrouped(written)
  if (expression.kind === 'literal') {
    const [name = '', alias] = String(expression.value).split('.')
    return { name, alias, span: expression }
  }
  const traversal = traversalOf(expression)
  const alias = traversal?.steps[0]
  return traversal && { name: traversal.root, alias: alias && !alias.indexed ? String(alias.key) : undefined, span: expression }
}

export function providerKey({ name, alias }: { name: string; alias: string | undefined }): string {
  return alias === undefined ? name : `${name}.${alias}`
}

export function resourceKey(mode: Mode, type: string, name: string): string {
  return mode === 'resource' ? `${type}.${name}` : `${mode}.${type}.${name}`
}

function passedProviders(body: Body): ModuleCall['providers'] {
  const map = attributeOf(body, 'providers')?.expression
  return (map?.kind === 'object' ? map.items : []).flatMap(({ key, value }) => {
    const inChild = providerNameOf(key)
    const inParent = providerNameOf(value)
    return inChild && inParent ? [{ inChild, inParent, span: spanning(key, value) }] : []
  })
}

/** Gathers one directory's files, given with the override files last. */
export function defineModule(dir: string, files: ParsedFile[]): ModuleDefinition {
  const definition: ModuleDefinition = {
    dir,
    files: files.map(({ file }) => file),
    resources: new Map(),
    variables: new Map(),
    locals: new Map(),
    outputs: new Map(),
    calls: new Map(),
    checks: new Map(),
    providers: new Map(),
    requiredProviders: new Map(),
    settings: [],
    moved: [],
    removed: [],
    imports: [],
    diagnostics: files.flatMap(({ diagnostics }) => diagnostics),
  }
  for (const { file, body } of files) {
    const reader = new BlockReader(definition, isOverride(file.name))
    for (const block of body.blocks) reader.read(block)
  }
  return definition
}

class BlockReader {
  readonly #definition: ModuleDefinition
  readonly #overrides: boolean

  constructor(definition: ModuleDefinition, overrides: boolean) {
    this.#definition = definition
    this.#overrides = overrides
  }

  read(block: Block): void {
    const definition = this.#definition
    const { type, labels } = block
    const [name = ''] = labels
    const labelCount = LABEL_COUNTS.get(type)
    // Later releases add block types, so Terraform alone can say that one is wrong.
    if (labelCount === undefined) return
    if (labels.length !== labelCount) return this.#report('Wrong number of labels', `A ${type} block takes ${labelCount}.`, block.header)
    if (['resource', 'data', 'ephemeral', 'action', 'module'].includes(type) && Number(constantOf(block.body, 'count')) > MAX_INSTANCES) {
      this.#report('Too many instances', `Whyform explains at most ${MAX_INSTANCES} instances. Lower this count.`, block.header)
    }
    const common = { name, block, header: block.header, span: block }
    switch (type) {
      case 'resource':
      case 'data':
      case 'ephemeral':
      case 'action':
        return this.#resource(type, block, undefined)
      case 'variable':
        return this.#declare(definition.variables, name, block, (body) => ({ kind: type, ...common, body }))
      case 'output':
        return this.#declare(definition.outputs, name, block, (body) => ({ kind: type, ...common, body }))
      case 'module':
        return this.#declare(definition.calls, name, block, (body) => ({ kind: type, ...common, body, providers: passedProviders(body) }))
      case 'provider': {
        const alias = stringOf(block.body, 'alias')
        return this.#declare(definition.providers, providerKey({ name, alias }), block, (body) => ({ kind: type, ...common, body, alias }))
      }
      case 'check':
        this.#declare(definition.checks, name, block, (body) => ({ kind: type, ...common, body }))
        for (const data of blocksOf(block.body, 'data')) this.#resource('data', data, definition.checks.get(name))
        return
      case 'locals':
        return this.#locals(block)
      case 'terraform':
        return this.#settings(block)
      default:
        definition[type === 'import' ? 'imports' : type === 'moved' ? 'moved' : 'removed'].push(block)
    }
  }

  #resource(kind: Mode, block: Block, check: Check | undefined): void {
    const [type = '', name = ''] = block.labels
    const key = resourceKey(kind, type, name)
    this.#declare(this.#definition.resources, key, block, (body) => {
      const provider = attributeOf(body, 'provider')
      return {
        kind,
        name,
        block,
        header: block.header,
        span: block,
        body,
        type,
        key,
        provider: provider && providerNameOf(provider.expression),
        check,
      }
    })
  }

  #declare<Declared extends Declaration & { body: Body; block: Block }>(
    table: Map<string, Declared>,
    key: string,
    block: Block,
    create: (body: Body) => Declared,
  ): void {
    const base = table.get(key)
    if (!base) table.set(key, create(block.body))
    else if (this.#overrides)
      table.set(key, { ...create(mergeBodies(base.body, block.body)), block: base.block, header: base.header, span: base.span })
    else this.#duplicate(base, block.header)
  }

  #locals(block: Block): void {
    for (const attribute of block.body.attributes) {
      const { name, nameSpan, expression } = attribute
      const base = this.#definition.locals.get(name)
      if (base && !this.#overrides) this.#duplicate(base, nameSpan)
      else this.#definition.locals.set(name, { kind: 'local', name, header: nameSpan, span: attribute, expression })
    }
  }

  #settings(block: Block): void {
    this.#definition.settings.push(block)
    for (const attribute of blocksOf(block.body, 'required_providers').flatMap(({ body }) => body.attributes)) {
      const items = attribute.expression.kind === 'object' ? attribute.expression.items : []
      const field = (name: string): Expression | undefined => items.find(({ key }) => key.kind === 'literal' && key.value === name)?.value
      const source = field('source')
      const aliases = field('configuration_aliases')
      this.#definition.requiredProviders.set(attribute.name, {
        source: source?.kind === 'literal' ? String(source.value) : undefined,
        aliases: (aliases?.kind === 'tuple' ? aliases.items : []).flatMap((alias) => providerNameOf(alias) ?? []),
        attribute,
      })
    }
  }

  #duplicate(first: Declaration, header: Span): void {
    const { file, start } = first.header
    this.#report(`Duplicate ${first.kind}`, `${first.name} is already declared at ${file.name}:${file.lineAt(start)}.`, header)
  }

  #report(summary: string, detail: string, span: Span): void {
    this.#definition.diagnostics.push({ severity: 'error', summary, detail, range: rangeOf(span) })
  }
}
