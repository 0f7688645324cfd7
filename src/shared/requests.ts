import * as z from 'zod/mini'
import type { Range } from '../core/base/range'
import type { Impact } from '../core/impact/impact'
import type { Hover, PathAnswer, ProviderAnswer } from '../core/results/answers'
import type { ChangeSummary, Comparison } from '../core/results/compare'
import type { Completions, Signature } from '../core/results/completion'
import type { Downstream, ReaderBlock } from '../core/results/downstream'
import type { Finding } from '../core/results/finding'
import type { FileEdit, FixOffer, Proof } from '../core/results/fix'
import type { Formatting } from '../core/results/formatting'
import type { OutlineSymbol } from '../core/results/outline'
import type { PlanResult } from '../core/results/plan-result'
import type { EditMark, Forecast, Prediction } from '../core/results/prediction'
import type { Refactoring, RefactoringProof, RenameTarget, ReshapingOffer } from '../core/results/refactoring'
import type { RootMap } from '../core/results/root-map'
import type { TextMatches } from '../core/results/search'
import type { ValueAnswer, ValueCopy, ValueHint, ValueMatches, ValuePage, ValueSteps } from '../core/results/value'
import type { Highlight, Match, NodeDetails, PlannedBlock, Route, Steps, View } from '../core/view/types'
import {
  anyPath,
  appearance,
  byAddress,
  byId,
  ends,
  fileEdits,
  location,
  nothing,
  range,
  reportChoice,
  reportRequest,
  settingChanges,
  step,
  valuePart,
  valueSubject,
  viewOptions,
} from './schemas'
import type { Appearance, Deletion, FileContent, OpenTabs, RunSummary, WorkbenchState } from './state'

interface Declaration<Input, Output> {
  params: z.ZodMiniType<Input>
  /** Only its type is used. */
  result: Output | undefined
  /** Whether it may be sent again when a lost connection leaves its fate unknown. */
  repeatable: boolean
}

function returns<Output>(): Output | undefined {
  return undefined
}

function repeatable<Input, Output>(params: z.ZodMiniType<Input>, result: Output | undefined): Declaration<Input, Output> {
  return { params, result, repeatable: true }
}

function once<Input, Output>(params: z.ZodMiniType<Input>, result: Output | undefined): Declaration<Input, Output> {
  return { params, result, repeatable: false }
}

/** Whose edit it is. With no `author`, it continues the file's latest draft. */
const edit = z.object({
  path: anyPath,
  author: z.optional(z.string()),
  /** Another author's draft that this edit continues. It is left alone if its text has since changed. */
  replaces: z.optional(z.object({ author: z.string(), text: z.string() })),
})

