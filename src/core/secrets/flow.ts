import { cached } from '../base/collections'
import { iteratorOf } from '../config/references'
import { targetOf } from '../config/target'
import type { ModuleNode } from '../config/types'
import type { RootInputs } from '../config/variables'
import { attributeOf, blockTypeOf, childrenOf, constantOf, visit, type Body, type Expression, type ExpressionOf } from '../hcl/ast'
import { parseLoneExpression } from '../hcl/parse'
import { traversalOf } from '../hcl/traversal'
import { ANY, AS_TABLE, AS_TREE, DEEP, KEYS, partsWithin, takesKeys, takesScalar, type Part } from './part'

export type Literal = ExpressionOf<'literal'>

/** Where an expression is written: its module, and how to follow each name that a loop or a block binds there. */
export interface Scope {
  module: ModuleNode
  names?: ReadonlyMap<string, (part: Part) => void>
}

export interface FileRead {
  module: ModuleNode
  path: Expression
  part: Part
}

/** Past these, all of a value is followed, which bounds the work on cycles and stacked diamonds. */
const MAX_STEPS = 16
const MAX_PARTS = 256

const KEEPS_SHAPE = new Set(['merge', 'coalesce', 'try', 'tomap', 'sensitive', 'nonsensitive', 'ephemeralasnull'])
const MOVES_ELEMENTS = new Set(['concat', 'values', 'toset', 'tolist', 'distinct', 'reverse', 'compact', 'coalescelist', 'setunion'])
const KEEPS_NO_TEXT = new Set(['length', 'can', 'contains', 'issensitive', 'fileexists', 'fileset'])

export const isDeclaredSensitive = (body: Body): boolean =>
  ['sensitive', 'ephemeral'].some((name) => String(constantOf(body, name)) === 'true')

const binding = (scope: Scope, name: string | undefined, follow: (part: Part) => void): Scope =>
  name === undefined ? scope : { ...scope, names: new Map(scope.names).set(name, follow) }

/**
 * Follows values back to the literals and files that they can be made of. It reads syntax rather than evaluating, because an untaken
 * branch, an overridden default and a block with no instances hold secrets too.
 */
export class Flow {
  readonly literals = new Set<Literal>()
  readonly keys = new Set<Literal>()
  /** Keys that a reference spells out, as `host` in `local.db.host`. */
  readonly namedKeys = new Set<Literal>()
  readonly references = new Set<Expression>()
  readonly files: FileRead[] = []
  /** Values given by `-var` and the environment. */
  readonly given = new Set<string>()
  readonly #inputs: RootInputs
  readonly #stopsAtMarks: boolean
  readonly #pending: [Expression, Scope, Part][] = []
  readonly #seen = new Map<ModuleNode, Map<Expression, Set<string>>>()

  /** With `stopsAtMarks`, it finds only what arrives without passing through anything that the source declares sensitive. */
  constructor(inputs: RootInputs, stopsAtMarks = false) {
    this.#inputs = inputs
    this.#stopsAtMarks = stopsAtMarks
  }

