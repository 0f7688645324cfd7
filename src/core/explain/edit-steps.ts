import { once } from '../base/collections'
import type { Path } from '../base/json'
import { blockAddressOf } from '../config/address'
import { isLocalSource } from '../config/load'
import { overlap, type SourceEdit } from '../edits/compare'
import { hopsIn, type Found, type Hops } from '../eval/sources'
import { textOf, type Span } from '../hcl/source'
import type { ValueDiff } from '../results/value-diff'
import type { Blame, Verdict } from './blame'
import { citedPart, wordsOf } from './edit-words'
import type { Facts } from './facts'
import { passageOf, subjectStep, type CauseOrigin, type Reason, type Subject, type ToldReason, type UnquotedStep } from './reason'

export const SHIFT_NOTE = 'It shifts the indexes of the elements after it.'

export const hasIndex = (address: string): boolean => /\[\d+\]/.test(address)

/** How a chain ends in its subject. */
export interface Ending {
  why(): string
  /** Cited when the subject holds neither the origin nor a reference. */
  fallback: Span | undefined
  /** Cited besides. */
  spans?: Span[]
  note?: string | undefined
  diff?(): ValueDiff | undefined
}

/** Where a chain starts, and the references from there to the subject. */
export interface Way {
  address: string
  block: string
  spans: Span[]
  hops: Hops | undefined
}

/** The steps from an origin to the subject. They are one step where the origin lies in the subject's own block. */
export function stepsAlong(
  subject: Subject,
  way: Way,
  first: Pick<UnquotedStep, 'summary' | 'note' | 'uncertain' | 'removed'>,
  ending: Ending,
): UnquotedStep[] {
  const { steps, ownSpans, edge } = passageOf(hopsIn(way.hops), way.block, subject)
  const { spans = [], note, fallback } = ending
  const diff = ending.diff?.()
  if (way.block === subject.block) {
    const cited = [...way.spans, ...ownSpans, ...spans]
    const notes = [first.note, note].filter(Boolean).join(' ') || undefined
    return [
      ...steps,
      subjectStep(subject, ending.why(), cited.length > 0 || !fallback ? cited : [fallback], {
        note: notes,
        uncertain: first.uncertain,
        removed: first.removed,
        diff,
      }),
    ]
  }
  const start: UnquotedStep = { address: way.address, spans: way.spans, ...first }
  const own = [...ownSpans, ...spans]
  return [start, ...steps, subjectStep(subject, ending.why(), own.length > 0 || !fallback ? own : [fallback], { note, edge, diff })]
}

function* tails(hops: Hops | undefined): Generator<Hops> {
  for (let link = hops; link; link = link.next) yield link
}

/** The way by which an edit's own value travels; failing that, the value that it works on; failing that, the references alone. */
function wayOf({ reach }: Blame, edit: SourceEdit, subject: Subject, found: Found[]): Way {
  const place = edit.span ?? edit.gap
  const spans = place ? [citedPart(place)] : []
  const starts = new Set(reach.startsOf(edit))
  const isData = edit.holder.kind === 'data'
  const fromSource = (passes: (span: Span, each: Found) => boolean): Way | undefined => {
    for (const each of found) {
      const { source, hops } = each
      if (!('span' in source) || !passes(source.span, each)) continue
      // A file is reached through the call that reads it.
      const call: Hops | undefined =
        source.kind === 'file' ? { hop: { kind: 'hop', owner: source.owner, span: source.span }, next: hops } : hops
      return { address: source.owner.address, block: source.owner.block, spans, hops: call }
    }
    return undefined
  }
  const fromHop = (passes: (link: Hops) => boolean): Way | undefined => {
    for (const { hops } of found)
      for (const link of tails(hops))
        if (passes(link)) return { address: link.hop.owner.address, block: link.hop.owner.block, spans, hops: link.next }
    return undefined
  }
  const holds = (outer: Span): boolean =>
    place !== undefined && outer.file.name === place.file.name && outer.start <= place.start && place.end <= outer.end
  const way =
    fromSource((span) => overlap(place, span) && span.end - span.start <= (place?.end ?? 0) - (place?.start ?? 0)) ??
    fromHop(({ hop }) => overlap(place, hop.span)) ??
    fromSource((span, { source }) => holds(span) || (source.kind === 'file' && source.path === edit.path)) ??
    (isData
      ? (fromSource((span) => span.file.name === edit.path) ?? fromSource((_, { source }) => source.kind === 'file'))
      : (fromHop(({ hop }) => starts.has(hop.owner.block)) ??
        fromSource((_, { source }) => 'owner' in source && starts.has(source.owner.block))))
  if (way) return way
  const { from, hops } = reach.hopsTo(edit, subject.block)
  const start =
    from === subject.block && !starts.has(from) ? ([...starts].find((address) => subject.block.startsWith(address)) ?? from) : from
  return { address: start, block: blockAddressOf(start), spans, hops }
}

export function originOf(facts: Facts, edit: SourceEdit, uncertain: boolean): CauseOrigin {
  const { title, before, after } = wordsOf(facts.model, edit)
  const place = edit.span ?? edit.gap
  const kind = edit.holder.kind === 'lock' ? 'upgrade' : 'edit'
  return { key: `edit ${edit.id}`, kind, title, span: place && citedPart(place), before, after, uncertain, edit }
}

/** One reason for each edit that a verdict names. `found` is what the value is made of today. */
export function editReasons(
  facts: Facts,
  blame: Blame,
  subject: Subject,
  verdict: Verdict,
  found: () => Found[],
  ending: Ending,
  common: { path?: Path; decisive: boolean },
): Reason[] {
  const sources = once(found)
  return verdict.blamed.map(({ edit, sufficient }): Reason => {
    const tell = (): ToldReason => {
      const doubt = verdict.doubt()
      const origin = originOf(facts, edit, doubt !== undefined)
      const way = wayOf(blame, edit, subject, sources())
      const note = [edit.shifts && hasIndex(subject.address) && SHIFT_NOTE, doubt].filter(Boolean).join(' ') || undefined
      const removed = !edit.span && edit.gap ? wordsOf(facts.model, edit).oldLines[0]?.trim() : undefined
      const first = { summary: origin.title, note, uncertain: origin.uncertain || undefined, removed }
      const isDeclaration = edit.holder.kind === 'declaration' && edit.holder.keys.includes(edit.key)
      const last =
        isDeclaration && ending.note?.startsWith('If it was renamed')
          ? { ...ending, note: edit.kind === 'renamed' ? 'A moved block would keep it.' : undefined }
          : ending
      return { origin, steps: stepsAlong(subject, way, first, last) }
    }
    return { subject, ...common, edit: { edit, sufficient, past: verdict.past }, tell }
  })
}

/** Whether an edit changes which release of an installed module is called. A change between local folders can be tried like any edit. */
export function isModuleUpgrade({ key, holder, kind, span, oldSpan }: SourceEdit): boolean {
  return (
    ![span, oldSpan].every((written) => written && isLocalSource(textOf(written).replace(/^"/, ''))) &&
    holder.kind === 'declaration' &&
    holder.keys.some(
      (call) => call.startsWith('module.') && (key === `${call}.version` || (key === `${call}.source` && kind === 'changed')),
    )
  )
}
