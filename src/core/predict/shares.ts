import { once } from '../base/collections'
import { editsSince, type SourceEdit } from '../edits/compare'
import { Versions } from '../edits/versions'
import { textOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import { changeIdOf } from '../results/identity'
import type { BareChange } from '../results/plan-result'
import type { Basis } from './basis'
import { Foresight } from './foresight'
import { outlookOf, type Outlook } from './outlook'
import { isUnfinished } from './predict'

/** One edit's part in a prediction. */
export interface Share extends Pick<Outlook, 'fresh' | 'spared'> {
  edit: SourceEdit
  /** What the last plan replaces already. The edit changes the new object, and is not why there is one. */
  altered: BareChange[]
}

/** What a version does that the plan does not, by `effectOf`. `undefined` for one that would not plan. */
type Effects = ReadonlySet<string> | undefined

/** A planned change has no `foreseen`, which tells one that is spared from one that is fresh. */
const effectOf = (change: BareChange): string => `${change.action} ${change.foreseen?.certain} ${changeIdOf(change)}`

const isAltered = ({ action, foreseen }: BareChange): boolean => action === 'replace' && foreseen?.isNoWorse === true

/** Equal for the same edit while the text around it changes. */
const keyOf = ({ path, kind, key, oldSpan, span }: SourceEdit): string =>
  JSON.stringify([path, kind, key, oldSpan?.start, oldSpan?.end, span && textOf(span)])

/**
 * Shares a prediction out among the edits since the last plan. An edit owns what it would do alone, and what no edit does alone goes to those
 * that it needs. The trials of single edits outlast a keystroke, so typing repeats only that of the edit under the cursor.
 */
export class Shares {
  readonly #basis: Basis
  readonly #checkpoint: () => void
  readonly #alone = new Map<string, Effects>()
  /** The last trial, which the next may well differ from by a keystroke. */
  #earlier: Foresight | undefined

  constructor(basis: Basis, checkpoint: () => void) {
    this.#basis = basis
    this.#checkpoint = checkpoint
  }

  of({ model, evaluator }: Foresight, { fresh, spared }: Outlook): Share[] {
    const planned = this.#basis.reference?.model
    const edits = planned ? editsSince(new Versions(model), planned, evaluator.files.named) : []
    // Other flags or variable files than the plan's are no edit, and would be laid at the door of one.
    if (JSON.stringify(model.options.inputs) !== JSON.stringify(planned?.options.inputs)) return []
    const shareOf = (edit: SourceEdit, owns: (change: BareChange) => boolean): Share => {
      const own = fresh.filter(owns)
      return { edit, fresh: own.filter((change) => !isAltered(change)), altered: own.filter(isAltered), spared: spared.filter(owns) }
    }
    if (edits.length === 1) return edits.map((edit) => shareOf(edit, () => true))

    const keys = new Set(edits.map(keyOf))
    for (const key of this.#alone.keys()) if (!keys.has(key)) this.#alone.delete(key)
    const alone = edits.map((edit) => {
      const key = keyOf(edit)
      if (!this.#alone.has(key)) this.#alone.set(key, this.#try(edit.applied))
      return this.#alone.get(key)
    })
    const claimed = new Set(alone.flatMap((effects) => [...(effects ?? [])]))
    return edits.map((edit, index) => {
      const without = once(() => this.#try(edit.undone))
      const owns = (change: BareChange): boolean => {
        const effect = effectOf(change)
        if (claimed.has(effect)) return alone[index]?.has(effect) === true
        return without()?.has(effect) === false
      }
      return shareOf(edit, owns)
    })
  }

  #try(version: () => RootModel): Effects {
    this.#checkpoint()
    const model = version()
    if (isUnfinished(model)) return undefined
    this.#earlier = new Foresight(model, this.#basis, {}, this.#earlier)
    const { fresh, spared } = outlookOf(this.#earlier)
    return new Set([...fresh, ...spared].map(effectOf))
  }
}
