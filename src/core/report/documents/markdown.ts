import { ACTION_SYMBOLS } from '../../base/actions'
import { listOf, plural } from '../../base/words'
import type { Finding } from '../../results/finding'
import type { ValueDiff } from '../../results/value-diff'
import { signedLines } from '../diff-text'
import { marksOf, type EditRow } from '../edits'
import { citationsOf, printableLine } from '../terminal'
import { diagramOf } from './diagram'
import { EDIT_HEADINGS, editCells } from './edit-table'
import { markdown, mermaid } from './escape'
import { describeCommit, describeProvenance } from './provenance'
import { chainRows, type Report, type Row, type Story } from './report'

/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_CHARACTERS = 63_000
const MAX_BOXES = 12
const MAX_ROWS = 40
const MAX_LISTED = 25

const code = (text: string): string => `<code>${markdown(text)}</code>`

function limited(lines: string[], most: number, noun: string): string[] {
  return lines.length > most ? [...lines.slice(0, most), `- … and ${plural(lines.length - most, `more ${noun}`)}`] : lines
}

/** The fence is longer than any in the text, so nothing in a value can close it. */
function fencedDiff(diff: ValueDiff): string[] {
  const lines = signedLines(diff).map(({ text }) => printableLine(text))
  const fence = '`'.repeat(Math.max(2, ...(lines.join().match(/`+/g) ?? []).map(({ length }) => length)) + 1)
  return [`${fence}diff`, ...lines, fence]
}

function editTable(rows: EditRow[]): string {
  const cells = [EDIT_HEADINGS, EDIT_HEADINGS.map(() => '---'), ...rows.slice(0, MAX_ROWS).map((row) => editCells(row, markdown))]
  const rest = rows.length > MAX_ROWS ? `\n\n… and ${plural(rows.length - MAX_ROWS, 'more edit')}` : ''
  return rows.length > 0 ? cells.map((row) => `| ${row.join(' | ')} |`).join('\n') + rest : ''
}

function rowLines(rows: Row[]): string[] {
  const lineOf = ({ step, depth }: Row): string => {
    const summary = step.action ? `${code(ACTION_SYMBOLS[step.action])} <b>${markdown(step.summary)}</b>` : markdown(step.summary)
    const sources = citationsOf(step).map(({ place, snippet }) => `${markdown(place)} ${code(snippet)}`)
    const parts = [summary + (step.uncertain ? ' (uncertain)' : ''), ...sources, ...(step.note ? [`<i>${markdown(step.note)}</i>`] : [])]
    const indent = '  '.repeat(Math.min(depth, 5))
    return [`${indent}- ${parts.join('<br>')}`, ...(step.diff ? fencedDiff(step.diff) : [])].join(`\n${indent}  `)
  }
  return limited(rows.map(lineOf), MAX_ROWS, 'step')
}

function mermaidLines(story: Story): string[] {
  const { boxes, omitted } = diagramOf(story, MAX_BOXES)
  if (boxes.length === 0) return []
  const lines = boxes.map(
    ({ text, from, place }, index) =>
      `  ${from === undefined ? '' : `n${from} -->${place && `|"${mermaid(place)}"|`} `}n${index}["${mermaid(text)}"]`,
  )
  return [
    '```mermaid',
    'flowchart TD',
    ...lines,
    '```',
    ...(omitted > 0 ? [`The diagram leaves out ${plural(omitted, 'change')}.`] : []),
    '',
  ]
}

function folded(title: string, lines: string[], open = false): string {
  return [`<details${open ? ' open' : ''}><summary>${title}</summary>`, '', ...lines, '', '</details>'].join('\n')
}

function findingSection({ severity, summary, rule, advice, steps }: Finding): string {
  return folded(
    `<b>${severity}:</b> ${markdown(summary)} ${code(rule)}`,
    [...rowLines(chainRows(steps)), '', markdown(advice)],
    severity === 'error',
  )
}

function listSection(title: string, lines: string[], noun: string): string {
  return lines.length > 0 ? [`**${title}**`, '', ...limited(lines, MAX_LISTED, noun)].join('\n') : ''
}

/** Made for a pull-request comment: what is destroyed comes first, and what does not fit is counted. */
export function markdownReport({
  headline,
  remark,
  product,
  provenance,
  warnings,
  plan,
  edits,
  stories,
  base,
  findings,
  providers,
  fixes,
}: Report): string {
  const destroyed = (plan?.changes ?? []).filter(({ action }) => action === 'delete' || action === 'replace')
  const destroyedLines = destroyed.map((change) => {
    const { action, address, chains } = change
    const marks = [...(change.uncertain && chains.length > 0 ? ['uncertain'] : []), ...(plan ? marksOf(plan, change) : [])].join(', ')
    const cause = plan?.causes[chains[0]?.cause ?? -1]?.title ?? 'no cause found'
    return `- ${code(`${ACTION_SYMBOLS[action]} ${address}`)} is ${action === 'delete' ? 'destroyed' : 'replaced'}: ${markdown(marks ? `${cause} (${marks})` : cause)}`
  })
  const storySection = (story: Story, isFirst: boolean): string =>
    folded(
      `<b>${markdown(story.title)}</b>${story.effects && `: ${story.effects}`}`,
      [...(story.origin ? [markdown(story.origin), ''] : []), ...mermaidLines(story), ...rowLines(story.rows)],
      isFirst && (story.destroys || !plan),
    )
  const candidates: [noun: string, section: string][] = [
    [
      'list',
      listSection(
        'Warnings',
        warnings.map((warning) => `- ${markdown(warning)}`),
        'warning',
      ),
    ],
    ['list', listSection('Destroyed or replaced', destroyedLines, 'object')],
    ['table', editTable(edits)],
    ...findings.filter(({ severity }) => severity === 'error').map((finding): [string, string] => ['finding', findingSection(finding)]),
    ...stories.map((story, index): [string, string] => [plan ? 'cause' : 'path', storySection(story, index === 0)]),
    ['table', base ? `#### ${markdown(base.title)}\n\n${editTable(base.edits)}`.trimEnd() : ''],
    ...(base?.stories ?? []).map((story): [string, string] => ['cause', storySection(story, false)]),
    [
      'list',
      listSection(
        'Fixes to try, with `whyform fix`',
        fixes.map(({ summary }) => `- ${markdown(summary)}`),
        'fix',
      ),
    ],
    ...findings.filter(({ severity }) => severity !== 'error').map((finding): [string, string] => ['finding', findingSection(finding)]),
    [
      'list',
      listSection(
        'Aliased or non-root providers',
        providers.map(({ provider, addresses }) => `- ${code(provider)}: ${markdown(listOf(addresses, 5))}`),
        'provider',
      ),
    ],
  ]

  const sections = [`### ${markdown(headline)}`, markdown(describeProvenance(provenance)), markdown(remark)]
  const omitted = new Map<string, number>()
  let size = sections.join().length
  for (const [noun, section] of candidates) {
    if (size + section.length > MAX_CHARACTERS) omitted.set(noun, (omitted.get(noun) ?? 0) + 1)
    else {
      sections.push(section)
      size += section.length + 2
    }
  }
  const leftOut = listOf(Array.from(omitted, ([noun, count]) => plural(count, noun)))
  if (leftOut) sections.push(`Left out to fit a comment: ${leftOut}. The HTML report has everything.`)
  sections.push(`<sub>Whyform, ${markdown(product)}${describeCommit(provenance, 12)}</sub>`)
  return `${sections.filter(Boolean).join('\n\n')}\n`
}
