import { attributeOf } from '../hcl/ast'
import type { Span } from '../hcl/source'
import { providerKey } from './definition'
import type { Configuration, ModuleNode, ProviderBlock, Resource } from './types'

/** One decision on the way from a resource to its provider configuration. `name` is as `module` spells it. */
export type ProviderChoice = { module: ModuleNode; name: string } & (
  | { kind: 'argument'; span: Span }
  | { kind: 'type'; span: Span }
  | { kind: 'passed'; span: Span; from: string }
  | { kind: 'inherited'; span: Span }
  | { kind: 'block'; span: Span }
  | { kind: 'implied' | 'missing' }
)

export interface ResolvedProvider {
  /** Spelled as in state. */
  address: string
  module: ModuleNode
  alias: string | undefined
  block: ProviderBlock | undefined
  choices: ProviderChoice[]
}

/** The full source address that a local name stands for in a module. */
export function providerSource({ flavour }: Configuration, module: ModuleNode, name: string): string {
  const written = module.definition?.requiredProviders.get(name)?.source?.toLowerCase()
  if (written === undefined && name === 'terraform') return 'terraform.io/builtin/terraform'
  const parts = (written ?? name).split('/')
  const defaults = [flavour === 'tofu' ? 'registry.opentofu.org' : 'registry.terraform.io', 'hashicorp']
  return [...defaults.slice(0, Math.max(0, 3 - parts.length)), ...parts].join('/')
}

export function providerAddress(module: ModuleNode, source: string, alias: string | undefined): string {
  return `${module.prefix}provider["${source}"]${alias === undefined ? '' : `.${alias}`}`
}

/** A block that sets nothing, which once served to declare that the caller passes a configuration in. */
export function isEmptyProvider({ body }: ProviderBlock): boolean {
  return body.blocks.length === 0 && body.attributes.every(({ name }) => name === 'alias' || name === 'version')
}

export const defaultProviderName = ({ type }: Resource): string => type.split('_', 1)[0] ?? ''

export function providerOf(configuration: Configuration, module: ModuleNode, resource: Resource): ResolvedProvider {
  const { name, alias } = resource.provider ?? { name: defaultProviderName(resource), alias: undefined }
  const argument = attributeOf(resource.body, 'provider')
  const resolved = resolveProvider(configuration, module, name, alias)
  resolved.choices.unshift({
    kind: argument ? 'argument' : 'type',
    module,
    name: providerKey({ name, alias }),
    span: argument ?? resource.header,
  })
  return resolved
}

export function resolveProvider(
  configuration: Configuration,
  start: ModuleNode,
  localName: string,
  localAlias: string | undefined,
): ResolvedProvider {
  const source = providerSource(configuration, start, localName)
  const choices: ProviderChoice[] = []
  for (let module = start, alias = localAlias, spelling = localName; ;) {
    const matches = (candidate: { name: string; alias: string | undefined }): boolean =>
      candidate.alias === alias && providerSource(configuration, module, candidate.name) === source
    const block = module.definition?.providers.size ? [...module.definition.providers.values()].find(matches) : undefined
    const passed = module.call?.providers.find(({ inChild }) => matches(inChild))
    const name = providerKey(block ?? { name: spelling, alias })
    const ends = (choice: ProviderChoice): ResolvedProvider => ({
      address: providerAddress(module, source, alias),
      module,
      alias,
      block,
      choices: [...choices, choice],
    })

    if (block && !(passed && isEmptyProvider(block))) return ends({ kind: 'block', module, name, span: block.header })
    if (!module.parent || !module.call || (!passed && alias !== undefined))
      return ends({ kind: alias === undefined ? 'implied' : 'missing', module, name })
    if (passed) {
      choices.push({ kind: 'passed', module, name, span: passed.span, from: providerKey(passed.inParent) })
      alias = passed.inParent.alias
      spelling = passed.inParent.name
    } else choices.push({ kind: 'inherited', module, name, span: module.call.header })
    module = module.parent
  }
}
