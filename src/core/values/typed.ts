import { UserError } from '../base/errors'
import { listOf } from '../base/words'
import { spell } from '../config/address'
import { outputNameOf, targetOf } from '../config/target'
import type { ModuleDefinition } from '../config/types'
import { boundValue, type Context } from '../eval/module-instance'
import type { Expression } from '../hcl/ast'
import { parse, parseLoneExpression } from '../hcl/parse'
import { findTraversals, type Traversal } from '../hcl/traversal'

const EXAMPLE = 'Write it as in a .tf file, such as local.subnets["a"].cidr.'
const BUILT_IN = /^(path\.(module|root|cwd)|(terraform|tofu)\.(workspace|applying))$/
const MOST_NAMES = 8

export function parseTyped(text: string): Expression {
  if (text.trim() === '') throw new UserError('There is no expression.', EXAMPLE)
  // A heredoc ends only with its line.
  const expression = parseLoneExpression(`${text.trim()}\n`)
  if (expression) return expression
  const [fault] = parse('', `value = ${text.trim()}\n`).diagnostics
  throw new UserError(`That is not an expression${fault ? `: ${fault.summary}` : ''}.`, fault?.detail || EXAMPLE)
}

function namesOf(definition: ModuleDefinition, kind: string): string[] {
  const prefixed = (prefix: string, names: Map<string, unknown>): string[] => Array.from(names.keys(), (name) => `${prefix}.${name}`)
  if (kind === 'variable') return prefixed('var', definition.variables)
  if (kind === 'local') return prefixed('local', definition.locals)
  return kind === 'module' ? prefixed('module', definition.calls) : [...definition.resources.keys()]
}

/** Those that begin most like `wanted` come first. */
export function offering(names: string[], wanted: string): string {
  const shared = (name: string): number => wanted.split('').findIndex((character, index) => name[index] !== character) >>> 0
  const likeliest = names.toSorted((a, b) => shared(b) - shared(a))
  return names.length === 0 ? 'It has none.' : `It has ${listOf(likeliest, MOST_NAMES)}.`
}

function faultOf(traversal: Traversal, context: Context): UserError | undefined {
  const { module, address } = context.scope
  const { root, steps } = traversal
  const name = spell({ root, steps: steps.slice(0, 1) })
  if (boundValue(context, root) || BUILT_IN.test(name) || !module.definition) return undefined
  if (root === 'each' || root === 'count' || root === 'self')
    return new UserError(`${name} has a value only inside a block.`, 'Name the instance instead, such as aws_subnet.this["a"].')
  const target = targetOf(traversal)
  if (!target) return new UserError(`${name} names nothing.`, 'A reference begins with var, local, module, data or a resource type.')
  const isDeclared = target.kind === 'local' ? module.definition.locals.has(target.name) : module.definition.resources.has(target.key)
  const names = isDeclared ? [target.key] : namesOf(module.definition, target.kind)
  if (!names.includes(target.key))
    return new UserError(`${target.key} is not declared in ${address || 'the root module'}.`, offering(names, target.key))
  const outputs = target.kind === 'module' ? module.children.get(target.name)?.definition?.outputs : undefined
  const isRepeated = module.definition.calls.get(target.name)?.body.attributes.some((each) => /^(count|for_each)$/.test(each.name))
  const output = isRepeated ? (target.rest[0]?.indexed ? outputNameOf(target) : undefined) : target.rest[0]?.key.toString()
  if (outputs && output !== undefined && !outputs.has(output))
    return new UserError(`${target.key} has no output ${output}.`, offering([...outputs.keys()], output))
  return undefined
}

/** The first reference that names nothing, which the evaluator would only call opaque. */
export function undeclaredIn(expression: Expression, context: Context): UserError | undefined {
  let fault: UserError | undefined
  findTraversals(expression, [], (traversal) => (fault ??= faultOf(traversal, context)))
  return fault
}
