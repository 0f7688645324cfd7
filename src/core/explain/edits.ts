import type { Json } from '../base/json'
import { blockAddressOf } from '../config/address'
import { hopsIn, type Found } from '../eval/sources'
import type { Owner, Source } from '../eval/trace'
import type { Scalar } from '../eval/value'
import { attributeOf } from '../hcl/ast'
import { encloses, textOf, type Span } from '../hcl/source'
import { sourceKey } from './alibis'
import type { Facts } from './facts'
import { firstLineOf, passageOf, spanKey, subjectStep, type UnquotedStep, type CauseOrigin, type Subject, type ToldReason } from './reason'
import { showPair, showTransition } from './show'
import { replacedBy, type Verdict } from './suspects'

/** What an edit did to the subject, in the terms that name its cause. */
export interface Effect {
  /** Such as `tags.team`. */
  what: string
  before?: Json | undefined
  after?: Json | undefined
  sensitive: boolean
  /** Used in place of a transition between values, as in `loses "b"`. */
  predicate?: string
}

const INPUT_SOURCES = {
  flag: 'by a -var option',
  environment: 'by a TF_VAR_ environment variable',
}

/** When `after` holds `text` and the rest is as it was, what `text` replaced. */
function formerText(text: Scalar | undefined, { before, after }: Effect): Json | undefined {
  if (text == null || before == null || after == null || typeof before === 'object' || typeof after === 'object') return undefined
  if (String(text) === String(after)) return before
  const former = replacedBy(String(text), String(before), String(after))
  return typeof text === 'number' && former !== undefined ? (/^\d+$/.test(former) ? Number(former) : undefined) : former
}

function citationOf({ source, hops }: Found): Span[] {
  if (!('span' in source)) return hops ? [hops.hop.span] : []
  return [source.kind === 'literal' && source.value === undefined ? firstLineOf(source.span) : source.span]
}

/** What to call the declaration that holds a source, and whether the source is all of its value. */
function holderOf({ model }: Facts, { owner, span, kind }: Extract<Source, { owner: Owner }>): { name: string; isWhole: boolean } {
  const { declaration, module } = model.graph.byAddress.get(owner.block) ?? {}
  if (declaration?.kind !== 'variable')
    return { name: owner.block, isWhole: declaration?.kind === 'local' && declaration.expression === span }
  const name = module?.call ? `${declaration.name} of ${module.address}` : owner.block
  const fallback = attributeOf(declaration.body, 'default')
  // Either the default was edited or what overrode it was removed, and this wording holds for both.
  if (kind === 'literal' && fallback && encloses(fallback, span))
    return { name: `${name}, now at its default,`, isWhole: fallback.expression === span }
  if (module?.call) return { name, isWhole: attributeOf(module.call.body, declaration.name)?.expression === span }
  const assignments = model.inputs.assignments.get(declaration.name) ?? []
  return {
    name,
    isWhole: kind === 'input' || assignments.some((each) => 'attribute' in each && each.attribute.expression === span),
  }
}

