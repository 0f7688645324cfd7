import { ACTION_SYMBOLS, countActions } from '../base/actions'
import { groupBy, uniqueBy } from '../base/collections'
import { joinPath } from '../base/paths'
import { describeCounts, listOf, plural } from '../base/words'
import { withEdits } from '../fix/edits'
import { errorsOf } from '../fix/judge'
import { sideOf } from '../fix/trials'
import { RootModel } from '../model/root-model'
import type { InstanceChange, Plan, PlanOutput, ValueChange } from '../plan/types'
import type { Overview } from '../results/answers'
import type { FileEdit } from '../results/fix'
import type { RefactoringProof } from '../results/refactoring'
import { manifestAfter } from './manifest'

const MAX_DETAILS = 50

const valueOf = ({ after, afterUnknown }: ValueChange): string => JSON.stringify([after, afterUnknown])

/** An object that exists is known by its address in the state, and any other by what it will be. */
function fateOf(change: InstanceChange): string {
  const { action, address, previousAddress = address, deposed, key, importing } = change
  const identity = importing || action === 'create' || action === 'read' ? key.replace(/\.[^.]*$/, '') : previousAddress
  return `${action} ${identity} ${deposed} ${importing} ${valueOf(change)}`
}

/** The items of `ours` that `theirs` has no match for, each match being used once. */
function unmatched<Item>(ours: Item[], theirs: Item[], keyOf: (item: Item) => string): Item[] {
  const left = groupBy(theirs, keyOf)
  return ours.filter((item) => left.get(keyOf(item))?.pop() === undefined)
}

const pendingIn = ({ changes }: Plan): InstanceChange[] => changes.filter(({ action, importing }) => action !== 'no-op' || importing)
const outputsIn = ({ outputs }: Plan): [string, ValueChange][] => [...outputs].filter(([, { action }]) => action !== 'delete')

function differences(before: Plan, after: Plan): string[] {
  const [was, is] = [pendingIn(before), pendingIn(after)]
  const spell = ({ action, address }: InstanceChange): string => `${action === 'no-op' ? 'import' : ACTION_SYMBOLS[action]} ${address}`
  const [gone, added] = [unmatched(was, is, fateOf), unmatched(is, was, fateOf)]
  const altered = new Set(gone.map(spell))
  // An output may have another name, but must keep its value.
  const outputOf = ([name, change]: [string, ValueChange]): string =>
    `${outputsIn(before).some(([other]) => other === name) && outputsIn(after).some(([other]) => other === name) ? name : ''} ${valueOf(change)}`
  return [
    ...added.map((change) => `${altered.has(spell(change)) ? 'Planned with other values' : 'New in the plan'}: ${spell(change)}`),
    ...unmatched(gone, added, spell).map((change) => `No longer planned: ${spell(change)}`),
    ...unmatched(outputsIn(before), outputsIn(after), outputOf).map(([name]) => `The output ${name} loses its value`),
  ]
}

function sameness(before: Plan, after: Plan): string {
  const planned = describeCounts(countActions(pendingIn(before).flatMap(({ action }) => (action === 'no-op' ? [] : { action }))))
  const earlier = new Set(before.changes.map(({ address }) => address))
  const moved = after.changes.filter(({ address, previousAddress }) => previousAddress && !earlier.has(address)).length
  const renamed = outputsIn(after).filter(([name]) => !before.outputs.has(name))
  return [
    planned ? `no changes beyond the ${planned} already planned` : 'no changes',
    ...(moved > 0 ? [`${plural(moved, 'object')} ${moved === 1 ? 'moves' : 'move'} in the state`] : []),
    ...renamed.map(([name]) => `the state gains the output ${name}`),
  ].join('; ')
}

/** One refactoring of one root module. The host plans a copy without and with `files`. */
export class RefactoringTrial {
  /** The edits that this root reads, and what `init` would write after them. */
  readonly files: FileEdit[]
  readonly #model: RootModel
  readonly #edited: RootModel
  readonly #needsInit: boolean
  readonly #unread: string[]

  constructor(model: RootModel, edits: FileEdit[]) {
    const modelWith = (files: FileEdit[]): RootModel => new RootModel(withEdits(model.source, files), model.options)
    const manifest = manifestAfter(model, modelWith(edits))
    this.#model = model
    this.#edited = modelWith(manifest ? [...edits, manifest] : edits)
    this.#needsInit = manifest !== undefined
    const read = new Set(this.#edited.overview().files)
    this.#unread = edits.map(({ path }) => path).filter((path) => !read.has(joinPath(path)))
    this.files = [...edits.filter(({ path }) => read.has(joinPath(path))), ...(manifest ? [manifest] : [])]
  }

  /** Covers both versions. */
  overview(): Overview {
    const [was, is] = [this.#model.overview(), this.#edited.overview()]
    const moduleDirs = uniqueBy([...was.moduleDirs, ...is.moduleDirs], ({ path }) => path)
    return { ...was, moduleDirs, files: [...new Set([...was.files, ...is.files])] }
  }

  judge(baseline: PlanOutput, trial: PlanOutput): RefactoringProof {
    const proof = (verdict: RefactoringProof['verdict'], outcome: string, details: string[] = []): RefactoringProof => ({
      verdict,
      outcome,
      details: details.slice(0, MAX_DETAILS),
      needsInit: this.#needsInit,
    })
    const before = sideOf(this.#model, baseline)
    this.#edited.inheritSecrets(this.#model.knownSecrets)
    const after = sideOf(this.#edited, trial)
    const [oldErrors, newErrors] = [[...errorsOf(before).values()], [...errorsOf(after).values()]]
    if (!before.plan || oldErrors.length > 0) return proof('unproven', 'the plan fails even without these edits', oldErrors)
    if (!after.plan || newErrors.length > 0) return proof('errors', 'the plan fails with these edits', newErrors)
    const found = differences(before.plan, after.plan)
    if (found.length > 0) return proof('differs', `the plan differs in ${plural(found.length, 'place')}`, found)
    const outcome = sameness(before.plan, after.plan)
    const limits = this.#unread.length > 0 ? [`The trial plans this root alone, which does not read ${listOf(this.#unread, 5)}.`] : []
    return before.plan.complete ? proof('same', outcome, limits) : proof('unproven', `only a part was planned, and it has ${outcome}`)
  }
}
