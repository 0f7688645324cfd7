import { UserError } from '../base/errors'
import { applyEdits, isEditable, type TextEdit } from '../fix/edits'
import type { FileEdit } from '../results/fix'
import { aligned } from './alignment'

/** Makes the edits, and lines up what they disturbed. */
export function finishedEdits(edits: TextEdit[]): FileEdit[] {
  const generated = edits.find(({ span }) => !isEditable(span))?.span.file.name
  if (generated)
    throw new UserError(
      `${generated} would have to change, and Whyform does not rewrite JSON.`,
      'Take the reference out of that file first.',
    )
  return applyEdits(edits).map((edit) => ({ ...edit, after: aligned(edit.path, edit.after, edit.before) }))
}
