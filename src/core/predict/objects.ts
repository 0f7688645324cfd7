import { childOf, marksAny, type Json, type Path } from '../base/json'
import { holdsSecret } from '../eval/marks'
import { blankIn, elementOf } from '../eval/value'
import type { GraphNode } from '../graph/types'
import { textOf } from '../hcl/source'
import type { InstanceChange } from '../plan/types'
import type { Lesson } from '../results/lessons'
import type { Arguments } from './arguments'
import { draftOf } from './draft'
import { BUILT_IN } from './lessons'
import { fieldsOf } from './outcome'

/** The values of an object that a plan would hold. */
export interface ObjectDraft {
  after: Record<string, Json>
  afterUnknown: Record<string, Json>
  doubts: Path[]
}

/** Hardly any provider knows these before it has made the object. */
const IDENTITIES = new Set(['id', 'arn', 'self_link'])

/** What a type with no instance in the plan must have, going by what is read near the references to its block. */
export function namesReadFrom({ dependents }: GraphNode): string[] {
  const texts = new Set(dependents.flatMap(({ from, kind }) => (kind === 'reference' && from.declaration) || []))
  const origins = dependents.flatMap(({ origins: each }) => each.map(({ span }) => span.file.text.slice(span.start, span.end + 200)))
  const read = [...Array.from(texts, ({ span }) => textOf(span)), ...origins].flatMap((text) => text.match(/(?<=\.)[a-z_]\w*/g) ?? [])
  return [...new Set(['id', ...read])]
}

/**
 * A provider may work an object out during the plan from the argument that its id repeats. What was unknown in other plans then holds
 * only if they left the id unknown although that argument was set.
 */
function mayBeDerived(values: Arguments, old: Json, unknownWhenNew: string[]): boolean {
  const id = childOf(old, 'id')
  const isOpen = (name: string): boolean => unknownWhenNew.includes(name) || !unknownWhenNew.includes('id')
  return typeof id === 'string' && [...values].some(([name, value]) => childOf(old, name) === id && !blankIn(value) && isOpen(name))
}

/** An object that is made or read afresh. `old` is the one that it replaces, and `names` are its type's attributes. */
export function freshObject(type: string, values: Arguments, old: Json, names: string[], { unknownWhenNew }: Lesson): ObjectDraft {
  const draft: ObjectDraft = { after: {}, afterUnknown: {}, doubts: [] }
  const isDerived = mayBeDerived(values, old, unknownWhenNew)
  for (const name of new Set([...values.keys(), ...(type === BUILT_IN ? ['id', 'input', 'output', 'triggers_replace'] : names)])) {
    const [value, held] = [values.get(name), childOf(old, name)]
    if (value) {
      const { after, unknown = false } = draftOf(value, held, [name], type === BUILT_IN, [])
      draft.after[name] = after
      draft.afterUnknown[name] = unknown
      // A provider fills in what a nested block leaves out.
      if (elementOf(value, 0)?.isBlock) draft.doubts.push([name])
    } else if (type === BUILT_IN) {
      draft.after[name] = null
      draft.afterUnknown[name] = name === 'id' || (name === 'output' && values.has('input'))
    } else {
      const isUnknown = !isDerived && (IDENTITIES.has(name) || unknownWhenNew.includes(name))
      draft.after[name] = isUnknown ? null : (held ?? null)
      draft.afterUnknown[name] = isUnknown || held === undefined
      if (!isUnknown) draft.doubts.push([name])
    }
  }
  return draft
}

/** A whole attribute is hidden when any part of it is, since the parts may have moved. */
export function secretsIn(values: Arguments, like: InstanceChange | undefined): Json {
  const masks = [like?.beforeSensitive, like?.afterSensitive].flatMap((mask) => Object.entries(fieldsOf(mask)))
  const marked = masks.flatMap(([name, mask]) => (marksAny(mask) ? name : []))
  const given = [...values].flatMap(([name, value]) => (holdsSecret(value) ? name : []))
  return Object.fromEntries([...marked, ...given].map((name) => [name, true]))
}
