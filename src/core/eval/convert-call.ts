import { ungrouped, type Expression, type ExpressionOf } from '../hcl/ast'
import { convert } from './convert'
import { evaluate } from './evaluate'
import { failure } from './functions/structure'
import { markedLike } from './marks'
import type { Context } from './module-instance'
import { NO_TRACE } from './trace'
import { blank, blankIn, elementOf, isBlank, isNull, itemsOf, shapeOf, type Value } from './value'

/** `convert` may take this for granted of a variable, whose value Terraform has accepted. */
function hasShape(value: Value, written: Expression): boolean {
  const type = ungrouped(written)
  const [inner] = type.kind === 'call' ? type.args : []
  if (type.kind !== 'call' || !inner || isBlank(value) || isNull(value)) return true
  if (type.name === 'optional') return hasShape(value, inner)
  if (type.name === 'map' || type.name === 'object' ? value.type !== 'map' : !('items' in value)) return false
  if (inner.kind === 'object') {
    return inner.items.every(({ key, value: member }) => {
      const given = elementOf(value, key.kind === 'literal' ? String(key.value) : '')
      return given ? hasShape(given, member) : member.kind === 'call' && member.name === 'optional'
    })
  }
  const items = itemsOf(value)
  if (inner.kind !== 'tuple') return items.every((item) => hasShape(item, inner))
  return (
    value.type === 'list' &&
    items.length === inner.items.length &&
    items.every((item, index) => hasShape(item, inner.items[index] ?? inner))
  )
}

/** Terraform's `convert(value, type)`, whose second argument is a type and has no value. */
export function callConvert({ args: [argument, type, extra] }: ExpressionOf<'call'>, context: Context): Value {
  if (!argument || !type || extra) return blank('error', NO_TRACE)
  const value = evaluate(argument, context)
  const result = convert(value, type, (fallback) => evaluate(fallback, context))
  return blankIn(result) === 'error' || !hasShape(value, type) ? failure(value) : markedLike(result, () => [shapeOf(value)])
}
