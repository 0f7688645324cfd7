import { attachment } from '../base/attachment'
import { attributeOf, ungrouped, type Block, type Body, type Expression } from '../hcl/ast'
import { parseLoneExpression } from '../hcl/parse'
import { findTraversals, traversalOf, type Traversal } from '../hcl/traversal'
import type { Role, Declaration } from './types'

/** A name that a declaration mentions, with what it is part of. */
export interface Reference {
  traversal: Traversal
  role: Role
  argument: string
  /** The condition, provisioner or import block that holds it. */
  block: Block | undefined
}

const BLOCK_ROLES = new Map<string, Role>([
  ['precondition', 'condition'],
  ['postcondition', 'condition'],
  ['validation', 'condition'],
  ['assert', 'condition'],
])

const META_ROLES = new Map<string, Role>([
  ['count', 'expansion'],
  ['for_each', 'expansion'],
  ['depends_on', 'depends_on'],
  ['provider', 'provider'],
  ['providers', 'provider'],
])

/** A bare word such as `destroy`, or the same in quotes. */
function keywordOf(body: Body, name: string): string | undefined {
  const expression = attributeOf(body, name)?.expression
  if (expression?.kind === 'literal') return String(expression.value)
  return expression?.kind === 'name' ? expression.name : undefined
}

export function iteratorOf(dynamic: Block): string {
  return keywordOf(dynamic.body, 'iterator') ?? dynamic.labels[0] ?? ''
}

/** Reads an address that may be quoted, as older configurations write `depends_on` and `ignore_changes` entries. */
export function addressOf(written: Expression): Traversal | undefined {
  const entry = ungrouped(written)
  if (entry.kind !== 'literal') return traversalOf(entry)
  const inner = parseLoneExpression(String(entry.value))
  const traversal = inner && traversalOf(inner)
  const offset = entry.start + 1
  return (
    traversal && {
      ...traversal,
      file: entry.file,
      start: offset,
      end: entry.end - 1,
      steps: traversal.steps.map((step) => ({ ...step, end: step.end + offset })),
    }
  )
}

class Collector {
  readonly references: Reference[] = []

  expression(expression: Expression, role: Role, argument: string, block?: Block, bound: readonly string[] = []): void {
    findTraversals(expression, bound, (traversal) => this.references.push({ traversal, role, argument, block }))
  }

  nested(block: Block, role: Role, owner: Block | undefined, bound: readonly string[] = []): void {
    const isDynamic = block.type === 'dynamic'
    const inner = isDynamic ? [...bound, iteratorOf(block)] : bound
    for (const { name, expression } of block.body.attributes) {
      if (isDynamic && name === 'iterator') continue
      this.expression(expression, role, name, owner, name === 'for_each' ? bound : inner)
    }
    for (const child of block.body.blocks) this.nested(child, role, owner, inner)
  }

  meta(name: string, role: Role, expression: Expression): void {
    if (role === 'depends_on' && expression.kind === 'tuple') {
      for (const traversal of expression.items.map(addressOf))
        if (traversal) this.references.push({ traversal, role, argument: name, block: undefined })
    } else if (role === 'provider') {
      // The name only selects a provider, but OpenTofu's instance key is an expression.
      const selections = expression.kind === 'object' ? expression.items.map(({ value }) => value) : [expression]
      for (const selection of selections) if (selection.kind === 'index') this.expression(selection.key, role, name)
    } else this.expression(expression, role, name)
  }

  lifecycle({ body }: Block): void {
    for (const { name, expression } of body.attributes) {
      if (name === 'replace_triggered_by') this.expression(expression, name, name)
      else if (name === 'enabled') this.expression(expression, 'expansion', name)
      else if (name === 'prevent_destroy') this.expression(expression, 'condition', name)
    }
    for (const block of body.blocks) if (BLOCK_ROLES.has(block.type)) this.nested(block, 'condition', block)
  }

  declaration(declaration: Declaration): void {
    if (declaration.kind === 'local') return this.expression(declaration.expression, 'argument', declaration.name)
    const { kind, body } = declaration
    for (const { name, expression } of kind === 'variable' ? [] : body.attributes) {
      const role = META_ROLES.get(name)
      if (role) this.meta(name, role, expression)
      else if (kind === 'output' ? name === 'value' : kind !== 'module' || (name !== 'source' && name !== 'version'))
        this.expression(expression, 'argument', name)
    }
    for (const block of body.blocks) {
      const provisions = kind === 'resource' && (block.type === 'provisioner' || block.type === 'connection')
      if (block.type === 'lifecycle') this.lifecycle(block)
      else if (provisions && keywordOf(block.body, 'when') !== 'destroy') this.nested(block, 'provisioner', block)
      else if (BLOCK_ROLES.has(block.type) && (kind === 'variable' || kind === 'output' || kind === 'check'))
        this.nested(block, 'condition', block)
      else if (!provisions && kind !== 'check') this.nested(block, 'argument', undefined, kind === 'action' ? ['caller'] : [])
    }
  }
}

const known = attachment<object, Reference[]>()

/** Every name that a declaration mentions. Kept with its syntax, so that a module called many times is read once. */
export function referencesOf(declaration: Declaration): Reference[] {
  const key = declaration.kind === 'local' ? declaration.expression : declaration.body
  let references = known.get(key)
  if (!references) {
    const collector = new Collector()
    collector.declaration(declaration)
    references = collector.references
    known.set(key, references)
  }
  return references
}

/** The names in some of a block's arguments, for blocks that are not nodes themselves. */
export function referencesIn(block: Block, names: string[], role: Role): Reference[] {
  const collector = new Collector()
  for (const { name, expression } of block.body.attributes) if (names.includes(name)) collector.expression(expression, role, name, block)
  return collector.references
}
