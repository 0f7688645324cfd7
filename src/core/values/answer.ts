import { asBool } from '../eval/convert'
import type { Expression } from '../hcl/ast'
import { rangeOf } from '../hcl/source'
import type { ShownValue, ValueAnswer, ValueRow, ValueSubject } from '../results/value'
import { MASK } from '../secrets/secrets'
import { formerOf, withBefore } from './before'
import { namesIn, valueIn, type Occurrence } from './frames'
import { evaluatedIn, idOf, type Where } from './occurrence'
import type { Evaluated, ValueScope } from './scope'
import { cut, previewOf, shownValue } from './shown'
import type { Site } from './sites'
import { listingOf } from './subject'

const DEFAULT_ROWS = 20
const MAX_ROWS = 500
const EXPRESSION_WIDTH = 200

const oneLine = (text: string): string => cut(text.trim().replaceAll(/\s*\n\s*/g, ' '), EXPRESSION_WIDTH)

function shownWithPast(scope: ValueScope, evaluated: Evaluated, where?: Where): ShownValue {
  return withBefore(scope, shownValue(scope, evaluated.value), evaluated.value, formerOf(scope, evaluated, where))
}

/** Why an error in a part of an argument need not be one in the whole. */
export function excuseFor(scope: ValueScope, chain: Expression[], { context, unreached }: Occurrence): string | undefined {
  const loop = chain.findLastIndex(({ kind }) => kind === 'for')
  for (const [index, node] of chain.slice(0, -1).entries()) {
    if (node.kind === 'call' && (node.name === 'try' || node.name === 'can')) return `The ${node.name}() around it catches that.`
    if (node.kind !== 'conditional' || chain[index + 1] === node.condition) continue
    // Within a loop that is further in, the condition's names may mean something else.
    const inner = index < loop && chain.slice(index).flatMap((each) => (each.kind === 'for' ? [each.keyName, each.valueName] : []))
    if (inner && [...namesIn(node.condition)].some((name) => inner.includes(name))) continue
    const test = valueIn(node.condition, context)
    if (!scope.model.hides(test) && asBool(test) === (chain[index + 1] === node.whenFalse))
      return 'Its branch is not taken, so that does not count.'
  }
  return unreached?.()
}

function rowOf(scope: ValueScope, site: Site, occurrence: Occurrence, evaluated: Evaluated): ValueRow {
  const { address, labels, context } = occurrence
  const shown = shownWithPast(scope, evaluated, { site, occurrence })
  const excuse = shown.status === 'fails' && excuseFor(scope, site.chain, occurrence)
  return {
    ...shown,
    ...(excuse && { reason: `${shown.reason} ${excuse}` }),
    id: idOf(occurrence),
    label: [address, ...labels.map((label) => label())].filter(Boolean).join(' · '),
    module: context.scope.address,
  }
}

function planNotes({ basis, planned }: ValueScope): string[] {
  if (basis === 'stale-plan') return ['The files have changed since the plan, so what it gives for resources may be out of date.']
  return planned && !planned.plan().complete ? ['The plan is partial. What it did not reach is read from the source alone.'] : []
}

/** Evaluates only the rows that it returns. */
export function valueAnswer(scope: ValueScope, subject: ValueSubject, wanted = DEFAULT_ROWS): ValueAnswer | null {
  const { basis, model } = scope
  if (subject.kind === 'typed') {
    const evaluated = scope.evaluateTyped(subject.expression, subject.module)
    return {
      expression: oneLine(model.secrets.mask(subject.expression)),
      rows: [{ ...shownWithPast(scope, evaluated), id: '', label: '', module: evaluated.context.scope.address }],
      total: 1,
      chosen: '',
      preview: previewOf(scope, evaluated.value),
      basis,
      notes: planNotes(scope),
    }
  }
  const listing = listingOf(scope, subject)
  if (!listing) return null
  const { site, occurrences, chosen, more, whyNone } = listing
  // Masking by place leaves the size and the booleans of what is written out.
  const written = site.isSecret && namesIn(site.chain.at(-1)!).size === 0 ? MASK : model.secrets.maskSpan(site.span)
  const about = { expression: oneLine(written), range: rangeOf(site.span), total: occurrences.length, basis }
  if (!chosen) return { ...about, rows: [], notes: [`It is never evaluated. ${whyNone ?? 'Its file is not part of this root module.'}`] }
  const listed = occurrences.slice(0, Math.min(Math.max(wanted, 1), MAX_ROWS))
  if (!listed.includes(chosen)) listed.splice(-1, 1, chosen)
  const evaluated = evaluatedIn(site, chosen)
  return {
    ...about,
    rows: listed.map((each) => rowOf(scope, site, each, each === chosen ? evaluated : evaluatedIn(site, each))),
    ...(more && { more }),
    chosen: idOf(chosen),
    preview: previewOf(scope, evaluated.value),
    notes: [...site.notes, ...new Set(listed.flatMap(({ doubt }) => doubt ?? [])), ...planNotes(scope)],
  }
}
