import { ACTIONS, countActions } from '../base/actions'
import { cached, once } from '../base/collections'
import { overlap, sharePlace, type SourceEdit } from '../edits/compare'
import type { Evaluator } from '../eval/evaluator'
import { rangeOf } from '../hcl/source'
import type { InstanceChange } from '../plan/types'
import { ONLY_OUTPUTS, type Baseline, type Edit, type EditEffect } from '../results/edit'
import type { Change } from '../results/plan-result'
import { overlaps } from './arguments'
import type { Blame } from './blame'
import { differencesIn, wholeOf } from './differences'
import { hasIndex, SHIFT_NOTE } from './edit-steps'
import { citedPart, wordsOf } from './edit-words'
import { existenceQuestion, lacksInstance } from './existence-question'
import type { Facts } from './facts'
import { whyIdle } from './idle-edits'
import type { ChangeReasons } from './investigation'
import type { Past } from './pasts'
import { descend, isBroken, printForBlock, printOf } from './prints'
import type { Reason, Subject, ToldReason } from './reason'
import { argumentNames, fitsState, isIgnoredIn } from './value-question'

/** An edit's part in one change. */
interface Part {
  edit: SourceEdit
  /** It bears on what decides the change's action. */
  decisive: boolean
  /** It alone would do so. */
  sufficient: boolean
}

type Parts = Map<string, Part>

/** These edits alter no value, but can be a link in a chain. */
const STEERS = /\b(depends_on|lifecycle)\b|^(moved|removed|import)\b/
const MAX_CANCELLING = 24

function add(parts: Parts, { edit, decisive, sufficient }: Part): void {
  const known = parts.get(edit.id)
  parts.set(edit.id, {
    edit,
    decisive: decisive || known?.decisive === true,
    sufficient: (decisive && sufficient) || known?.sufficient === true,
  })
}

/** Accounts for every edit since the baseline: which changes it causes or rides along with, or why it does nothing. */
export class Ledger {
  readonly #facts: Facts
  readonly #blame: Blame
  readonly #reasons: Map<InstanceChange, ChangeReasons>
  readonly #tell: (reason: Reason) => ToldReason
  readonly #parts = new Map<Subject, Parts>()
  readonly #steering: () => SourceEdit[]
  readonly #baseline: () => Past | undefined

