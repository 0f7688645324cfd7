import path from 'node:path'
import { isConfiguration } from '../../core/config/module-files'
import type { FileContent, Params, Problem, RootSettings, WorkspaceState } from '../../shared/api'
import type { QueryName } from '../../shared/requests'
import { listTree } from '../files/tree'
import { ProblemError } from '../problem'
import { locate } from './access'
import type { Context } from './context'
import { Documents } from './documents'
import { Drafts } from './drafts'
import { Fixer } from './fixer'
import { Planner } from './planner'
import { RootState } from './root-state'
import { findRoots, layoutProblem } from './roots'
import { coalesced, Sequence } from './scheduling'
import { Watcher, type DiskChange } from './watcher'

const UNTRUSTED: Problem = {
  code: 'untrusted',
  title: 'Trust this folder to plan it',
  advice: 'A plan runs the providers and programs that the configuration names, with your credentials. The graph works without it.',
  remedy: 'trust',
}

const ARCHIVED: Problem = {
  code: 'archived',
  title: 'This source came with a plan file, so it cannot be planned',
  advice: 'Open a checkout to plan or fix it.',
}

interface Listing {
  files: string[]
  roots: string[]
}

async function scan(folder: string): Promise<Listing> {
  const files = await listTree(folder)
  return { files, roots: await findRoots(folder, files) }
}

/** One open folder, and the root module that is selected in it. */
export class Workspace {
  readonly folder: string
  readonly drafts: Drafts
  private readonly documents: Documents
  root: RootState
  planner: Planner
  fixer: Fixer
  private listing: Listing
  private layoutProblem: Problem | null = null
  private trusted: boolean
  private treeRevision: number
  private listed = ''
  private readonly isArchived: boolean
  private closed = false
  private loaded: Promise<void> = Promise.resolve()
  private due: DiskChange = { tree: false, inputs: false }
  private readonly catchUp = coalesced(() => this.transitions.add(() => this.readChanges()))
  /** Changes of root, settings and trust must not overlap. */
  private readonly transitions = new Sequence()
  private readonly watcher: Watcher
  private readonly context: Context

  /** `folder` has its links resolved. `archivedRoot` marks source from a binary plan, which is only to be read. Call `start` next. */
  static async open(context: Context, folder: string, archivedRoot?: string): Promise<Workspace> {
    return new Workspace(context, folder, await scan(folder), archivedRoot)
  }

  private constructor(context: Context, folder: string, listing: Listing, archivedRoot: string | undefined) {
    this.isArchived = archivedRoot !== undefined
    this.context = context
    this.folder = folder
    this.listing = listing
    this.trusted = context.store.preference('trusted', [folder]) === true
    this.treeRevision = context.nextRevision()
    this.drafts = new Drafts(context.home, folder)
    this.documents = new Documents(this.drafts, (file) => ({
      ...locate(folder, this.root.overview, file),
      ...(this.isArchived && { readOnly: true }),
    }))
    const last = archivedRoot ?? context.store.preference('root', [folder])
    ;[this.root, this.planner, this.fixer] = this.createRoot(
      last !== undefined && this.hasConfiguration(last) ? last : (listing.roots[0] ?? '.'),
    )
    this.watcher = new Watcher(folder, (change) => void this.diskChanged(change))
  }

  start(): Promise<void> {
    return this.transitions.add(() => this.loadRoot())
  }

  state(): WorkspaceState {
    const { root, planner } = this
    const { roots } = this.listing
    return {
      folder: this.folder,
      name: path.basename(this.folder),
      trusted: this.trusted,
      roots: roots.length === 0 || roots.includes(root.id.root) ? roots : [...roots, root.id.root],
      root: root.id.root,
      settings: root.settings,
      workspaces: planner.workspaces,
      currentWorkspace: root.workspace,
      terraform: planner.version,
      revision: root.revision,
      treeRevision: this.treeRevision,
      analysed: root.overview !== null || root.problem !== null,
      overview: root.overview,
      activity: planner.activity,
      plan: root.planStatus(),
      verdict: planner.graphCheck.verdict,
      appliedFix: this.fixer.applied && { summary: this.fixer.applied.summary },
      problem:
        this.layoutProblem ??
        root.problem ??
        (this.isArchived ? null : (planner.binaryProblem ?? this.obstacle() ?? planner.problem ?? this.watcher.problem)),
    }
  }

  /** The folder's files, and those of the modules that the root calls from elsewhere. */
  files(): string[] {
    return [...new Set([...this.listing.files, ...(this.root.overview?.files.filter(isConfiguration) ?? [])])].sort()
  }

  /** Why Terraform may not run here. */
  obstacle(): Problem | null {
    return this.layoutProblem ?? (this.isArchived ? ARCHIVED : this.trusted ? null : UNTRUSTED)
  }

  async query(name: QueryName, params: object, signal?: AbortSignal): Promise<unknown> {
    await this.loaded
    return this.root.queries.callUnless(signal, 'query', name, params)
  }

  /** Waits for the first analysis, which says what modules outside the folder may be opened. */
  async read(file: string): Promise<FileContent> {
    await this.loaded
    return this.documents.read(file)
  }

