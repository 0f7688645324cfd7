import type { Range } from '../base/range'
import type { FileEdit } from './fix'

/** The two ends of a `moved` block, as it is written. */
export interface Move {
  from: string
  to: string
}

/** Edits that should leave the plan as it is. One that cannot be made is refused with a `UserError`. */
export interface Refactoring {
  /** Such as `Rename var.size to var.capacity`. */
  title: string
  /** Each `before` is the text on screen, saved or not. */
  edits: FileEdit[]
  moves: Move[]
  /** What could not be followed, and is left to the user. */
  caveats: string[]
}

export interface RenameTarget {
  /** The name alone, where it was asked about. */
  range: Range
  name: string
  /** Such as `aws_instance.web` or `var.size`. */
  address: string
}

/** What two trial plans say of a refactoring. It is `unproven` when the plan fails without it. */
export interface RefactoringProof {
  verdict: 'same' | 'differs' | 'errors' | 'unproven'
  /** Such as `no changes`. */
  outcome: string
  /** The differences between the plans, the errors or the limits of the proof, masked. */
  details: string[]
  /** It changes the module calls, so Terraform plans nothing until `init` has run. */
  needsInit: boolean
}

/** A change of shape for the blocks that a range touches. */
export interface Reshaping {
  kind: 'for-each' | 'into-module'
  range: Range
  /** The new module's name. */
  name?: string | undefined
}

/** It can be asked for as it is. Where it has a `name`, that is a free one to suggest to the user. */
export interface ReshapingOffer extends Reshaping {
  title: string
}
