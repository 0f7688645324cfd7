import type { Control, Hop, Route, Source, Trace } from './trace'
import { elementsOf, type Value } from './value'

/** References in the order in which a value travelled: the one nearest its source first. */
export interface Hops {
  hop: Hop
  next: Hops | undefined
}

export interface Found {
  source: Source
  hops: Hops | undefined
  /** Set when the source only helped to choose the value: the choice nearest the use. */
  control: Control | undefined
}

type Visit = [trace: Trace, hops: Hops | undefined, control: Control | undefined]

/**
 * Every source in a trace, each by one short way; those that are part of the value come before those that chose it.
 * Shared traces are entered once, so stacked diamonds cost no more than a chain.
 */
export function sourcesOf(trace: Trace, withControls: boolean, start?: Hops, seen: Set<object> = new Set()): Found[] {
  const found: Found[] = []
  const controls: Visit[] = []

  function travel(route: Route | undefined, from: Hops | undefined, control: Control | undefined): Hops | undefined {
    let hops = from
    const pending = route ? [route] : []
    for (let next = pending.pop(); next; next = pending.pop()) {
      if (next.kind === 'joined') pending.push(next.inner, next.outer)
      else if (next.kind === 'hop') hops = { hop: next, next: hops }
      else if (next.kind === 'control' && withControls && !seen.has(next)) {
        seen.add(next)
        controls.push([next.trace, hops, control ?? next])
      }
    }
    return hops
  }

  function drain(queue: Visit[]): void {
    const open = (value: Value, from: Hops | undefined, control: Control | undefined): void => {
      const elements = elementsOf(value)
      if (elements && seen.has(elements)) return
      const hops = travel(value.route, from, control)
      queue.push([value.trace, hops, control])
      if (elements) seen.add(elements)
      for (const element of elements?.values() ?? []) {
        queue.push([{ kind: 'contents', value: element }, hops, control])
        if (element.keyTrace && value.type === 'map') queue.push([element.keyTrace, hops, control])
      }
    }
    for (const [next, hops, control] of queue) {
      if (seen.has(next)) continue
      seen.add(next)
      if (next.kind === 'all') for (const part of next.parts) queue.push([part, hops, control])
      else if (next.kind === 'routed') queue.push([next.inner, travel(next.route, hops, control), control])
      else if (next.kind === 'contents') open(next.value, hops, control)
      else found.push({ source: next, hops, control })
    }
  }

  drain([[trace, start, undefined]])
  drain(controls)
  return found
}

export function hopsIn(hops: Hops | undefined): Hop[] {
  const all: Hop[] = []
  for (let link = hops; link; link = link.next) all.push(link.hop)
  return all
}
