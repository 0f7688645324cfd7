import { ACTIONS, verbOf } from '../../core/base/actions'
import { append, groupBy } from '../../core/base/collections'
import { inFileOrder, placeOf, type Range } from '../../core/base/range'
import { describeCount } from '../../core/base/words'
import { wordsOf as actionWordsOf } from '../../core/report/editor/words'
import type { Edit, EditEffect } from '../../core/results/edit'
import { editOf, siteOf } from '../../core/results/edit-facts'
import { foldAddresses } from '../../core/results/fold'
import { causeIdsOf } from '../../core/results/identity'
import type { Cause, Change, PlanResult } from '../../core/results/plan-result'
import type { BareChange } from '../../core/results/plan-result'
import { isPlanned, isPlannedCause } from '../../core/results/prediction'
import type { Step } from '../../core/results/step'
import { editIdsOf } from './edits'
import { isFamiliar, NONE_FAMILIAR } from './familiar'

export type Row =
  | { kind: 'cause'; id: string; cause: Cause; edit?: Edit; open: boolean }
  /** An edit that is the cause of no change. */
  | { kind: 'edit'; id: string; edit: Edit }
  | { kind: 'heading'; text: string; nested: boolean }
  /** The instances of one block that undergo one action. `change` is the first. */
  | { kind: 'changes'; label: string; change: Change; changes: Change[]; cause?: string; isOnBase?: boolean; underPlanned?: boolean }
  /** What the last plan holds, and a prediction does not. */
  | { kind: 'spared'; label: string; change: BareChange }
  | { kind: 'move'; step: Step }

const distanceOf = ({ chains }: Change): number => chains[0]?.steps.length ?? 0
/** An update that may be a replacement stands where the plan would then put it. */
const rankOf = ({ action, foreseen }: Change): number => ACTIONS.indexOf(foreseen?.mayReplace ? 'replace' : action)
const worstThenNearest = (a: Change, b: Change): number =>
  Number(isPlanned(a)) - Number(isPlanned(b)) ||
  rankOf(a) - rankOf(b) ||
  distanceOf(a) - distanceOf(b) ||
  inFileOrder(a.declared, b.declared)

/** A change that follows directly from one cause may be a knock-on effect of another. */
function seenFrom(cause: number, change: Change): Change {
  const chains = change.chains.filter((chain) => chain.cause === cause)
  if (chains.length === 0 || chains.length === change.chains.length) return change
  return { ...change, chains, knockOn: change.knockOn || chains.every(({ root }) => root !== change.address) }
}

const isInPlan = (change: Change | undefined): boolean => !change?.foreseen || isPlanned(change)

const groupOf = ({ block, action, deposed, foreseen }: BareChange): string =>
  `${block} ${verbOf(action, foreseen)} ${deposed} ${foreseen?.isPlanned}`

function folded(changes: Change[], cause?: string, isOnBase?: boolean, underPlanned?: boolean): Row[] {
  const groups = new Map<string, Change[]>()
  for (const change of changes.toSorted(worstThenNearest)) append(groups, groupOf(change), change)
  return [...groups.values()].map((group) => ({
    kind: 'changes',
    label: foldAddresses(group.map(({ address }) => address)),
    change: group[0]!,
    changes: group,
    cause,
    isOnBase,
    underPlanned,
  }))
}

function sparedRows(spared: BareChange[]): Row[] {
  const worstFirst = spared.toSorted((a, b) => ACTIONS.indexOf(a.action) - ACTIONS.indexOf(b.action))
  return [...groupBy(worstFirst, groupOf).values()].map((group) => ({
    kind: 'spared',
    label: foldAddresses(group.map(({ address }) => address)),
    change: group[0]!,
  }))
}

function section(text: string, rows: Row[], nested: boolean): Row[] {
  return rows.length > 0 ? [{ kind: 'heading', text, nested }, ...rows] : []
}

const placesOf = (...ranges: (Range | undefined)[]): string => ranges.flatMap((range) => (range ? placeOf(range) : [])).join(' ')

/** What the filter finds an edit by. */
function wordsOf(edit: Edit): string {
  const { title, note, commit } = edit
  return [title, note, placesOf(siteOf(edit) ?? edit.oldRange), commit?.hash.slice(0, 7), commit?.subject, commit?.author].join(' ')
}

/** An action by every name that the workbench or Terraform has for it. */
function actionOf({ address, action, deposed, foreseen }: BareChange): string {
  const names = [
    action,
    actionWordsOf(action),
    actionWordsOf(action, foreseen),
    describeCount(action, 2).slice(2),
    action === 'delete' && 'deleted',
  ]
  return [address, ...names, deposed !== undefined && 'deposed'].filter(Boolean).join(' ')
}

