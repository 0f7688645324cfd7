import type { Diagnostic, Range } from '../base/range'
import type { RemoteBackend } from '../config/backend'
import type { Step } from './step'

export interface Overview {
  /** Resource and data blocks, across all modules. */
  blockCount: number
  /** The root module has a `backend` or `cloud` block. */
  hasBackend: boolean
  remoteBackend: RemoteBackend | null
  /** The root module has OpenTofu’s `encryption` block. */
  encrypts: boolean
  /** Module calls whose source has not been installed by `init`. */
  missingModules: { address: string; source: string; range: Range }[]
  /** Every module's directory, relative to the opened folder. Installed modules are read-only. */
  moduleDirs: { path: string; installed: boolean }[]
  /** Every file that the plan depends on: configuration, `.tfvars`, and those that functions read. */
  files: string[]
  /** The folders that `fileset()` searches, in which a new file may matter too. */
  searchedDirs: string[]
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
  /** What the provider, or Terraform, says of it. Plain text too. */
  description?: string
  facts: { label: string; text: string }[]
}
