import { append, cached } from '../base/collections'
import type { Flavour } from '../base/version'
import { referencesIn, referencesOf, type Reference } from '../config/references'
import { outputNameOf, targetOf } from '../config/target'
import type { ModuleDefinition, ModuleNode, Role } from '../config/types'
import { attributeOf } from '../hcl/ast'
import type { Span } from '../hcl/source'
import { actionTriggersOf, membersOf, type Member, type Members } from './members'
import type { EdgeKind, EdgeOrigin, Unresolved } from './types'

/** The end of a link: a member of the module itself, by its index, or another node, by its address within the module. */
export type Port = number | string

/** An edge, in terms that hold for any call of its module, in any version of the other files. */
export interface Link {
  from: Port
  to: Port
  kind: EdgeKind
  origins: EdgeOrigin[]
}

/** What the references in one module come to. */
export interface Links {
  links: Link[]
  /** Each `target` is an address within the module. */
  unresolved: (Omit<Unresolved, 'from'> & { from: Port })[]
}

/** Resolves the references that are written in one module. It looks only at that module's definition and those of its children. */
class Linker {
  readonly found: Links = { links: [], unresolved: [] }
  readonly #module: ModuleNode
  readonly #members: Members
  readonly #flavour: Flavour
  readonly #outgoing = new Map<Port, Link[]>()
  readonly #incoming = new Map<Port, Link[]>()

  constructor(module: ModuleNode, definition: ModuleDefinition, flavour: Flavour) {
    this.#module = module
    this.#members = membersOf(definition)
    this.#flavour = flavour
  }

  member(member: Member): void {
    const { index, kind, declaration } = member
    if (member.isEnd || kind === 'variable') return
    const called = this.#calledBy(member)
    const references =
      kind === 'trigger'
        ? actionTriggersOf(declaration).flatMap((block) => referencesIn(block, ['actions', 'condition'], 'argument'))
        : referencesOf(declaration)
    for (const reference of references) {
      // An argument holds up only its own variable. With no source to look into, it holds up the whole module.
      if (!called || reference.role !== 'argument') this.reference(index, reference)
      else if (called.variables.has(reference.argument)) this.reference(`${member.key}.var.${reference.argument}`, reference)
    }
    // These come straight after the block that they belong to.
    if (kind === 'trigger' || kind === 'validation') this.#imply(index, index - 1, declaration.header)
    const check = declaration.kind === 'data' && declaration.check && this.#members.byKey.get(`check.${declaration.check.name}`)
    if (check) this.#imply(check.index, index, declaration.header)
  }

  reference(from: Port, { traversal, role, argument }: Reference): void {
    const target = targetOf(traversal)
    if (!target) return
    const { byKey, list } = this.#members
    const { unresolved } = this.found
    const named = byKey.get(target.key)
    if (!named) return void unresolved.push({ from, span: traversal, target: target.key, kind: target.kind, role })

    let to: Port = named.index
    if (named.declaration.kind === 'module') {
      const name = outputNameOf(target)
      const called = this.#calledBy(named)
      const output = `${named.key}.output.${name}`
      const exists = name !== undefined && called?.outputs.has(name)
      if (name !== undefined && called && !exists) {
        const isDottedKey = role !== 'depends_on' && !target.rest[0]?.indexed && attributeOf(named.declaration.body, 'for_each')
        if (!isDottedKey) unresolved.push({ from, span: traversal, target: output, kind: 'output', role })
        // Terraform falls back to the whole module; OpenTofu makes no edge.
        if (this.#flavour === 'tofu') return
      }
      to = exists ? output : named.index + 1
    }
    // A block that names itself is an error of its own, but a local that does so is a cycle.
    if (to === from && named.kind !== 'local') return
    this.#connect(from, to, role === 'depends_on' ? 'depends_on' : 'reference', traversal, role, argument)

    const next = named.index + 1
    if (named.kind === 'variable' && list[next]?.kind === 'validation' && next !== from)
      this.#connect(from, next, 'implied', traversal, role, argument)
  }

  #calledBy({ kind, declaration }: Member): ModuleDefinition | undefined {
    return kind === 'module' ? this.#module.children.get(declaration.name)?.definition : undefined
  }

  #imply(from: Port, to: Port, span: Span): void {
    if (!this.#outgoing.get(from)?.some((link) => link.to === to)) this.#connect(from, to, 'implied', span)
  }

  #connect(from: Port, to: Port, kind: EdgeKind, span: Span, role?: Role, argument?: string): void {
    const origin = { span, role, argument }
    const outgoing = this.#outgoing.get(from) ?? []
    const incoming = this.#incoming.get(to) ?? []
    // Searching the shorter list keeps a node with thousands of edges from making the build quadratic.
    for (const link of outgoing.length < incoming.length ? outgoing : incoming)
      if (link.from === from && link.to === to && link.kind === kind) return void link.origins.push(origin)
    const link: Link = { from, to, kind, origins: [origin] }
    append(this.#outgoing, from, link)
    append(this.#incoming, to, link)
    this.found.links.push(link)
  }
}

const known = new WeakMap<ModuleDefinition, { surroundings: string; links: Links }>()
const interfaces = new WeakMap<ModuleDefinition, string>()

/** All that a caller's links can tell of a module. */
function interfaceOf(definition: ModuleDefinition): string {
  return cached(interfaces, definition, () => JSON.stringify([[...definition.variables.keys()], [...definition.outputs.keys()]]))
}

/** The links of a module's members. They are kept until its files change, or the variables and outputs of a module that it calls. */
export function linksOf(module: ModuleNode, definition: ModuleDefinition, flavour: Flavour): Links {
  let surroundings: string = flavour
  for (const child of module.children.values()) surroundings += child.definition ? interfaceOf(child.definition) : '?'
  const kept = known.get(definition)
  if (kept?.surroundings === surroundings) return kept.links
  const linker = new Linker(module, definition, flavour)
  for (const member of membersOf(definition).list) linker.member(member)
  known.set(definition, { surroundings, links: linker.found })
  return linker.found
}

/** The links of references that no member holds, from the node at `key`. */
export function linksFrom(key: string, references: Reference[], module: ModuleNode, flavour: Flavour): Links {
  if (!module.definition) return { links: [], unresolved: [] }
  const linker = new Linker(module, module.definition, flavour)
  const from = membersOf(module.definition).byKey.get(key)?.index ?? key
  for (const reference of references) linker.reference(from, reference)
  return linker.found
}
