import { countActions } from '../base/actions'
import { outcomeOf } from '../results/outcome'
import { stepsOf, type Cause, type Change, type PlanResult } from '../results/plan-result'

/** Causes are numbered from 1, here and in the text. */
function changeDocument(result: PlanResult, change: Change): object {
  const { address, block, action, deposed, forgetsOld, reason, provider, knockOn, uncertain, roots, chains, attributes } = change
  const causes = [...new Set(chains.map(({ cause }) => cause + 1))]
  return {
    address,
    block,
    action,
    deposed,
    forgetsOld,
    reason,
    provider,
    knockOn,
    uncertain,
    roots,
    causes,
    attributes,
    steps: stepsOf(result, change),
  }
}

function causeDocument({ changes }: PlanResult, cause: Cause, index: number): object {
  const { kind, title, range, before, after, uncertain, counts } = cause
  const addresses = cause.changes.flatMap((each) => changes[each]?.address ?? [])
  return { id: index + 1, kind, title, range, before, after, uncertain, counts, changes: addresses }
}

/** What `why --json` prints. Fields are picked one by one, because they are a contract and `PlanResult` is not. */
export function planDocument(result: PlanResult): object {
  const { flavour, terraformVersion, status, errored, counts, changes, outputs, causes, moves, warnings, findings, diagnostics } = result
  return {
    flavour,
    terraformVersion,
    status,
    errored,
    outcome: outcomeOf(result),
    summary: {
      total: counts,
      direct: countActions(changes.filter(({ knockOn }) => !knockOn)),
      knockOn: countActions(changes.filter(({ knockOn }) => knockOn)),
      uncertain: changes.filter(({ uncertain }) => uncertain).length,
    },
    causes: causes.map((cause, index) => causeDocument(result, cause, index)),
    changes: changes.map((change) => changeDocument(result, change)),
    outputs: outputs.map((change) => changeDocument(result, change)),
    moves,
    warnings,
    findings,
    diagnostics,
  }
}
