import type { PlanResult } from './plan-result'

/** What one root will plan once those that it reads are applied. Roots are named from the top of the repository. */
export interface ForeseenRoot {
  root: string
  workspace: string
  /** The roots that are applied before it, of those that it reads. */
  reads: string[]
  /** Missing when it could not be planned. */
  prediction?: PlanResult
  /** Why it could not. */
  failure?: string
}

export interface Downstream {
  /** In order of applying. */
  readers: ForeseenRoot[]
  /** What may be missing from them. */
  warnings: string[]
}

/** A block of another root that an output reaches. */
export interface ReaderBlock {
  root: string
  address: string
  /** The root and the output through which it is reached. */
  from: string
  output: string
  /** That it reads that root is a guess. */
  uncertain: boolean
}
