import type { Overview } from '../../core/results/answers'
import type { Problem } from '../../shared/api'
import type { Context } from './context'
import { coalesced, Sequence } from './scheduling'
import { Watcher, type DiskChange } from './watcher'

/** Watches the folder and what its root reads, and gathers the changes that arrive while the last are being read. */
export class DiskFollower {
  /** Rises whenever the followed files differ. */
  treeRevision: number
  private listed = ''
  private due: DiskChange = { tree: false, inputs: false }
  private readonly catchUp: () => Promise<void>
  private readonly watcher: Watcher
  private readonly context: Context

  /** `read` takes its turn in `transitions`. */
  constructor(context: Context, folder: string, transitions: Sequence, read: (change: DiskChange) => Promise<void>) {
    this.context = context
    this.treeRevision = context.nextRevision()
    this.catchUp = coalesced(() => transitions.add(() => read(this.takeDue())))
    this.watcher = new Watcher(folder, (change) => void this.changed(change))
  }

  get problem(): Problem | null {
    return this.watcher.problem
  }

  async changed(change: DiskChange): Promise<void> {
    this.due = { tree: this.due.tree || change.tree, inputs: this.due.inputs || change.inputs }
    // A failure here is one of the analysis, which shows it as the root's problem.
    await this.catchUp().catch(() => undefined)
  }

  /** `files` are those on show, and `inputs` those that a plan reads. */
  follow(files: string[], inputs: string[], overview: Overview | null): void {
    const listed = [...files, '', ...inputs, '', ...(overview?.searchedDirs ?? [])].join('\0')
    if (listed === this.listed) return
    this.listed = listed
    this.treeRevision = this.context.nextRevision()
    this.watcher.follow(inputs, overview?.moduleDirs.map((directory) => directory.path) ?? [], overview?.searchedDirs ?? [])
  }

  close(): Promise<void> {
    return this.watcher.close()
  }

  private takeDue(): DiskChange {
    const { due } = this
    this.due = { tree: false, inputs: false }
    return due
  }
}
