import { Analysis } from '../analysis/analysis'
import type { PlanOutput } from '../analysis/types'
import { Facts } from '../explain/facts'
import { readPlan } from '../plan/read'
import { collectPlanSecrets } from '../secrets/in-plan'
import { maskedDiff } from './diff'
import { applyEdits } from './edits'
import { judge, type Side } from './judge'
import type { Proposal } from './proposal'
import { offerOf, proposalsFor } from './proposals'
import type { FileEdit, FixOffer, Proof } from './types'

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
  readonly #analysis: Analysis
  readonly #baseline: Side

  constructor(analysis: Analysis, baseline: PlanOutput) {
    this.#analysis = analysis
    this.#baseline = sideOf(analysis, baseline)
    this.offers = this.#proposals(analysis).map(offerOf)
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
    edited.inheritSecrets(this.#analysis.secrets.texts())
    const trial = sideOf(edited, output)
    return { ...judge(attempt, this.#baseline, trial), diff: maskedDiff(attempt.files, this.#analysis, edited) }
  }

  #proposals(analysis: Analysis): Proposal[] {
    const { plan } = this.#baseline
    return proposalsFor({ analysis, facts: plan && new Facts(analysis, plan) })
  }

  #edited(files: FileEdit[]): Analysis {
    const { source, options } = this.#analysis
    if (files.length === 0) return this.#analysis
    return new Analysis({ ...source, read: (path) => files.find((file) => file.path === path)?.after ?? source.read(path) }, options)
  }
}

function sideOf(analysis: Analysis, { json, messages = '' }: PlanOutput): Side {
  const plan = json === undefined ? undefined : readPlan(json, analysis.options.flavour)
  if (plan) collectPlanSecrets(analysis.secrets, plan)
  return { analysis, plan, messages }
}
