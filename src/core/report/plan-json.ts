import { countActions } from '../base/actions'
import type { Edit } from '../results/edit'
import { outcomeOf } from '../results/outcome'
import { stepsOf, type Cause, type Change, type PlanResult } from '../results/plan-result'

/** Enough to cite an edit. The rest is in the plan's `edits`, under the same `id`. */
function citedEdit({ edits }: PlanResult, index: number): object | undefined {
  const edit = edits?.[index]
  return edit && { id: index + 1, title: edit.title, range: edit.range, oldRange: edit.oldRange, commit: edit.commit }
}

function addressesOf({ changes }: PlanResult, indexes: number[]): string[] {
  return indexes.flatMap((index) => changes[index]?.address ?? [])
}

function editDocument(result: PlanResult, edit: Edit, index: number): object {
  const { kind, before, after, effect, note, onBase = false, counts, changes } = edit
  return { ...citedEdit(result, index), kind, before, after, effect, note, onBase, counts, changes: addressesOf(result, changes) }
}

/** Causes are numbered from 1, here and in the text. */
function changeDocument(result: PlanResult, change: Change): object {
  const { address, block, action, deposed, forgetsOld, reason, provider, knockOn, uncertain, roots, chains, attributes } = change
  const { edits = [], cosmetic = false, createsFirst, onBase = false, foreseen } = change
  const causes = [...new Set(chains.map(({ cause }) => cause + 1))]
  return {
    address,
    block,
    action,
    ...(foreseen && {
      certain: foreseen.certain,
      mayReplace: foreseen.mayReplace === true,
      inLastPlan: foreseen.isPlanned === true,
      altersLastPlan: foreseen.isNoWorse === true,
    }),
    deposed,
    forgetsOld,
    createsFirst,
    reason,
    provider,
    knockOn,
    uncertain,
    cosmetic,
    onBase,
    roots,
    causes,
    edits: edits.flatMap((index) => citedEdit(result, index) ?? []),
    attributes,
    steps: stepsOf(result, change),
  }
}

function causeDocument(result: PlanResult, cause: Cause, index: number): object {
  const { kind, title, range, before, after, uncertain, onBase = false, counts } = cause
  const edit = cause.edit === undefined ? undefined : citedEdit(result, cause.edit)
  return { id: index + 1, kind, title, range, before, after, uncertain, edit, onBase, counts, changes: addressesOf(result, cause.changes) }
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
    baseline: result.baseline,
    edits: (result.edits ?? []).map((edit, index) => editDocument(result, edit, index)),
    causes: causes.map((cause, index) => causeDocument(result, cause, index)),
    changes: changes.map((change) => changeDocument(result, change)),
    outputs: outputs.map((change) => changeDocument(result, change)),
    moves,
    warnings,
    findings,
    diagnostics,
  }
}
