import { withPlace, type Diagnostic } from '../../core/base/range'
import { describeOutcome, outcomeOf, type RunOutcome } from '../../core/results/outcome'
import type { PlanResult } from '../../core/results/plan-result'
import type { Events } from '../../shared/api'

const LINES_KEPT = 5000
const BATCH_MILLISECONDS = 50

/** The current run's messages. A large plan prints thousands a second, so they are announced in batches. */
export class OutputLog {
  lines: string[] = []
  private unsent: string[] = []
  private timer: NodeJS.Timeout | undefined
  private readonly announce: (event: Events['output']) => void

  constructor(announce: (event: Events['output']) => void) {
    this.announce = announce
  }

  add(line: string): void {
    this.unsent.push(line)
    this.timer ??= setTimeout(() => this.flush(), BATCH_MILLISECONDS)
  }

  /** Terraform's errors and warnings, which only a result holds in masked form. */
  addErrorsOf(result: PlanResult): void {
    const { findings, diagnostics, explainedErrors = [] } = result
    for (const summary of explainedErrors) this.add(`Error: ${summary}`)
    for (const { summary, range, advice } of findings)
      this.add(`Whyform: ${withPlace(summary, range)}\n  ${advice}\n  Findings has each step.`)
    for (const line of diagnostics.flatMap(describeDiagnostic)) this.add(line)
    this.addOutcome(outcomeOf(result))
  }

  /** Terraform prints a total for a plan that it did not finish, too. */
  addOutcome(outcome: RunOutcome): void {
    if (outcome !== 'complete') this.add(`${describeOutcome(outcome)}, so this output is not all that would change.`)
  }

  flush(): void {
    clearTimeout(this.timer)
    this.timer = undefined
    const lines = this.unsent.splice(0).slice(-LINES_KEPT)
    if (lines.length === 0) return
    this.lines = [...this.lines, ...lines].slice(-LINES_KEPT)
    this.announce({ lines, reset: false })
  }

  reset(): void {
    this.unsent = []
    this.lines = []
    this.announce({ lines: [], reset: true })
  }
}

function describeDiagnostic({ severity, summary, detail, range }: Diagnostic): string[] {
  const details = detail.split('\n').filter((line) => line.trim() !== '')
  return [`${severity === 'error' ? 'Error' : 'Warning'}: ${withPlace(summary, range)}`, ...details.map((line) => `  ${line}`)]
}
