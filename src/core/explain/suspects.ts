import { once, preferring, uniqueBy } from '../base/collections'
import type { Json } from '../base/json'
import type { Evaluator } from '../eval/evaluator'
import type { Found } from '../eval/sources'
import type { Source } from '../eval/trace'
import { isBlank, type Scalar, type Value } from '../eval/value'
import { attributeOf } from '../hcl/ast'
import { encloses } from '../hcl/source'
import { innocentSources, sourceKey } from './alibis'
import type { Facts } from './facts'

const MAX_TRIALS = 16
const FORMAT_VERB = /%[-+#\d.[\]]*[a-z]/

/** A value differs, no planned change accounts for it, and the plan does not hold the old source. Which line was edited? */
export interface Inquiry {
  /** Everything that the value is made of or chosen by. */
  found: Found[]
  before?: Json | undefined
  after?: Json | undefined
  /** By how much a count has fallen, as a number may have done too. */
  shrinkage?: number
  /** Whether an evaluation gives the value as it was. */
  restores(evaluator: Evaluator): boolean
}

export interface Verdict {
  /** Likeliest first. Empty when the value has no source. */
  suspects: Found[]
  certain: boolean
  /** The first suspect's old value, when evaluating with it gives the old result. */
  was: Scalar | undefined
}

const valueOf = (source: Source): Scalar | undefined => ('value' in source ? source.value : undefined)
const textOf = (json: Json | undefined): string => (typeof json === 'string' ? json : JSON.stringify(json ?? null)).toLowerCase()

/** When `after` is `before` with one stretch replaced by `text`: that stretch. */
export function replacedBy(text: string, before: string, after: string): string | undefined {
  for (
    let at = after.indexOf(text);
    at >= 0 && at < after.length && before.startsWith(after.slice(0, at));
    at = after.indexOf(text, at + 1)
  ) {
    const tail = after.slice(at + text.length)
    if (before.length >= at + tail.length && before.endsWith(tail)) return before.slice(at, before.length - tail.length)
  }
  return undefined
}

const isSeparator = ({ source }: Found): boolean =>
  source.kind === 'literal' && typeof source.value === 'string' && !/[\p{L}\p{N}]/u.test(source.value)

/** The parts whose own text shows in the new value and not in the old; failing that, the next likeliest. */
function byAppearance(all: Found[], { before, after }: Inquiry): Found[] {
  if (after == null || before == null) return all
  const [was, is] = [textOf(before), textOf(after)]
  const isSteadyPattern = ({ source }: Found): boolean => {
    const pieces = textOf(valueOf(source)).split(FORMAT_VERB)
    return pieces.length > 1 && pieces.every((piece) => was.includes(piece) && is.includes(piece))
  }
  const parts = preferring(all, (part) => !isSteadyPattern(part))
  const shownAs = ({ source }: Found): string | undefined => {
    const value = valueOf(source)
    const text = value == null ? '' : textOf(value).trim()
    return text !== '' && is.includes(text) ? text : undefined
  }
  const hidden = parts.filter((part) => valueOf(part.source) != null && shownAs(part) === undefined)
  // A digit turns up in any address range, so it proves nothing while a string is unaccounted for.
  const hasHiddenString = hidden.some(({ source }) => typeof valueOf(source) === 'string' && valueOf(source) !== '')
  const shown = parts.flatMap((part) => {
    const text = hasHiddenString && typeof valueOf(part.source) === 'number' ? undefined : shownAs(part)
    return text === undefined ? [] : [{ part, text }]
  })
  const fresh = shown.filter(({ text }) => !was.includes(text))
  const likely = (fresh.length > 0 ? fresh : shown.filter(({ text }) => replacedBy(text, was, is) !== undefined)).map(({ part }) => part)
  // A data source's answer follows from its arguments, so an argument that shows in it is the deeper cause.
  if (fresh.length > 0) return preferring(likely, ({ source }) => source.kind !== 'attribute')
  if (likely.length > 0 && !hasHiddenString) return preferring(likely, (part) => !isSeparator(part))
  return preferring(parts, (part) => likely.includes(part) || hidden.includes(part) || typeof valueOf(part.source) === 'number')
}

/** Among more alternatives than this, the old value must be one of them, and not merely contain one. */
const MAX_SOUGHT = 200
const indexed = new WeakMap<object, Map<string, boolean>>()

/** The text of each known scalar in a value, and whether it is a string. Every instance of a block asks about the same collection. */
function textsIn(value: Value): Map<string, boolean> {
  if (value.type === 'scalar') return new Map([[textOf(value.scalar), typeof value.scalar === 'string']])
  if (isBlank(value)) return new Map()
  const elements = value.type === 'map' ? value.entries : value.items
  const texts = indexed.get(elements) ?? new Map([...elements.values()].flatMap((element) => [...textsIn(element)]))
  indexed.set(elements, texts)
  return texts
}

/** The conditions and indexes that could have chosen the old value. */
function switchedControls({ found, before, after }: Inquiry): Found[] {
  if (before == null || typeof before === 'object') return []
  const [was, is] = [textOf(before), textOf(after)]
  const isOldPart = ([text, isString]: [string, boolean]): boolean =>
    isString && text.length > 2 && was.includes(text) && !is.includes(text)
  const holdsOld = (texts: Map<string, boolean>): boolean => texts.has(was) || (texts.size <= MAX_SOUGHT && [...texts].some(isOldPart))
  return found.filter(({ control }) => control?.alternatives?.().map(textsIn).some(holdsOld))
}

/** Weighs all inquiries together: one edit that explains many differences beats many edits that explain one each. */
export class Detective {
  readonly #facts: Facts
  readonly #proven = new Set<string>()
  readonly #votes = new Map<string, number>()
  readonly #innocent: () => Set<string>

  constructor(facts: Facts) {
    this.#facts = facts
    this.#innocent = once(() => innocentSources(facts))
  }

  /** Call what it returns only after every inquiry has been opened. */
  open(inquiry: Inquiry): () => Verdict {
    const { suspects: all, olds } = this.#narrow(inquiry)
    const suspects = uniqueBy(all, ({ source }) => sourceKey(source))
    for (const key of suspects.map(({ source }) => sourceKey(source))) {
      this.#votes.set(key, (this.#votes.get(key) ?? 0) + 1)
      if (suspects.length === 1) this.#proven.add(key)
    }
    return once(() => {
      const decided = this.#decide(suspects)
      return { ...decided, was: decided.suspects[0] && olds.get(decided.suspects[0].source) }
    })
  }

  /** Whether a source also feeds something that has not changed, and so cannot have been edited. */
  hasAlibi({ source }: Found): boolean {
    return this.#innocent().has(sourceKey(source))
  }

  /** Whether a source is in the root module or its variable files. */
  isUserInput(found: Found): boolean {
    return this.#rank(found) < 2
  }

  /** The bools and numbers which, set otherwise, give the old result. */
  restorers(inquiry: Inquiry): Map<Source, Scalar> {
    const olds = new Map<Source, Scalar>()
    for (const type of ['boolean', 'number']) {
      const literals = uniqueBy(inquiry.found, ({ source }) => sourceKey(source)).filter(
        ({ source }) => source.kind === 'literal' && typeof source.value === type,
      )
      for (const { source } of olds.size > 0 ? [] : literals.toSorted((a, b) => this.#rank(a) - this.#rank(b)).slice(0, MAX_TRIALS)) {
        if (source.kind !== 'literal') continue
        const guesses = typeof source.value === 'number' ? (inquiry.shrinkage ? [source.value + inquiry.shrinkage] : []) : [!source.value]
        for (const guess of guesses) {
          const evaluator = this.#facts.supposing(source.span, guess)
          if (evaluator && inquiry.restores(evaluator)) olds.set(source, guess)
        }
      }
    }
    return olds
  }

  #narrow(inquiry: Inquiry): { suspects: Found[]; olds: Map<Source, Scalar> } {
    const { found, before } = inquiry
    const likely = byAppearance(
      found.filter(({ control }) => !control),
      inquiry,
    )
    const switched = switchedControls(inquiry)
    const isEvident = likely.length === 1 && switched.length === 0 && before != null && inquiry.after != null
    const olds = isEvident ? new Map<Source, Scalar>() : this.restorers(inquiry)
    if (olds.size > 0) return { suspects: found.filter(({ source }) => olds.has(source)), olds }
    // A bool that decides something would have been found by flipping it.
    const undecided = ({ source }: Found): boolean => source.kind !== 'literal' || typeof source.value !== 'boolean'
    const choosers = switched.filter(undecided)
    // That another element has the old value may be chance, as when two environments had the same size.
    const isConvincing = typeof before === 'string' && choosers.some((each) => !this.hasAlibi(each))
    if (choosers.length > 0) return { suspects: isConvincing ? choosers : [...choosers, ...likely], olds }
    return { suspects: inquiry.shrinkage === undefined && likely.length > 0 ? likely : preferring(found, undecided), olds }
  }

  #decide(all: Found[]): Omit<Verdict, 'was'> {
    const keyOf = ({ source }: Found): string => sourceKey(source)
    const isSettled = (suspects: Found[]): boolean => uniqueBy(suspects, lineOf).length <= 1
    let suspects = preferring(all, (each) => this.#proven.has(keyOf(each)))
    if (!isSettled(suspects)) suspects = preferring(suspects, (each) => !this.hasAlibi(each))
    const mostVotes = suspects.reduce((most, each) => Math.max(most, this.#votes.get(keyOf(each)) ?? 0), 0)
    suspects = suspects.filter((each) => this.#votes.get(keyOf(each)) === mostVotes)
    return { suspects: suspects.toSorted((a, b) => this.#rank(a) - this.#rank(b)), certain: isSettled(suspects) }
  }

  /** Users edit their inputs more often than a module's insides, and an installed module never. */
  #rank(found: Found): number {
    const { source } = found
    if (!('owner' in source)) return 2
    const node = this.#facts.model.graph.byAddress.get(source.owner.block)
    const fallback = node?.declaration?.kind === 'variable' ? attributeOf(node.declaration.body, 'default') : undefined
    const isDefault = fallback !== undefined && encloses(fallback, source.span)
    const writtenIn = node?.kind === 'variable' && !isDefault ? (node.module.parent ?? node.module) : node?.module
    return (writtenIn?.installed ? 6 : writtenIn?.parent ? 3 : 0) + Number(isDefault || isSeparator(found))
  }
}

function lineOf({ source }: Found): string {
  return 'span' in source ? `${source.span.file.name}:${source.span.file.lineAt(source.span.start)}` : sourceKey(source)
}
