import { cached, once } from '../base/collections'
import { childOf, maskAt, valueAt, type Json, type Path } from '../base/json'
import { overlaps } from '../explain/arguments'
import type { InstanceChange, StateInstance, ValueChange } from '../plan/types'
import { foreseenPlan } from '../predict/foreseen-plan'
import type { Foresight } from '../predict/foresight'
import { fieldsOf } from '../predict/outcome'
import type { Answer } from '../predict/reads'

type Answers = ReadonlyMap<string, Answer>

/** Whether the change in some parts of a data source's answer makes a difference to an instance or an output. */
export type Trial = (read: StateInstance, parts: Path[]) => (address: string) => boolean

/** The path leads through objects only. `undefined` removes the part. */
function withPart(whole: Json | undefined, [key, ...rest]: Path, part: Json | undefined): Json | undefined {
  if (key === undefined) return part
  const [fields, child] = [Object.entries(fieldsOf(whole)), withPart(childOf(whole, key), rest, part)]
  return Object.fromEntries(child === undefined ? fields.filter(([name]) => name !== key) : [...fields, [key, child]])
}

function withParts(base: Answer, from: Answer, parts: Path[]): Answer {
  const isWithin = (doubt: Path): boolean => parts.some((part) => part.length <= doubt.length && overlaps(part, doubt))
  return {
    ...base,
    values: parts.reduce<Json>((values, part) => withPart(values, part, valueAt(from.values, part)) ?? null, base.values),
    unknown: parts.reduce((mask, part) => withPart(mask, part, maskAt(from.unknown, part) || undefined), base.unknown),
    doubts: [
      ...base.doubts.filter((doubt) => !isWithin(doubt)),
      ...from.doubts.filter((doubt) => parts.some((part) => overlaps(part, doubt))),
    ],
  }
}

function printsOf(foresight: Foresight): Map<string, string> {
  const { changes, outputs } = foreseenPlan(foresight)
  const print = ({ action, after, afterUnknown, foreseen }: InstanceChange | ValueChange): string =>
    action === 'no-op' ? '' : JSON.stringify([action, after, afterUnknown, foreseen?.certain])
  return new Map([
    ...changes.map((change): [string, string] => [change.address, print(change)]),
    ...Array.from(outputs, ([name, change]): [string, string] => [`output.${name}`, print(change)]),
  ])
}

/**
 * A reader that walks a map, or asks for an output that may be missing, depends on all the keys, so origins cannot tell which one matters.
 * A part matters if it makes a difference alone, or when it alone is left out.
 */
export function trialsOver(answers: Answers, foresee: (answers: Answers) => Foresight): Trial {
  const withNone = once(() => printsOf(foresee(new Map())))
  const withAll = once(() => printsOf(foresee(answers)))
  const tried = new Map<string, Map<string, string>[]>()
  return ({ address: read, values, sensitive }, parts) =>
    (address) => {
      const next = answers.get(read)
      if (!next) return false
      const old: Answer = { values, sensitive, unknown: false, doubts: [] }
      const [alone, without] = cached(tried, JSON.stringify([read, parts]), () => [
        printsOf(foresee(new Map([[read, withParts(old, next, parts)]]))),
        printsOf(foresee(new Map([...answers, [read, withParts(next, old, parts)]]))),
      ])
      const at = (prints: Map<string, string> | undefined): string => prints?.get(address) ?? ''
      return at(alone) !== at(withNone()) || at(without) !== at(withAll())
    }
}
