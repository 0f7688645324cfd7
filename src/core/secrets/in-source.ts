import { targetOf } from '../config/target'
import type { Configuration, ModuleDefinition, ModuleNode } from '../config/types'
import type { RootInputs } from '../config/variables'
import { attributeOf, childrenOf, constantOf, visit, visitAttributes, type Body, type Expression } from '../hcl/ast'
import { parseLoneExpression } from '../hcl/parse'
import { traversalOf } from '../hcl/traversal'
import type { Secrets } from './secrets'

/** Provider schemas mark such arguments, but neither the source nor a plan's provider settings carry the mark. */
const SECRET_NAME = /(^|_)(password|passphrase|secret|token|(private|secret|access|api|client)_key)$/i

const isMarked = (body: Body): boolean => ['sensitive', 'ephemeral'].some((name) => String(constantOf(body, name)) === 'true')

/** Finds the literals that are, or flow into, something that the source itself shows to be sensitive. */
export function collectSourceSecrets(secrets: Secrets, { modules }: Configuration, inputs: RootInputs): void {
  const pending: [Expression, ModuleNode][] = []
  const seen = new Set<string>()

  function hideVariable(module: ModuleNode, name: string): void {
    const variable = module.definition?.variables.get(name)
    const fallback = variable && attributeOf(variable.body, 'default')
    const argument = module.call && attributeOf(module.call.body, name)
    if (fallback) pending.push([fallback.expression, module])
    if (argument && module.parent) pending.push([argument.expression, module.parent])
    for (const assignment of (!module.parent && inputs.assignments.get(name)) || []) {
      if ('text' in assignment) secrets.addText(assignment.text)
      const expression = 'text' in assignment ? parseLoneExpression(assignment.text) : assignment.attribute.expression
      if (expression) pending.push([expression, module])
    }
  }

  const marked = new Map<ModuleDefinition, Expression[]>()
  for (const module of modules) {
    const { definition } = module
    if (!definition) continue
    for (const { name, body } of definition.variables.values()) if (isMarked(body)) hideVariable(module, name)
    if (!marked.has(definition)) marked.set(definition, markedExpressions(definition))
    for (const expression of marked.get(definition) ?? []) pending.push([expression, module])
  }

  for (const [expression, module] of pending) {
    const traversal = traversalOf(expression)
    const target = traversal && targetOf(traversal)
    if (expression.kind === 'literal' && expression.value !== null && typeof expression.value !== 'boolean' && expression.value !== '') {
      secrets.addSpan(expression)
      if (String(expression.value).length > 3) secrets.addText(String(expression.value))
    } else if (!traversal) for (const part of valueParts(expression)) pending.push([part, module])
    // Following a reference to one part of a collection would hide all its other parts too.
    else if (target?.rest.length === 0 && traversal.end === target.end && !seen.has(module.prefix + target.key)) {
      seen.add(module.prefix + target.key)
      const local = target.kind === 'local' && module.definition?.locals.get(target.name)
      if (local) pending.push([local.expression, module])
      if (target.kind === 'variable') hideVariable(module, target.name)
    }
  }
}

function valueParts(expression: Expression): Expression[] {
  if (expression.kind === 'object') return expression.items.map(({ value }) => value)
  return expression.kind === 'conditional' ? [expression.whenTrue, expression.whenFalse] : childrenOf(expression)
}

function markedExpressions({ files, locals, outputs, resources, calls, providers, variables, settings }: ModuleDefinition): Expression[] {
  const found: Expression[] = []
  if (!files.some(({ text }) => /sensitive|ephemeral|pass|secret|token|_key/i.test(text))) return found
  const named = (name: string, value: Expression): void => {
    if (SECRET_NAME.test(name) && value.kind === 'literal') found.push(value)
  }
  const search = (name: string, expression: Expression): void => {
    named(name, expression)
    visit(expression, (node) => {
      if (node.kind === 'call' && node.name === 'sensitive') found.push(...node.args)
      if (node.kind === 'object') for (const { key, value } of node.items) if (key.kind === 'literal') named(String(key.value), value)
    })
  }
  for (const { name, expression } of locals.values()) search(name, expression)
  for (const { body } of [
    ...outputs.values(),
    ...resources.values(),
    ...calls.values(),
    ...providers.values(),
    ...variables.values(),
    ...settings,
  ]) {
    visitAttributes(body, ({ name, expression }) => search(name, expression))
  }
  for (const { body } of outputs.values()) {
    const value = attributeOf(body, 'value')?.expression
    if (value?.kind === 'literal' && isMarked(body)) found.push(value)
  }
  return found
}
