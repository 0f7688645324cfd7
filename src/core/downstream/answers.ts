import { childOf, sameJson, type Json, type Path } from '../base/json'
import type { StateInstance } from '../plan/types'
import { fieldsOf } from '../predict/outcome'
import type { Answer } from '../predict/reads'
import { isRemoteState, withOutputsMarked } from '../secrets/remote'
import type { NextOutput } from './outputs'

type Outputs = ReadonlyMap<string, NextOutput>

/** The attributes in which a data source gives another root's outputs. The first holds them all. */
export function holdersOf({ key }: { key: string }): [string, ...string[]] {
  return key.startsWith('data.tfe_outputs.') ? ['values', 'nonsensitive_values'] : ['outputs']
}

/** Whether it gave the outputs that the other root's state holds now, which is how a wrong match shows. */
export function readsState(read: StateInstance, outputs: Outputs): boolean {
  const given = childOf(read.values, holdersOf(read)[0])
  return [...outputs].every(([name, { before }]) => before === null || sameJson(before, childOf(given, name)))
}

export function withMarks(read: StateInstance, outputs: Outputs): StateInstance {
  const marked = [...outputs].flatMap(([name, { isSensitive }]) => (isSensitive ? name : []))
  return isRemoteState(read) ? { ...read, sensitive: withOutputsMarked(read.sensitive, marked) } : read
}

/** Where a data source's answer holds sets. Only remote state is known to keep the outputs' types. */
export function setsOf(read: StateInstance, outputs: Outputs): Path[] {
  return read.key.startsWith('data.tfe_outputs.')
    ? []
    : [...outputs].flatMap(([name, { sets }]) => sets.map((path) => ['outputs', name, ...path]))
}

/** What a data source will answer once the root that it reads is applied. Unless `isSure`, all that changes is in doubt. */
export function answerOf(read: StateInstance, outputs: Outputs, isSure: boolean): Answer | undefined {
  const values = fieldsOf(read.values)
  const unknown: Record<string, Json> = {}
  const doubts: Path[] = []
  for (const holder of holdersOf(read)) {
    const [held, blanks] = [new Map(Object.entries(fieldsOf(values[holder]))), new Map<string, Json>()]
    for (const [name, output] of outputs) {
      if (!output.isChanged || (holder === 'nonsensitive_values' && output.isSensitive && !held.has(name))) continue
      const next = output.isRemoved ? childOf(values.defaults, name) : output.after
      if (next === undefined) held.delete(name)
      else held.set(name, next)
      blanks.set(name, output.unknown ?? false)
      if (next === undefined) blanks.delete(name)
      doubts.push(...(isSure ? output.doubts.map((path) => [holder, name, ...path]) : [next === undefined ? [holder] : [holder, name]]))
    }
    values[holder] = Object.fromEntries(held)
    unknown[holder] = Object.fromEntries(blanks)
  }
  const isSame = holdersOf(read).every((holder) => sameJson(values[holder], fieldsOf(childOf(read.values, holder))))
  return isSame && doubts.length === 0 ? undefined : { values, unknown, sensitive: read.sensitive, doubts }
}

/** For a root that could not be planned, any of whose outputs may change. */
export function doubtedAnswer(read: StateInstance): Answer {
  return { values: read.values, unknown: false, sensitive: read.sensitive, doubts: holdersOf(read).map((holder) => [holder]) }
}
