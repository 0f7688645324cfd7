import { preferring, uniqueBy } from '../base/collections'
import type { Json } from '../base/json'
import { blockAddressOf } from '../config/address'
import type { Found } from '../eval/sources'
import type { Source } from '../eval/trace'
import type { Span } from '../hcl/source'
import { MAX_STEP_RANGES } from '../results/step'
import type { Blame } from './blame'
import { stepsAlong, type Ending, type Way } from './edit-steps'
import { citedPart } from './edit-words'
import type { Facts } from './facts'
import { sourceKey } from './flows'
import { firstLineOf, spanKey, type CauseOrigin, type Subject, type ToldReason } from './reason'
import { showPath, type Shown } from './show'
import { chosenFileOf, isSettled, uncomparedBy, variableOf } from './unrecorded-inputs'

/** A value differs, and no edit that Whyform can see accounts for it. */
export interface Unaccounted {
  subject: Subject
  /** All that the value is made of or chosen by. */
  found: Found[]
  /** Such as `tags.team changes from "a" to "b"`. */
  transition: string
  shown?: Shown
  before?: Json | undefined
  after?: Json | undefined
  isCosmetic?: boolean
  /** The block has no instance in the state, so it may never have been applied. */
  mayBeNew?: boolean | undefined
  /** An edit alters the value too, and may never have been applied. */
  mayBeEdited?: boolean
  ending: Ending
}

/** How many suspects one sentence names. */
const MAX_NAMED = 3

const INPUT_SOURCES = {
  flag: 'It is set by a -var option.',
  environment: 'It is set by a TF_VAR_ environment variable.',
  unseen:
    'No file here gives that value. It may come from -var, -var-file or the environment, or the plan JSON may have been garbled, as PowerShell’s redirection does to accents.',
}

const textOf = (json: Json | undefined): string => (typeof json === 'object' ? JSON.stringify(json) : String(json ?? ''))
const valueOf = (source: Source): string => ('value' in source && source.value != null ? String(source.value) : '')

function citationOf({ source }: Found): Span[] {
  return 'span' in source
    ? [source.kind === 'literal' && source.value === undefined ? firstLineOf(source.span) : citedPart(source.span)]
    : []
}

function wayFrom(facts: Facts, { source, hops }: Found, spans: Span[]): Way {
  if ('owner' in source) return { address: source.owner.address, block: source.owner.block, spans, hops }
  const block = blockAddressOf(sourceKey(source))
  const header = facts.model.graph.byAddress.get(block)?.declaration?.header
  return { address: sourceKey(source), block, spans: header ? [header] : [], hops }
}

/** Whether `after` is `before` with one stretch replaced by `text`. */
function isReplacedBy(text: string, before: string, after: string): boolean {
  const at = after.indexOf(text)
  return text !== '' && at >= 0 && before.startsWith(after.slice(0, at)) && before.endsWith(after.slice(at + text.length))
}

const answers = (facts: Facts, { source }: Found): boolean =>
  source.kind === 'attribute' && facts.plan.priorState.get(source.instance)?.key.startsWith('data.') === true

/** Whether a value draws on inputs, data sources or settled resources, none of which shows as the whole of its difference. */
export function isPartlyOutside(facts: Facts, found: Found[], before: Json | undefined, after: Json | undefined): boolean {
  const outside = found.filter(
    (each) => each.source.kind === 'input' || answers(facts, each) || chosenFileOf(facts, each) || isSettled(facts, each),
  )
  return outside.length > 0 && !outside.some(({ source }) => isReplacedBy(valueOf(source), textOf(before), textOf(after)))
}

