import type { Range } from '../base/range'

export interface TextSearch {
  text: string
  matchCase: boolean
  /** In RE2's syntax, as for Terraform's `regex`. */
  isPattern: boolean
}

export interface TextMatch {
  range: Range
  /** The line around the match, masked. `match` is empty where masking took it, and all is missing where the file may hold a secret. */
  preview?: { before: string; match: string; after: string }
}

export interface TextMatches {
  matches: TextMatch[]
  /** There are more than were listed. */
  isCut: boolean
  /** How many files were left out for their size, or could not be read. */
  unsearched: number
}
