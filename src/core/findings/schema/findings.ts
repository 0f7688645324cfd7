import { uniqueBy } from '../../base/collections'
import { PRODUCT_NAMES } from '../../base/words'
import { isOverride } from '../../config/module-files'
import { providerSource } from '../../config/providers'
import type { ModuleDefinition, ModuleNode, Resource } from '../../config/types'
import type { Block, Body } from '../../hcl/ast'
import { rangeOf, type Span } from '../../hcl/source'
import { moduleName } from '../../model/providers'
import type { RootModel } from '../../model/root-model'
import type { Finding } from '../../results/finding'
import { KIND_NOUNS, schemaIn, schemaOfResource, sourceOfResource } from '../../schema/lookup'
import { providerTitle } from '../../schema/schemas'
import type { BlockSchema, Schemas } from '../../schema/types'
import { didYouMean, wholeModules } from '../unresolved'
import { faultsIn, type Fault } from './faults'
import { deprecationAdvice, wordsFor } from './wording'

/** A top-level block, with the body that override files leave it. */
interface Checked {
  block: Block
  body: Body
  name: string
  /** The provider or module that says what it may hold, besides Terraform. */
  authority?: string
  /** Which of its faults can be told for certain. */
  tells?: (fault: Fault) => boolean
}

type Told = Pick<Finding, 'rule' | 'severity' | 'summary' | 'advice'> & { span: Span; name: string }

class ModuleCheck {
  readonly #model: RootModel
  readonly #schemas: Schemas
  readonly #module: ModuleNode
  readonly #definition: ModuleDefinition

  constructor(model: RootModel, schemas: Schemas, module: ModuleNode, definition: ModuleDefinition) {
    this.#model = model
    this.#schemas = schemas
    this.#module = module
    this.#definition = definition
  }

  findings(): Finding[] {
    const { prefix, installed } = this.#module
    const resources = [...this.#definition.resources.values()].filter(({ block }) => !this.#isBroken(block))
    return [...resources.flatMap((resource) => this.#ofType(resource)), ...this.#blocks(resources).flatMap((each) => this.#ofBody(each))]
      .filter(({ severity }) => severity === 'error' || !installed)
      .map(({ span, name, ...words }) => ({
        ...words,
        range: rangeOf(span),
        subject: prefix + name,
        steps: [this.#model.step(prefix + name, words.summary, [span])],
      }))
  }

  #errorsIn(filename: string): number[] {
    const errors = this.#model.parsed.get(filename)?.diagnostics ?? []
    return errors.flatMap(({ range }) => range?.start.line ?? [])
  }

  /** In half-typed text, a line may have been read into the wrong block. */
  #isBroken({ file, start, end }: Span): boolean {
    return this.#errorsIn(file.name).some((line) => file.lineAt(start) <= line && line <= file.lineAt(end))
  }

  #title(source: string): string {
    return providerTitle(source, this.#schemas.version(source))
  }

  #blocks(resources: Resource[]): Checked[] {
    const [model, module] = [this.#model, this.#module]
    const { calls, providers, variables, outputs, checks, settings, moved, removed, imports } = this.#definition
    const whole = wholeModules(model.configuration)
    const withoutData = ({ attributes, blocks }: Body): Body => ({ attributes, blocks: blocks.filter(({ type }) => type !== 'data') })
    return [
      ...resources.map((each) => ({ ...each, name: each.key, authority: this.#title(sourceOfResource(model, module, each)) })),
      ...Array.from(calls.values(), (call): Checked => {
        const child = module.children.get(call.name)
        const isRead = child !== undefined && whole(child) !== undefined
        // A variable may be declared in a part of the module that could not be read, and other releases allow other blocks.
        const tells = ({ kind }: Fault): boolean => isRead && kind !== 'unknown-block'
        return { ...call, name: `module.${call.name}`, authority: child && `the variables of ${moduleName(child)}`, tells }
      }),
      ...Array.from(providers.values(), (provider): Checked => {
        const authority = this.#title(providerSource(model.configuration, module, provider.name))
        // The environment, or a prompt, can supply what a provider requires.
        return { ...provider, name: `provider.${provider.name}`, authority, tells: ({ kind }) => kind !== 'missing' }
      }),
      ...Array.from(variables.values(), (each) => ({ ...each, name: `var.${each.name}` })),
      ...Array.from(outputs.values(), (each) => ({ ...each, name: `output.${each.name}` })),
      ...Array.from(checks.values(), (each) => ({ ...each, name: `check.${each.name}`, body: withoutData(each.body) })),
      ...[...settings, ...moved, ...removed, ...imports].map((block) => ({ block, body: block.body, name: block.type })),
    ]
  }

  #ofBody({ block, body, name, authority, tells = () => true }: Checked): Told[] {
    if ([block, ...body.attributes, ...body.blocks].some((part) => this.#isBroken(part))) return []
    // A stray brace ends a block early, and is noticed only further down.
    const files = [block.file, ...this.#definition.files.filter((file) => isOverride(file.name))]
    const isWhole = !isOverride(block.file.name) && files.every((file) => this.#errorsIn(file.name).length === 0)
    const schemaOf = (path: Block[]): BlockSchema | undefined => schemaIn(this.#model, this.#schemas, this.#module, path)
    const faults = [...faultsIn(body, { path: [block], schemaOf, isWhole })].filter(tells)
    return faults.map((fault) => {
      const who = authority === undefined || fault.within.isOwn ? PRODUCT_NAMES[this.#model.configuration.flavour] : authority
      return { ...wordsFor(fault, name, who), span: fault.span, name }
    })
  }

  #ofType(resource: Resource): Told[] {
    const { kind, type, key: name, header: span } = resource
    const source = sourceOfResource(this.#model, this.#module, resource)
    const title = this.#title(source)
    const schema = schemaOfResource(this.#model, this.#schemas, this.#module, resource)
    if (schema?.deprecated) {
      const advice = deprecationAdvice(title, schema.description)
      return [{ rule: 'deprecated', severity: 'warning', summary: `The ${KIND_NOUNS[kind]} ${type} is deprecated`, advice, span, name }]
    }
    // An older Terraform does not print the kinds that it does not know.
    const types = this.#schemas.version(source) === undefined ? [] : this.#schemas.types(source, kind)
    if (schema || types.length === 0 || types.includes(type)) return []
    const other = (['resource', 'data', 'ephemeral'] as const).find((each) => this.#schemas.types(source, each).includes(type))
    const hint = other ? `Did you mean ${other} "${type}"?` : didYouMean(type, types).trim()
    const advice = hint || 'Correct the name, or lock a version of the provider that has it.'
    return [{ rule: 'unknown-type', severity: 'error', summary: `${title} has no ${KIND_NOUNS[kind]} ${type}`, advice, span, name }]
  }
}

/** Where blocks depart from the schemas of their providers, the variables of the modules that they call, or Terraform's own rules. */
export function schemaFindings(model: RootModel, schemas: Schemas): Finding[] {
  return uniqueBy(model.configuration.modules, ({ definition }) => definition).flatMap((module) =>
    module.definition ? new ModuleCheck(model, schemas, module, module.definition).findings() : [],
  )
}