/** The origin, the block in which it lies, and how its step reads. */
function originOf(
  facts: Facts,
  { suspects, certain, was }: Verdict,
  prime: Found,
  effect: Effect,
): { origin: CauseOrigin; address: string; summary: string } {
  const { source } = prime
  const { secrets, graph } = facts.model
  const value = 'value' in source ? source.value : undefined
  const former = was ?? formerText(value, effect)
  const isOwnValue = former !== undefined && source.kind !== 'file'
  const shown = isOwnValue
    ? showPair(former, value, effect.sensitive, secrets)
    : showPair(effect.before, effect.after, effect.sensitive, secrets)
  const transition = effect.predicate && !isOwnValue ? effect.predicate : `${effect.what} ${showTransition(shown)}`
  const [span] = citationOf(prime)
  const common = { key: sourceKey(source), span, uncertain: !certain, exact: isOwnValue, ...shown }

  if (source.kind === 'attribute' || source.kind === 'instances') {
    const address = sourceKey(source)
    const isData = facts.plan.priorState.get(address)?.key.startsWith('data.')
    const header = graph.byAddress.get(blockAddressOf(address))?.declaration?.header
    if (isData) {
      const title = `${address} gives a different answer`
      return {
        origin: { ...common, kind: 'data', title, span: header },
        address,
        summary: `${title} than at the last apply, to new arguments or the same`,
      }
    }
    const owner = prime.hops?.hop.owner.address ?? address
    const title = `${effect.what} now refers to ${address}`
    return {
      origin: { ...common, key: span ? spanKey(span) : address, kind: 'edit', title },
      address: owner,
      summary: `${owner} now takes its value from ${address}`,
    }
  }

  const { address, kind } = source.owner
  if (source.kind === 'file')
    return {
      origin: { ...common, kind: 'edit', title: `${source.path} has changed` },
      address,
      summary: `${address} reads ${source.path}, which has changed`,
    }
  const isNamed = kind === 'variable' || kind === 'local'
  const { name, isWhole } = holderOf(facts, source)
  const changed = `${isWhole ? name : `A value in ${name}`} ${showTransition(shown)}`
  const title = isNamed && isOwnValue ? changed : isNamed && effect.predicate ? `${name} is edited` : transition
  if (source.kind === 'input' && source.by === 'unseen') {
    const summary = `${title}. No file here gives that value. It may come from -var, -var-file or the environment, or the plan JSON may have been garbled, as PowerShell's redirection does to accents`
    return { origin: { ...common, kind: 'input', title, uncertain: true }, address, summary }
  }
  if (source.kind === 'input' && source.by !== 'unseen')
    return { origin: { ...common, kind: 'input', title }, address, summary: `${title}. It is set ${INPUT_SOURCES[source.by]}` }
  const guess = suspects.length > 1 && !certain ? 'One of these lines is edited' : `${name} is edited`
  return {
    origin: { ...common, kind: 'edit', title },
    address,
    summary: isNamed && isOwnValue && certain ? title : `${guess}: ${transition}`,
  }
}

export interface Ending {
  why: string
  /** Cited when the subject holds neither the edit nor a reference. */
  fallback: Span
  /** Cited besides. */
  spans?: Span[]
  note?: string | undefined
  /** The way to the subject, when it is not the suspect's own. */
  way?: Found | undefined
}

/** Tells the chain from the edited line to the subject. */
export function tellEdit(facts: Facts, subject: Subject, verdict: Verdict, effect: Effect, ending: Ending): ToldReason {
  const [prime] = verdict.suspects
  const { why, fallback, note, spans = [] } = ending
  if (!prime) {
    const origin: CauseOrigin = { key: spanKey(fallback), kind: 'edit', title: `${effect.what} is edited`, span: fallback, uncertain: true }
    return {
      origin,
      steps: [subjectStep(subject, why, [fallback], { note: `No single value in ${textOf(fallback)} accounts for it.`, uncertain: true })],
    }
  }
  const { origin, address, summary } = originOf(facts, verdict, prime, effect)
  const block = 'owner' in prime.source ? prime.source.owner.block : blockAddressOf(address)
  const cited =
    origin.kind === 'data' && origin.span
      ? [origin.span, ...verdict.suspects.slice(1).flatMap(citationOf)]
      : verdict.suspects.flatMap(citationOf)
  const uncertain = origin.uncertain || undefined
  const { steps, ownSpans, edge } = passageOf(hopsIn((ending.way ?? prime).hops), block, subject)
  const doubt = uncertain && 'One of these lines is edited. The plan does not hold the old source, so Whyform cannot tell which.'
  if (block === subject.block)
    return {
      origin,
      steps: [
        ...steps,
        subjectStep(subject, why, [...cited, ...ownSpans, ...spans], {
          note: note ?? doubt ?? (prime.source.kind === 'literal' ? undefined : `${origin.title}.`),
          uncertain,
        }),
      ],
    }

  const first: UnquotedStep = { address, summary, spans: cited, uncertain }
  // References within the edited declaration, such as a loop's variable, belong to its own step.
  if (steps[0] && !steps[0].edge) first.spans = [...cited, ...(steps.shift()?.spans ?? [])]
  const own = [...ownSpans, ...spans]
  return { origin, steps: [first, ...steps, subjectStep(subject, why, own.length > 0 ? own : [fallback], { note, edge })] }
}
