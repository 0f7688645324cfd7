import path from 'node:path'
import { ACTION_SYMBOLS } from '../../core/base/actions'
import { editRowsOf, placeOfEdit, type EditRow } from '../../core/report/edits'
import { paintAction, planText } from '../../core/report/plan-text'
import { printable, printableLine, type Palette } from '../../core/report/terminal'
import { comparePlans, type ChangeSummary } from '../../core/results/compare'
import { describeTally, outcomeOf, tallyOf } from '../../core/results/outcome'
import type { PlanResult } from '../../core/results/plan-result'
import type { WorkbenchState } from '../../shared/api'
import { bundledPaths, dataHome, storeIn } from '../paths'
import { ProblemError } from '../problem'
import { withPrivateDirectory } from '../terraform/scratch'
import { Sequence } from '../workbench/scheduling'
import { createWorkbench } from '../workbench/workbench'
import { openRoot } from './open-root'
import { printText, reportDiagnostics, reportFindings } from './output'
import { announceRemotePlan } from './run-plan'
import { stopRequested } from './serve'

const MAX_LISTED = 20

function differenceText(before: PlanResult, after: PlanResult, palette: Palette): string {
  const { summary, remarks, added, removed, altered } = comparePlans(before, after)
  const lineOf = ({ action, address }: ChangeSummary): string =>
    `${action ? paintAction(action, ACTION_SYMBOLS[action], palette) : '→'} ${printableLine(address)}`
  const idleIn = (result: PlanResult): EditRow[] =>
    editRowsOf(result).filter(({ edit }) => edit.effect === 'none' || edit.effect === 'rides')
  const known = new Set(idleIn(before).map(({ edit }) => edit.effect + edit.title))
  const idle = idleIn(after).filter(({ edit }) => !known.has(edit.effect + edit.title))
  const scope = outcomeOf(after) === 'complete' ? 'The plan' : 'The part that was planned'
  return [
    `\n${[palette.bold(`This save ${summary}.`), ...remarks].join(' ')} ${scope} has ${describeTally(tallyOf(after)) || 'no changes'}.`,
    ...added.slice(0, MAX_LISTED).map((change) => `  new   ${lineOf(change)}  ${palette.dim(printableLine(change.cause ?? ''))}`),
    ...altered.slice(0, MAX_LISTED).map((change) => `  now   ${lineOf(change)}  ${palette.dim(printableLine(change.cause ?? ''))}`),
    ...removed.slice(0, MAX_LISTED).map((change) => `  gone  ${lineOf(change)}`),
    ...idle.slice(0, MAX_LISTED).map(({ edit, effects }) => {
      const remark = [...effects, edit.note ?? []].flat().join('. ')
      return `  edit  ${printableLine(`${placeOfEdit(edit)}  ${edit.title}`)}  ${palette.dim(printableLine(remark))}`
    }),
  ].join('\n')
}

/** Runs the workbench with no window. Its home is temporary, so that consent given here never becomes stored trust. */
export function watch(dir: string, varFiles: string[]): Promise<void> {
  announceRemotePlan(openRoot({ chdir: dir }))
  return withPrivateDirectory(async (home) => {
    const workbench = createWorkbench({ ...bundledPaths(), home, env: process.env, otherStore: storeIn(dataHome()), withoutSchemas: true })
    const ask = async (name: string, params: object = {}): Promise<unknown> => {
      const reply = await workbench.handle(name, params)
      if (!reply.ok) throw new ProblemError(reply.problem)
      return reply.value
    }
    const printing = new Sequence()
    const told: { plan?: string; problem?: string; result?: PlanResult } = {}

    async function tell({ workspace }: WorkbenchState): Promise<void> {
      const { plan, problem, trusted } = workspace ?? {}
      if (plan && plan.id !== told.plan) {
        told.plan = plan.id
        const [before, result] = [told.result, (await ask('plan')) as PlanResult]
        reportFindings(result.findings)
        reportDiagnostics(result.diagnostics)
        if (result.status !== 'failed') {
          told.result = result
          printText((palette) => (before ? differenceText(before, result, palette) : planText(result, undefined, palette)))
        }
      }
      if (trusted && problem && problem.title !== told.problem) console.error(printable(`${problem.title}. ${problem.advice}`))
      told.problem = problem?.title
    }

    workbench.onEvent((name, payload) => name === 'state' && void printing.add(() => tell(payload as WorkbenchState)))
    try {
      const stopped = stopRequested()
      await ask('openFolder', { path: path.resolve(dir) })
      await ask('selectRoot', { root: '.' })
      await ask('updateSettings', { varFiles, planOnSave: true })
      await ask('setTrust', { trusted: true })
      console.error('Watching. Every save runs a plan; Ctrl-C stops.')
      await stopped
      process.exitCode = 0
    } finally {
      await workbench.close()
    }
  })
}
