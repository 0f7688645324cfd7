import { ACTION_SYMBOLS, type Action } from '../../base/actions'
import { placeOf } from '../../base/range'
import type { Row, Story } from './report'

export interface Box {
  text: string
  action: Action | undefined
  /** The index of the box whose arrow leads here. */
  from: number | undefined
  /** The row that the arrow stands for, and its place in the source. */
  via: number
  place: string
}

/** A story's first step and planned changes. The steps between them become the arrows. */
export function diagramOf({ rows, isList }: Story, most: number): { boxes: Box[]; omitted: number } {
  if (isList) return { boxes: [], omitted: 0 }
  const hasChanges = rows.some(({ step }) => step.action)
  const boxes: Box[] = []
  const leads: { from: number | undefined; via: number | undefined }[] = []
  const placeIn = (row: Row | undefined): string => (row?.step.ranges[0] ? placeOf(row.step.ranges[0]) : '')
  for (const [index, { step, label, parent }] of rows.entries()) {
    const { from, via = index } = (parent !== undefined && leads[parent]) || { from: undefined, via: undefined }
    const isBox = step.action !== undefined || parent === undefined || !hasChanges
    const text = step.action ? `${ACTION_SYMBOLS[step.action]} ${label}` : label
    leads.push(
      isBox ? { from: boxes.push({ text, action: step.action, from, via, place: placeIn(rows[via]) }) - 1, via: undefined } : { from, via },
    )
  }
  const shown = boxes.slice(0, most)
  // Boxes with no arrow would only repeat the list.
  return shown.some(({ from }) => from !== undefined) ? { boxes: shown, omitted: boxes.length - shown.length } : { boxes: [], omitted: 0 }
}
