import { childOf, type Json, type Path } from '../base/json'
import { partAt, type Value } from '../eval/value'
import { fieldsOf } from '../predict/outcome'

/** Where an output holds sets, going by the plan's type for it, or else by its evaluated value. */
export function setsIn(json: Json | undefined, type: Json | undefined, value: Value | undefined, path: Path = []): Path[] {
  const [kind, inner] = [childOf(type, 0), childOf(type, 1)]
  const keys = Array.isArray(json) ? [...json.keys()] : Object.keys(fieldsOf(json))
  const within = keys.flatMap((key) => {
    const part = value?.type === 'set' ? undefined : value && partAt(value, [key])
    return setsIn(childOf(json, key), kind === 'tuple' || kind === 'object' ? childOf(inner, key) : inner, part, [...path, key])
  })
  return Array.isArray(json) && (type ? kind === 'set' : value?.type === 'set') ? [...within, path] : within
}
