import { cached } from '../base/collections'
import { inFileOrder, type Range } from '../base/range'
import type { PlanResult } from './plan-result'
import { isGap, type Step } from './step'

/** The last stretch of a chain: from one planned change, or from the cause, to the next change. */
export interface Arrival {
  from: Stop | undefined
  /** The locals, variables and outputs between the two. */
  passage: Step[]
  step: Step
}

/** A planned change on a cause's chains, however many of them pass through it. */
export interface Stop {
  /** The first is the one to tell it by. */
  arrivals: Arrival[]
  /** Indexes into `PlanResult.changes` of those whose chain ends here. */
  changes: Set<number>
}

/** Cuts a cause's chains at each planned change, so that what they share is held once. */
export function stopsOf({ causes, changes, steps }: PlanResult, cause: number): Stop[] {
  const stops = new Map<string, Stop>()
  const distances = new Map<Arrival, number>()
  const known = new Map<Stop, Map<string, Arrival>>()
  const ids = new Map<Stop | undefined, number>()
  for (const index of causes[cause]?.changes ?? []) {
    for (const chain of changes[index]?.chains.filter((each) => each.cause === cause) ?? []) {
      let from: Stop | undefined
      let start = 0
      for (const [position, at] of chain.steps.entries()) {
        const step = steps[at]
        const isLast = position === chain.steps.length - 1
        if (!step || !(step.action || isLast)) continue
        const stop = cached(stops, `${step.root} ${step.action} ${step.address}`, (): Stop => ({ arrivals: [], changes: new Set() }))
        if (isLast) stop.changes.add(index)
        if (stop === from) continue
        const stretch = chain.steps.slice(start, position)
        const own = cached(known, stop, () => new Map<string, Arrival>())
        // A move or an import is told only on the change's own chain, and makes no other way to it.
        const way = stretch.filter((each) => steps[each]?.address !== step.address)
        const arrival = cached(own, `${cached(ids, from, () => ids.size)} ${way.join()} ${at}`, (): Arrival => {
          const found = { from, passage: stretch.flatMap((each) => steps[each] ?? []), step }
          stop.arrivals.push(found)
          return found
        })
        if (isLast) arrival.passage = stretch.flatMap((each) => steps[each] ?? [])
        distances.set(arrival, Math.min(position, distances.get(arrival) ?? position))
        from = stop
        start = position + 1
      }
    }
  }
  const sourceOf = ({ from }: Arrival): Range | undefined => from?.arrivals[0]?.step.ranges[0]
  const nearestFirst = (a: Arrival, b: Arrival): number =>
    (distances.get(a) ?? 0) - (distances.get(b) ?? 0) || inFileOrder(sourceOf(a), sourceOf(b))
  for (const stop of stops.values()) {
    // A long chain leaves out its middle, which the chains of the changes there tell.
    const whole = stop.arrivals.filter(({ passage }) => !passage.some(isGap))
    stop.arrivals = (whole.length > 0 ? whole : stop.arrivals.slice(0, 1)).sort(nearestFirst)
  }
  return [...stops.values()]
}
