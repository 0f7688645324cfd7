import { csvParseRows } from 'd3-dsv'
import type { Stretch, Unread } from './tree'

export interface Cell extends Stretch {
  value: string
}

export interface Row extends Stretch {
  cells: Cell[]
}

/** Each row has one cell for each of the header's, whose names are distinct. */
export interface Table {
  header: Row
  rows: Row[]
}

export function parseCsv(text: string): Table | Unread {
  // The library ends a line at a carriage return alone, and Terraform does not.
  if (/\r(?!\n)/.test(text)) return 'unsure'
  const rows: Row[] = []
  let at = 0
  // The library is lenient and gives no positions. Finding each field again, as it must be written, supplies both.
  for (const fields of csvParseRows(text)) {
    const start = at
    const cells: Cell[] = []
    for (const field of fields) {
      if (cells.length > 0 && text[at++] !== ',') return 'invalid'
      const isQuoted = text[at] === '"'
      const written = isQuoted ? `"${field.replaceAll('"', '""')}"` : field
      if (!text.startsWith(written, at) || (!isQuoted && field.includes('"'))) return 'invalid'
      cells.push({ start: at, end: (at += written.length), value: field.replaceAll('\r\n', '\n') })
    }
    if (at > start) rows.push({ start, end: at, cells })
    if (text[at] === '\r') at++
    if (at < text.length && text[at++] !== '\n') return 'invalid'
  }
  const [header, ...rest] = rows
  const width = new Set(header?.cells.map(({ value }) => value)).size
  return header && at === text.length && rows.every(({ cells }) => cells.length === width) ? { header, rows: rest } : 'invalid'
}
