import type { Location, Position, Range } from '../base/range'
import type { Step } from './step'

/** What a question about a value is asked of. */
export type ValueSubject =
  /** `module` is a module instance such as `module.a["k"]`, or empty for the root. */
  | { kind: 'typed'; expression: string; module: string }
  /** The innermost expression at a place, or around a selection. `instance` is a row's `id`; the first row stands in for one that is gone. */
  | { kind: 'source'; at: Location; end?: Position | undefined; instance?: string | undefined }

/** The keys and indexes from a value to one of its parts. A set's elements are numbered in Terraform's order. */
export type ValuePath = (string | number)[]

/** A collection is `known` once its keys are, whatever it holds. */
export type ValueStatus = 'known' | 'after-apply' | 'needs-plan' | 'uncomputable' | 'fails' | 'sensitive'

/** A value or a part of one, safe to show. */
export interface ShownValue {
  status: ValueStatus
  /** One short line of HCL, cut with `…`, or the status in brackets, such as `(known after apply)`. */
  text: string
  /** Such as `string`, `list` or `object`. Absent unless the value is known. */
  type?: string
  /** How many elements a known collection has. */
  size?: number
  /** A sentence on why the value, or some part of it, is not shown. */
  reason?: string
  /** What it was, by the version of the source that is proven to give the state or else by the state itself. Missing unless it differs. */
  before?: string
}

export interface ValueRow extends ShownValue {
  /** Names the instance across edits, and across the expressions of one block or loop. */
  id: string
  /** Such as `module.net["a"].aws_subnet.this[0] · zone = "b"`. Empty where nothing repeats. */
  label: string
  /** The module instance, as a typed expression names it. */
  module: string
}

export interface ValueAnswer {
  /** The expression's text, masked and on one line. */
  expression: string
  /** Absent for a typed expression. */
  range?: Range
  /** Bounded. The chosen instance is always among them. With none, `notes` says why. */
  rows: ValueRow[]
  /** How many instances there are, or at least are if `more` is set. */
  total: number
  more?: boolean
  /** The `id` of the row that was asked for, or else of the first. */
  chosen?: string
  /** The chosen row's value as indented HCL, cut to a few lines. */
  preview?: string
  /** What the values rest on beside the source. */
  basis: 'source' | 'plan' | 'stale-plan'
  /** Sentences to show with the values, such as that they were read from a stale plan. */
  notes: string[]
}

export interface ValueNode extends ShownValue {
  path: ValuePath
}

/** One part of a value, and a page of its `size` elements. */
export interface ValuePage {
  node: ValueNode
  offset: number
  children: ValueNode[]
}

/** The parts whose key or value holds some text. */
export interface ValueMatches {
  matches: ValueNode[]
  total: number
}

export interface ValueCopy {
  text: string
  /** How many parts could not be given. Each is `null` in the text, in HCL with a comment. */
  withheld: number
}

/** Where a part comes from, or what uses it. */
export interface ValueSteps {
  steps: Step[]
  notes: string[]
}

/** Shown at the end of `line`. `at` is a place whose hover tells the rest. */
export interface ValueHint {
  line: number
  kind: 'value' | 'instances'
  status: ValueStatus
  text: string
  at: Location
  end: Position
}

export const MAX_VALUE_PAGE = 500
