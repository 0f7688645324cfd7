import { ACTION_SYMBOLS, type Action } from '../base/actions'
import { groupBy } from '../base/collections'
import { describeCounts, listOf } from '../base/words'
import { relevantOffers } from '../fix/relevance'
import { cascadeOf, summaryOf, type CascadeRow } from '../results/cascade'
import { foldAddresses } from '../results/fold'
import { describeOutcome, outcomeOf } from '../results/outcome'
import { stepsOf, type AttributeChange, type Cause, type Change, type PlanResult } from '../results/plan-result'
import type { Step } from '../results/step'
import { offerLines } from './fixes'
import { headlineOf, knockOnSummary } from './headline'
import { citationLines, printable, printableLine, type Palette } from './terminal'

/** Past this, more indentation only pushes the text off the screen. */
const MAX_DEPTH = 6
const MAX_DIFFS = 10
const MAX_ROOTS_NAMED = 3

const ACTION_COLOURS: Record<Action, keyof Palette> = {
  create: 'green',
  update: 'yellow',
  replace: 'magenta',
  delete: 'red',
  read: 'cyan',
  forget: 'red',
}

export function paintAction(action: Action, text: string, palette: Palette): string {
  return palette[ACTION_COLOURS[action]](text)
}

function symbolOf(action: Action | undefined, palette: Palette): string {
  return action ? palette.bold(paintAction(action, ACTION_SYMBOLS[action].padStart(2), palette)) : palette.dim(' │')
}

/** `lead` stands before the first line, and as many spaces before the rest. */
function linkLines(step: Step, lead: string, palette: Palette): string[] {
  const summary = printableLine(step.summary)
  const indent = ' '.repeat(lead.length + 5)
  return [
    `${lead}${symbolOf(step.action, palette)} ${step.action ? palette.bold(summary) : summary}${step.uncertain ? palette.yellow(' (uncertain)') : ''}`,
    ...citationLines(step, indent, palette),
    ...(step.note ? [indent + palette.cyan(printableLine(step.note))] : []),
  ]
}

function rowLines(row: CascadeRow, index: number, palette: Palette): string[] {
  const { step, depth, startsBranch, varies } = row
  const indent = '    '.repeat(Math.min(depth, MAX_DEPTH))
  const lead = startsBranch && depth > 0 ? `${indent.slice(2)}└▶ ` : `${indent} `
  const note = [step.note, varies && `These details are those of ${step.address}; the others differ.`].filter(Boolean).join(' ')
  return [...(startsBranch && index > 0 ? [''] : []), ...linkLines({ ...step, summary: summaryOf(row), note }, lead, palette)]
}

function headingOf({ title, counts, uncertain }: Cause, index: number, palette: Palette): string {
  const effects = palette.dim(`(${describeCounts(counts)})`)
  return `${palette.bold(`Cause ${index + 1}: ${printableLine(title)}`)} ${effects}${uncertain ? palette.yellow(' (uncertain)') : ''}`
}

function changeLine({ action, address, deposed }: Change, remark: string, palette: Palette): string {
  return ` ${symbolOf(action, palette)} ${printableLine(address + (deposed ? ` (deposed object ${deposed})` : '') + remark)}`
}

function causeSections(result: PlanResult, palette: Palette): string[][] {
  const told = new Set<number>()
  const sections = result.causes.flatMap((cause, index) => {
    const rows = cascadeOf(result, index)
    for (const row of rows) for (const change of row.changes) told.add(change)
    const heading = result.causes.length > 1 ? [headingOf(cause, index, palette), ''] : []
    return rows.length > 0 ? [[...heading, ...rows.flatMap((row, at) => rowLines(row, at, palette))]] : []
  })
  const untold = result.changes.filter((_, index) => !told.has(index))
  const lines = untold.map((change) => changeLine(change, change.reason ? `: ${change.reason}` : '', palette))
  return [...sections, titled('No cause was found', lines, palette)]
}

