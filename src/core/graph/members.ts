import { cached } from '../base/collections'
import { defaultProviderName } from '../config/providers'
import { referencesOf } from '../config/references'
import { targetOf } from '../config/target'
import type { Declaration, ModuleDefinition, Resource, Variable } from '../config/types'
import { blocksOf, type Block } from '../hcl/ast'
import type { EdgeOrigin, NodeKind } from './types'

/** A node that a definition gives to each module that has it. */
export interface Member {
  /** Its place among the members. */
  index: number
  /** The address within the module. */
  key: string
  kind: NodeKind
  declaration: Declaration
  isEnd: boolean
  /** For a block that uses a provider. Members of one module that have the same text here use the same configuration, for the same reasons. */
  providerChoice: string | undefined
  /** The reason for an edge that the block makes just by being there. */
  atHeader: readonly EdgeOrigin[]
}

export interface Members {
  list: Member[]
  byKey: Map<string, Member>
  /** The members' addresses, by the prefix of a module. Keeping the strings saves hashing them for every graph. */
  addresses: Map<string, string[]>
}

export function actionTriggersOf(declaration: Declaration): Block[] {
  return declaration.kind === 'resource' && declaration.body.blocks.length > 0
    ? blocksOf(declaration.body, 'lifecycle').flatMap(({ body }) => blocksOf(body, 'action_trigger'))
    : []
}

function looksElsewhere(variable: Variable): boolean {
  const own = `var.${variable.name}`
  return referencesOf(variable).some(({ traversal }) => (targetOf(traversal)?.key ?? own) !== own)
}

/** A `provider` argument is a reason of that block's alone. */
const providerChoiceOf = (resource: Resource): string => (resource.provider ? resource.key : defaultProviderName(resource))

function gather({ variables, locals, resources, checks, outputs, calls }: ModuleDefinition): Members {
  const members: Members = { list: [], byKey: new Map(), addresses: new Map() }
  const add = (key: string, kind: NodeKind, declaration: Declaration, isEnd = false): void => {
    const atHeader = [{ span: declaration.header, role: undefined, argument: undefined }]
    const providerChoice = kind !== 'trigger' && 'type' in declaration ? providerChoiceOf(declaration) : undefined
    const member: Member = { index: members.list.length, key, kind, declaration, isEnd, providerChoice, atHeader }
    members.list.push(member)
    members.byKey.set(key, member)
  }
  for (const variable of variables.values()) {
    add(`var.${variable.name}`, 'variable', variable)
    if (looksElsewhere(variable)) add(`var.${variable.name} (validation)`, 'validation', variable)
  }
  for (const local of locals.values()) add(`local.${local.name}`, 'local', local)
  for (const resource of resources.values()) {
    add(resource.key, resource.kind, resource)
    if (actionTriggersOf(resource).length > 0) add(`${resource.key} (actions)`, 'trigger', resource)
  }
  for (const check of checks.values()) add(`check.${check.name}`, 'check', check)
  for (const output of outputs.values()) add(`output.${output.name}`, 'output', output)
  for (const call of calls.values()) {
    add(`module.${call.name}`, 'module', call)
    add(`module.${call.name} (end)`, 'module', call, true)
  }
  return members
}

const known = new WeakMap<ModuleDefinition, Members>()

/** In the order of the graph's nodes, with each call's end straight after its start. */
export function membersOf(definition: ModuleDefinition): Members {
  return cached(known, definition, () => gather(definition))
}

export function addressesOf({ list, addresses }: Members, prefix: string): string[] {
  return cached(addresses, prefix, () => list.map(({ key }) => prefix + key))
}
