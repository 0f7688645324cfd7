import type { Action, ActionCounts, Foreseen } from '../base/actions'
import type { Range } from '../base/range'
import type { NodeKind } from '../graph/types'
import type { BareChange, Change, PlanResult } from '../results/plan-result'
import type { Step } from '../results/step'

/** What a view shows of a plan or a prediction. Only the cascade of a cause needs it explained. */
export interface ShownChanges {
  changes: BareChange[]
  outputs: BareChange[]
  explain: () => PlanResult
}

/** `from` waits for `to`. */
export interface Dependency {
  from: string
  to: string
}

/** Where several routes join the two ends, the one that is written in `ranges` is meant. */
export interface CitedDependency extends Dependency {
  ranges?: Range[]
}

export type Direction = 'upstream' | 'downstream'

/** One route between two nodes, whichever of them waits for the other. */
export interface PathScope {
  kind: 'path'
  from: string
  to: string
  /** Its place in the answer to `routes`, or the last if an edit has left fewer. The shortest when missing. */
  route?: number | undefined
}

/** One way in which `from` waits for `to`. The steps run from cause to effect, so they begin at `to`. */
export interface Route extends Dependency {
  steps: Step[]
}

/** The part of the graph to draw. */
export type ViewScope =
  | { kind: 'overview' }
  | { kind: 'focus'; address: string; direction: Direction | 'both' }
  /** What a change to a block could reach. */
  | { kind: 'impact'; address: string }
  | PathScope
  /** The cascade of a cause, by its name in `causeIdsOf`. It is the overview while the plan has no causes, and for an empty state. */
  | { kind: 'cause'; id: string }
  /** The links of a finding that is no loop, by the id that the workbench gives it. */
  | { kind: 'finding'; finding: string; links: CitedDependency[] }
  /** The loop of a finding, by the id that the workbench gives it. */
  | { kind: 'cycle'; finding: string; links: CitedDependency[] }

/** The scopes that are cut from the graph. A cycle and a path are drawn step by step instead. */
export type GraphScope = Exclude<ViewScope, { kind: 'cycle' | 'path' }>

export interface ViewOptions<Of extends ViewScope = ViewScope> {
  scope: Of
  /** The modules that the user opened or closed, by address. The view decides for the rest. */
  expanded: Record<string, boolean>
  /** Draws locals, variables, outputs and every provider, instead of passing edges through them. */
  showValues: boolean
  /** Draws the last plan even while there is a prediction. */
  lastPlan?: boolean | undefined
}

export type Shape =
  | 'block'
  | 'expanded'
  | 'collapsed'
  /** A module with nothing to draw inside it in this view. */
  | 'empty'
  /** A module that is not installed. */
  | 'opaque'
  /** Stands for the blocks that did not fit. */
  | 'fold'
  /** A block that the plan changes and the source no longer holds. */
  | 'removed'

export interface ViewNode {
  /** The address, except for a fold. */
  id: string
  /** The expanded module that holds it. */
  parent: string | null
  kind: NodeKind | 'fold'
  shape: Shape
  name: string
  /** The line above the name: a resource's type, or how much a module holds. */
  caption: string
  /** Planned instances, summed over all that the node stands for. */
  actions: Partial<ActionCounts>
  /** In a prediction, how sure each action is: as sure as the least sure of its new instances. */
  foreseen?: Partial<Record<Action, Foreseen>>
  /** The view was asked for this node. */
  pinned: boolean
  /** Nothing that it stands for has an instance. */
  unused?: true
  /** For a closed module: the types of the resources in use, the most connected first. */
  holds?: string[]
}

/** `ordering` occurs only in a cycle: a link that no expression makes, such as one that the state recorded. */
export type ViewEdgeKind = 'reference' | 'implied' | 'provider' | 'depends_on' | 'ordering'

/** `from` waits for `to`, so the arrow is drawn from `to`. The `viewEdge` request lists the hops that it stands for. */
export interface ViewEdge extends Dependency {
  id: string
  kind: ViewEdgeKind
  /** For a module's `depends_on`: how many block-to-block dependencies the one entry creates. */
  count: number | null
  /** The expression or `depends_on` entry to select. In a cycle, missing for a link that the graph lacks. */
  range: Range | null
}

export interface View {
  /** Parents before children. */
  nodes: ViewNode[]
  edges: ViewEdge[]
  /** Says in words whatever was folded, left out or not found. Exported pictures repeat them, so they name no click or control. */
  notes: string[]
  /** What can be done about the notes in the workbench. */
  hints?: string[]
}

/** A list that is cut short where it would be too long to read. */
export interface Steps {
  steps: Step[]
  total: number
}

export interface NodeDetails {
  address: string
  kind: NodeKind
  range: Range | null
  /** A module whose source could not be read. */
  opaque: boolean
  /** The first of `changeCount` planned instances. */
  changes: Change[]
  changeCount: number
  dependencies: Steps
  dependents: Steps
}

export interface Match {
  address: string
  kind: NodeKind
}

/** Ids in a view. */
export interface Highlight {
  nodes: string[]
  edges: string[]
}

/** The instances of one block that are planned to undergo one action. */
export interface PlannedBlock {
  range: Range
  action: Action
  count: number
  /** The first of them, as `changeIdOf` names it. */
  change: string
  /** Set in a prediction. Changes that differ in it are counted apart. */
  foreseen?: Foreseen | undefined
}
