import { uniqueBy } from '../../base/collections'
import { providerKey } from '../../config/definition'
import { providerOf, providerSource } from '../../config/providers'
import type { Configuration, ModuleNode } from '../../config/types'
import { visit, visitAttributes, type Block } from '../../hcl/ast'
import type { Movable } from './selection'

interface Needed {
  name: string
  alias: string | undefined
}

export function descendantsOf(module: ModuleNode | undefined): ModuleNode[] {
  return module ? [module, ...[...module.children.values()].flatMap(descendantsOf)] : []
}

/** The provider configurations of `module` that a declaration uses, or hands down to the modules that it calls. */
function neededBy(configuration: Configuration, module: ModuleNode, declaration: Movable): Needed[] {
  if (declaration.kind === 'local') return []
  if (declaration.kind !== 'module') return [declaration.provider ?? { name: declaration.type.split('_', 1)[0] ?? '', alias: undefined }]
  const inherited = descendantsOf(module.children.get(declaration.name)).flatMap((child) =>
    [...(child.definition?.resources.values() ?? [])].flatMap((resource) => {
      const { choices, address } = providerOf(configuration, child, resource)
      const name = choices.findLast((choice) => choice.module === module)?.name
      const isSame = name !== undefined && address.endsWith(`["${providerSource(configuration, module, name)}"]`)
      return isSame && !name.includes('.') ? [{ name, alias: undefined }] : []
    }),
  )
  return [...declaration.providers.map(({ inParent }) => inParent), ...inherited]
}

function providersOfFunctions(blocks: Block[]): string[] {
  const names: string[] = []
  for (const { body } of blocks)
    visitAttributes(body, ({ expression }) =>
      visit(expression, (node) => names.push(...(node.kind === 'call' ? (/^provider::([^:]+)::/.exec(node.name)?.slice(1) ?? []) : []))),
    )
  return names
}

/** The new module's `terraform` block, and the `providers` argument of its call. Either may be empty. */
export function providerLines(
  configuration: Configuration,
  module: ModuleNode,
  moving: Movable[],
  blocks: Block[],
): { settings: string[]; passed: string[] } {
  const needed = uniqueBy(
    moving.flatMap((declaration) => neededBy(configuration, module, declaration)),
    providerKey,
  ).filter(({ name, alias }) => name !== 'terraform' || alias !== undefined)
  const names = [...new Set([...needed.map(({ name }) => name), ...providersOfFunctions(blocks)])].toSorted()
  const entries = names.flatMap((name) => {
    const aliases = needed.filter((each) => each.name === name && each.alias !== undefined).map(providerKey)
    const source =
      module.definition?.requiredProviders.get(name)?.source ??
      (name === 'terraform' ? 'terraform.io/builtin/terraform' : `hashicorp/${name}`)
    const aliasLines = aliases.length > 0 ? [`      configuration_aliases = [${aliases.join(', ')}]`] : []
    return [`    ${name} = {`, `      source = ${JSON.stringify(source)}`, ...aliasLines, '    }']
  })
  // Passing one configuration ends the inheritance of all the others.
  const passes = needed.some(({ alias }) => alias !== undefined)
  return {
    settings: entries.length > 0 ? ['terraform {', '  required_providers {', ...entries, '  }', '}'] : [],
    passed: passes
      ? [
          '  providers = {',
          ...needed
            .map(providerKey)
            .toSorted()
            .map((key) => `    ${key} = ${key}`),
          '  }',
        ]
      : [],
  }
}
