import type { Flavour } from '../core/base/version'
import type { GraphVerdict } from '../core/graph/types'
import type { Overview } from '../core/results/answers'
import type { PlanOutcome, RunOutcome, Tally } from '../core/results/outcome'
import type { PlanResult } from '../core/results/plan-result'

/** Something that stops work, with its cause and the next step. */
export interface Problem {
  code: string
  title: string
  advice: string
  /** The button to offer. */
  remedy?: 'init' | 'trust' | 'settings' | 'plan' | 'create-main'
}

export interface RootSettings {
  /** `auto` takes Terraform when both are installed. */
  binary: 'auto' | Flavour
  /** `null` leaves the choice to Terraform. */
  workspace: string | null
  /** Relative to the opened folder. */
  varFiles: string[]
  refresh: boolean
  planOnSave: boolean
}

export interface PlanStatus extends Tally {
  /** Edits cannot be predicted until a plan has run: this one was stored, and its values were not. */
  predictionsNeedPlan?: boolean
  /** Changes whenever the `plan` request would answer differently. */
  id: string
  /** Milliseconds since the epoch. */
  finishedAt: number
  /** `recorded` comes with an example and stands in when there is no Terraform. `file` was opened by the user. */
  source: 'run' | 'cache' | 'recorded' | 'file'
  /** Set when `source` is `file`. */
  fileName?: string
  /** Missing when the plan does not say. */
  workspace?: string
  /** The files, unsaved edits, settings or account may differ from those that were planned. */
  stale: boolean
  outcome: PlanOutcome
  /** With `errored`, what `outcome` is made from. They stay for clients of the first release. */
  status: PlanResult['status']
  /** Terraform stopped at an error, perhaps after planning a part. */
  errored: boolean
}

export interface Activity {
  kind: 'init' | 'plan' | 'graph' | 'fix' | 'downstream'
  startedAt: number
  message: string
}

/** What has become of the schema of one locked provider. */
export interface SchemaStatus {
  source: string
  version: string
  state: 'ready' | 'reading' | 'missing' | 'failed'
  /** Why it is missing, or how reading it failed. */
  reason?: string
}

export interface WorkspaceState {
  /** Absolute. Every other path in the API is relative to it, with forward slashes. */
  folder: string
  name: string
  trusted: boolean
  roots: string[]
  root: string
  settings: RootSettings
  /** The Git reference under review. */
  base: string | null
  workspaces: string[]
  /** The one that a plan uses, whether chosen in the settings or by Terraform. */
  currentWorkspace: string
  terraform: { flavour: Flavour; version: string } | null
  /** Rises whenever a query could answer differently: an edit, a new plan, another root. */
  revision: number
  /** Rises whenever `listFiles` or `listEmptyFolders` would answer differently. */
  treeRevision: number
  /** The first analysis of this root has ended, well or not. */
  analysed: boolean
  overview: Overview | null
  activity: Activity | null
  /** The last run, when it ended with nothing to show. `plan` is then an earlier one. */
  unfinished: { kind: 'init' | 'plan'; outcome: Extract<RunOutcome, 'cancelled' | 'failed'> } | null
  plan: PlanStatus | null
  verdict: GraphVerdict | null
  schemas: SchemaStatus[]
  /** The last fix that was applied, for as long as it can be undone. */
  appliedFix: { kind: 'fix' | 'refactoring'; summary: string } | null
  problem: Problem | null
}

/** One small edit to an example, whose prediction is telling. */
export interface Invitation {
  text: string
  /** What to do while no plan has worked. */
  first?: string | undefined
  file: string
  /** A regular expression for the part of a line to select there. An empty match places the cursor. */
  select: string
}

export interface Example {
  id: string
  title: string
  description: string
  invitation?: Invitation | undefined
}

export interface Appearance {
  /** `null` follows the system. */
  theme: 'light' | 'dark' | null
  /** By divider, the percentage that the pane before it takes. */
  splits: Record<string, number>
  hidden: ('sidebar' | 'editor' | 'details')[]
  /** Whether the editor shows values at the ends of lines. */
  valueHints?: boolean | undefined
  formatOnSave?: boolean | undefined
}

export interface OpenTabs {
  tabs: string[]
  active: string | null
}

export interface WorkbenchState {
  /** The folder that the browser host is confined to, beside the examples. */
  servedFolder: string | null
  recent: string[]
  examples: Example[]
  /** The id of the example that is open. */
  example: string | null
  /** Why results are not being stored, when they are not. */
  storeProblem: Problem | null
  workspace: WorkspaceState | null
}

export interface Draft {
  /** Names one editor of the file. Each has a draft of its own, so that two tabs never write over each other. */
  author: string
  text: string
  /** The version of the file that the edits began from. */
  base: string
}

/** A file or folder that can be restored. */
export interface Deletion {
  id: string
  path: string
  /** Milliseconds since the epoch. */
  deletedAt: number
}

export interface FileContent {
  text: string
  /** Identifies the bytes on disk. It is empty when there is no file. */
  version: string
  readOnly: boolean
  /** Latest first. */
  drafts: Draft[]
  /** The text of the latest draft. */
  draft?: string
  /** The file has changed on disk since that draft was begun. */
  draftOutdated?: boolean
}

export interface RunSummary extends Tally {
  id: number
  finishedAt: number
  outcome: PlanOutcome
  /** Missing from runs that the first release stored. */
  workspace?: string
  /** The run before it in the same workspace. */
  previous?: number
  /** The files whose masked text differs from that run's. */
  edited?: string[]
  /** The settings and account that differ from that run's, such as `refresh on → off`. */
  differences: string[]
}
