import type { Span } from '../hcl/source'
import type { EditKind } from '../results/edit'

/** Where two versions of something differ. */
export interface Site {
  kind: EditKind
  /** The way to it, such as `billing.port`, `zones` or `aws_vpc.main.cidr_block`. Empty for a line of plain text or a whole file. */
  key: string
  /** In the new file: the changed value, or the whole of an added entry. Missing for a removal. */
  span?: Span
  /** The same in the old file. Missing for an addition. */
  oldSpan?: Span
  /** For a removal: an empty span in the new file, at what now follows the place. */
  gap?: Span
  /** An element of a list came or went, and those after it have moved. */
  shifts?: boolean
  /** Only comments or layout differ, which matters just where the file is used as plain text. */
  isLayout?: boolean
}

/** One edit to a data file. A text is `undefined` when the file is then not there. */
export interface TextEdit extends Site {
  /** The new text with this edit alone taken back. */
  undone(): string | undefined
  /** The old text with this edit alone made. */
  applied(): string | undefined
}
