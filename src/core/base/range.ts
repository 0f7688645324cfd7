/** As in Terraform's diagnostics: counted from 1, columns in characters rather than UTF-16 units. */
export interface Position {
  line: number
  column: number
}

/** `filename` is relative to the opened folder, with forward slashes. `end` is exclusive. */
export interface Range {
  filename: string
  start: Position
  end: Position
}

export interface Location extends Position {
  filename: string
}

export type Severity = 'error' | 'warning' | 'info'

export interface Diagnostic {
  severity: Severity
  summary: string
  detail: string
  range?: Range
  /** For one of Terraform's: the source line, and what it says of values, such as `local.ids is tuple with 2 elements`. */
  snippet?: string
  values?: string[]
}

export function placeOf({ filename, start }: Range): string {
  return `${filename}:${start.line}`
}

/** `text (main.tf:3)`, or the text alone. */
export function withPlace(text: string, range: Range | undefined): string {
  return range ? `${text} (${placeOf(range)})` : text
}

/** By file, and then from the top. What has no place comes last. */
export function inFileOrder(a: Range | undefined, b: Range | undefined): number {
  if (!a || !b) return Number(!a) - Number(!b)
  return a.filename === b.filename ? a.start.line - b.start.line || a.start.column - b.start.column : a.filename < b.filename ? -1 : 1
}

export function rangesOverlap(a: Range, b: Range): boolean {
  const isBefore = (one: Position, other: Position): boolean => (one.line - other.line || one.column - other.column) < 0
  return a.filename === b.filename && isBefore(a.start, b.end) && isBefore(b.start, a.end)
}
