import type { Key, Path } from '../base/json'
import type { NodeKind } from '../graph/types'
import type { Span } from '../hcl/source'
import type { Scalar, Value } from './value'

/** The declaration, in one module instance, in which an expression is written. */
export interface Owner {
  address: string
  /** Its node in the graph. */
  block: string
  kind: NodeKind
}

/** A reference that a value passed through. */
export interface Hop {
  kind: 'hop'
  owner: Owner
  span: Span
}

/** Something that chose a value without being part of it: a condition, or an index. */
export interface Control {
  kind: 'control'
  trace: Trace
  /** What it could have chosen instead, or chosen from. */
  alternatives?: () => Value[]
  remark?: Remark | undefined
}

/** What a reader should be told of a choice. It adds no origins and no marks. */
export type Remark =
  /** The expression that chose, and what it gave. */
  | { kind: 'condition' | 'index' | 'filter'; owner: Owner; span: Span; gave: Value }
  /** A `for` expression's filter left elements out. */
  | { kind: 'dropped'; owner: Owner; span: Span; count: number }
  /** The value took the place of another: an earlier entry with its key, or an equal member of a set. */
  | { kind: 'overrides' | 'repeats'; lost: Value }

/** Terraform's own sensitive mark. */
export const MARKED = 1
/** Must not be shown. It outlasts Terraform's mark. */
export const HIDDEN = 2
/** Unknown to Whyform, but Terraform may tell it from what it knows of an unknown value: that it is not null, its prefix or its range. */
export const REFINABLE = 4

/** Changes the marks of what passes it. Read marks with the functions in `marks.ts`. */
export interface Marking {
  kind: 'marking'
  adds?: number
  lifts?: number
  /** Adds the marks of these, which are no origins of the value. */
  like?: () => Trace[]
}

/** The way from where a value is used to where it was made. A tree, so that extending it costs nothing. */
export type Route = Hop | Control | Marking | { kind: 'joined'; outer: Route; inner: Route }

/** Where a value, or a part of one, begins. */
export type Source =
  /** `value` is missing for a list or object, which decides only which elements there are. In a data file, `heads` are where those begin. */
  | { kind: 'literal'; owner: Owner; span: Span; value?: Scalar; heads?: () => Span[] }
  /** A root variable that was set outside the files. */
  | { kind: 'input'; owner: Owner; span: Span; value?: Scalar; by: 'flag' | 'environment' | 'unseen' }
  | { kind: 'attribute'; instance: string; path: Path; value?: Scalar; unknown: boolean }
  /** Which instances a resource has. `address` is the block within one module instance; `key` narrows it to one. */
  | { kind: 'instances'; address: string; key?: Key }
  /** Something about where Terraform runs: `path.cwd`, `abspath`, `pathexpand` or the workspace. */
  | { kind: 'surroundings'; owner: Owner; span: Span; name: string; value?: string }
  | { kind: 'impure'; owner: Owner; span: Span; name: string }
  | { kind: 'file'; owner: Owner; span: Span; path: string; value?: string }

export type Trace =
  | Source
  /** For text that was joined, `texts` holds what each of the first parts gave. */
  | { kind: 'all'; parts: Trace[]; texts?: string[] }
  | { kind: 'routed'; route: Route; inner: Trace }
  /** Everything in a collection, however deep. */
  | { kind: 'contents'; value: Value }

export const NO_TRACE: Trace = { kind: 'all', parts: [] }

export function allOf(parts: Trace[]): Trace {
  return parts.length === 1 && parts[0] ? parts[0] : { kind: 'all', parts }
}

export function joinRoutes(outer: Route | undefined, inner: Route | undefined): Route | undefined {
  return outer && inner ? { kind: 'joined', outer, inner } : (outer ?? inner)
}
