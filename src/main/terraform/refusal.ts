import { withPlace, type Diagnostic } from '../../core/base/range'
import { ProblemError } from '../problem'

const PAST_A_LIMIT = /^(Module calls itself$|Modules nested too deeply$|Nested too deeply$|Too many instances$|Cannot read )/

/** Terraform would run out of stack or memory on such source, or advise an `init` that cannot succeed. */
export function refusePastLimits(diagnostics: Diagnostic[]): void {
  const found = diagnostics.find(({ summary }) => PAST_A_LIMIT.test(summary))
  if (!found) return
  throw new ProblemError({
    code: 'past-limit',
    title: `${withPlace(found.summary, found.range)}, so Terraform was not run`,
    advice: found.detail,
  })
}
