import { uniqueBy } from '../base/collections'
import type { Key, Path } from '../base/json'
import { blockAddressOf } from '../config/address'
import { argumentNamesOf } from '../eval/body'
import { hopsIn, sourcesOf, type Found } from '../eval/sources'
import { allOf, type Source, type Trace } from '../eval/trace'
import { traceOf } from '../eval/value'
import type { Span } from '../hcl/source'
import type { InstanceChange, ValueChange } from '../plan/types'
import type { Facts } from './facts'
import { passageOf, spanKey, subjectStep, type UnquotedStep, type CauseOrigin, type Reason, type Subject } from './reason'
import { showPath } from './show'

/** No change is traced to more than this many others through one attribute. */
export const MAX_ROOTS = 64

export function sourceKey(source: Source): string {
  if (source.kind === 'instances') return source.address
  if (source.kind === 'attribute') return source.instance
  return source.kind === 'file' ? source.path : spanKey(source.span)
}

/** The sources of a known value, looking through data sources that were read during the plan to their arguments. */
export function knownSourcesOf(facts: Facts, trace: Trace): Found[] {
  const seen = new Set<object>()
  const found = sourcesOf(trace, true, undefined, seen)
  const opened = new Set<string>()
  for (const { source, hops, control } of found) {
    const instance = source.kind === 'attribute' && !opened.has(source.instance) ? facts.plan.priorState.get(source.instance) : undefined
    const resource = instance?.key.startsWith('data.') ? facts.declarationOf(instance)?.resource : undefined
    if (!instance || !resource) continue
    opened.add(instance.address)
    const values = argumentNamesOf(resource.body).flatMap((name) => facts.argument(instance, name) ?? [])
    for (const inner of sourcesOf(allOf(values.map(traceOf)), true, hops, seen)) found.push({ ...inner, control: control ?? inner.control })
  }
  return found
}

/** An instance or a map's entry that mirrors an instance of another resource comes and goes with that one alone. */
export function mirroring(found: Found[], key: Key | undefined): Found[] {
  return found.map((each) => (each.source.kind === 'instances' ? { ...each, source: { ...each.source, key } } : each))
}

export function isUnknownSource({ source }: Found): boolean {
  return (source.kind === 'attribute' && source.unknown) || (source.kind === 'impure' && source.name !== 'plantimestamp')
}

/** How a flow into the subject is worded. */
export interface Arrival {
  why(): string
  fallback: Span
  spans?: Span[]
  /** `upstream` is missing for a function such as `timestamp()`. */
  note?(upstream: InstanceChange | undefined): string | undefined
  uncertain?: boolean
}

/** The steps by which a source in another block reaches the subject. */
export function stepsFromUpstream(
  subject: Subject,
  { hops }: Found,
  block: string,
  arrival: Arrival,
  note: string | undefined,
  own: Span[] = [],
): UnquotedStep[] {
  const { fallback, spans = [], uncertain } = arrival
  const { steps, ownSpans, edge } = passageOf(hopsIn(hops), block, subject)
  const cited = [...own, ...ownSpans, ...spans]
  return [...steps, subjectStep(subject, arrival.why(), cited.length > 0 ? cited : [fallback], { note, edge, uncertain })]
}

/** A reason for each source that a planned change, drift or an impure function makes differ. */
export function flowReasons(
  facts: Facts,
  subject: Subject,
  found: Found[],
  arrival: Arrival,
  common: Pick<Reason, 'path' | 'decisive'>,
): Reason[] {
  const stepsFrom = (each: Found, block: string, note: string | undefined, own?: Span[]): UnquotedStep[] =>
    stepsFromUpstream(subject, each, block, arrival, note, own)
  const fromOrigin = (each: Found, origin: CauseOrigin, first: UnquotedStep & { block: string }): Reason => {
    const { block, ...step } = first
    const note = (): string | undefined => arrival.note?.(undefined)
    const steps = (): UnquotedStep[] =>
      block === subject.block ? stepsFrom(each, block, `${step.summary}.`, step.spans) : [step, ...stepsFrom(each, block, note())]
    return { subject, ...common, tell: () => ({ origin, steps: steps() }) }
  }

  const reasonsOf = (each: Found): Reason[] => {
    const { source } = each
    if (source.kind === 'impure') {
      const title = `${source.name}() changes on every run`
      const { address, block } = source.owner
      const summary =
        block === subject.block
          ? `${source.name}() gives a new value on every run`
          : `${address} uses ${source.name}(), which gives a new value on every run`
      return [
        fromOrigin(
          each,
          { key: spanKey(source.span), kind: 'every-run', title, span: source.span },
          { address, block, summary, spans: [source.span] },
        ),
      ]
    }
    const path = source.kind === 'attribute' ? source.path : undefined
    const changes = facts.changesBehind(source)
    if (changes.length === 0 && path && facts.drifted(source)) {
      const address = sourceKey(source)
      const block = blockAddressOf(address)
      const span = facts.model.graph.byAddress.get(block)?.declaration?.header
      const summary = `${showPath(path)} of ${address} was changed outside Terraform`
      return [fromOrigin(each, driftOrigin(address, span), { address, block, summary, spans: span ? [span] : [] })]
    }
    return changes.slice(0, MAX_ROOTS).map((change): Reason => {
      const note = (): string => [describeUpstream(facts, change, source), arrival.note?.(change)].filter(Boolean).join(' ')
      return {
        subject,
        ...common,
        upstream: { change, path, isUnknown: source.kind === 'attribute' && source.unknown },
        tell: () => ({ steps: stepsFrom(each, change.block, note()) }),
      }
    })
  }

  const reasons: Reason[] = []
  for (const each of uniqueBy(found, ({ source }) => sourceKey(source) + (source.kind === 'attribute' ? source.path.join() : ''))) {
    if (reasons.length < MAX_ROOTS) reasons.push(...reasonsOf(each))
  }
  return reasons
}

/** Whether a part that a foreseen plan marks unknown may just as well stay as it is. */
export const isDoubted = ({ foreseen, doubted }: ValueChange, path: Path): boolean =>
  foreseen?.certain === false || doubted?.some((each) => each.every((key, at) => key === path[at])) === true

function describeUpstream(facts: Facts, change: InstanceChange, source: Source): string {
  const { key, action, foreseen } = change
  if (source.kind !== 'attribute') return `It depends on which instances ${key} has.`
  if (key.startsWith('data.')) return `It uses the result of ${key}.`
  const what = source.path.length > 0 ? `${showPath(source.path)} of ${key}` : key
  if (!source.unknown) return `It uses ${what}.`
  if (foreseen && isDoubted(change, source.path)) {
    const isComputed = foreseen.mayReplace && !facts.argument(change, String(source.path[0]))
    return `It uses ${what}, which ${isComputed ? 'a replacement may leave unknown' : 'may change with it'}.`
  }
  return `It uses ${what}, which is not known until that is ${action === 'update' ? 'updated' : 'created'}.`
}

export function driftOrigin(address: string, span: Span | undefined): CauseOrigin {
  return { key: `drift ${address}`, kind: 'drift', title: `${address} was changed outside Terraform`, span }
}
