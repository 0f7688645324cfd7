import { countActions } from '../base/actions'
import { listOf } from '../base/words'
import type { History } from '../edits/history'
import { Explainer } from '../explain/explain'
import { Facts } from '../explain/facts'
import type { GivenReasons } from '../explain/investigation'
import { arrivalStep } from '../explain/lifecycle'
import { directReason } from '../explain/reason'
import { attributeOf } from '../hcl/ast'
import type { RootModel } from '../model/root-model'
import type { Plan } from '../plan/types'
import type { PlanResult } from '../results/plan-result'
import { foreseenPlan } from './foreseen-plan'
import type { Foresight } from './foresight'
import { lifecycleSetting } from './managed'

const MAX_NAMED = 3

/** Text that is half typed has no prediction: it does not parse, or names what is not declared. */
export function isUnfinished({ diagnostics, graph }: RootModel): boolean {
  return diagnostics.some(({ severity }) => severity === 'error') || graph.unresolved.length > 0
}

function warningsOf({ basis, expander, evaluator, occupied, unsureBlocks }: Foresight, plan: Plan): string[] {
  const guarded = plan.changes.filter(({ action, module, key, foreseen }) => {
    const isLost = foreseen?.certain && (action === 'delete' || action === 'replace')
    const resource = isLost ? evaluator.scopeAt(module)?.module.definition?.resources.get(key) : undefined
    return resource && lifecycleSetting(resource, 'prevent_destroy') === 'true'
  })
  const addresses = guarded.map(({ address }) => address)
  const unsure = expander.refused.size > 0 ? [] : [...unsureBlocks]
  const modal = [...expander.refused].every((block) => expander.mayPass.has(block)) ? 'may' : 'would'
  return [
    occupied.length > 0 && `The plan may fail: a moved block leaves ${listOf(occupied, MAX_NAMED)}, which the source still declares.`,
    !basis.plan.complete && 'The last plan is partial, so what it did not reach is compared with state that was not refreshed.',
    !basis.reference &&
      'The files that were planned are not at hand, so a difference may only be the form in which a provider keeps a value.',
    expander.refused.size > 0 &&
      `The plan ${modal} fail: the instances of ${listOf([...expander.refused], MAX_NAMED)} ${modal} be unknown until apply, or sensitive.`,
    unsure.length > 0 && `The instances of ${listOf(unsure, MAX_NAMED)} are in doubt, so more may be created than are listed.`,
    addresses.length > 0 && `The plan would fail: prevent_destroy guards ${listOf(addresses, MAX_NAMED)}.`,
  ].filter((warning) => warning !== false)
}

/** The files that were planned are the newest old version. */
function withReference({ basis: { reference } }: Foresight, history: History | undefined): History | undefined {
  if (!reference) return history
  return {
    commits: () => history?.commits() ?? [],
    shortfall: () => history?.shortfall(),
    base: history?.base,
    *runs() {
      yield reference.version
      yield* history?.runs() ?? []
    },
  }
}

/** A foreseen plan, explained as a real one is. Every change and output has `foreseen`. */
export function predictionOf(foresight: Foresight, history?: History, given?: GivenReasons, checkpoint?: () => void): PlanResult {
  checkpoint?.()
  const plan = foreseenPlan(foresight)
  checkpoint?.()
  const facts = new Facts(foresight.model, plan, withReference(foresight, history), checkpoint)
  const explanation = new Explainer(facts, (change) => {
    // A plan leaves a deferred read out of its state, which does not make that data source new.
    if (change.foreseen?.isAskedAnew && change.before === null && foresight.basis.byAddress.get(change.address)?.change.action === 'read') {
      const span = foresight.model.graph.byAddress.get(change.block)?.declaration?.header
      const origin = {
        key: `undeferred ${change.block}`,
        kind: 'edit' as const,
        title: `${change.block} would no longer wait until apply`,
        span,
      }
      return [directReason(change, origin, 'the last plan deferred it, and so does not hold its answer')]
    }
    const argument = change.foreseen?.isAskedAnew ? foresight.suppositions.stale?.get(change.address) : undefined
    if (argument) {
      const body = facts.declarationOf(change)?.resource.body
      const origin = {
        key: `reread ${change.block}`,
        kind: 'edit' as const,
        title: `What ${change.block} reads from disk may have changed`,
        span: body && attributeOf(body, argument)?.expression,
      }
      return [directReason(change, origin, `what its ${argument} names may not be what the last plan read`)]
    }
    const step = change.importing && change.before === null ? arrivalStep(facts, change) : undefined
    if (!step) return given?.(change)
    const origin = {
      key: `import ${change.block}`,
      kind: 'edit' as const,
      title: `An import block names ${change.block}`,
      span: step.spans[0],
    }
    return [directReason(change, origin, 'only a plan can tell how the imported object compares with the source')]
  }).explain()
  return {
    flavour: plan.flavour,
    terraformVersion: plan.terraformVersion,
    status: 'complete',
    counts: countActions(explanation.changes),
    ...explanation,
    warnings: [...warningsOf(foresight, plan), ...explanation.warnings],
    fixes: [],
    findings: [],
    diagnostics: [],
  }
}