/** Answered on the query thread, by the core's `queriesOf`. */
export const QUERIES = {
  view: repeatable(viewOptions, returns<View>()),
  /** Every hop behind an edge of that view, from the waiting end. `null` once an edit has removed the edge. */
  viewEdge: repeatable(z.extend(byId, { view: viewOptions }), returns<Steps | null>()),
  viewHighlight: repeatable(z.object({ view: viewOptions, at: z.union([step, location]) }), returns<Highlight>()),
  /** What a path scope can draw, shortest first, whichever end waits for the other. */
  routes: repeatable(ends, returns<Route[]>()),
  plannedBlocks: repeatable(z.object({ filename: z.string(), lastPlan: z.optional(z.boolean()) }), returns<PlannedBlock[]>()),
  /** What the text on screen would do. `null` with no plan in memory, or when nothing differs from it. Views and `plannedBlocks` follow it. */
  forecast: repeatable(nothing, returns<Forecast | null>()),
  /** The same with its chains, which takes longer. Ask only while they are on show. */
  prediction: repeatable(nothing, returns<Prediction | null>()),
  editMarks: repeatable(z.object({ filename: z.string() }), returns<EditMark[]>()),
  nodeDetails: repeatable(z.extend(byAddress, { lastPlan: z.optional(z.boolean()) }), returns<NodeDetails>()),
  searchNodes: repeatable(z.object({ text: z.string() }), returns<Match[]>()),
  /** Those of the source. A plan's are in its result. */
  findings: repeatable(nothing, returns<Finding[]>()),
  /** Those that need no plan. A plan's result has them all. */
  fixes: repeatable(nothing, returns<FixOffer[]>()),
  /** What one of those would write, unproven. `null` when the source does not allow it after all. */
  fixEdits: repeatable(byId, returns<{ edits: FileEdit[]; changesBehaviour: boolean; caveats: string[] } | null>()),
  impact: repeatable(byAddress, returns<Impact>()),
  /** What is named at a place, or else the block around it. */
  subjectAt: repeatable(location, returns<string | null>()),
  addressAt: repeatable(location, returns<string | null>()),
  /** `exportReport` adds the repository and the plan's origin to this. */
  report: repeatable(reportRequest, returns<string>()),
  hover: repeatable(location, returns<Hover | null>()),
  /** `null` in a comment, in plain text, and wherever nothing can be offered. */
  completions: repeatable(location, returns<Completions | null>()),
  signature: repeatable(location, returns<Signature | null>()),
  definition: repeatable(location, returns<Range[]>()),
  references: repeatable(location, returns<Range[]>()),
  /** `null` where nothing is named that can be renamed. A name in an installed module fails with the reason. */
  renameTarget: repeatable(location, returns<RenameTarget | null>()),
  /** It writes nothing. A name that is invalid or taken fails with the reason. */
  rename: repeatable(z.object({ at: location, name: z.string() }), returns<Refactoring>()),
  refactorings: repeatable(z.object({ range }), returns<ReshapingOffer[]>()),
  /** Takes one of those offers. It writes nothing, and fails with the reason where the result would not be safe. */
  refactor: repeatable(
    z.object({ kind: z.enum(['for-each', 'into-module']), range, name: z.optional(z.string()) }),
    returns<Refactoring>(),
  ),
  outline: repeatable(z.object({ filename: anyPath }), returns<OutlineSymbol[]>()),
  path: repeatable(ends, returns<PathAnswer>()),
  /** Fails for anything but a resource, data source or action. */
  provider: repeatable(byAddress, returns<ProviderAnswer>()),
  /** `null` where no expression is. A typed expression that is malformed, or names what is not declared, fails with a message for the user. */
  value: repeatable(z.object({ subject: valueSubject, rows: z.optional(z.int()) }), returns<ValueAnswer | null>()),
  /** At most `MAX_VALUE_PAGE` elements at a time. Like those below, it is `null` once an edit has removed the part. */
  valuePage: repeatable(z.extend(valuePart, { offset: z.int(), limit: z.int() }), returns<ValuePage | null>()),
  valueSearch: repeatable(z.object({ subject: valueSubject, text: z.string() }), returns<ValueMatches | null>()),
  valueCopy: repeatable(z.extend(valuePart, { format: z.enum(['hcl', 'json']) }), returns<ValueCopy | null>()),
  valueOrigin: repeatable(valuePart, returns<ValueSteps | null>()),
  valueUses: repeatable(valuePart, returns<ValueSteps | null>()),
  /** The addresses in which an expression can be typed. The root's is empty, and first. */
  moduleInstances: repeatable(nothing, returns<string[]>()),
  /** Both lines are included. */
  valueHints: repeatable(z.object({ filename: z.string(), fromLine: z.int(), toLine: z.int() }), returns<ValueHint[]>()),
}

