import { asString } from '../eval/convert'
import { evaluate } from '../eval/evaluate'
import type { Context } from '../eval/module-instance'
import { elementOf, isBlank, isNull, type Value } from '../eval/value'
import { attributeOf, blocksOf, ungrouped, type Body, type Expression } from '../hcl/ast'
import { HOLE } from './state-address'

function textOfValue(value: Value | undefined, path: string[]): string | undefined {
  if (!value || isNull(value)) return undefined
  if (isBlank(value)) return HOLE
  // A nested block of a backend may be given as a list of one object.
  if (value.type === 'list') return textOfValue(elementOf(value, 0), path)
  const [step, ...rest] = path
  return step === undefined ? (asString(value) ?? HOLE) : textOfValue(elementOf(value, step), rest)
}

/** A template keeps the parts that can be computed. */
function textOfExpression(written: Expression, path: string[], context: Context): string | undefined {
  const text = textOfValue(
    context.evaluator.run(() => evaluate(written, context)),
    path,
  )
  if (text !== HOLE) return text
  const expression = ungrouped(written)
  if (expression.kind === 'template') return expression.parts.map((part) => textOfExpression(part, [], context) ?? HOLE).join('')
  const item = expression.kind === 'object' && expression.items.findLast(({ key }) => key.kind === 'literal' && key.value === path[0])
  return item ? textOfExpression(item.value, path.slice(1), context) : HOLE
}

/** The text at a dotted path through blocks and objects, with holes for what cannot be computed. */
export function settingIn(body: Body, name: string, context: Context): string | undefined {
  const [first = '', ...rest] = name.split('.')
  const [attribute, [block]] = [attributeOf(body, first), blocksOf(body, first)]
  if (attribute) return textOfExpression(attribute.expression, rest, context)
  return block && settingIn(block.body, rest.join('.'), context)
}
