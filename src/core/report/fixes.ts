import { ACTION_SYMBOLS } from '../base/actions'
import { listOf } from '../base/words'
import { verdictOf, type FixOffer, type Proof } from '../results/fix'
import { printable, printableLine, type Palette } from './terminal'

export type TriedFix = FixOffer & Proof & { applied: boolean }

const MAX_LISTED = 10

function diffLines(diff: string, { green, red, dim }: Palette): string[] {
  const paint = (line: string): string =>
    /^(\+\+\+|---|@@)/.test(line) ? dim(line) : line.startsWith('+') ? green(line) : line.startsWith('-') ? red(line) : line
  return printable(diff).trimEnd().split('\n').map(paint)
}

function nextStep({ applied, verdict, changesBehaviour, rule }: TriedFix): string {
  if (applied) return 'Applied.'
  if (verdict !== 'helps') return 'It is not applied.'
  return changesBehaviour ? `It changes behaviour. To apply it: whyform fix --write --rule ${rule}` : 'To apply it: whyform fix --write'
}

function fixLines(fix: TriedFix, palette: Palette): string[] {
  const { bold, dim, green, red, yellow } = palette
  const { label, tone } = verdictOf(fix)
  const paint = { good: green, doubtful: yellow, bad: red }[tone]
  const details = [
    ...fix.errors,
    ...fix.newChanges.slice(0, MAX_LISTED).map(({ action, address }) => `New in the plan: ${ACTION_SYMBOLS[action]} ${address}`),
    ...fix.lostOrderings.slice(0, MAX_LISTED).map(({ from, to }) => `${from} no longer waits for ${to}`),
    ...fix.caveats,
  ]
  return [
    `${bold(printableLine(fix.summary))}  ${dim(`[${fix.rule}]`)}`,
    `  ${paint(fix.verdict === 'helps' ? `${label} by a trial plan` : label)}: ${fix.outcome}`,
    ...details.map((line) => `  ${printableLine(line)}`),
    '',
    ...diffLines(fix.diff, palette).map((line) => `  ${line}`),
    '',
    `  ${bold(nextStep(fix))}`,
  ]
}

export function fixText(fixes: TriedFix[], written: string[], palette: Palette): string {
  if (fixes.length === 0) return 'Whyform has no fix to offer here.'
  const closing = written.length > 0 ? [`Wrote ${printableLine(listOf(written))}.`] : []
  return [...fixes.map((fix) => fixLines(fix, palette).join('\n')), ...closing].join('\n\n')
}

/** Points from an explanation to the fixes that may cure it. */
export function offerLines(offers: FixOffer[], { bold, dim }: Palette): string[] {
  const listed = offers.slice(0, MAX_LISTED).map(({ summary }) => `  ${printableLine(summary)}`)
  return offers.length > 0 ? [`${bold('Fixes to try')} ${dim('(whyform fix proves each with a trial plan)')}`, ...listed] : []
}
