import { ACTION_SYMBOLS, type Action } from '../base/actions'
import { groupBy } from '../base/collections'
import { describeCounts, listOf } from '../base/words'
import { relevantOffers } from '../fix/relevance'
import { MAX_INDENT, SWEEP_WORDS, sweepOf, type CascadeRow } from '../results/cascade'
import { foldAddresses } from '../results/fold'
import { describeOutcome, outcomeOf } from '../results/outcome'
import { stepsOf, type AttributeChange, type Cause, type Change, type PlanResult } from '../results/plan-result'
import type { Step } from '../results/step'
import { commitOfEdit, editRowsOf, originOf, pendingOnBase, placeOfEdit, type EditRow } from './edits'
import { offerLines } from './fixes'
import { headlineOf, remarksOf } from './headline'
import { storyteller } from './retelling'
import { citationLines, printable, printableLine, valueDiffLines, type Palette } from './terminal'

const MAX_DIFFS = 10
const MAX_ROOTS_NAMED = 3
const MAX_EDITS = 25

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
    ...valueDiffLines(step.diff, `${indent}  `, palette),
    ...(step.note ? [indent + palette.cyan(printableLine(step.note))] : []),
  ]
}

function rowLines({ step, depth, startsBranch, parent }: CascadeRow, index: number, rows: CascadeRow[], palette: Palette): string[] {
  const indent = '    '.repeat(Math.min(depth, MAX_INDENT))
  const lead = startsBranch && depth > 0 ? `${indent.slice(2)}└▶ ` : `${indent} `
  const lines = linkLines(step, lead, palette)
  const isInList = lines.length === 1 && rows[index - 1]?.parent === parent && rows[index + 1]?.parent !== index
  return startsBranch && index > 0 && !isInList ? ['', ...lines] : lines
}

function headingOf(result: PlanResult, cause: Cause, index: number, palette: Palette): string[] {
  const { title, counts, uncertain } = cause
  const sweep = sweepOf(result, index)
  const origin = sweep ? SWEEP_WORDS[sweep] : originOf(result, cause)
  if (result.causes.length === 1 && !origin) return []
  const effects = palette.dim(`(${describeCounts(counts)})`)
  const heading = `${palette.bold(`Cause ${index + 1}: ${printableLine(title)}`)} ${effects}${uncertain ? palette.yellow(' (uncertain)') : ''}`
  return [heading, ...(origin ? [`  ${printableLine(origin)}`] : []), '']
}

function changeLine({ action, address, deposed }: Change, remark: string, palette: Palette): string {
  return ` ${symbolOf(action, palette)} ${printableLine(address + (deposed ? ` (deposed object ${deposed})` : '') + remark)}`
}

function causeSections(result: PlanResult, onBase: true | undefined, palette: Palette): string[][] {
  const tell = storyteller(result)
  const sections = result.causes.flatMap((cause, index) => {
    const rows = cause.onBase === onBase ? tell(index) : []
    const lines = rows.flatMap((row, at) => rowLines(row, at, rows, palette))
    return rows.length > 0 ? [[...headingOf(result, cause, index, palette), ...lines]] : []
  })
  const untold = result.changes.filter((change) => change.onBase === onBase && change.chains.length === 0)
  const lines = untold.map((change) => changeLine(change, change.reason ? `: ${change.reason}` : '', palette))
  return [...sections, titled('No cause was found', lines, palette)]
}

function editLines({ edit, effects }: EditRow, palette: Palette): string[] {
  return [
    `  ${palette.dim(printableLine(placeOfEdit(edit)))}  ${printableLine(edit.title)}`,
    `      ${palette.dim(printableLine(commitOfEdit(edit)))}`,
    ...[...(edit.effect === 'none' ? [] : effects), ...(edit.note ? [edit.note] : [])].map(
      (line) => `      ${palette.cyan(printableLine(line))}`,
    ),
  ]
}

/** The edits under review that no cause has told of. */
function editSections(result: PlanResult, palette: Palette): string[][] {
  const untold = editRowsOf(result).filter(({ edit, isCause }) => !isCause && !edit.onBase)
  const idle = `Edits that change nothing${outcomeOf(result) === 'complete' ? '' : ' in the part that was planned'}`
  const groups = groupBy(untold, ({ edit: { effect } }) =>
    effect === 'none' ? idle : effect === 'rides' ? 'Edits that ride along' : 'Other edits',
  )
  return Array.from(groups, ([title, rows]) => {
    const rest = rows.length > MAX_EDITS ? [`  … and ${rows.length - MAX_EDITS} more, which --json lists`] : []
    return titled(title, [...rows.slice(0, MAX_EDITS).flatMap((row) => editLines(row, palette)), ...rest], palette)
  })
}

function baseSections(result: PlanResult, palette: Palette): string[][] {
  const sections = causeSections(result, true, palette).filter((section) => section.length > 0)
  return sections.length > 0 ? [[palette.bold(palette.yellow(`── Already ${printableLine(pendingOnBase(result))} ──`))], ...sections] : []
}

function outputLines(result: PlanResult, output: Change, inFull: boolean, palette: Palette): string[] {
  const steps = stepsOf(result, output)
  if (!inFull && output.chains.some(({ cause }) => result.causes[cause]?.sweep)) return [changeLine(output, '', palette)]
  if (steps.length > 0 && (inFull || !output.knockOn)) return steps.flatMap((step) => linkLines(step, ' ', palette))
  return [changeLine(output, output.roots.length > 0 ? ` follows from ${listOf(output.roots, MAX_ROOTS_NAMED)}` : '', palette)]
}

function attributeLines({ path, before, after, diff, unknown, forcesReplacement }: AttributeChange, palette: Palette): string[] {
  const values = diff ? '' : ` ${before ?? '(not set)'} → ${unknown ? '(known after apply)' : (after ?? '(not set)')}`
  const heading = `      ${printableLine(`${path}:${values}`)}${forcesReplacement ? palette.red('  # forces replacement') : ''}`
  return [heading, ...valueDiffLines(diff, '        ', palette)]
}

function diffSection({ changes }: PlanResult, palette: Palette): string[] {
  const differing = changes.filter(({ attributes }) => attributes.length > 0)
  if (differing.length > MAX_DIFFS) return []
  const lines = differing.flatMap((change) => [
    changeLine(change, '', palette),
    ...change.attributes.flatMap((each) => attributeLines(each, palette)),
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

/** With `address`, `result` has been narrowed to it, and is told in more detail. `opening` stands in for the headline. */
export function planText(result: PlanResult, address: string | undefined, palette: Palette, opening?: string[][]): string {
  const narrowed = address !== undefined
  const headline = result.changes.length > 0 ? palette.bold(printableLine(headlineOf(result))) : nothingChanges(result, address)
  const outputs = result.outputs.flatMap((output) => outputLines(result, output, narrowed, palette))
  const moves = result.moves.flatMap((step) => linkLines(step, ' ', palette))
  return [
    warningLines(result, palette),
    ...(opening ?? [[headline, ...remarksOf(result).map(printableLine)].filter(Boolean)]),
    ...causeSections(result, undefined, palette),
    ...editSections(result, palette),
    narrowed ? diffSection(result, palette) : [],
    providerSection(result, palette),
    titled('Outputs', outputs, palette),
    titled('Moves and imports', moves, palette),
    ...baseSections(result, palette),
    offerLines(relevantOffers(result), palette),
  ]
    .filter((section) => section.length > 0)
    .map((section) => section.join('\n'))
    .join('\n\n')
}
