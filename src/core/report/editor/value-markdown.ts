import type { ShownValue, ValueAnswer, ValueRow } from '../../results/value'
import { codeBlock, escapeMarkdown } from './markdown'
import { BASIS_WORDS, instancesOf, shapeOf } from './words'

const TABLE_ROWS = 6

/** Keeps to one line, and keeps the runs of spaces that a string may hold. */
const inline = (text: string): string => escapeMarkdown(text.replaceAll(/[\r\n]/g, ' ')).replaceAll(/ (?= )/g, '&nbsp;')

function cellOf({ status, text, before }: ShownValue): string {
  const now = status === 'known' ? inline(text) : `*${inline(text)}*`
  return before === undefined ? now : `${inline(before)} → ${now}`
}

function tableOf(answer: ValueAnswer, linkTo?: (row: ValueRow) => string): string {
  const { rows, chosen, total, more } = answer
  const chosenAt = rows.findIndex(({ id }) => id === chosen)
  const shown = chosenAt < TABLE_ROWS ? rows.slice(0, TABLE_ROWS) : [...rows.slice(0, TABLE_ROWS - 1), rows[chosenAt]!]
  const labelOf = (row: ValueRow): string => (linkTo ? `[${inline(row.label)}](${linkTo(row)})` : inline(row.label))
  const heading = `${more || total > shown.length ? `${shown.length} of ` : ''}${instancesOf(answer)}`
  return [
    `| | ${heading} | ${shown.some(({ before }) => before !== undefined) ? 'Before → after' : 'Value'} |`,
    '|-|:-|:-|',
    ...shown.map((row) => `| ${row.id === chosen ? '▸' : ''} | ${labelOf(row)} | ${cellOf(row)} |`),
  ].join('\n')
}

/** The value's part of a hover. `linkTo` gives the address that opens an instance, or else the chosen one, in the Value pane. */
export function valueMarkdown(answer: ValueAnswer, linkTo?: (row?: ValueRow) => string): string {
  const { rows, preview, notes, basis } = answer
  const chosen = rows.find(({ id }) => id === answer.chosen)
  if (!chosen) return notes.map(inline).join('\n\n')
  const whole = preview ?? chosen.text
  const changes = chosen.before !== undefined
  const isLong = whole.includes('\n')
  const shown =
    rows.length > 1
      ? [tableOf(answer, linkTo), isLong && codeBlock(whole)]
      : [
          changes && isLong && `Before: ${inline(chosen.before!)}`,
          chosen.status === 'known' ? codeBlock(changes && !isLong ? `${chosen.before} → ${whole}` : whole) : cellOf(chosen),
        ]
  const facts = [shapeOf(chosen), rows.length === 1 && chosen.label, BASIS_WORDS[basis]].flatMap((fact) => (fact ? inline(fact) : []))
  const origin = linkTo ? [`[Where does it come from?](${linkTo()} "Open in the Value pane")`] : []
  const sentences = [chosen.reason ?? [], notes].flat().map(inline)
  return [...shown, ...sentences, [...origin, ...facts].join(' · ')].filter(Boolean).join('\n\n')
}