/** What the filter finds a change by: its marks, and the lines that its own step cites. */
function changeWordsOf({ steps }: PlanResult, change: Change): string {
  const { declared, chains, knockOn, uncertain, cosmetic } = change
  const cited = chains.flatMap((chain) => steps[chain.steps.at(-1) ?? -1]?.ranges ?? [])
  return [actionOf(change), placesOf(declared, ...cited), knockOn && 'knock-on', uncertain && 'uncertain', cosmetic && 'cosmetic']
    .filter(Boolean)
    .join(' ')
}

/** `main.tf:4` is that line, and not line 41. */
function matcherOf(word: string): (text: string) => boolean {
  return /:\d+$/.test(word) ? (text) => `${text} `.includes(`${word} `) : (text) => text.includes(word)
}

/** A sweep of more changes than this starts closed. */
const MAX_SWEPT_SHOWN = 12

/** The lines of the Causes list. A cause that matches the filter keeps all of its changes. `toggled` holds the causes that the user has opened or closed. `spared` is given for a prediction. */
export function rowsOf(
  plan: PlanResult,
  filter: string,
  toggled: ReadonlySet<string>,
  spared?: BareChange[],
  familiar = NONE_FAMILIAR,
): Row[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean).map(matcherOf)
  const matches = (text: string): boolean => words.every((isIn) => isIn(text.toLowerCase()))
  const finds = (change: Change, about = ''): boolean => words.length === 0 || matches(`${about} ${changeWordsOf(plan, change)}`)
  const ids = causeIdsOf(plan)
  // In a prediction, the changes that typing brings must not hide among the rest.
  const isOpen = (at: number): boolean => {
    const { sweep, changes = [] } = plan.causes[at] ?? {}
    const startsClosed = sweep !== undefined && changes.length > MAX_SWEPT_SHOWN && changes.every((index) => isInPlan(plan.changes[index]))
    return words.length > 0 || toggled.has(ids[at]!) === startsClosed
  }
  const isPutAway = ({ chains: [chain] }: Change): boolean =>
    chain !== undefined && !!plan.causes[chain.cause]?.sweep && !isOpen(chain.cause)
  const newFirst = [...plan.causes.entries()].toSorted(([, a], [, b]) => Number(isFamiliar(a, familiar)) - Number(isFamiliar(b, familiar)))
  const causes = (onBase: boolean, planned = false): Row[] =>
    newFirst.flatMap(([at, cause]): Row[] => {
      if ((cause.onBase ?? false) !== onBase || (!onBase && isPlannedCause(plan, cause) !== planned)) return []
      const edit = editOf(plan, cause)
      const id = ids[at]!
      const about = `${cause.title} ${cause.kind} ${placesOf(cause.range)} ${edit ? wordsOf(edit) : ''}`
      const changes = cause.changes
        .flatMap((index) => plan.changes[index] ?? [])
        .map((change) => seenFrom(at, change))
        .filter((change) => finds(change, about))
      if (changes.length === 0 && !matches(about)) return []
      const open = isOpen(at)
      const shown = open ? changes : []
      return [
        { kind: 'cause', id, cause, edit, open },
        ...folded(
          shown.filter(({ knockOn }) => !knockOn),
          id,
          onBase,
          planned,
        ),
        ...section(
          'Knock-on',
          folded(
            shown.filter(({ knockOn }) => knockOn),
            id,
            onBase,
            planned,
          ),
          true,
        ),
      ]
    })
  const outputs = folded(plan.outputs.filter((output) => finds(output) && !isPutAway(output)))
  const moves = plan.moves
    .filter(({ summary, ranges }) => matches(`${summary} ${placesOf(...ranges)}`))
    .map((step): Row => ({ kind: 'move', step }))
  const told = new Set(plan.causes.map(({ edit }) => edit))
  const editIds = editIdsOf(plan)
  const edits = (belongs: (edit: Edit) => boolean): Row[] =>
    (plan.edits ?? []).flatMap((edit, at) =>
      !told.has(at) && belongs(edit) && matches(wordsOf(edit)) ? { kind: 'edit', id: editIds[at]!, edit } : [],
    )
  const own = (...effects: EditEffect[]): Row[] => edits(({ effect, onBase }) => !onBase && effects.includes(effect))
  return [
    ...causes(false),
    ...section('Would no longer happen', sparedRows((spared ?? []).filter((change) => matches(actionOf(change)))), false),
    ...section('Already in the last plan', causes(false, true), false),
    ...section('Outputs', outputs, false),
    ...section('Moves and imports', moves, false),
    ...section('Other edits', own('destroys', 'replaces', 'changes'), false),
    ...section('Edits that ride along', own('rides'), false),
    // In a prediction, an edit that leaves the state alone may well take back what was planned.
    ...section('Edits that change nothing', spared ? [] : own('none'), false),
    ...section(
      `Already pending on ${plan.baseline?.base ?? 'the base'}`,
      [...causes(true), ...edits(({ onBase }) => onBase === true)],
      false,
    ),
  ]
}
