import type { Action, ActionCounts, Foreseen } from '../base/actions'
import { lastOfEach } from '../base/collections'
import type { Path } from '../base/json'
import type { Diagnostic, Range } from '../base/range'
import type { Flavour } from '../base/version'
import type { Baseline, Edit } from './edit'
import type { Finding } from './finding'
import type { FixOffer } from './fix'
import type { Step } from './step'
import type { ValueDiff } from './value-diff'

/** One part of a resource that differs. Values are HCL text, shortened and masked. */
export interface AttributeChange {
  /** Such as `tags.cost_centre` or `ingress[0].cidr_blocks`. */
  path: string
  /** Missing when it is added. */
  before?: string
  /** Missing when it is removed or unknown. */
  after?: string
  /** Set for a long or multi-line value. Show it in place of `before` and `after`. */
  diff?: ValueDiff
  /** Known only after apply, so it may well turn out the same. */
  unknown: boolean
  forcesReplacement: boolean
}

/** One shortest chain from a cause to a change. */
export interface Chain {
  /** An index into `PlanResult.causes`. */
  cause: number
  /** The planned change at which it starts. */
  root: string
  /** Indexes into `PlanResult.steps`, from the cause to the change. */
  steps: number[]
  /** For an output with several causes: the parts of it that this one changes. */
  parts?: Path[]
}

/** A change without its reasons. */
export interface BareChange {
  address: string
  block: string
  action: Action
  deposed?: string | undefined
  foreseen?: Foreseen | undefined
}

export interface Change {
  /** The instance, such as `module.a["k"].t.n[0]`, or `output.name`. */
  address: string
  /** Its node in the graph, such as `module.a.t.n`. */
  block: string
  action: Action
  /** Its block's header. */
  declared?: Range
  /** The key of an old object that a failed replacement left behind. */
  deposed?: string
  /** A replacement that leaves the old object standing, outside the state. */
  forgetsOld?: true
  /** Terraform's own reason, in plain words. */
  reason?: string
  /** The provider configuration that it uses, when that is aliased or belongs to a module. */
  provider?: string
  /** Caused only by other planned changes. */
  knockOn: boolean
  /** Some step is a guess, or no cause was found. */
  uncertain: boolean
  /** The planned changes at which its chains start, each enough to cause it. Nearest first. */
  roots: string[]
  chains: Chain[]
  attributes: AttributeChange[]
  /** Indexes into `PlanResult.edits`: all that cause it, directly or through other changes, and all that ride along. */
  edits?: number[]
  /** Its old and new values differ only in white space, line ends or the order of JSON keys. */
  cosmetic?: true
  /** A replacement that creates the new object before it destroys the old. */
  createsFirst?: true
  /** It was already pending on the branch that is compared with. */
  onBase?: true
  /** Set in a prediction. */
  foreseen?: Foreseen
}

export type CauseKind =
  /** A literal, `.tfvars` line, default, reference or file. */
  | 'edit'
  /** A variable that is set by a flag or the environment. */
  | 'input'
  | 'every-run'
  | 'drift'
  /** A data source gives a new answer. */
  | 'data'
  /** Taint, `-replace`, a deposed object, an empty state, or state that no known version of the source gives. */
  | 'state'
  /** A path or the workspace, with no file edited. */
  | 'environment'
  /** A provider's new version. */
  | 'upgrade'
  /** The provider decided by itself. */
  | 'provider'
  /** A `check` block reads its data source on every run. */
  | 'check'
  | 'unexplained'

/** A cause that takes in everything: a plan of an empty state, or one made with `-destroy`. */
export type Sweep = 'first' | 'destroy'

/** One origin, with everything that it leads to. */
export interface Cause {
  kind: CauseKind
  /** Such as `tags.cost_centre is added`. */
  title: string
  range?: Range
  before?: string
  after?: string
  uncertain: boolean
  counts: ActionCounts
  /** Indexes into `PlanResult.changes`, most destructive first. */
  changes: number[]
  /** An index into `PlanResult.edits`, when it was found in the old source. */
  edit?: number
  sweep?: Sweep
  /** It was already pending on the branch that is compared with. */
  onBase?: true
}

/** A certain prediction that the real plan of the same text did not bear out. */
export interface Contradiction {
  address: string
  block: string
  foreseen: Action
  /** Missing when the plan leaves it alone. */
  planned?: Action
  /** Such as `The prediction was that aws_vpc.main would be updated, but in the plan it is replaced.` */
  summary: string
}

/** All that is kept of a plan. It is plain data with every secret already masked, so it can be stored and shown. */
export interface PlanResult {
  flavour: Flavour
  /** Missing when Terraform failed before it said. */
  terraformVersion?: string
  /** `partial`: errored or targeted. `failed`: there is no plan, only diagnostics. */
  status: 'complete' | 'partial' | 'failed'
  /** Terraform stopped at an error. Plan JSON says so without saying which. */
  errored?: boolean
  counts: ActionCounts
  changes: Change[]
  /** Root outputs that change. They are in no cause's `changes` or `counts`. */
  outputs: Change[]
  /** Moves and imports that change nothing else. */
  moves: Step[]
  /** Most destructive first. */
  causes: Cause[]
  /** Every edit since the baseline, most destructive first. Results of earlier releases have neither. */
  edits?: Edit[]
  baseline?: Baseline
  /** Shared by the chains, because most steps are on many of them. */
  steps: Step[]
  /** What the reader should know first: the plan is partial, or does not match the source. */
  warnings: string[]
  /** Where it parts from what the workbench had predicted, as certain, for the same text. */
  contradictions?: Contradiction[]
  /** Not yet proven. */
  fixes: FixOffer[]
  /** Terraform's errors, explained. */
  findings: Finding[]
  /** Terraform's own first line for each error that a finding explains. Only its output shows them. */
  explainedErrors?: string[]
  /** Its other errors and its warnings. */
  diagnostics: Diagnostic[]
}

/** The steps of a change's chains, each once; with `cause`, those of that cause alone. */
export function stepsOf({ steps }: PlanResult, { chains }: Change, cause?: number): Step[] {
  const indexes = chains.flatMap((chain) => (cause === undefined || chain.cause === cause ? chain.steps : []))
  // Keeping the last of each repeat puts a step after all the steps that lead to it.
  return lastOfEach(indexes).flatMap((index) => steps[index] ?? [])
}

/** The resources that a cause changes, or the outputs where it changes nothing else. */
export function chiefChangesOf({ causes, changes, outputs }: PlanResult, cause: Cause): Change[] {
  const own = cause.changes.flatMap((index) => changes[index] ?? [])
  return own.length > 0 ? own : outputs.filter(({ chains }) => chains.some((chain) => causes[chain.cause] === cause))
}

export const mayHaveRemoteCauses = ({ causes }: PlanResult): boolean => causes.some(({ kind }) => kind === 'data')
