import type { Key } from '../base/json'
import type { Range } from '../base/range'

/** One output of another root, and the expressions that name it. */
export interface OutputRead {
  name: string
  ranges: Range[]
}

/** One instance of `terraform_remote_state` or `tfe_outputs`. Roots and files are named from the top of the repository. */
export interface RootLink {
  reader: string
  /** The data source's instance, such as `module.m.data.terraform_remote_state.x["a"]`. */
  address: string
  /** Its `count` or `for_each` key. */
  key: Key | null
  range: Range
  /** The root that it reads. `null` when no root, or more than one, fits. */
  root: string | null
  /** The roots that fit equally well, when there are several. */
  candidates: string[]
  /** The workspace of `root` that it reads, where that is known and may be shown. */
  workspace: string | null
  /** The outputs that are named. One whose name cannot be computed, or that is only passed on with the rest, is missing. */
  outputs: OutputRead[]
  /** `set` is by a `whyform:reads` comment. */
  match: 'certain' | 'set' | 'guess' | 'none'
  /** Why it is a guess, or why there is no match. */
  why: string | null
}

export interface MappedRoot {
  root: string
  /** Its backend's type, or `cloud`. */
  backend: string
  /** Roots of one stage can be applied together, after all earlier stages. Counted from 1. */
  stage: number
  reads: string[]
  /** The edited files that it reads. */
  edited: string[]
  /** The affected roots that it reads. */
  through: string[]
  affected: boolean
}

export interface RootMap {
  /** In order of applying. */
  roots: MappedRoot[]
  links: RootLink[]
  /** Groups of roots that read each other, so that no order is right. */
  cycles: string[][]
  /** Roots whose configuration the edits delete. */
  removed: string[]
  warnings: string[]
}
