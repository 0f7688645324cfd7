import type { Range } from '../base/range'

export type CompletionKind =
  | 'block'
  | 'type'
  | 'argument'
  | 'reference'
  | 'attribute'
  | 'function'
  | 'keyword'
  | 'value'
  | 'file'
  | 'folder'

export interface Completion {
  label: string
  kind: CompletionKind
  /** One short line of plain text, such as `string, required`. */
  detail?: string | undefined
  /** Plain text, never markup. */
  description?: string | undefined
  /** What replaces the range, for an editor without snippets. */
  text: string
  /** The same in the snippet syntax that Monaco and the language server protocol share. Its later lines are indented relative to its first. */
  snippet?: string | undefined
  /** What the range's text is matched against, where that is not the label. */
  filter?: string | undefined
  /** Set where it is not the list's. */
  range?: Range | undefined
  /** More can be offered straight after it, as after `var.`. */
  continues?: boolean | undefined
  deprecated?: boolean | undefined
}

/** It depends on what has been typed, so ask again after each character. */
export interface Completions {
  /** The word that is being typed. It is on one line, and holds the cursor. */
  range: Range
  /** The text in that range. */
  word: string
  /** Best first. */
  items: Completion[]
  /** The text may be meant as it stands, so Enter must not take an item that the user has not picked. */
  finished: boolean
}

/** The characters, besides those of names, after which an editor should ask. */
export const COMPLETION_TRIGGERS = ['.', '"', '/']
export const SIGNATURE_TRIGGERS = ['(', ',']

export interface Signature {
  /** Such as `join(separator string, …lists list(string)) string`. */
  label: string
  /** Plain text, never markup. */
  description: string
  /** Where each parameter starts and ends in the label, in UTF-16 units. */
  parameters: [number, number][]
  /** The one at the cursor. It is past the last when there are too many arguments. */
  active: number
}