/** All that the renderer may ask. What is no query is answered by the workbench's `handlersFor`. */
export const REQUESTS = {
  ...QUERIES,
  state: repeatable(nothing, returns<WorkbenchState>()),
  /** The browser host opens only the folder that it was started on, those under it, and the examples. */
  openFolder: repeatable(z.object({ path: anyPath }), returns<null>()),
  /** Opens a scratch copy, as the user left it unless `fresh`. */
  openExample: once(z.extend(byId, { fresh: z.optional(z.boolean()) }), returns<null>()),
  closeFolder: repeatable(nothing, returns<null>()),
  selectRoot: repeatable(z.object({ root: anyPath }), returns<null>()),
  /** Its paths start at the top of the repository, and `here` is the open folder among them. */
  rootMap: repeatable(nothing, returns<RootMap & { here: string }>()),
  updateSettings: repeatable(settingChanges, returns<null>()),
  /** Asks Terraform again, beside whatever is running. */
  listWorkspaces: repeatable(nothing, returns<string[]>()),
  /** Git's branches and tags. */
  listReferences: repeatable(nothing, returns<string[]>()),
  /** Counts the edits from the merge base with a Git reference, or with `null` from what was applied, and explains the plan again. */
  setBase: repeatable(z.object({ base: z.nullable(z.string().check(z.regex(/^[^\0\n]+$/))) }), returns<null>()),
  setTrust: repeatable(z.object({ trusted: z.boolean() }), returns<null>()),
  recallAppearance: repeatable(nothing, returns<Appearance>()),
  rememberAppearance: repeatable(appearance, returns<null>()),
  recallTabs: repeatable(nothing, returns<OpenTabs>()),
  /** Ignored when `folder` is no longer the open one. */
  rememberTabs: repeatable(z.object({ folder: anyPath, tabs: z.array(anyPath), active: z.nullable(anyPath) }), returns<null>()),
  listFiles: repeatable(nothing, returns<string[]>()),
  /** `listFiles` tells of the others. */
  listEmptyFolders: repeatable(nothing, returns<string[]>()),
  /** It is empty. Like the next two, this makes any missing parents, and fails with the code `exists` rather than replace anything. */
  createFile: once(z.object({ path: anyPath }), returns<null>()),
  createFolder: once(z.object({ path: anyPath }), returns<null>()),
  /** A file or a folder. Drafts follow it. */
  renamePath: once(z.object({ from: anyPath, to: anyPath }), returns<null>()),
  /** Moves a file or a folder, with its drafts, to Whyform's own trash. */
  deletePath: once(z.object({ path: anyPath }), returns<Deletion>()),
  /** Latest first. */
  listDeleted: repeatable(nothing, returns<Deletion[]>()),
  restoreDeleted: once(byId, returns<null>()),
  /** Runs `fmt` on the text, in a trusted folder only, and writes nothing. A syntax error or a missing program fails with `not-formatted`. */
  formatText: repeatable(z.object({ path: anyPath, text: z.string() }), returns<Formatting>()),
  /** Within lines, drafts included. It leaves out state, plans and binary files, and masks what it quotes. */
  searchFolder: repeatable(
    z.object({ text: z.string().check(z.minLength(1), z.maxLength(1000)), matchCase: z.boolean(), isPattern: z.boolean() }),
    returns<TextMatches>(),
  ),
  readFile: repeatable(z.object({ path: anyPath }), returns<FileContent>()),
  /** Unsaved text, which the graph follows. `null` discards it. A draft keeps the `base` that it began with. */
  setDraft: repeatable(z.extend(edit, { text: z.nullable(z.string()), base: z.optional(z.string()) }), returns<null>()),
  /** For a host whose editor saves by itself: answers once the analysis has caught up with the disk. */
  rereadFiles: repeatable(nothing, returns<null>()),
  listDrafts: repeatable(nothing, returns<string[]>()),
  /**
   * Fails with the code `conflict` unless the file is at `version`, and at the base of the draft that is being saved. `overwrites` names
   * the one other version that the user chose to replace. A script that has read no version sends `null`.
   */
  saveFile: once(
    z.extend(edit, { text: z.string(), version: z.nullable(z.string()), overwrites: z.optional(z.string()) }),
    returns<{ version: string }>(),
  ),
  /** With `waits`, it answers when the run has ended or been replaced, and not once it has begun. */
  runPlan: repeatable(z.object({ waits: z.optional(z.boolean()) }), returns<null>()),
  /** A part of a plan file, in order. `offset` counts the bytes sent before it under the same `id`. */
  uploadPart: once(z.extend(byId, { offset: z.int(), base64: z.string() }), returns<null>()),
  /**
   * Plan JSON is explained against the open root, as is a binary plan of that root's source and workspace. Any other opens, read-only,
   * with the source that it holds; `jsonBase64` spares converting it. `upload` and `jsonUpload` name the parts that come before each
   * text. Neither form needs trust or is stored, and each stays until it is closed or `runPlan` is asked.
   */
  openPlanFile: once(
    z.object({
      name: z.string(),
      base64: z.string(),
      upload: z.optional(z.string()),
      jsonBase64: z.optional(z.string()),
      jsonUpload: z.optional(z.string()),
    }),
    returns<null>(),
  ),
  closePlanFile: once(nothing, returns<null>()),
  runInit: repeatable(nothing, returns<null>()),
  /** Answers when the trial plans are done. `cancel` makes it fail with the code `cancelled`. */
  proveFix: repeatable(byId, returns<{ offer: FixOffer; proof: Proof; files: FileEdit[] }>()),
  /** Only the fix that was last proven, if it helps and nothing has changed since. */
  applyFix: once(byId, returns<null>()),
  /** Plans the roots that read this one, and foresees them once its plan is applied. `cancel` makes it fail with the code `cancelled`. */
  downstream: repeatable(nothing, returns<Downstream>()),
  /** The blocks of other roots that these outputs could change. It runs nothing. */
  readerBlocks: repeatable(z.object({ addresses: z.array(z.string()) }), returns<ReaderBlock[]>()),
  /** Plans the text on screen without and with the edits, in a private copy. */
  proveRefactoring: repeatable(z.object({ edits: fileEdits }), returns<RefactoringProof>()),
  /** Writes all the files or none. They must be saved, and hold each edit's `before`. `undoFix` takes it back. */
  applyRefactoring: once(z.object({ title: z.string(), edits: fileEdits }), returns<null>()),
  undoFix: once(nothing, returns<null>()),
  exportReport: repeatable(reportChoice, returns<string>()),
  /** Latest first. */
  listRuns: repeatable(nothing, returns<RunSummary[]>()),
  /** `sources` holds each file's path and masked text. */
  readRun: repeatable(z.object({ id: z.int() }), returns<{ result: PlanResult; sources: [string, string][] }>()),
  /** `returned` lists the changes that came back although the state, and not the source, changed in between. */
  compareRuns: repeatable(
    z.object({ before: z.int(), after: z.int() }),
    returns<Omit<Comparison, 'kept'> & { returned: ChangeSummary[]; files: FileEdit[]; differences: string[] }>(),
  ),
  clearRuns: once(nothing, returns<null>()),
  cancel: repeatable(nothing, returns<null>()),
  plan: repeatable(nothing, returns<PlanResult | null>()),
  /** Each file that the plan on show cites, with the text that was planned. That is masked where only a stored run still has it. */
  plannedTexts: repeatable(nothing, returns<[string, string][]>()),
  /** Terraform's messages from the current or last run, masked. */
  output: repeatable(nothing, returns<string[]>()),
}

export type RequestName = keyof typeof REQUESTS
export type QueryName = keyof typeof QUERIES
type AllParams = { [Name in RequestName]: z.output<(typeof REQUESTS)[Name]['params']> }
export type Params<Name extends RequestName> = AllParams[Name]
export type Result<Name extends RequestName> = Exclude<(typeof REQUESTS)[Name]['result'], undefined>
