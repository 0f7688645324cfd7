import { listOf } from '../../base/words'
import { plainAddress } from '../../graph/describe'
import { findTangles, shortestLoop } from '../../graph/loops'
import type { Edge, Graph } from '../../graph/types'
import type { RootModel } from '../../model/root-model'
import type { Finding } from '../../results/finding'
import { authorOf, isWritten, rankBreaks, tanglesWithout } from './breaks'

const MAX_TANGLES = 50
const MAX_LOOPS_PER_TANGLE = 5
export const MAX_NAMED = 3

/** An argument of a module that is not installed holds up an unknown part of it, so it proves no loop. */
function isCertain({ from, origins }: Edge): boolean {
  return !from.child || from.child.definition !== undefined || origins.some(({ role }) => role !== 'argument')
}

/** A local that names itself is left to the `self-reference` rule. */
export function tanglesOf({ nodes, edges }: Graph): Edge[][] {
  // This runs on every edit, and setting aside all that can be put in order usually leaves nothing to search.
  const waiting = nodes.map(({ dependencies }) => dependencies.length)
  const ordered = nodes.filter(({ index }) => waiting[index] === 0)
  for (const { dependents } of ordered) {
    for (const { from } of dependents) if ((waiting[from.index] = (waiting[from.index] ?? 0) - 1) === 0) ordered.push(from)
  }
  if (ordered.length === nodes.length) return []
  return findTangles(edges.filter((edge) => waiting[edge.to.index] !== 0 && edge.from !== edge.to && isCertain(edge)))
}

function bySourceOrder(a: Edge, b: Edge): number {
  const depthOf = (edge: Edge): number => authorOf(edge).prefix.split('.').length
  const [first, second] = [a.origins[0]?.span, b.origins[0]?.span]
  if (!first || !second) return 0
  return depthOf(a) - depthOf(b) || first.file.name.localeCompare(second.file.name, 'en') || first.start - second.start
}

/** Turns a loop so that it starts at the reference that comes first in the outermost module. */
export function inSourceOrder<Item>(loop: Item[], edgeOf: (item: Item) => Edge | undefined): Item[] {
  const edges = loop.map(edgeOf)
  const [first] = edges.flatMap((edge) => (edge && isWritten(edge) ? edge : [])).toSorted(bySourceOrder)
  const at = first ? edges.indexOf(first) : 0
  return [...loop.slice(at), ...loop.slice(0, at)]
}

export function waitingSummary(members: string[]): string {
  return members.length === 1 ? `${members[0]} waits for itself` : `${listOf(members, MAX_NAMED)} wait for each other`
}

/** Each further loop is one that is still there once those before it are broken at their best place. */
export function explainTangle(model: RootModel, whole: Edge[]): Finding[] {
  const findings: Finding[] = []
  const pending = [whole]
  for (let tangle = pending.shift(); tangle; tangle = pending.shift()) {
    const loop = inSourceOrder(shortestLoop(tangle), (edge) => edge)
    const breaks = rankBreaks(model, loop, tangle)
    const [best] = breaks
    if (best) pending.push(...tanglesWithout(tangle, best.edge))
    const isCutShort = findings.length + 1 === MAX_LOOPS_PER_TANGLE && pending.length > 0
    const members = [...new Set(loop.map(({ from }) => plainAddress(from)))]
    const steps = loop.map((edge) => model.stepOf(edge))
    findings.push({
      rule: 'cycle',
      severity: 'error',
      summary: waitingSummary(members),
      advice: `${best?.step.summary ?? 'Remove one step of the loop'}.${isCutShort ? ' More loops join these blocks; they show once these are broken.' : ''}`,
      range: steps[0]?.ranges[0],
      steps,
      subject: members[0],
      members,
      breaks: breaks.map(({ step }) => step),
    })
    if (isCutShort) break
  }
  return findings.toSorted((a, b) => a.steps.length - b.steps.length)
}

export function configuredCycles(model: RootModel): Finding[] {
  return tanglesOf(model.graph)
    .slice(0, MAX_TANGLES)
    .flatMap((tangle) => explainTangle(model, tangle))
    .toSorted((a, b) => a.steps.length - b.steps.length)
}
