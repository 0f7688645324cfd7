import { predicateOf, type Action, type Foreseen } from '../base/actions'
import type { Path } from '../base/json'
import type { Range } from '../base/range'
import type { SourceEdit } from '../edits/compare'
import type { Hop, Owner } from '../eval/trace'
import type { Span } from '../hcl/source'
import type { InstanceChange } from '../plan/types'
import type { CauseKind, Sweep } from '../results/plan-result'
import type { Step } from '../results/step'
import type { Blamed } from './blame'
import type { Past } from './pasts'
import type { Shown } from './show'

/** A step whose source lines are not yet quoted, because more secrets may still come to light. One from another root brings its own. */
export type UnquotedStep = Omit<Step, 'ranges' | 'snippets'> &
  Partial<Pick<Step, 'ranges' | 'snippets'>> & {
    spans: Span[]
    /** Stands in for the first span's line, where that span is only the gap that a removal left. */
    removed?: string | undefined
  }

/** Where a chain begins. Changes whose origins have the same key share a cause. */
export interface CauseOrigin extends Omit<Shown, 'diff'> {
  key: string
  kind: CauseKind
  title: string
  span?: Span | undefined
  /** In place of `span`, for an origin in another root. */
  range?: Range | undefined
  uncertain?: boolean
  edit?: SourceEdit
  sweep?: Sweep
}

/** What is being explained: a resource instance, an output, or a block's `count`. */
export interface Subject {
  address: string
  block: string
  action: Action | 'no-op' | undefined
  forgetsOld?: boolean
  createsFirst?: boolean
  foreseen?: Foreseen | undefined
}

export interface ToldReason {
  /** Present exactly when the reason has no upstream change. */
  origin?: CauseOrigin
  /** From the origin or the upstream change to the subject, whose own step is last. */
  steps: UnquotedStep[]
}

/** One thing that makes a subject change. */
export interface Reason {
  subject: Subject
  /** The attribute that it changes. */
  path?: Path
  /** Enough by itself for the subject's action, unlike a tag that changes alongside a replacement. */
  decisive: boolean
  /** It changes what lies at `path`, and not which keys the object around that has. */
  keepsKeys?: boolean
  /** Whether it makes a difference to what uses the subject, where that can be tried. */
  mattersTo?: ((address: string) => boolean) | undefined
  upstream?: { change: InstanceChange; path?: Path; isUnknown?: boolean }
  /** The edit that it starts from, and the version that showed it. */
  edit?: Blamed & { past: Past }
  /** Called once all reasons are gathered, since only then are all secrets and baselines known. */
  tell(): ToldReason
}

export function spanKey({ file, start }: Span): string {
  return `${file.name}:${start}`
}

/** A collection is cited by its opening line, as its other lines may be innocent. */
export function firstLineOf(span: Span): Span {
  const { file, start, end } = span
  return { file, start, end: Math.min(end, file.line(file.lineAt(start)).end) }
}

/** The subject's own step: `ADDRESS is replaced: why`. */
export function subjectStep(
  { address, action, forgetsOld, foreseen }: Subject,
  why: string,
  spans: Span[],
  more: Partial<UnquotedStep> = {},
): UnquotedStep {
  const planned = action === 'no-op' ? undefined : action
  const summary = planned
    ? `${address} ${predicateOf(planned, foreseen)}${forgetsOld ? ', and its old object is forgotten, not destroyed' : ''}: ${why}`
    : `${address}: ${why}`
  return { address, summary, spans, action: planned === 'create' && foreseen?.isAskedAnew ? 'read' : planned, ...more }
}

/** A reason that needs no search: the origin and the subject make one step. */
export function directReason(
  subject: Subject,
  origin: CauseOrigin,
  why: string,
  note?: string,
  spans: Span[] = origin.span ? [origin.span] : [],
): Reason {
  return {
    subject,
    decisive: true,
    tell: () => ({ origin, steps: [subjectStep(subject, why, spans, { note, uncertain: origin.uncertain })] }),
  }
}

function describePassage({ block: address, kind }: Owner): string {
  const split = (word: string): [string, string] => {
    const at = address.lastIndexOf(`${word}.`)
    return [address.slice(0, Math.max(0, at - 1)), address.slice(at + word.length + 1)]
  }
  if (kind === 'variable') return `It is passed into ${split('var').join(' as ')}`
  if (kind === 'output') return split('output').join(' returns it as ')
  if (kind === 'module') return `It passes through the count or for_each of ${address}`
  if (kind === 'data') return `${address} is read with it`
  return kind === 'provider' ? `${address} is configured with it` : `It passes through ${address}`
}

export interface Passage {
  steps: UnquotedStep[]
  /** The references that are written in the subject itself. */
  ownSpans: Span[]
  /** The subject's edge to where the value came from last. */
  edge: Step['edge']
}

/** One step for each local, variable and output that a value passes on its way from the block `from` to `subject`. */
export function passageOf(hops: Hop[], from: string, subject: Subject): Passage {
  const steps: UnquotedStep[] = []
  let previous = from
  let last: Hop | undefined
  let ownFrom = hops.length
  while (hops[ownFrom - 1]?.owner.block === subject.block) ownFrom--
  for (const hop of hops.slice(0, ownFrom)) {
    const { owner, span } = hop
    if (owner.block === last?.owner.block) steps.at(-1)?.spans.push(span)
    else
      steps.push({
        address: owner.address,
        summary: describePassage(owner),
        spans: [span],
        edge: previous === owner.block ? undefined : { from: owner.block, to: previous },
      })
    previous = owner.block
    last = hop
  }
  const edge = previous === subject.block ? undefined : { from: subject.block, to: previous }
  return {
    steps,
    ownSpans: hops
      .slice(ownFrom)
      .map(({ span }) => span)
      .toReversed(),
    edge,
  }
}