/** Says what else could account for a value, and is sure only where the old source rules out an edit. */
export function tellUnedited(facts: Facts, { pasts }: Blame, unaccounted: Unaccounted): ToldReason {
  const { subject, found, transition, shown, ending } = unaccounted
  const [before, after] = [textOf(unaccounted.before), textOf(unaccounted.after)]
  const isNew = ({ source }: Found): boolean =>
    valueOf(source) !== '' && after.includes(valueOf(source)) && !before.includes(valueOf(source))
  const newFirst = (some: Found[]): Found[] => some.toSorted((a, b) => Number(isNew(b)) - Number(isNew(a)))
  const fileOf = ({ source }: Found): string | undefined =>
    source.kind === 'file' ? source.path : source.kind === 'literal' ? source.span.file.name : undefined
  const isInstalled = ({ source }: Found): boolean =>
    'owner' in source && source.kind === 'literal' && /(^|\/)\.terraform\//.test(source.span.file.name)
  const unrecorded = newFirst(
    found.filter((each) => fileOf(each) !== undefined && !isInstalled(each) && !pasts.records(fileOf(each) ?? '')),
  )
  const outside = newFirst(
    found.filter((each) => each.source.kind === 'surroundings' || each.source.kind === 'input' || answers(facts, each)),
  )
  const ownFile = ending.fallback?.file.name
  const hasOldSource = unrecorded.length === 0 && (ownFile === undefined || /(^|\/)\.terraform\//.test(ownFile) || pasts.records(ownFile))

  const tell = (origin: Omit<CauseOrigin, 'span'>, prime: Found | undefined, cited: Span[], note: string): ToldReason => {
    const way = prime ? wayFrom(facts, prime, cited) : { address: subject.address, block: subject.block, spans: [], hops: undefined }
    const first = { summary: origin.title, note, uncertain: origin.uncertain || undefined }
    const { before: was, after: is } = shown ?? {}
    return {
      origin: { ...origin, before: was, after: is, span: way.spans[0] ?? ending.fallback },
      steps: stepsAlong(subject, way, first, ending),
    }
  }

  const unedited = unaccounted.mayBeEdited ? 'No edit accounts for all of it.' : 'No edit accounts for it.'
  const [other] = outside
  const [line] = unrecorded
  if (other && (!line || isNew(other) || !isNew(line))) {
    const { source } = other
    const rivals = uniqueBy(outside, (each) => sourceKey(each.source)).length > 1
    const isEvident = isReplacedBy(valueOf(source), before, after)
    const uncertain = !hasOldSource || (rivals && !isEvident) || unaccounted.mayBeNew === true
    const key = sourceKey(source)
    const unapplied = unaccounted.mayBeNew ? ` The state holds nothing of ${subject.block}, so it may instead never have been applied.` : ''
    const caveat = (hasOldSource ? unedited : 'With no old source, an edit cannot be ruled out.') + unapplied
    if (source.kind === 'surroundings') {
      const title = `${source.name} gives another value than where the state was written`
      return tell({ key, kind: 'environment', title, uncertain: uncertain || !isEvident }, other, citationOf(other), caveat)
    }
    if (source.kind === 'input') {
      const title = `${source.owner.block} ${valueOf(source) === after ? transition.replace(/^\S+ /, '') : `is set outside the files: ${transition}`}`
      return tell(
        { key, kind: 'input', title, uncertain: uncertain || source.by === 'unseen' },
        other,
        citationOf(other),
        `${INPUT_SOURCES[source.by]} ${caveat}`,
      )
    }
    const uncompared = uncomparedBy(facts, key)
    return tell(
      { key, kind: 'data', title: `${key} gives a different answer`, uncertain },
      other,
      [],
      uncompared ? uncompared + unapplied : caveat,
    )
  }

  if (!hasOldSource) {
    const lines = uniqueBy(unrecorded.flatMap(citationOf), (span) => `${span.file.name}:${span.file.lineAt(span.start)}`)
    const files = uniqueBy(unrecorded, fileOf).length
    const lack = `There is no old version of ${files === 1 && line ? fileOf(line) : 'these files'} to compare, so this is a guess.`
    const note = `${lines.length > 1 ? 'These lines feed it, and any' : 'This line feeds it, and'} may have been edited. ${lack}`
    const key = line ? sourceKey(line.source) : `${ending.fallback && spanKey(ending.fallback)} ${transition}`
    return tell({ key, kind: 'edit', title: transition, uncertain: true }, line, lines.slice(0, MAX_STEP_RANGES), note)
  }

  const shortfall = unaccounted.isCosmetic ? undefined : pasts.shortfall()
  const noteOf = (guess: string): string => [unedited, guess, shortfall].filter(Boolean).join(' ')
  const isWhole = ({ source }: Found): boolean => isReplacedBy(valueOf(source), before, after)
  const changeable = unaccounted.isCosmetic ? [] : found.filter((each) => variableOf(each) || isSettled(facts, each))
  const suspects = preferring(preferring(changeable, isWhole), isNew)
  const variables = suspects.filter(variableOf)
  const chosen = variables.filter((each) => chosenFileOf(facts, each))
  if (chosen[0]) {
    const named = uniqueBy(chosen, variableOf).slice(0, MAX_NAMED)
    const title = `${named.map(variableOf).join(' or ')} may have been applied with another value than ${chosenFileOf(facts, chosen[0])} gives`
    const note = noteOf('The state does not record its inputs, and the last apply may have had another -var-file or -var.')
    return tell({ key: title, kind: 'input', title, uncertain: true }, chosen[0], named.flatMap(citationOf), note)
  }

  const ahead = suspects.find((each) => isSettled(facts, each) && (isWhole(each) || isNew(each)))
  if (ahead?.source.kind === 'attribute') {
    const { instance, path } = ahead.source
    const title = `The state of ${subject.block} does not match ${showPath(path)} of ${instance}`
    const note = noteOf(`${instance} may have changed without it: by -target, a refresh, or an apply that stopped part way.`)
    return tell({ key: title, kind: 'state', title, uncertain: shortfall !== undefined }, ahead, [], note)
  }

  const prime = variables[0] ?? newFirst(found.filter((each) => citationOf(each).length > 0))[0]
  const others = [...new Set(suspects.map((each) => variableOf(each) ?? sourceKey(each.source)))].slice(0, MAX_NAMED)
  const otherInputs = others.length > 0 ? ` or with other values of ${others.join(' or ')}` : ''
  const title = unaccounted.isCosmetic
    ? `The state of ${subject.block} holds the same value in another form`
    : `The state of ${subject.block} is not what any known version of the source gives`
  const note = unaccounted.isCosmetic
    ? 'No edit accounts for it. The provider, or the service behind it, has laid the value out afresh.'
    : noteOf(`It may have been applied from other source${otherInputs}, or the provider may store it in another form.`)
  return tell({ key: title, kind: 'state', title, uncertain: shortfall !== undefined }, prime, prime ? citationOf(prime) : [], note)
}
