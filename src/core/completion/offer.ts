import type { Completion } from '../results/completion'
import type { Field } from './shapes'

export interface Candidate extends Omit<Completion, 'range'> {
  /** It also replaces this many units before the word, such as a dot. */
  before?: number
  /** Gives its snippet, which is too costly to make for every candidate. */
  scaffold?: () => string
}

/** What could stand at a place, before it is matched against what is typed. */
export interface Offer {
  /** Likeliest first. */
  candidates: Candidate[]
  /** The text that is matched, where that is not the name before the cursor. */
  typed?: string
  /** How many units after the cursor are replaced too. */
  after?: number
  /** What is typed may be right though it is not among the candidates. */
  isOpen?: boolean
  /** Something must be typed here, as after a dot. */
  isDemanded?: boolean
}

/** Makes the last tab stop the end, or all that is typed after it would stay highlighted as its text. */
export const ended = (snippet: string): string => snippet.replace(/\$\d+(?=[^$]*$)/, '$$0')

export const keywords = (...names: string[]): Candidate[] => names.map((name) => ({ label: name, kind: 'keyword', text: name }))

/** As it is written between quotes. */
export const escapeString = (text: string): string =>
  JSON.stringify(text)
    .slice(1, -1)
    .replaceAll(/([$%])\{/g, '$1$1{')

export function candidateOf(name: string, kind: Candidate['kind'], { detail, description, deprecated }: Field): Candidate {
  return { label: name, kind, text: name, detail, description, deprecated }
}

/** The length of the name that a text starts with. */
export const nameLength = (text: string): number => /^[\p{ID_Continue}-]*/u.exec(text)![0].length