  /** Call it once the starting points are given. */
  finish(): this {
    for (let next = this.#pending.pop(); next; next = this.#pending.pop()) this.#step(...next)
    return this
  }

  expression(expression: Expression | undefined, scope: Scope, wanted: Part = []): void {
    if (!expression) return
    if ((expression.kind === 'literal' || expression.kind === 'template') && !takesScalar(wanted)) return
    if (expression.kind === 'literal') {
      if (expression.value !== null && typeof expression.value !== 'boolean' && expression.value !== '') this.literals.add(expression)
      return
    }
    const inModule = cached(this.#seen, scope.module, () => new Map<Expression, Set<string>>())
    const seen = cached(inModule, expression, () => new Set<string>())
    const part = seen.size < MAX_PARTS ? wanted.slice(0, MAX_STEPS) : []
    const id = part.map(String).join('\0')
    if (seen.has(id) || seen.has('')) return
    seen.add(id)
    this.#pending.push([expression, scope, part])
  }

  variable(module: ModuleNode, name: string, part: Part = []): void {
    const variable = module.definition?.variables.get(name)
    if (variable && this.#stopsAtMarks && isDeclaredSensitive(variable.body)) return
    for (const body of variable ? [variable.body, variable.block.body] : []) {
      this.expression(attributeOf(body, 'default')?.expression, { module }, part)
      const type = attributeOf(body, 'type')?.expression
      if (type) this.#optionalDefaults(type, { module }, part)
    }
    if (module.call && module.parent)
      for (const body of [module.call.body, module.call.block.body])
        this.expression(attributeOf(body, name)?.expression, this.scopeOf(module.parent, module.call.body), part)
    for (const assignment of (!module.parent && this.#inputs.assignments.get(name)) || []) {
      if ('text' in assignment && takesScalar(part)) this.given.add(assignment.text)
      this.expression('text' in assignment ? parseLoneExpression(assignment.text) : assignment.attribute.expression, { module }, part)
    }
  }

  /** The arguments and nested blocks of a body, as one object. `skips` is asked with the names that lead to each argument. */
  body({ attributes, blocks }: Body, scope: Scope, part: Part, skips?: (names: string[]) => boolean): void {
    for (const { name, expression } of attributes)
      if (!skips?.([name])) for (const rest of partsWithin(part, name)) this.expression(expression, scope, rest)
    for (const block of blocks) {
      const type = blockTypeOf(block)
      const isDynamic = block.type === 'dynamic'
      const content = isDynamic ? block.body.blocks.find((each) => each.type === 'content') : block
      if (!content || skips?.([type])) continue
      const inner = isDynamic ? this.#iterating(scope, iteratorOf(block), block.body) : scope
      for (const rest of partsWithin(part, type)) {
        // A block that can occur only once has no index.
        const within = rest[0] === ANY || /^\d+$/.test(String(rest[0])) ? rest.slice(1) : rest
        this.body(content.body, inner, within, skips && ((names) => skips([type, ...names])))
      }
    }
  }

  /** The scope of the arguments of a resource or a module call. */
  scopeOf(module: ModuleNode, body: Body): Scope {
    return this.#iterating({ module }, 'each', body)
  }

  #iterating(scope: Scope, name: string | undefined, body: Body): Scope {
    const collection = attributeOf(body, 'for_each')?.expression
    if (!collection) return scope
    return binding(scope, name, (part) => {
      for (const rest of partsWithin(part, 'value')) this.expression(collection, scope, [ANY, ...rest])
      // An instance's key is in its address, for all to see.
      if (name !== 'each' && partsWithin(part, 'key').length > 0) this.expression(collection, scope, [KEYS])
    })
  }

  #optionalDefaults(type: Expression, scope: Scope, part: Part): void {
    visit(type, (node) => {
      for (const { key, value } of node.kind === 'object' ? node.items : []) {
        const isWanted = part.length === 0 || (key.kind === 'literal' && part.includes(String(key.value))) || part.at(-1) === ANY
        if (isWanted && value.kind === 'call' && value.name === 'optional') this.expression(value.args[1], scope)
      }
    })
  }

  #step(expression: Expression, scope: Scope, part: Part): void {
    const follow = (inner: Expression | undefined, wanted: Part = []): void => this.expression(inner, scope, wanted)
    switch (expression.kind) {
      case 'group':
        return follow(expression.inner, part)
      case 'conditional':
        return [expression.whenTrue, expression.whenFalse].forEach((branch) => follow(branch, part))
      case 'tuple':
        return expression.items.forEach((item, index) => partsWithin(part, index).forEach((rest) => follow(item, rest)))
      case 'object':
        for (const { key, value } of expression.items) {
          if (takesKeys(part) && key.kind !== 'literal') follow(key)
          if (takesKeys(part) && key.kind === 'literal') this.keys.add(key)
          if (key.kind === 'literal' && part[0] === String(key.value)) this.namedKeys.add(key)
          for (const rest of partsWithin(part, key.kind === 'literal' ? String(key.value) : undefined)) follow(value, rest)
        }
        return
      case 'for': {
        const { collection, keyName, valueName, key, value, grouped } = expression
        const withKey = binding(scope, keyName, () => follow(collection, [KEYS]))
        const inner = binding(withKey, valueName, (rest) => follow(collection, [ANY, ...rest]))
        if (takesKeys(part)) this.expression(key, inner)
        for (const rest of partsWithin(part, !key && part[0] === KEYS ? 0 : undefined))
          this.expression(value, inner, grouped ? rest.slice(1) : rest)
        return
      }
      case 'call':
        return this.#call(expression, scope, part)
      case 'name':
      case 'get':
      case 'index':
      case 'splat':
        return this.#reference(expression, scope, part)
      default:
        return childrenOf(expression).forEach((child) => follow(child))
    }
  }

  #call({ name, args, expandsLast }: ExpressionOf<'call'>, scope: Scope, part: Part): void {
    const [first, second, third] = args
    const follow = (inner: Expression | undefined, wanted: Part = []): void => this.expression(inner, scope, wanted)
    const followAll = (wanted: Part): void =>
      args.forEach((arg) => follow(arg, expandsLast && arg === args.at(-1) ? [ANY, ...wanted] : wanted))
    const inAnyElement = part.length === 0 || part[0] === DEEP ? part : [ANY, ...part.slice(1)]
    if (KEEPS_NO_TEXT.has(name) || (name === 'sensitive' && this.#stopsAtMarks)) return
    if (KEEPS_SHAPE.has(name)) followAll(part)
    else if (MOVES_ELEMENTS.has(name)) followAll(inAnyElement)
    else if (name === 'flatten') followAll(part.length === 0 ? part : [DEEP, ...part.slice(part[0] === DEEP ? 0 : 1)])
    else if (name === 'keys') followAll([KEYS])
    else if (name === 'jsondecode' || name === 'yamldecode') followAll([AS_TREE, ...part])
    else if (name === 'csvdecode') followAll([AS_TABLE, ...part])
    else if (!expandsLast && (name === 'lookup' || name === 'element' || name === 'one')) {
      follow(first, [name === 'lookup' && second?.kind === 'literal' ? String(second.value) : ANY, ...part])
      follow(third, part)
    } else if (first && /^(file|filebase64|templatefile)$/.test(name)) {
      this.files.push({ module: scope.module, path: first, part: name === 'file' ? part : [] })
      // The keys are the names of the template's variables.
      follow(second, second?.kind === 'object' ? [ANY] : [])
    } else followAll([])
  }

  #reference(expression: Expression, scope: Scope, wanted: Part): void {
    this.references.add(expression)
    const { start, part } = startOf(expression, wanted)
    if (start.kind !== 'name') return this.expression(start, scope, part)
    const bound = scope.names?.get(start.name)
    if (bound) return bound(part)
    const traversal = traversalOf(expression)
    const target = traversal && targetOf(traversal)
    if (!target) return
    const { module } = scope
    const rest = part.slice(traversal.steps.length - target.rest.length)
    if (target.kind === 'variable') return this.variable(module, target.name, rest)
    if (target.kind === 'local') return this.expression(module.definition?.locals.get(target.name)?.expression, { module }, rest)
    const child = target.kind === 'module' ? module.children.get(target.name) : undefined
    const body = child?.call?.body ?? module.definition?.resources.get(target.key)?.body
    if (!body) return
    const inInstance = attributeOf(body, 'count') || attributeOf(body, 'for_each') ? partsWithin(rest, undefined) : [rest]
    for (const within of inInstance) {
      if (child) this.#outputs(child, within)
      // A resource's arguments are shown or hidden in their own right, so only one that is named is followed.
      else if (!this.#stopsAtMarks) {
        const [name, ...inner] = within[0] === DEEP ? within.slice(1) : within
        const isCopy = name === 'output' && target.key.startsWith('terraform_data.')
        if (typeof name === 'string') this.body(body, this.scopeOf(module, body), [isCopy ? 'input' : name, ...inner])
      }
    }
  }

  #outputs(module: ModuleNode, part: Part): void {
    for (const { name, body } of module.definition?.outputs.values() ?? [])
      for (const rest of partsWithin(part, name))
        if (!this.#stopsAtMarks || !isDeclaredSensitive(body)) this.expression(attributeOf(body, 'value')?.expression, { module }, rest)
  }
}

/** What a chain of steps starts at, and which part of that is the `wanted` part of its result. */
function startOf(node: Expression, wanted: Part): { start: Expression; part: Part } {
  if (node.kind === 'get') return startOf(node.source, [node.name, ...wanted])
  if (node.kind === 'index') return startOf(node.source, [node.key.kind === 'literal' ? String(node.key.value) : ANY, ...wanted])
  // A splat wraps what is not a list, and so may or may not go down a level.
  if (node.kind === 'splat') return startOf(node.source, [DEEP, ...startOf(node.each, wanted[0] === DEEP ? wanted : wanted.slice(1)).part])
  return { start: node, part: wanted }
}