  constructor(facts: Facts, blame: Blame, reasons: Map<InstanceChange, ChangeReasons>, tell: (reason: Reason) => ToldReason) {
    this.#facts = facts
    this.#blame = blame
    this.#reasons = reasons
    this.#tell = tell
    this.#baseline = once(() => this.#findBaseline())
    this.#steering = once(
      () =>
        this.#baseline()
          ?.edits()
          .filter(({ key }) => STEERS.test(key)) ?? [],
    )
  }

  /** `subjects` are the changes and then the outputs. Sets each one's `edits`, and gives the place of each edit by its id. */
  close(subjects: [Subject, Reason[], Change][], changeCount: number): { edits: Edit[]; baseline: Baseline; places: Map<string, number> } {
    const { pasts } = this.#blame
    for (const [subject, reasons] of subjects) this.#settle(subject, reasons)
    const entries = new Map<string, { edit: SourceEdit; uses: { index: number; part: Part }[] }>()
    for (const [index, [subject]] of subjects.entries())
      for (const part of this.#parts.get(subject)?.values() ?? [])
        cached(entries, part.edit.id, () => ({ edit: part.edit, uses: [] })).uses.push({ index, part })
    const used = Array.from(entries.values(), ({ edit }) => edit)
    // An edit that leaves no change in a failed plan may be what makes it fail.
    for (const edit of this.#facts.plan.errored ? [] : (this.#baseline()?.edits() ?? []))
      if (!edit.isLayout && !entries.has(edit.id) && !used.some((other) => sharePlace(other, edit)))
        entries.set(edit.id, { edit, uses: [] })

    const changeAt = (index: number): Change => subjects[index]?.[2] as Change
    const harm = (index: number): number => ACTIONS.indexOf(changeAt(index).action)
    const listed = Array.from(entries.values(), ({ edit, uses }) => {
      const changes = uses.flatMap(({ index }) => (index < changeCount ? index : [])).sort((a, b) => harm(a) - harm(b))
      const caused = uses.flatMap(({ index, part }) => (part.decisive ? (index < changeCount ? changeAt(index).action : 'update') : []))
      const idle = uses.length === 0 ? whyIdle(this.#facts, this.#blame, edit, this.#baseline()) : undefined
      const effect: EditEffect =
        idle?.effect ??
        (caused.includes('delete') ? 'destroys' : caused.includes('replace') ? 'replaces' : caused.length > 0 ? 'changes' : 'rides')
      const { span, oldSpan, gap, kind, shifts } = edit
      const result: Edit = {
        kind,
        ...wordsOf(this.#facts.model, edit),
        range: span && rangeOf(citedPart(span)),
        oldRange: oldSpan && rangeOf(citedPart(oldSpan)),
        gap: gap && rangeOf(gap),
        commit: pasts.commitOf(edit),
        effect,
        note: idle
          ? idle.note
          : changes.length === 0
            ? ONLY_OUTPUTS
            : shifts && changes.some((index) => hasIndex(changeAt(index).address))
              ? SHIFT_NOTE
              : undefined,
        onBase: pasts.isOnBase(edit) || undefined,
        counts: countActions(changes.map(changeAt)),
        changes,
      }
      return { id: edit.id, result, uses }
    })
    const effects: EditEffect[] = ['destroys', 'replaces', 'changes', 'rides', 'none']
    listed.sort((a, b) => effects.indexOf(a.result.effect) - effects.indexOf(b.result.effect))
    for (const [, , change] of subjects) change.edits = []
    for (const [place, { uses }] of listed.entries()) for (const { index } of uses) changeAt(index).edits?.push(place)
    const needsAdvice = subjects.some(([, , { uncertain }]) => uncertain)
    const baseline = {
      label: this.#baseline()?.version.label,
      base: pasts.base?.version.label,
      advice: needsAdvice ? pasts.shortfall() : undefined,
    }
    return { edits: listed.map(({ result }) => result), baseline, places: new Map(listed.map(({ id }, place) => [id, place])) }
  }

  /** The base of a review, or else the oldest version that some change was traced to, or else the newest. */
  #findBaseline(): Past | undefined {
    const { pasts } = this.#blame
    const used = [...this.#reasons.values()].flatMap(({ reasons }) => reasons.flatMap(({ edit }) => edit?.past ?? []))
    const oldest = (some: Past[]): Past | undefined => some.reduce<Past | undefined>((a, b) => (!a || b.depth > a.depth ? b : a), undefined)
    const proven = [...this.#blame.proven, ...used.filter(({ depth }) => depth < 2)]
    const [head] = pasts.commits
    const newestRun = (): Past | undefined => [...pasts.runs].find((past) => past.edits().length > 0)
    return pasts.base ?? oldest(proven.filter(({ isCommit }) => isCommit)) ?? oldest(proven) ?? head ?? newestRun()
  }

  /** Upstream first, with a stack of its own, as a cascade can be thousands of changes long. */
  #settle(subject: Subject, reasons: Reason[]): void {
    const entered = new Set<Subject>()
    const stack: [Subject, Reason[]][] = [[subject, reasons]]
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const [current, own] = top
      const isOpen = !this.#parts.has(current) && !entered.has(current)
      entered.add(current)
      const waiting = isOpen
        ? own.flatMap(({ upstream }) => upstream?.change ?? []).filter((each) => !this.#parts.has(each) && !entered.has(each))
        : []
      for (const change of new Set(waiting)) stack.push([change, this.#reasons.get(change)?.reasons ?? []])
      if (waiting.length > 0) continue
      stack.pop()
      if (!this.#parts.has(current)) this.#parts.set(current, this.#partsOf(current, own))
    }
  }

  #partsOf(subject: Subject, reasons: Reason[]): Parts {
    this.#facts.checkpoint()
    const parts: Parts = new Map()
    for (const reason of reasons) for (const part of this.#behind(reason)) add(parts, { ...part, decisive: reason.decisive })
    const change = this.#facts.changeAt(subject.address)
    for (const edit of change === subject ? this.#cancelling(change, parts) : [])
      add(parts, { edit, decisive: change?.action !== 'replace', sufficient: false })
    for (const edit of change === subject ? this.#unignoring(change) : []) add(parts, { edit, decisive: true, sufficient: false })
    return parts
  }

  readonly #behinds = new Map<Reason, Part[]>()

  /** The edits behind one reason. A known argument carries all that shape it, and anything else only those that bring its change about. */
  #behind(reason: Reason): Part[] {
    return cached(this.#behinds, reason, (): Part[] => {
      const { edit, upstream } = reason
      const cited = this.#steering().length > 0 ? this.#tell(reason).steps.flatMap(({ spans }) => spans) : []
      const links = this.#steering().filter(({ span }) => cited.some((each) => overlap(span, each)))
      const own = [...(edit ? [edit] : []), ...links.map((link) => ({ edit: link, sufficient: true }))].map((each) => ({
        ...each,
        decisive: true,
      }))
      if (!upstream) return own
      const { change, path } = upstream
      const settled = this.#parts.get(change)
      if (!settled) return own
      const reasons = path?.length
        ? (this.#reasons.get(change)?.reasons ?? []).filter((each) => each.path && overlaps(each.path, path))
        : []
      if (reasons.length > 0 && !upstream.isUnknown) return [...own, ...reasons.flatMap((each) => this.#behind(each))]
      const deciding =
        reasons.length > 0 ? reasons.flatMap((each) => this.#behind(each)) : [...settled.values()].filter(({ decisive }) => decisive)
      const enough = deciding.filter(({ sufficient }) => sufficient)
      const shaping = change.action === 'create' && path?.length && !upstream.isUnknown ? this.#shaping(change, path) : []
      return [...own, ...(enough.length > 0 ? enough : deciding), ...shaping]
    })
  }

  /** The edits that shape one argument of a new instance. */
  #shaping(change: InstanceChange, [name, ...rest]: NonNullable<Reason['path']>): Part[] {
    const print = (evaluator: Evaluator): string => printOf(descend(this.#facts.argument(change, String(name), evaluator), rest))
    return this.#altering(change, print, new Map()).map((edit) => ({ edit, decisive: true, sufficient: false }))
  }

  /** The edits that leave no difference of their own, because another cancels or needs them, but whose undoing would alter the change. */
  #cancelling(change: InstanceChange, parts: Parts): SourceEdit[] {
    const facts = this.#facts
    const past = this.#baseline()
    if (!past || this.#blame.candidates(past, change.block).every(({ id }) => parts.has(id)) || change.action === 'read' || change.deposed)
      return []
    if (change.action !== 'update' && change.action !== 'replace') {
      const { finePrint, print, match } = existenceQuestion(facts, change)
      return match(past.evaluator()) === 'exact' ? this.#altering(change, finePrint ?? print, parts) : []
    }
    const print = (evaluator: Evaluator): string =>
      argumentNames(facts, change, evaluator, facts.after)
        .filter((name) => !isIgnoredIn(facts, change, [name], facts.after))
        .flatMap((name) => {
          const value = printForBlock(change, facts.argument(change, name, evaluator))
          return value === 'null' ? [] : name + value
        })
        .toSorted()
        .join()
    // Without an edit that keeps the instance, there would be nothing to update.
    const outcome = (evaluator: Evaluator): string => (lacksInstance(evaluator, change) ? '' : `(${print(evaluator)})`)
    return fitsState(facts, change, past) ? this.#altering(change, outcome, parts) : []
  }

  /** The edits to `ignore_changes`, which alter no value but let a deciding difference count. */
  #unignoring(change: InstanceChange): SourceEdit[] {
    const facts = this.#facts
    const isCompared = change.action === 'update' || change.action === 'replace'
    const edits = isCompared ? this.#steering().filter((edit) => this.#blame.reach.touches(edit, change.block)) : []
    if (edits.length === 0) return []
    const paths = differencesIn(wholeOf(change, undefined), false)
      .map(({ path }) => path)
      .filter((path) => change.action === 'update' || change.replacePaths.some((forcing) => overlaps(forcing, path)))
      .filter((path) => !isIgnoredIn(facts, change, path, facts.after))
    return edits.filter((edit) => paths.some((path) => isIgnoredIn(facts, change, path, this.#blame.undone(edit))))
  }

  #altering(change: InstanceChange, print: (evaluator: Evaluator) => string, known: Parts): SourceEdit[] {
    const past = this.#baseline()
    const candidates = past ? this.#blame.candidates(past, change.block) : []
    const now = once(() => print(this.#facts.after))
    const isKnown = (edit: SourceEdit): boolean =>
      [...known.values()].some((part) => part.edit.id === edit.id || (part.edit.old !== edit.old && sharePlace(part.edit, edit)))
    return candidates.filter((edit) => {
      if ((edit.isLiteral && candidates.length > MAX_CANCELLING) || edit.kind === 'renamed' || isKnown(edit)) return false
      const undone = print(this.#blame.undone(edit))
      return undone !== now() && !isBroken(undone, now())
    })
  }
}
