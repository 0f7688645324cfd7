import type { Flavour } from '../plan/result'
import type { Diagnostic, Range } from '../range'
import type { Step } from '../step'

/** One value from outside the workspace's own `.tfvars` files. Later inputs win. */
export type VariableInput =
  | { kind: 'environment'; name: string; text: string }
  | { kind: 'flag'; name: string; text: string }
  /** Relative to the opened folder. */
  | { kind: 'file'; path: string }

export interface AnalysisOptions {
  /** The root module, relative to the opened folder; `.` for the folder itself. */
  root: string
  flavour: Flavour
  /** `TF_DATA_DIR`, relative to the opened folder. Defaults to `.terraform` in the root module. */
  dataDir?: string
  workspace?: string
  inputs?: VariableInput[]
}

export interface Overview {
  /** Resource and data blocks, across all modules. */
  blockCount: number
  /** The root module has a `backend` or `cloud` block. */
  hasBackend: boolean
  /** Module calls whose source has not been installed by `init`. */
  missingModules: { address: string; source: string; range: Range }[]
  /** Every module's directory, relative to the opened folder. Installed modules are read-only. */
  moduleDirs: { path: string; installed: boolean }[]
  /** Every file that the plan depends on: configuration, `.tfvars`, and files named in `file()` or `templatefile()`. */
  files: string[]
  diagnostics: Diagnostic[]
}

export interface PathAnswer {
  from: string
  to: string
  depends: boolean
  /** Shortest first. Steps run from `from` towards `to`. */
  paths: { steps: Step[] }[]
}

export interface ProviderAnswer {
  address: string
  /** The configuration, spelled as in state. */
  provider: string
  /** From the block outwards. */
  steps: Step[]
}

export interface Hover {
  range: Range
  /** Plain text, never markup. */
  title: string
  facts: { label: string; text: string }[]
}

/** How our graph compares with `terraform graph`. Each pair reads "from waits for to". */
export interface GraphVerdict {
  agrees: boolean
  resourceCount: number
  /** Only Terraform has these. Both lists hold the first 50. */
  missing: { from: string; to: string }[]
  /** Only Whyform has these. */
  invented: { from: string; to: string }[]
}

/** What one `plan` left behind. It holds secrets in clear text, so it must never be stored or logged. */
export interface PlanOutput {
  /** The output of `show -json`, when a plan was written. */
  json?: string
  /** The standard output of `plan -json`. */
  messages?: string
}
