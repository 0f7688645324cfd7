import type { Action, Foreseen } from '../base/actions'
import type { Key, Json, Mask, Path } from '../base/json'
import type { Flavour } from '../base/version'

export interface ValueChange {
  action: Action | 'no-op'
  before: Json
  after: Json
  afterUnknown: Mask
  beforeSensitive: Mask
  afterSensitive: Mask
  /** Of an output that is wholly known, in Terraform's JSON form of types. */
  type?: Json | undefined
  /** Set in a plan that Whyform foresees. */
  foreseen?: Foreseen | undefined
  /** In a foreseen plan, the parts that may well stay as they are, though they are marked unknown. */
  doubted?: Path[]
}

export interface Instance {
  address: string
  /** The address of its module instance; empty in the root. */
  module: string
  /** Its address without any instance key. */
  block: string
  /** The block's address within its module, such as `data.t.n`. */
  key: string
  index: Key | undefined
}

export interface InstanceChange extends Instance, ValueChange {
  deposed: string | undefined
  previousAddress: string | undefined
  importing: boolean
  /** Terraform's `action_reason`. */
  reason: string | undefined
  replacePaths: Path[]
  createsFirst: boolean
  /** A replacement that leaves the old object standing, outside the state. */
  forgetsOld: boolean
}

export interface StateInstance extends Instance {
  values: Json
  sensitive: Mask
  /** The blocks that it waited for when it was last applied. */
  dependsOn: string[]
}

/** The facts of a plan. It holds secrets in clear text, so it never leaves the analysis. */
export interface Plan {
  flavour: Flavour
  terraformVersion: string
  errored: boolean
  /** False after an error or `-target`. */
  complete: boolean
  /** No-ops included. */
  changes: InstanceChange[]
  drift: InstanceChange[]
  /** After refresh. Data sources that were read during the plan appear only here. */
  priorState: Map<string, StateInstance>
  outputs: Map<string, ValueChange>
  /** Which arrays of an instance are known to be sets, as plan JSON does not tell. */
  sets?: ReadonlyMap<string, Path[]>
  variables: Map<string, Json>
  sensitiveVariables: string[]
  /** Every resource block in the configuration that was planned, with the arguments that it sets. Dynamic blocks are not among them. */
  blocks: Map<string, string[]>
}

/** What one `plan` left behind. It holds secrets in clear text, so it must never be stored or logged. */
export interface PlanOutput {
  /** The output of `show -json`, when a plan was written. */
  json?: string
  /** The standard output of `plan -json`. */
  messages?: string
}
