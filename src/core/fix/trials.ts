import { Facts } from '../explain/facts'
import { RootModel } from '../model/root-model'
import { readPlan } from '../plan/read'
import type { PlanOutput } from '../plan/types'
import type { FileEdit, FixOffer, Proof } from '../results/fix'
import { maskedDiff, type Whereabouts } from './diff'
import { applyEdits, withEdits } from './edits'
import { errorsOf, judge, type Side } from './judge'
import type { Proposal } from './proposal'
import { offerOf, proposalsFor } from './proposals'

/** Edits that are ready to be planned. */
export interface Attempt {
  offers: FixOffer[]
  files: FileEdit[]
  changesBehaviour: boolean
  caveats: string[]
}

/** The fixes for one root module, beside the plan of an unedited copy. The host does the planning. */
export class Trials {
  readonly offers: FixOffer[]
  /** Those of the unedited copy, masked. */
  readonly errors: string[]
  readonly #model: RootModel
  readonly #baseline: Side
  readonly #whereabouts: Whereabouts

  constructor(model: RootModel, baseline: PlanOutput, whereabouts: Whereabouts = { folder: '', depth: 0 }) {
    this.#whereabouts = whereabouts
    this.#model = model
    this.#baseline = sideOf(model, baseline)
    this.errors = [...errorsOf(this.#baseline).values()]
    this.offers = this.#proposals(model).map(offerOf)
  }

  /** Makes the fixes one after another, each on the text that the last one left. `undefined` when none can be made. */
  attempt(ids: string[]): Attempt | undefined {
    const attempt: Attempt = { offers: [], files: [], changesBehaviour: false, caveats: [] }
    for (const id of ids) {
      const proposal = this.#proposals(this.#edited(attempt.files)).find((each) => each.id === id)
      const prepared = proposal?.prepare()
      if (!proposal || !prepared) continue
      for (const edit of applyEdits(prepared.edits)) {
        const earlier = attempt.files.find(({ path }) => path === edit.path)
        if (earlier) earlier.after = edit.after
        else attempt.files.push(edit)
      }
      attempt.offers.push(offerOf(proposal))
      attempt.changesBehaviour ||= prepared.changesBehaviour
      attempt.caveats.push(...prepared.caveats)
    }
    return attempt.offers.length > 0 ? attempt : undefined
  }

  /** `output` is the plan of a copy that holds `attempt.files`. */
  prove(attempt: Attempt, output: PlanOutput): Proof {
    const edited = this.#edited(attempt.files)
    edited.inheritSecrets(this.#model.knownSecrets)
    const trial = sideOf(edited, output)
    return { ...judge(attempt, this.#baseline, trial), diff: maskedDiff(attempt.files, this.#model, edited, this.#whereabouts) }
  }

  #proposals(model: RootModel): Proposal[] {
    const { plan } = this.#baseline
    return proposalsFor({ model, facts: plan && new Facts(model, plan) })
  }

  #edited(files: FileEdit[]): RootModel {
    const { source, options } = this.#model
    if (files.length === 0) return this.#model
    return new RootModel(withEdits(source, files), options)
  }
}

export function sideOf(model: RootModel, { json, messages = '' }: PlanOutput): Side {
  const plan = json === undefined ? undefined : readPlan(json, model.options.flavour)
  if (plan) model.learn(plan)
  return { model, plan, messages }
}
