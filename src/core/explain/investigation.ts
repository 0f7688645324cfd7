import { childOf, marksAny } from '../base/json'
import type { SourceEdit } from '../edits/compare'
import type { Evaluator } from '../eval/evaluator'
import { outputValue } from '../eval/named'
import { isNull, type Value } from '../eval/value'
import { attributeOf } from '../hcl/ast'
import type { Span } from '../hcl/source'
import type { InstanceChange, ValueChange } from '../plan/types'
import type { AttributeChange } from '../results/plan-result'
import { argumentReasons, type Investigators } from './arguments'
import { examine } from './attributes'
import { Blame, FAR } from './blame'
import { Deferrals } from './deferrals'
import { differencesIn, wholeOf } from './differences'
import { editReasons } from './edit-steps'
import { creationReasons, deletionReasons, DESTROY_OPTION, EMPTY_STATE, isDestroyPlan } from './existence'
import { existenceQuestion } from './existence-question'
import { Expansions } from './expansions'
import type { Facts } from './facts'
import { flowReasons } from './flows'
import { formReasons, outputFormReasons } from './forms'
import { replacementReasons } from './lifecycle'
import { providerReasons } from './provider-decisions'
import { directReason, spanKey, subjectStep, type Reason, type Subject } from './reason'
import { showPath } from './show'
import { argumentNames } from './value-question'

export interface ChangeReasons {
  /** At least one is decisive. */
  reasons: Reason[]
  rows: () => AttributeChange[]
  isCosmetic?: (() => boolean) | undefined
}

/** The reasons for a change that neither the source nor the state accounts for, such as one in another root. */
export type GivenReasons = (change: InstanceChange) => Reason[] | undefined

const NO_ROWS = (): AttributeChange[] => []

/** Gathers the immediate reasons for every change in a plan. */
export class Investigation {
  readonly reasonsByChange = new Map<InstanceChange, ChangeReasons>()
  readonly outputs = new Map<Subject, ChangeReasons>()
  /** Changes whose planned values are not those that the source gives. */
  readonly mismatched: string[] = []
  readonly blame: Blame
  readonly #team: Investigators
  readonly #deferrals: Deferrals
  readonly #given: GivenReasons | undefined
  readonly isFirstApply: boolean

