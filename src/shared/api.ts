import type { QueryRequests } from '../core/api/queries'
import type { ActionCounts } from '../core/base/actions'
import type { Flavour } from '../core/base/version'
import type { GraphVerdict } from '../core/graph/types'
import type { ReportFormat, ReportOptions } from '../core/report/documents/report'
import type { Overview } from '../core/results/answers'
import type { ChangeSummary, Comparison } from '../core/results/compare'
import type { FileEdit, FixOffer, Proof } from '../core/results/fix'
import type { PlanResult } from '../core/results/plan-result'
import type { CommandId } from './commands'

/** Something that stops work, with its cause and the next step. */
export interface Problem {
  code: string
  title: string
  advice: string
  /** The button to offer. */
  remedy?: 'init' | 'trust' | 'settings' | 'plan'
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

export interface PlanStatus {
  /** Changes whenever the `plan` request would answer differently. */
  id: string
  /** Milliseconds since the epoch. */
  finishedAt: number
  /** `recorded` comes with an example and stands in when there is no Terraform. `file` was opened by the user. */
  source: 'run' | 'cache' | 'recorded' | 'file'
  /** Set when `source` is `file`. */
  fileName?: string
  /** The files, unsaved edits or settings differ from those that were planned. */
  stale: boolean
  status: PlanResult['status']
  /** Terraform stopped at an error, perhaps after planning a part. */
  errored: boolean
  counts: ActionCounts
}

export interface Activity {
  kind: 'init' | 'plan' | 'graph' | 'fix'
  startedAt: number
  message: string
}

export interface WorkspaceState {
  /** Absolute. Every other path in the API is relative to it, with forward slashes. */
  folder: string
  name: string
  trusted: boolean
  roots: string[]
  root: string
  settings: RootSettings
  workspaces: string[]
  /** The one that a plan uses, whether chosen in the settings or by Terraform. */
  currentWorkspace: string
  terraform: { flavour: Flavour; version: string } | null
  /** Rises whenever a query could answer differently: an edit, a new plan, another root. */
  revision: number
  /** Rises whenever the `listFiles` request would answer differently. */
  treeRevision: number
  /** The first analysis of this root has ended, well or not. */
  analysed: boolean
  overview: Overview | null
  activity: Activity | null
  plan: PlanStatus | null
  verdict: GraphVerdict | null
  /** The last fix that was applied, for as long as it can be undone. */
  appliedFix: { summary: string } | null
  problem: Problem | null
}

export interface Example {
  id: string
  title: string
  description: string
}

export interface Appearance {
  /** `null` follows the system. */
  theme: 'light' | 'dark' | null
  /** By divider, the percentage that the pane before it takes. */
  splits: Record<string, number>
  hidden: ('sidebar' | 'editor' | 'details')[]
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

export interface FileContent {
  text: string
  /** Identifies the bytes on disk. */
  version: string
  readOnly: boolean
  /** Unsaved text that survived a restart or a lost connection. */
  draft?: string
  /** The file has changed on disk since that draft was begun. */
  draftOutdated?: boolean
}

export interface RunSummary {
  id: number
  finishedAt: number
  counts: ActionCounts
}

/** What the renderer may ask. Each request takes one object. */
export interface WorkbenchRequests {
  state(params: object): WorkbenchState
  /** The browser host opens only the folder that it was started on, those under it, and the examples. */
  openFolder(params: { path: string }): null
  /** Opens a scratch copy, as the user left it unless `fresh`. */
  openExample(params: { id: string; fresh?: boolean }): null
  closeFolder(params: object): null
  selectRoot(params: { root: string }): null
  updateSettings(params: Partial<RootSettings>): null
  setTrust(params: { trusted: boolean }): null
  recallAppearance(params: object): Appearance
  rememberAppearance(params: Appearance): null
  recallTabs(params: object): OpenTabs
  /** Ignored when `folder` is no longer the open one. */
  rememberTabs(params: OpenTabs & { folder: string }): null
  listFiles(params: object): string[]
  readFile(params: { path: string }): FileContent
  /** Unsaved text, which the graph follows. `null` discards it. */
  setDraft(params: { path: string; text: string | null }): null
  listDrafts(params: object): string[]
  /** Fails with the code `conflict` when the file is no longer at `version`; `null` overwrites. */
  saveFile(params: { path: string; text: string; version: string | null }): { version: string }
  runPlan(params: object): null
  /**
   * Plan JSON is explained against the open root. A binary plan opens, read-only, with the source that it holds; `jsonBase64` is used
   * where Terraform cannot convert it. Neither needs trust or is stored, and each stays until it is closed or `runPlan` is asked.
   */
  openPlanFile(params: { name: string; base64: string; jsonBase64?: string }): null
  closePlanFile(params: object): null
  runInit(params: object): null
  /** Answers when the trial plans are done. `cancel` makes it fail with the code `cancelled`. */
  proveFix(params: { id: string }): { offer: FixOffer; proof: Proof; files: FileEdit[] }
  /** Only the fix that was last proven, if it helps and nothing has changed since. */
  applyFix(params: { id: string }): null
  undoFix(params: object): null
  exportReport(params: Omit<ReportOptions, 'repository'> & { format: ReportFormat }): string
  /** Latest first. */
  listRuns(params: object): RunSummary[]
  /** `sources` holds each file's path and masked text. */
  readRun(params: { id: number }): { result: PlanResult; sources: [string, string][] }
  /** `returned` lists the changes that came back although the state, and not the source, changed in between. */
  compareRuns(params: { before: number; after: number }): Omit<Comparison, 'kept'> & { returned: ChangeSummary[]; files: FileEdit[] }
  clearRuns(params: object): null
  cancel(params: object): null
  plan(params: object): PlanResult | null
  /** Terraform's messages from the current or last run, masked. */
  output(params: object): string[]
}

type Requests = WorkbenchRequests & QueryRequests
export type RequestName = keyof Requests
export type Params<Name extends RequestName> = Parameters<Requests[Name]>[0]
export type Result<Name extends RequestName> = ReturnType<Requests[Name]>

/** Failures travel as data, because IPC keeps only an error's message. */
export type Reply<Value> = { ok: true; value: Value } | { ok: false; problem: Problem }

export interface Events {
  state: WorkbenchState
  /** A file that was read has been changed on disk by anything, or deleted (`version` is `null`). */
  fileChanged: { path: string; version: string | null }
  output: { lines: string[]; reset: boolean }
  /** A native menu item was chosen. */
  command: { id: CommandId }
  /** Raised by the browser transport itself. */
  connection: { connected: boolean }
}

export interface RequestOptions {
  /** Once it is aborted, the request fails with the code `cancelled`. */
  signal?: AbortSignal
}

/** All that the renderer knows of its host. The desktop's preload exposes one as `window.whyform`. */
export interface Backend {
  request<Name extends RequestName>(name: Name, params: Params<Name>, options?: RequestOptions): Promise<Reply<Result<Name>>>
  /** Returns a function that stops listening. */
  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): () => void
  /** Present on the desktop only. */
  desktop?: {
    chooseFolder(): Promise<string | null>
    pathOf(file: unknown): string
  }
}
