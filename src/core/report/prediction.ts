import { ACTIONS, countActions, predicateOf } from '../base/actions'
import { groupBy } from '../base/collections'
import { describeCounts, listOf, plural } from '../base/words'
import { foldAddresses } from '../results/fold'
import type { BareChange, Change, PlanResult } from '../results/plan-result'
import { planDocument } from './plan-json'
import { paintAction, planText } from './plan-text'
import { printableLine, type Palette } from './terminal'

/** A prediction, beside the plan that it starts from. */
export interface Predicted {
  result: PlanResult
  earlier: { changes: BareChange[]; outputs: BareChange[] }
  /** The version of the files that the earlier plan was made from, or the nearest to it. */
  planned: { label: string; isExact: boolean } | undefined
  /** The variables that keep the earlier plan's value over the one in the files. */
  kept: string[]
}

const MAX_LISTED = 40

type Standing = 'certain' | 'possible' | 'altered' | 'held'

const standingOf = ({ foreseen }: Change): Standing =>
  foreseen?.isPlanned ? 'held' : foreseen?.isNoWorse ? 'altered' : foreseen?.certain ? 'certain' : 'possible'

function sparedIn({ result, earlier }: Predicted): BareChange[] {
  const idOf = ({ address, deposed }: BareChange): string => `${address} ${deposed}`
  const remaining = new Set([...result.changes, ...result.outputs].map(idOf))
  return [...earlier.changes, ...earlier.outputs].filter((change) => !remaining.has(idOf(change)))
}

/** For `--fail-on`, which should not pass what may be a replacement. */
export function atWorst(result: PlanResult): PlanResult {
  return { ...result, changes: result.changes.map((change) => (change.foreseen?.mayReplace ? { ...change, action: 'replace' } : change)) }
}

function tally(changes: Change[]): string {
  const groups = groupBy(changes, ({ foreseen }) => (foreseen?.isAskedAnew ? 'asked' : foreseen?.mayReplace ? 'open' : 'plain'))
  const [open, asked] = [groups.get('open')?.length, groups.get('asked')?.length]
  const plain = ACTIONS.map((action) => describeCounts(countActions((groups.get('plain') ?? []).filter((each) => each.action === action))))
  const parts = [
    ...plain,
    open && `${plural(open, 'update')} or ${open === 1 ? 'replacement' : 'replacements'}`,
    asked && `${plural(asked, 'data source')} read anew`,
  ]
  return listOf(parts.flatMap((part) => part || []))
}

function listing(title: string, changes: BareChange[], words: (change: BareChange) => string, palette: Palette): string[] {
  const sorted = changes.toSorted((a, b) => ACTIONS.indexOf(a.action) - ACTIONS.indexOf(b.action))
  const groups = [...groupBy(sorted, (change) => `${words(change)} ${change.block}`).values()]
  const lines = groups.slice(0, MAX_LISTED).flatMap((alike) =>
    alike.slice(0, 1).map((first) => {
      const addresses = printableLine(foldAddresses(alike.map(({ address }) => address)))
      return `  ${addresses} ${paintAction(first.action, words(first), palette)}`
    }),
  )
  const rest = groups.length > MAX_LISTED ? [`  … and ${groups.length - MAX_LISTED} more, which --json lists`] : []
  return lines.length > 0 ? [palette.bold(title), ...lines, ...rest] : []
}

export function predictionText(predicted: Predicted, palette: Palette): string {
  const { result, planned, kept } = predicted
  const groups = groupBy(result.changes, standingOf)
  const titled = (title: string, standing: Standing): string[] => {
    const changes = groups.get(standing) ?? []
    return listing(`${title}: ${tally(changes)}`, changes, ({ action, foreseen }) => predicateOf(action, foreseen), palette)
  }
  const spared = sparedIn(predicted)
  const isQuiet = !groups.has('certain') && !groups.has('possible')
  const source = !planned
    ? ''
    : planned.isExact
      ? `Edits are counted from ${result.baseline?.base ?? result.baseline?.label ?? planned.label}.`
      : `The files that were planned are not at hand. The nearest, those of ${planned.label}, stand in for them.`
  const opening = [
    [
      palette.bold(
        `Prediction, not a plan${isQuiet ? `: no resource would change${groups.size > 0 ? ' beyond the earlier plan' : ''}` : ''}`,
      ),
      printableLine(`It takes the state and the data sources’ answers from the earlier plan. ${source}`.trim()),
      ...kept.map((name) =>
        printableLine(`${name} keeps the value that the plan was given, not the one in the files. Set another with -var or -var-file.`),
      ),
    ],
    titled('Certain', 'certain'),
    titled('Possible', 'possible'),
    titled('In the earlier plan, and altered', 'altered'),
    titled('Already in the earlier plan', 'held'),
    listing(
      'In the earlier plan, and no longer expected',
      spared,
      ({ action }) => predicateOf(action).replace(/^is/, 'was to be'),
      palette,
    ),
    result.changes.length > 0 ? [palette.bold('── Why ──')] : [],
  ]
  return planText(result, undefined, palette, opening)
}

/** What `predict --json` prints: the fields of `why --json`, and those that set a prediction apart. */
export function predictionDocument(predicted: Predicted): object {
  const { result, planned, kept } = predicted
  const counts = (isCertain: boolean): object => countActions(result.changes.filter(({ foreseen }) => foreseen?.certain === isCertain))
  return {
    prediction: {
      certain: counts(true),
      possible: counts(false),
      noLongerExpected: sparedIn(predicted).map(({ address, action, deposed }) => ({ address, action, deposed })),
      keptVariables: kept,
      plannedFiles: planned ? { label: planned.label, exact: planned.isExact } : null,
    },
    ...planDocument(result),
  }
}
