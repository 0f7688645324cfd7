import { rangeOf } from '../hcl/source'
import type { Hover } from '../results/answers'
import { functionsAt, labelOf } from './functions'
import { Names } from './names'
import { restOfLine, type Place } from './place'
import { fieldsOf } from './shapes'

/** For a function, and for a name that Terraform itself binds, such as `each.value`. The cursor is at the end of the name. */
export function builtInHover(place: Place): Hover | null {
  const { file, offset, typed, tokens, argument, kind } = place
  if (!typed || (argument === undefined && kind !== 'template')) return null
  const hover = (start: number, title: string, description: string | undefined): Hover => ({
    range: rangeOf({ file, start, end: offset }),
    title,
    description,
    facts: [],
  })
  const isMember = tokens.at(-1)?.text === '.'
  if (!isMember && /^\s*\(/.test(restOfLine(place))) {
    const name = typed.replace(/^core::/, '')
    const known = functionsAt(place).get(name)
    return known ? hover(offset - typed.length, labelOf(name, known).label, known.description) : null
  }
  const [, dotted] = /^\.([\w-]+)/.exec(restOfLine(place)) ?? []
  const root = isMember ? tokens.at(-2) : place.frame.tokens.at(-1)
  if (!root || (tokens.at(-3)?.text === '.' && isMember) || /^(var|local|module|data|ephemeral|action)$/.test(root.text)) return null
  const namespace = new Names(place).at(place).get(root.text)
  const member = isMember ? typed : (dotted ?? '')
  const description = namespace?.isNamespace ? fieldsOf(namespace.shape?.()).get(member)?.description : undefined
  return description ? hover(root.start, `${root.text}.${member}`, description) : null
}
