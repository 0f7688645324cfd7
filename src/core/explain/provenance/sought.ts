import { joinRoutes, type Hop, type Route, type Source, type Trace } from '../../eval/trace'
import { elementsOf, routed, type Value } from '../../eval/value'
import { walk, type Walker } from '../../eval/walk'
import { encloses, type Span } from '../../hcl/source'
import { spanKey } from '../reason'

/**
 * How to recognise one value in the traces of others. Its origins do not suffice: after `a = local.b`, a use of `b` is no use of `a`.
 * So a way must first pass a gate, one of the references by which the value came to where it was asked about.
 */
export interface Sought {
  isGate(hop: Hop): boolean
  match(trace: Trace, hasPassedGate: boolean): 'sure' | 'likely' | undefined
}

const hopKey = ({ owner, span }: Pick<Hop, 'owner' | 'span'>): string => `${owner.address} ${spanKey(span)}-${span.end}`

function sourceKey(source: Source): string {
  if (source.kind === 'attribute') return JSON.stringify([source.instance, source.path])
  return source.kind === 'instances' ? JSON.stringify([source.address, source.key]) : hopKey(source)
}

const isSource = (trace: Trace): trace is Source => trace.kind !== 'all' && trace.kind !== 'routed' && trace.kind !== 'contents'

/** A value and all within it, each with its whole route. */
function* partsIn(value: Value): Generator<Value> {
  const seen = new Set<object>()
  const pending = [value]
  for (let part = pending.pop(); part; part = pending.pop()) {
    yield part
    const elements = elementsOf(part)
    if (!elements || seen.has(elements)) continue
    seen.add(elements)
    for (const element of elements.values()) pending.push(routed(element, part.route))
  }
}

function firstHop(route: Route | undefined, outside: Span): Hop | undefined {
  const pending = route ? [route] : []
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.kind === 'joined') pending.push(next.inner, next.outer)
    else if (next.kind === 'hop' && !encloses(outside, next.span)) return next
  }
  return undefined
}

/** For what `reference` names, or a part of it. The evaluator remembers such a value, so its traces are the same objects in every use. */
export function soughtByName(value: Value, reference: Span): Sought {
  const gates = new Set<string>()
  /** Whether each lies beyond a gate. */
  const traces = new Map<Trace, boolean>()
  function seek(trace: Trace, route: Route | undefined): void {
    const gate = firstHop(route, reference)
    if (gate) gates.add(hopKey(gate))
    // What has no origin shares one empty trace with all its like.
    if (trace.kind !== 'all' || trace.parts.length > 0) traces.set(trace, gate !== undefined && traces.get(trace) !== false)
  }
  for (const { trace, route, keyTrace } of partsIn(value)) {
    seek(trace, route)
    // An entry's key is wrapped anew for each way that it takes.
    let key = keyTrace
    let way: Route | undefined
    for (; key?.kind === 'routed'; key = key.inner) way = joinRoutes(way, key.route)
    if (key) seek(key, way)
  }
  // A function that splits or decodes text gives each piece a trace of its own.
  const text = value.type === 'scalar' && value.trace.kind === 'literal' ? value.trace : undefined
  const isPiece = (trace: Trace): boolean =>
    trace.kind === 'literal' && trace.owner.address === text?.owner.address && encloses(text.span, trace.span)
  return {
    isGate: (hop) => gates.size > 0 && gates.has(hopKey(hop)),
    match(trace, hasPassedGate) {
      const isGated = traces.get(text && isPiece(trace) ? text : trace)
      return isGated === false || (isGated && hasPassedGate) ? 'sure' : undefined
    },
  }
}

/** For an expression that was evaluated apart from its uses. Two computed parts of it can have the same origins, so those are only likely. */
export function soughtByOrigins(value: Value, isWhole: boolean): Sought {
  const gates = new Set<string>()
  const origins = new Map<string, boolean>()
  const walker: Walker<boolean> = {
    pass(link, isGated) {
      if (link.kind === 'hop' && !isGated) gates.add(hopKey(link))
      return isGated || link.kind === 'hop'
    },
    arrive(source, isGated) {
      const key = sourceKey(source)
      origins.set(key, isGated && origins.get(key) !== false)
    },
  }
  walk({ kind: 'contents', value }, false, walker, new Set<object>())
  const isSure = isWhole || [...partsIn(value)].every(({ trace }) => isSource(trace))
  return {
    isGate: (hop) => gates.has(hopKey(hop)),
    match(trace, hasPassedGate) {
      const isGated = isSource(trace) ? origins.get(sourceKey(trace)) : undefined
      return isGated === false || (isGated && hasPassedGate) ? (isSure ? 'sure' : 'likely') : undefined
    },
  }
}
