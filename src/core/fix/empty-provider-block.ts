import { groupBy } from '../base/collections'
import { providerKey } from '../config/definition'
import { providerSource } from '../config/providers'
import type { ModuleDefinition, ModuleNode, ProviderBlock } from '../config/types'
import { emptyProviderBlocks } from '../findings/empty-provider-block'
import { attributeOf, blocksOf } from '../hcl/ast'
import { rangeOf, textOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import { appendEntries, appendToBlock, indentOf, isEditable, remove, replace, type TextEdit } from './edits'
import type { FixContext, Preparation, Proposal } from './proposal'

const RULE = 'empty-provider-block'

/** Adds `alias` to a module's `configuration_aliases`, writing as much of `required_providers` as is missing. */
function declareAlias(definition: ModuleDefinition, name: string, alias: string, source: string): (TextEdit | undefined)[] {
  const entry = `${name}.${alias}`
  const required = definition.requiredProviders.get(name)
  const requirement = (...more: string[]): string[] => [
    `${name} = {`,
    `  source = "${source}"`,
    ...more,
    `  configuration_aliases = [${entry}]`,
    '}',
  ]
  if (required?.aliases.some((each) => each.alias === alias)) return []
  if (required) {
    const { attribute } = required
    const { expression } = attribute
    if (expression.kind !== 'object')
      return [replace(attribute, requirement(`  version = ${textOf(expression)}`).join(`\n${indentOf(attribute)}`))]
    const aliases = expression.items.find(({ key }) => key.kind === 'literal' && key.value === 'configuration_aliases')?.value
    return [aliases ? appendEntries(aliases, [entry]) : appendEntries(expression, [`configuration_aliases = [${entry}]`])]
  }
  const wrapped = (header: string, lines: string[]): string[] => [`${header} {`, ...lines.map((line) => `  ${line}`), '}']
  const [list] = definition.settings.flatMap(({ body }) => blocksOf(body, 'required_providers'))
  const [settings] = definition.settings
  const file = definition.files.find(({ name: filename }) => !filename.endsWith('.json'))
  if (list) return [appendToBlock(list, requirement())]
  if (settings) return [appendToBlock(settings, wrapped('required_providers', requirement()))]
  return [
    file && replace({ file, start: 0, end: 0 }, `${wrapped('terraform', wrapped('required_providers', requirement())).join('\n')}\n\n`),
  ]
}

/** Has every call of a module pass the aliased configuration in, and so on up to a module that has it. */
function passDown({ configuration }: RootModel, start: ModuleNode, block: ProviderBlock, alias: string): (TextEdit | undefined)[] {
  const source = providerSource(configuration, start, block.name)
  const nameIn = (module: ModuleNode): string =>
    [...(module.definition?.requiredProviders.keys() ?? [])].find((name) => providerSource(configuration, module, name) === source) ??
    block.name
  const edits: (TextEdit | undefined)[] = []
  const pending = new Set([start.definition])
  for (const definition of pending) {
    for (const module of configuration.modules.filter((each) => each.definition === definition)) {
      const { call, parent } = module
      if (!definition || !call || !parent || module.installed) return [undefined]
      const [inner, outer] = [`${nameIn(module)}.${alias}`, `${nameIn(parent)}.${alias}`]
      edits.push(...declareAlias(definition, nameIn(module), alias, source.replace(/^registry\.(terraform\.io|opentofu\.org)\//, '')))
      if (call.providers.some(({ inChild }) => providerKey(inChild) === inner)) continue
      const map = attributeOf(call.body, 'providers')?.expression
      edits.push(
        map ? appendEntries(map, [`${inner} = ${outer}`]) : appendToBlock(call.block, ['providers = {', `  ${inner} = ${outer}`, '}']),
      )
      if (parent.parent && !parent.definition?.providers.has(outer)) pending.add(parent.definition)
    }
  }
  return edits
}

export function emptyProviderBlockFixes({ model }: FixContext): Proposal[] {
  return [...groupBy(emptyProviderBlocks(model), ({ block }) => block)].flatMap(([block, [found]]): Proposal[] => {
    // An alias with no counterpart in the root leaves nothing to pass in.
    if (!found || found.module.installed || (block.alias !== undefined && !found.resembles)) return []
    const { address, module, resembles } = found
    const prepare = (): Preparation | undefined => {
      const edits = [remove(block.block), ...(block.alias === undefined ? [] : passDown(model, module, block, block.alias))]
      const caveat = `Existing objects would be managed through ${resembles?.address ?? 'the caller’s configuration'} in place of ${address}. If that has another account or region, Terraform will not find them there.`
      return edits.every((edit): edit is TextEdit => edit !== undefined && isEditable(edit.span))
        ? { edits, changesBehaviour: true, caveats: [caveat] }
        : undefined
    }
    const summary = `Have ${module.address} use its caller’s ${providerKey(block)}`
    return [{ id: `${RULE} ${address}`, rule: RULE, summary, subject: address, range: rangeOf(block.header), targets: [], prepare }]
  })
}
