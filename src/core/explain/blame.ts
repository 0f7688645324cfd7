import { cached, once, preferring } from '../base/collections'
import { overlap, type SourceEdit } from '../edits/compare'
import type { Evaluator } from '../eval/evaluator'
import { hopsIn, type Found } from '../eval/sources'
import type { Facts } from './facts'
import { Pasts, type Past } from './pasts'
import { isBroken } from './prints'
import { Reach } from './reach'

/** With more candidates than this, an edited constant is tried only if it lies on the value's old or new trace. */
const FEW_CANDIDATES = 12
/** `HEAD` and the commit before it, or the last two runs. */
const NEAR = 2
/** How far back an edit is sought for a difference that is already explained, unless an older baseline is proven. */
export const FAR = 10
/** How many versions inside merged branches are tried for one difference. */
const MAX_MERGED = 60

/**
 * How an old version's value compares with the state. `plausible` where the state may hold a provider's default for it, and `unsure`
 * where it cannot be checked at all. Under `ignore_changes` it need not match, though an older version may.
 */
export type Match = 'exact' | 'ignored' | 'plausible' | 'unsure' | 'no'

/** Something that differs from the state, such as an attribute or whether an instance exists. */
export interface Question {
  block: string
  /** Equal for two evaluations that give it alike. */
  print: (evaluator: Evaluator) => string
  /** The same for just the part that differs, where `print` covers a whole list. */
  finePrint?: ((evaluator: Evaluator) => string) | undefined
  match: (evaluator: Evaluator) => Match
  /** Whether the version also gives the rest of what the state holds for the subject. */
  fitsRest: (past: Past) => boolean
  /** All that the value is made of or chosen by. */
  sources: (evaluator: Evaluator) => Found[]
  /** For a version that cannot be checked: whether the plan's values show an edit's old and new text. */
  shows?(edit: SourceEdit): boolean
}

export interface Blamed {
  edit: SourceEdit
  /** Made alone, it would cause the difference. */
  sufficient: boolean
}

export interface Verdict {
  past: Past
  blamed: Blamed[]
  /** The version gives what the state holds. */
  isProven: boolean
  /** Why it may be wrong. Ask only after every question has been put, as another may prove the same version. */
  doubt(): string | undefined
}

const DOUBTS = {
  unsure: 'Whyform cannot compute the old value to check it against the state, so this is the latest edit that reaches it.',
  plausible: 'The state may hold a default of the provider’s, so Whyform cannot check that this edit was never applied.',
  older: 'Later edits have been applied, so this one may have been too, and the state changed since.',
  input:
    'The old value of an input, a data source or a resource that it uses is not known, so Whyform cannot check that this edit was never applied.',
  upgrade: 'The old release is gone, and no other edit accounts for it.',
}

/** Finds the version that was applied, and the edits since that account for a difference. */
export class Blame {
  readonly pasts: Pasts
  readonly reach: Reach
  /** The versions that have been shown to give what the state holds. */
  readonly proven = new Set<Past>()
  readonly #facts: Facts
  /** The depth of the oldest proven commit, and of the oldest proven run. */
  readonly #deepest = new Map<boolean, number>()
  readonly #trials = new Map<string | SourceEdit, Evaluator>()
  readonly #candidates = new Map<Past, Map<string, SourceEdit[]>>()

  constructor(facts: Facts) {
    this.#facts = facts
    this.pasts = new Pasts(facts, facts.history)
    this.reach = new Reach(facts.model)
  }

