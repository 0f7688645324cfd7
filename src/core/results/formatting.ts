import type { Range } from '../base/range'

export interface Formatting {
  /** With the line ends and byte order mark that it came with. */
  text: string
  /** The least that turns the text that was sent into `text`: in order, apart, and all placed in the text that was sent. */
  edits: { range: Range; text: string }[]
}