function outputLines(result: PlanResult, output: Change, inFull: boolean, palette: Palette): string[] {
  const steps = stepsOf(result, output)
  if (steps.length > 0 && (inFull || !output.knockOn)) return steps.flatMap((step) => linkLines(step, ' ', palette))
  return [changeLine(output, output.roots.length > 0 ? ` follows from ${listOf(output.roots, MAX_ROOTS_NAMED)}` : '', palette)]
}

function attributeLine({ path, before, after, unknown, forcesReplacement }: AttributeChange, palette: Palette): string {
  const diff = `${path}: ${before ?? '(not set)'} → ${unknown ? '(known after apply)' : (after ?? '(not set)')}`
  return `      ${printableLine(diff)}${forcesReplacement ? palette.red('  # forces replacement') : ''}`
}

function diffSection({ changes }: PlanResult, palette: Palette): string[] {
  const differing = changes.filter(({ attributes }) => attributes.length > 0)
  if (differing.length > MAX_DIFFS) return []
  const lines = differing.flatMap((change) => [
    changeLine(change, '', palette),
    ...change.attributes.map((each) => attributeLine(each, palette)),
  ])
  return titled('What differs', lines, palette)
}

/** The changes that do not go through a default configuration of the root module. */
function providerSection({ changes }: PlanResult, palette: Palette): string[] {
  const lines = [...groupBy(changes, ({ provider }) => provider)].flatMap(([provider, users]) => {
    if (provider === undefined) return []
    const stories = groupBy(users, ({ action, block }) => `${action} ${block}`).values()
    const lineOf = (alike: Change[]): string =>
      `   ${symbolOf(alike[0]?.action, palette)} ${printableLine(foldAddresses(alike.map(({ address }) => address)))}`
    return [`  ${palette.yellow(printableLine(provider))}`, ...Array.from(stories, lineOf)]
  })
  return titled('Through an aliased or non-root provider', lines, palette)
}

function titled(title: string, lines: string[], { bold }: Palette): string[] {
  return lines.length > 0 ? [bold(title), ...lines] : []
}

export function warningLines({ warnings }: PlanResult, palette: Palette): string[] {
  return warnings.map((warning) => `${palette.yellow('Warning')}: ${printable(warning)}`)
}

/** What to say when no resource changes. An incomplete plan cannot promise that nothing would. */
export function nothingChanges(result: PlanResult, address: string | undefined): string {
  const outcome = outcomeOf(result)
  if (outcome === 'complete') return noChangesIn(result, address, '')
  return `${describeOutcome(outcome)}. ${noChangesIn(result, address, ' in the part that was planned')}`.trimEnd()
}

function noChangesIn({ outputs, moves }: PlanResult, address: string | undefined, limit: string): string {
  if (outputs.length + moves.length > 0) return address === undefined ? `No resource is changed${limit}.` : ''
  return address === undefined ? `No changes${limit}.` : `${printableLine(address)} has no planned change${limit}.`
}

/** With `address`, `result` has been narrowed to it, and is told in more detail. */
export function planText(result: PlanResult, address: string | undefined, palette: Palette): string {
  const narrowed = address !== undefined
  const headline =
    result.changes.length > 0 ? [palette.bold(headlineOf(result)), knockOnSummary(result)] : [nothingChanges(result, address)]
  const outputs = result.outputs.flatMap((output) => outputLines(result, output, narrowed, palette))
  const moves = result.moves.flatMap((step) => linkLines(step, ' ', palette))
  return [
    warningLines(result, palette),
    headline.filter(Boolean),
    ...causeSections(result, palette),
    narrowed ? diffSection(result, palette) : [],
    providerSection(result, palette),
    titled('Outputs', outputs, palette),
    titled('Moves and imports', moves, palette),
    offerLines(relevantOffers(result), palette),
  ]
    .filter((section) => section.length > 0)
    .map((section) => section.join('\n'))
    .join('\n\n')
}
