import type { FileSource } from '../config/types'
import type { Commit } from '../results/edit'

/** The files as they once were. */
export interface PastVersion {
  /** Such as `4f2a9c1` or `the run of 2026-03-01 14:02`. */
  label: string
  /** A file that it keeps no record of, such as an ignored one or an installed module's, reads as it is today. */
  source: FileSource
  /** False for a file that `source` can give only as it is today, in whole or in part. */
  records: (path: string) => boolean
}

export interface CommittedVersion extends PastVersion {
  /** The commit that made the files so. */
  commit: Commit
  /** For a merge: the commits that it brought in, newest first, in the manner of `History.commits`. */
  merged?: () => Iterable<CommittedVersion>
}

/** Where old versions of a root's files come from. All of it is lazy, as most plans need only the newest. */
export interface History {
  /** What the workbench's earlier runs planned, newest first. */
  runs(): Iterable<PastVersion>
  /** Along first parents from `HEAD`, each commit that touched what the root may read, newest first. The first has `HEAD`'s files. */
  commits(): Iterable<CommittedVersion>
  /** The merge base with the reference under review. Its label is that reference. */
  base?: CommittedVersion
  /** That reference itself, where it has commits that `HEAD` lacks. */
  baseTip?: CommittedVersion
  /** Why the commits may not reach back far enough, or are missing, and what would help. Ask after walking them. */
  shortfall(): string | undefined
}
