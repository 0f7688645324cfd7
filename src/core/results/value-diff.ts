export interface DiffLine {
  /** A `gap` stands for lines that are left out, and its text says how many. */
  kind: 'same' | 'removed' | 'added' | 'gap'
  /** Masked, and cut with `…` when long. Where white space is what differs, it is drawn: `·`, `→`, `␍`. */
  text: string
}

/** How a long or multi-line value differs: the lines that change with a few around them. It is short enough to show whole. */
export interface ValueDiff {
  /** `json` is laid out afresh with sorted keys, so that only its structure is compared. */
  format: 'text' | 'json'
  /** Empty when only the form differs, as `note` then says. */
  lines: DiffLine[]
  /** Such as `decoded from base64` or `line ends change from LF to CRLF`. */
  note?: string
}
