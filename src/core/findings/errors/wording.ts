import type { Diagnostic } from '../../base/range'
import type { RootModel } from '../../model/root-model'
import type { PlanDiagnostic } from '../../plan/messages'
import type { Finding } from '../../results/finding'
import { MASK } from '../../secrets/secrets'

/** Terraform quotes a value only if it is a string, a number or a bool. */
const QUOTED = / is (".*"|[-+\d].*|true|false)$/s

/** The messages that quote what they were given, even if it is sensitive, and the part of each that quotes nothing. */
const QUOTING =
  /^(Call to function "[^"]*" failed|Invalid value for "[^"]*" parameter|The given value is not suitable for .*? declared at \S+(?=: )|Two different items produced the(?= key)).*/s

const mayHoldSecrets = ({ secrets, configuration }: RootModel): boolean =>
  secrets.texts().length > 0 || [...configuration.files.values()].some(({ text }) => text.includes('sensitive'))

/**
 * All that Terraform says, masked. The source line is read from our own copy, where secrets are known by place.
 * Terraform shows what `nonsensitive()` returns, so in a configuration that calls it, it is not trusted to quote values.
 * No search for a text finds what is derived from a secret, so a message that quotes its input is cut short unless that is known to be open.
 */
export function masked(model: RootModel, { severity, summary, detail, range, values }: PlanDiagnostic, readsSecret?: boolean): Diagnostic {
  const { secrets, parsed, configuration } = model
  const file = range && parsed.get(range.filename)?.file
  const start = range && file?.offsetAt(range.start)
  const liftsMarks = values.length > 0 && [...configuration.files.values()].some(({ text }) => text.includes('nonsensitive'))
  const hide = (line: string): string =>
    line.replace(QUOTED, (whole, value: string) => (liftsMarks || secrets.taints(value.replace(/^"|"$/g, '')) ? ` is ${MASK}` : whole))
  const lead = QUOTING.exec(detail)?.[1]
  const isCut = lead !== undefined && (readsSecret ?? mayHoldSecrets(model))
  return {
    severity,
    summary: secrets.mask(summary),
    detail: secrets.mask(isCut ? `${lead}… The rest is withheld, as it may quote a sensitive value.` : detail),
    range,
    ...(file && start !== undefined && { snippet: secrets.snippet({ file, start, end: start }) }),
    ...(values.length > 0 && { values: values.map((line) => secrets.mask(hide(line))) }),
  }
}

/** A finding takes an error's place, so it keeps the error's words. Where it has no advice of its own, they are its advice. */
export function withTerraformWords(finding: Finding, { summary, detail, values }: Diagnostic): Finding {
  return {
    ...finding,
    advice: finding.advice || [`${summary}: ${detail}`, ...(values ?? [])].join('\n'),
    terraformSummary: summary,
    terraformDetail: detail,
    terraformValues: values,
  }
}
