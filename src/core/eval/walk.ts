import type { Control, Hop, Marking, Route, Source, Trace } from './trace'
import { elementsOf, type Value } from './value'

/** What a walk meets on the way from a use to its origins. `State` is what it has gathered on that way. */
export interface Walker<State> {
  /** Gives the state for what lies beyond, or `undefined` to go no further. */
  pass(link: Hop | Control | Marking, state: State): State | undefined
  arrive(source: Source, state: State): void
  /** Told of each trace before it is opened. */
  enter?(trace: Trace, state: State): void
}

type Seen = { has(node: object): boolean; add(node: object): unknown }

/**
 * Walks a trace depth first, in the order in which it is written. What is in `seen` is not entered again, but every route to it is
 * travelled, which `sourcesOf` does not do. A control's own trace is the walker's to follow. Where the state decides what is found
 * beyond, `visited` gives one `Seen` for each kind of state.
 */
export function walk<State>(start: Trace, first: State, walker: Walker<State>, visited: Seen | ((state: State) => Seen)): void {
  const seenIn = typeof visited === 'function' ? visited : (): Seen => visited
  const stack: [Trace, State][] = [[start, first]]

  function travel(route: Route | undefined, from: State): State | undefined {
    let state: State | undefined = from
    const pending = route ? [route] : []
    for (let next = pending.pop(); next && state !== undefined; next = pending.pop()) {
      if (next.kind === 'joined') pending.push(next.inner, next.outer)
      else state = walker.pass(next, state)
    }
    return state
  }

  function enter(traces: Trace[], state: State | undefined): void {
    if (state !== undefined) for (const trace of traces.toReversed()) stack.push([trace, state])
  }

  function open(value: Value, from: State): void {
    const state = travel(value.route, from)
    if (state === undefined) return
    const elements = elementsOf(value)
    const parts = [value.trace]
    const seen = seenIn(state)
    if (elements && !seen.has(elements)) {
      seen.add(elements)
      for (const element of elements.values()) {
        parts.push({ kind: 'contents', value: element })
        if (element.keyTrace && value.type === 'map') parts.push(element.keyTrace)
      }
    }
    enter(parts, state)
  }

  for (let top = stack.pop(); top; top = stack.pop()) {
    const [trace, state] = top
    const seen = seenIn(state)
    if (seen.has(trace)) continue
    seen.add(trace)
    walker.enter?.(trace, state)
    if (trace.kind === 'all') enter(trace.parts, state)
    else if (trace.kind === 'routed') enter([trace.inner], travel(trace.route, state))
    else if (trace.kind === 'contents') open(trace.value, state)
    else walker.arrive(trace, state)
  }
}