  selectRoot(root: string): Promise<void> {
    return this.transitions.add(async () => {
      if (!this.hasConfiguration(root)) {
        throw new ProblemError({
          code: 'unknown-root',
          title: `There is no configuration in ${root}`,
          advice: 'Choose a listed root module.',
        })
      }
      this.context.store.setPreference('root', [this.folder], root)
      if (root !== this.root.id.root) await this.switchRoot(root)
    })
  }

  updateSettings(changes: Partial<RootSettings>): Promise<void> {
    return this.transitions.add(async () => {
      const { root, planner } = this
      for (const file of changes.varFiles ?? []) locate(this.folder, root.overview, file)
      await planner.cancel()
      await root.writing(async () => {
        root.settings = { ...root.settings, ...changes }
        this.context.store.setPreference('settings', [this.folder, root.id.root], root.settings)
        if (changes.binary) planner.version = null
        await planner.locateBinary()
      })
      this.inputsChanged()
      await planner.resume()
    })
  }

  setTrust(trusted: boolean): Promise<void> {
    return this.transitions.add(async () => {
      this.trusted = trusted
      this.context.store.setPreference('trusted', [this.folder], trusted)
      this.context.changed()
      await (trusted ? this.planner.resume() : this.planner.cancel())
    })
  }

  openPlanFile(name: string, json: Uint8Array): Promise<void> {
    return this.transitions.add(() => this.planner.openFile(name, json))
  }

  closePlanFile(): Promise<void> {
    return this.transitions.add(() => this.planner.closeFile())
  }

  async setDraft(params: Params<'setDraft'>): Promise<void> {
    try {
      await this.documents.setDraft(params)
    } finally {
      await this.root.draftsChanged()
      this.inputsChanged()
    }
  }

  async save(params: Params<'saveFile'>): Promise<string> {
    const { root, planner } = this
    const before = root.fingerprint?.key
    const version = await root.writing(() => this.documents.save(params))
    // This also covers saving a template in mid-plan, and saving again to retry a run that failed.
    if (root.fingerprint?.key !== before || (!root.isPlanned() && !planner.activity)) planner.saved()
    this.inputsChanged()
    // Later than the reply, so that the editor knows the announced version as its own.
    setImmediate(() => void this.diskChanged({ tree: false, inputs: false }))
    return version
  }

  /** Runs a change that Whyform makes to the files, and tells the editor of it. */
  async rewriting(change: (fixer: Fixer) => Promise<void>): Promise<void> {
    await this.transitions.add(() => change(this.fixer))
    await this.diskChanged({ tree: false, inputs: false })
  }

  async close(): Promise<void> {
    this.closed = true
    await this.transitions.drained()
    await Promise.all([this.watcher.close(), this.closeRoot(), this.documents.drained()])
  }

  private hasConfiguration(directory: string): boolean {
    return this.listing.files.some((file) => isConfiguration(file) && path.posix.dirname(file) === directory)
  }

  private createRoot(root: string): [RootState, Planner, Fixer] {
    const analysis = new RootState(this.context, { folder: this.folder, root }, this.drafts)
    const planner = new Planner(this.context, analysis, () => this.obstacle())
    return [analysis, planner, new Fixer(analysis, planner, this.drafts)]
  }

  private async loadRoot(): Promise<void> {
    this.checkLayout()
    this.loaded = this.planner.locateBinary().then(() => this.root.diskChanged())
    await this.loaded
    this.inputsChanged()
    await this.planner.resume()
  }

  private async switchRoot(root: string): Promise<void> {
    await this.closeRoot()
    ;[this.root, this.planner, this.fixer] = this.createRoot(root)
    await this.loadRoot()
  }

  private async closeRoot(): Promise<void> {
    await Promise.all([this.planner.close(), this.root.close()])
  }

  private checkLayout(): void {
    this.layoutProblem = layoutProblem(this.folder, this.listing.files, this.listing.roots, this.root.id.root)
  }

  private async diskChanged(change: DiskChange): Promise<void> {
    this.due = { tree: this.due.tree || change.tree, inputs: this.due.inputs || change.inputs }
    // A failure here is one of the analysis, which shows it as the root's problem.
    await this.catchUp().catch(() => undefined)
  }

  private async readChanges(): Promise<void> {
    if (this.closed) return
    const { tree, inputs } = this.due
    this.due = { tree: false, inputs: false }
    const wasBlocked = this.layoutProblem !== null
    if (tree) {
      this.listing = await scan(this.folder)
      this.checkLayout()
      const [first] = this.listing.roots
      if (first !== undefined && !this.hasConfiguration(this.root.id.root)) await this.switchRoot(first)
      if (this.layoutProblem) await this.planner.cancel()
    }
    if (inputs) await this.root.diskChanged()
    if (wasBlocked && !this.layoutProblem) await this.planner.resume()
    this.inputsChanged()
    for (const change of await this.documents.changes()) this.context.emit('fileChanged', change)
  }

  private inputsChanged(): void {
    if (this.closed) return
    const { overview, fingerprint } = this.root
    const listed = [...this.files(), '', ...(fingerprint?.files ?? [])].join('\0')
    if (listed !== this.listed) {
      this.listed = listed
      this.treeRevision = this.context.nextRevision()
      this.watcher.follow(fingerprint?.files ?? [], overview?.moduleDirs.map((directory) => directory.path) ?? [])
    }
    this.context.changed()
  }
}