  /** Today's source without the edit, over what the plan leaves. */
  undone(edit: SourceEdit): Evaluator {
    return cached(this.#trials, edit.id, () => this.#facts.evaluatorOf(edit.undone(), 'after'))
  }

  /** The old source with that edit alone, over the state. */
  alone(edit: SourceEdit): Evaluator {
    return cached(this.#trials, edit, () => this.#facts.evaluatorOf(edit.applied(), 'applied'))
  }

  candidates(past: Past, block: string): SourceEdit[] {
    const byBlock = cached(this.#candidates, past, () => new Map<string, SourceEdit[]>())
    return cached(byBlock, block, () => past.edits().filter((edit) => this.reach.touches(edit, block)))
  }

  /** With `needsProof`, something else already accounts for the difference, so only a version that gives the state will do. */
  find(question: Question, needsProof: boolean): Verdict | undefined {
    const today = question.print(this.#facts.before())
    let fallback: { past: Past; match: Match } | undefined
    let tried: SourceEdit[] = []
    const passed: Past[] = []
    for (const past of this.pasts.all()) {
      if (needsProof && past.depth >= FAR && !this.#isRecent(past)) {
        if (past.isCommit) break
        continue
      }
      passed.push(past)
      const candidates = this.candidates(past, question.block)
      if (candidates.length === 0 || (candidates.length === tried.length && candidates.every(({ id }, at) => id === tried[at]?.id)))
        continue
      tried = candidates
      const match = question.print(past.evaluator()) === today ? 'no' : question.match(past.evaluator())
      const fits = match !== 'no' && question.fitsRest(past)
      if (match === 'exact' && fits && !past.predatesState()) return this.#prove(question, past)
      if (match !== 'no' && !(needsProof && match !== 'exact'))
        fallback ??= { past, match: fits || match !== 'plausible' ? match : 'unsure' }
      if (
        (fallback?.past === past && match !== 'exact' && match !== 'ignored' && past.depth < NEAR) ||
        (past.isCommit && past.depth >= NEAR && past.predatesState())
      )
        break
    }
    const merged = needsProof || (fallback && fallback.match !== 'exact') ? undefined : this.#appliedBeforeMerge(question, today, passed)
    if (merged) return this.#prove(question, merged)
    if (!fallback || (needsProof && fallback.past.depth >= NEAR)) return undefined
    const { past, match } = fallback
    const blamed = this.#attribute(question, past)
    const doubt = (): string | undefined => {
      if (match === 'exact' || match === 'ignored') return this.#isRecent(past) ? undefined : DOUBTS.older
      if (match === 'plausible') return this.#isRecent(past) ? undefined : DOUBTS.plausible
      return blamed.every(({ edit }) => question.shows?.(edit)) ? undefined : DOUBTS.unsure
    }
    return blamed.length > 0 ? { past, blamed, isProven: false, doubt } : undefined
  }

  /** The newest edits that alter a value which no version gives, as it also draws on something outside the files. */
  unverifiable(question: Question): Verdict | undefined {
    const today = question.print(this.#facts.before())
    for (const past of this.pasts.all()) {
      if (past.depth >= NEAR && past.isCommit) break
      if (past.depth >= NEAR || this.candidates(past, question.block).length === 0) continue
      const print = question.print(past.evaluator())
      if (print !== today && !isBroken(print, today))
        return { past, blamed: this.#attribute(question, past), isProven: false, doubt: () => DOUBTS.input }
    }
    return undefined
  }

  #prove(question: Question, past: Past): Verdict {
    this.proven.add(past)
    this.#deepest.set(past.isCommit, Math.max(past.depth, this.#deepest.get(past.isCommit) ?? 0))
    return { past, blamed: this.#attribute(question, past), isProven: true, doubt: () => undefined }
  }

  /** A version that gives the state, inside a branch that one of `merges` brought in. */
  #appliedBeforeMerge(question: Question, today: string, merges: Past[]): Past | undefined {
    let count = 0
    for (const merge of merges)
      for (const past of this.pasts.mergedBy(merge)) {
        if (count++ === MAX_MERGED) return undefined
        if (this.candidates(past, question.block).length === 0 || question.print(past.evaluator()) === today) continue
        if (question.match(past.evaluator()) === 'exact' && question.fitsRest(past) && !past.predatesState()) return past
      }
    return undefined
  }

  /** The latest edits of a kind that cannot be tried, such as to the release of a module, whose old text is gone. */
  latest(isMeant: (edit: SourceEdit) => boolean): Verdict | undefined {
    for (const past of this.pasts.all()) {
      const blamed = past.edits().flatMap((edit) => (isMeant(edit) ? { edit, sufficient: true } : []))
      if (blamed.length > 0) return { past, blamed, isProven: false, doubt: () => (this.#isRecent(past) ? undefined : DOUBTS.upgrade) }
      if (past.isCommit && past.depth >= NEAR && past.predatesState()) break
    }
    return undefined
  }

  /** Whether a version is no older than one that is known to be what was applied, or is among the newest. */
  #isRecent(past: Past): boolean {
    return past.depth < NEAR || past.depth <= (this.#deepest.get(past.isCommit) ?? 0)
  }

  /** An edit belongs to a difference if undoing it alters the value, or if it alone would. */
  #attribute(question: Question, past: Past): Blamed[] {
    const all = this.candidates(past, question.block)
    // The version gives another value, so a lone candidate needs no trial.
    if (all.length === 1) return all.map((edit) => ({ edit, sufficient: true }))
    const [found, formerly] = [once(() => question.sources(this.#facts.after)), once(() => question.sources(past.evaluator()))]
    const isTraced = ({ span, oldSpan }: SourceEdit): boolean => liesOn(span, found()) || liesOn(oldSpan, formerly())
    const likely = all.length > FEW_CANDIDATES ? all.filter((edit) => !edit.isLiteral || isTraced(edit)) : all
    const prints = [...(question.finePrint ? [question.finePrint] : []), question.print]
    for (const candidates of likely.length < all.length ? [likely, all] : [all]) {
      for (const print of prints) {
        const { blamed, broken } = this.#try(candidates, print, past)
        // A new local or file cannot be taken away alone. It belongs where a belonging edit draws on it.
        const supports = (edit: SourceEdit): boolean =>
          found().some(
            (each) =>
              liesOn(edit.span, [each]) && hopsIn(each.hops).some(({ span }) => blamed.some((other) => overlap(other.edit.span, span))),
          )
        const extra = broken.filter((edit) => edit.kind !== 'renamed' && supports(edit))
        if (blamed.length > 0) return [...blamed, ...extra.map((edit) => ({ edit, sufficient: false }))]
        // Without its new name a block cannot be evaluated at all, which shows nothing of its value.
        const suspects = broken.every(({ kind }) => kind === 'renamed') && all.some(isTraced) ? all : broken
        if (broken.length > 0 && print === question.print) return preferring(suspects, isTraced).map((edit) => ({ edit, sufficient: true }))
      }
    }
    return preferring(all, isTraced).map((edit) => ({ edit, sufficient: true }))
  }

  #try(candidates: SourceEdit[], print: Question['print'], past: Past): { blamed: Blamed[]; broken: SourceEdit[] } {
    const [now, old] = [print(this.#facts.after), print(past.evaluator())]
    const blamed: Blamed[] = []
    const broken: SourceEdit[] = []
    for (const edit of candidates) {
      const alone = print(this.alone(edit))
      const sufficient = alone !== old && !isBroken(alone, old)
      const undone = sufficient ? undefined : print(this.undone(edit))
      if (undone === undefined || (undone !== now && !isBroken(undone, now))) blamed.push({ edit, sufficient })
      else if (undone !== now) broken.push(edit)
    }
    return { blamed, broken }
  }
}

/** Whether a value is made of, chosen by, or passes through what a span holds. */
export function liesOn(span: SourceEdit['span'], found: Found[]): boolean {
  return found.some(
    ({ source, hops }) =>
      ('span' in source && overlap(span, source.span)) ||
      (source.kind === 'file' && source.path === span?.file.name) ||
      hopsIn(hops).some((hop) => overlap(span, hop.span)),
  )
}
