import { describeAuthorship, placeOfEdit, shortHash, type EditRow } from '../edits'

export const EDIT_HEADINGS = ['Where', 'Edit', 'Commit', 'What it does']

/** The cells of an edit's row, in the markup that Markdown and HTML share. `escape` keeps users' text text. */
export function editCells({ edit, effects }: EditRow, escape: (text: string) => string): string[] {
  const { title, note, commit, effect } = edit
  const destroys = effect === 'destroys' || effect === 'replaces'
  const told = effects.map((sentence, index) => (destroys && index === 0 ? `<b>${escape(sentence)}</b>` : escape(sentence)))
  return [
    `<code>${escape(placeOfEdit(edit))}</code>`,
    escape(title),
    commit ? `<code>${escape(shortHash(commit))}</code> ${escape(describeAuthorship(commit))}` : 'Not committed',
    [...told, ...(note ? [`<i>${escape(note)}</i>`] : [])].join('<br>'),
  ]
}
