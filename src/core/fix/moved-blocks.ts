import { childOf, type Json, type Mask } from '../base/json'
import { callsIn } from '../config/address'
import { argumentNamesOf } from '../eval/body'
import { isEmpty } from '../explain/differences'
import type { Facts } from '../explain/facts'
import type { Span } from '../hcl/source'
import type { InstanceChange } from '../plan/types'
import type { Move } from '../results/refactoring'
import { insertBlock, isEditable, type TextEdit } from './edits'

function agrees(old: Json | undefined, planned: Json | undefined, unknown: Mask): boolean {
  if (unknown === true || (isEmpty(old) && isEmpty(planned))) return true
  if (typeof planned !== 'object' || planned === null || typeof old !== 'object' || old === null) return old === planned
  return [...Object.keys(old), ...Object.keys(planned)].every((key) =>
    agrees(childOf(old, key), childOf(planned, key), childOf(unknown, key)),
  )
}

/** Whether an existing object already has every known argument that the source gives a planned one. */
export function isSameObject(facts: Facts, old: InstanceChange, planned: InstanceChange): boolean {
  const { resource } = facts.declarationOf(planned) ?? {}
  const agreesOn = (name: string): boolean =>
    agrees(childOf(old.before, name), childOf(planned.after, name), childOf(planned.afterUnknown, name))
  return resource !== undefined && argumentNamesOf(resource.body).every(agreesOn)
}

export function movedLines(moves: Move[]): string[] {
  return moves.flatMap(({ from, to }) => ['', 'moved {', `  from = ${from}`, `  to   = ${to}`, '}']).slice(1)
}

/** Writes `moved` blocks beside the instance's block, or beside the innermost call around it that holds both ends and is the user's. */
export function movedBlocks(facts: Facts, moves: Move[], instance: InstanceChange): TextEdit | undefined {
  const { modules } = facts.model.configuration
  let scope = facts.after.root
  let place: Span | undefined
  for (const { name, key } of callsIn(instance.module)) {
    const child = scope.child(name, key)
    // A moved block applies to every instance and every call of its module.
    const isOnlyUse = key === undefined && modules.filter(({ definition }) => definition === child?.module.definition).length === 1
    const holdsAll = moves.every(({ from, to }) => child && from.startsWith(child.prefix) && to.startsWith(child.prefix))
    if (!child || child.module.installed || !isOnlyUse || !holdsAll) {
      place = child?.module.call?.span
      break
    }
    scope = child
  }
  place ??= facts.declarationOf(instance)?.resource.span
  const lines = movedLines(moves.map(({ from, to }) => ({ from: from.slice(scope.prefix.length), to: to.slice(scope.prefix.length) })))
  return place && isEditable(place) ? insertBlock(place, lines) : undefined
}