  constructor(facts: Facts, given?: GivenReasons) {
    this.#given = given
    this.blame = new Blame(facts)
    this.#team = { facts, blame: this.blame, expansions: new Expansions(facts) }
    this.#deferrals = new Deferrals(facts)
    this.isFirstApply = facts.plan.drift.length === 0 && facts.plan.changes.every(({ before, importing }) => before === null || importing)
    // Those with nothing unknown go first, as the baselines that they prove bound the search for the rest.
    const isDirect = (change: InstanceChange): boolean =>
      change.action !== 'read' && argumentNames(facts, change, facts.after).every((name) => !marksAny(childOf(change.afterUnknown, name)))
    const direct = new Map(facts.pending.filter(isDirect).map((change) => [change, this.#investigate(change)]))
    for (const change of facts.pending) {
      const { reasons, rows, isCosmetic } = direct.get(change) ?? this.#investigate(change)
      this.reasonsByChange.set(change, {
        reasons: reasons.some(({ decisive }) => decisive) ? reasons : [...reasons, ...this.#guesses(change, reasons)],
        rows,
        isCosmetic,
      })
    }
    for (const [name, change] of facts.plan.outputs) {
      const subject = { address: `output.${name}`, block: `output.${name}`, action: change.action, foreseen: change.foreseen }
      if (change.action !== 'no-op') this.outputs.set(subject, this.#investigateOutput(subject, name, change))
    }
  }

  #investigate(change: InstanceChange): ChangeReasons {
    const team = this.#team
    team.facts.checkpoint()
    const { action, reason } = change
    const given = this.#given?.(change)
    if (given) return { reasons: given, rows: NO_ROWS }
    if (action === 'create') return { reasons: creationReasons(team, change, this.isFirstApply), rows: NO_ROWS }
    if (action === 'delete' || action === 'forget') return { reasons: deletionReasons(team, change), rows: NO_ROWS }
    const { scope, resource } = team.facts.declarationOf(change) ?? {}
    if (!scope || !resource) return { reasons: [], rows: NO_ROWS }
    if (reason === 'read_because_dependency_pending') return { reasons: this.#deferrals.reasons(change), rows: NO_ROWS }
    if (reason === 'read_because_check_nested') {
      const span = resource.check?.header ?? resource.header
      const origin = {
        key: spanKey(span),
        kind: 'check' as const,
        title: `check.${resource.check?.name} runs again after every apply`,
        span,
      }
      return { reasons: [directReason(change, origin, 'a check block reads it again to verify the result')], rows: NO_ROWS }
    }

    const { reasons, rows, mismatched, isCosmetic } = argumentReasons(team, change, resource)
    if (mismatched) this.mismatched.push(change.address)
    const forcing = action === 'replace' ? replacementReasons(team.facts, change, scope, resource) : []
    const retyped = action === 'replace' && !reasons.some(({ decisive }) => decisive) ? formReasons(team, change, resource) : []
    if (action === 'replace' || reasons.length > 0)
      return { reasons: [...forcing, ...retyped, ...reasons], rows, isCosmetic: forcing.length === 0 ? isCosmetic : undefined }
    // Before Terraform 1.2 a plan gives no reason for a read.
    return { reasons: action === 'update' ? formReasons(team, change, resource) : reason ? [] : this.#deferrals.reasons(change), rows }
  }

  /** When values lead nowhere: whatever else differs, then every changed resource that the block uses, then nothing. */
  #guesses(change: InstanceChange, others: Reason[]): Reason[] {
    const { facts } = this.#team
    const asGuess = (reason: Reason): Reason => ({
      ...reason,
      decisive: true,
      tell() {
        const { origin, steps } = reason.tell()
        return { origin, steps: steps.map((step, index) => (index === steps.length - 1 ? { ...step, uncertain: true } : step)) }
      },
    })
    const node = facts.model.graph.byAddress.get(change.block)
    const [forced] = change.replacePaths
    if (forced && change.replacePaths.every(([name]) => !facts.argument(change, String(name)))) {
      const ending = { why: () => `its provider says that ${showPath(forced)} forces it`, fallback: node?.declaration?.header }
      return providerReasons(facts, this.blame, change, showPath(forced), ending, { decisive: true })
    }
    if (others.length > 0) return others.map(asGuess)

    // A foreseen change may be listed only because its instance is in doubt.
    const header = change.foreseen?.certain === false ? node?.declaration?.header : undefined
    if (header) {
      const arrival = { why: () => 'its count or for_each may change', fallback: header }
      const flows = flowReasons(facts, change, existenceQuestion(facts, change).sources(facts.after), arrival, { decisive: true })
      if (flows.length > 0) return flows
    }

    const guesses = (node ? this.#deferrals.changesUsedBy(node, change) : []).map(({ upstream, span }): Reason => {
      const step = subjectStep(change, `it uses ${upstream.address}, which changes too`, [span], {
        uncertain: true,
        edge: { from: change.block, to: upstream.block },
      })
      return { subject: change, decisive: true, upstream: { change: upstream }, tell: () => ({ steps: [step] }) }
    })
    return guesses.length > 0 ? guesses : [unexplained(change, node?.declaration?.header)]
  }

  #investigateOutput(subject: Subject, name: string, change: ValueChange): ChangeReasons {
    const { facts, blame } = this.#team
    const output = facts.model.configuration.root.definition.outputs.get(name)
    const span = output && (attributeOf(output.body, 'value')?.nameSpan ?? output.header)
    const spans = span ? [span] : []
    if (change.action === 'delete' && isDestroyPlan(this.#team))
      return { reasons: [directReason(subject, DESTROY_OPTION, 'the plan was made with -destroy', undefined, spans)], rows: NO_ROWS }
    if (change.action === 'create' && this.isFirstApply && facts.pending.some(({ action }) => action === 'create'))
      return { reasons: [directReason(subject, EMPTY_STATE, 'nothing has been applied yet', undefined, spans)], rows: NO_ROWS }
    const evaluate = (evaluator: Evaluator): Value => evaluator.run(() => outputValue(evaluator, evaluator.root, name))
    if (!span || (change.action === 'create' && !this.#wasNull(name, evaluate))) {
      const why = span ? 'it is not in the state yet' : 'its block is gone'
      const isItsBlock = ({ key, kind }: SourceEdit): boolean => key === subject.address && kind !== 'changed'
      const added = this.isFirstApply ? undefined : blame.latest(isItsBlock)
      const origin = {
        key: subject.address,
        kind: this.isFirstApply ? ('state' as const) : ('edit' as const),
        title: `${subject.address}: ${why}`,
        span,
      }
      const edited = added && editReasons(facts, blame, subject, added, () => [], { why: () => why, fallback: span }, { decisive: true })
      return { reasons: edited ?? [directReason(subject, origin, why)], rows: NO_ROWS }
    }
    const examined = differencesIn(wholeOf(change, evaluate(facts.after)), true).map((difference) =>
      examine(facts, blame, { subject, planned: change, argumentPath: [], difference, decisive: true, span, evaluate }),
    )
    const reasons =
      examined.length > 0 ? examined.flatMap((each) => each.reasons) : outputFormReasons(this.#team, subject, change, span, evaluate)
    return {
      reasons: reasons.length > 0 ? reasons : [unexplained(subject, span)],
      rows: () => examined.map((each) => ({ ...each.row(), forcesReplacement: false })),
    }
  }

  /** The state holds no null output, so one that is created may be an old block with a new value. */
  #wasNull(name: string, evaluate: (evaluator: Evaluator) => Value): boolean {
    for (const past of this.isFirstApply ? [] : this.blame.pasts.all()) {
      if (past.depth >= FAR || !past.model().configuration.root.definition.outputs.has(name)) return false
      if (isNull(evaluate(past.evaluator()))) return true
    }
    return false
  }
}

export function unexplained(subject: Subject, span: Span | undefined): Reason {
  const note = span ? 'The provider may have asked for it by itself.' : 'Its block is not in the source that Whyform can see.'
  return directReason(
    subject,
    { key: 'unexplained', kind: 'unexplained', title: 'No cause found', uncertain: true },
    'Whyform found no cause',
    note,
    span ? [span] : [],
  )
}
