import type { Diagnostic } from '../../core/range'
import { ProblemError } from '../problem'

const PAST_A_LIMIT = /^(Module calls itself$|Modules nested too deeply$|Nested too deeply$|Too many instances$|Cannot read )/

/** Terraform would run out of stack or memory on such source, or advise an `init` that cannot succeed. */
export function refusePastLimits(diagnostics: Diagnostic[]): void {
  const found = diagnostics.find(({ summary }) => PAST_A_LIMIT.test(summary))
  if (!found) return
  const place = found.range ? ` (${found.range.filename}:${found.range.start.line})` : ''
  throw new ProblemError({ code: 'past-limit', title: `${found.summary}${place}, so Terraform was not run`, advice: found.detail })
}
