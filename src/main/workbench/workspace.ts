import path from 'node:path'
import { relativePath } from '../../core/base/paths'
import { isConfiguration } from '../../core/config/module-files'
import type { ViewOptions } from '../../core/view/types'
import type { FileContent, Params, Problem, Result, RootSettings, WorkspaceState } from '../../shared/api'
import { afterRename } from '../../shared/paths'
import type { QueryName } from '../../shared/requests'
import { ProblemError } from '../problem'
import { findProgram } from '../terraform/binary'
import { locate } from './access'
import type { Context } from './context'
import { DiskFollower } from './disk-follower'
import { Documents } from './documents'
import { Drafts } from './drafts'
import { FileOperations } from './file-operations'
import type { Fixer } from './fixer'
import { hasConfiguration, scan, type Listing } from './listing'
import { openRoot, type OpenRoot } from './open-root'
import type { RootState } from './root-state'
import { layoutProblem, withoutFixtures } from './roots'
import { Sequence } from './scheduling'
import type { DiskChange } from './watcher'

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

/** The queries that may need the slow parts of a prediction, and so give way to typing and to all other queries. */
function isPatient(name: QueryName, params: Partial<ViewOptions> & { view?: ViewOptions }): boolean {
  return name === 'prediction' || name === 'editMarks' || (params.view ?? params).scope?.kind === 'cause'
}

/** One open folder, and the root module that is selected in it. */
export class Workspace {
  readonly folder: string
  readonly drafts: Drafts
  private readonly documents: Documents
  readonly operations: FileOperations
  selected: OpenRoot
  listing: Listing
  private layoutProblem: Problem | null = null
  /** The files of other roots that the map or a definition has led to. */
  private readonly cited = new Set<string>()
  trusted: boolean
  private readonly isArchived: boolean
  private closed = false
  private loaded: Promise<void> = Promise.resolve()
  /** Changes of root, settings and trust must not overlap. */
  private readonly transitions = new Sequence()
  private readonly disk: DiskFollower
  private readonly context: Context

  /** `folder` has its links resolved. `isArchived` marks source from a binary plan, which is only to be read. Call `start` next. */
  static async open(context: Context, folder: string, isArchived = false): Promise<Workspace> {
    return new Workspace(context, folder, await scan(folder), isArchived)
  }

  private constructor(context: Context, folder: string, listing: Listing, isArchived: boolean) {
    this.isArchived = isArchived
    this.context = context
    this.folder = folder
    this.listing = listing
    this.trusted = context.store.preference('trusted', [folder]) === true
    this.drafts = new Drafts(context.home, folder)
    this.documents = new Documents(
      this.drafts,
      (file) => ({
        ...locate(folder, this.root.overview, file, this.cited),
        ...(this.isArchived && { readOnly: true }),
      }),
      (file) => context.emit('draftsChanged', { path: file }),
    )
    this.operations = new FileOperations(context, folder, this.documents, this.drafts)
    const last = isArchived ? '.' : context.store.preference('root', [folder])
    this.selected = this.createRoot(last !== undefined && hasConfiguration(this.listing, last) ? last : (listing.roots[0] ?? '.'))
    this.disk = new DiskFollower(context, folder, this.transitions, (change) => this.readChanges(change))
  }

  get root(): RootState {
    return this.selected.root
  }

  start(): Promise<void> {
    return this.transitions.add(() => this.loadRoot())
  }

  state(): WorkspaceState {
    const { root, planner, toolchain, jobs } = this.selected
    const roots = withoutFixtures(this.listing.roots)
    return {
      folder: this.folder,
      name: path.basename(this.folder),
      trusted: this.trusted,
      roots: roots.length === 0 || roots.includes(root.id.root) ? roots : [...roots, root.id.root],
      root: root.id.root,
      settings: { ...root.settings, planOnSave: root.plansOnSave() },
      base: root.base ?? null,
      workspaces: toolchain.workspaces,
      currentWorkspace: root.workspace,
      terraform: toolchain.version,
      revision: root.revision,
      treeRevision: this.disk.treeRevision,
      analysed: root.overview !== null || root.problem !== null,
      overview: root.overview,
      activity: jobs.activity,
      unfinished: jobs.unfinished,
      plan: root.planStatus(),
      verdict: planner.steps.graphCheck.verdict,
      schemas: this.selected.schemas.statuses,
      appliedFix: this.selected.fixer.applied && { kind: this.selected.fixer.applied.kind, summary: this.selected.fixer.applied.summary },
      problem:
        this.layoutProblem ??
        root.problem ??
        this.selected.fixer.problem ??
        (this.isArchived ? null : (toolchain.binaryProblem ?? this.obstacle() ?? jobs.problem ?? this.disk.problem)),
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
    const { queries } = this.root
    if (name === 'outline') locate(this.folder, this.root.overview, (params as Params<'outline'>).filename, this.cited)
    if (isPatient(name, params)) return queries.callPatiently(signal, 'query', name, params, queries.urgent)
    if (name === 'rename') return queries.callUnless(signal, 'rename', params as Params<'rename'>)
    const across = name === 'definition' ? await queries.callUnless(signal, 'definitionAcross', params as Params<'definition'>) : []
    for (const { filename } of across) this.cited.add(filename)
    return across.length > 0 ? across : queries.callUnless(signal, 'query', name, params)
  }

  async rootMap(signal?: AbortSignal): Promise<Result<'rootMap'>> {
    await this.loaded
    const git = await findProgram('git', this.folder, this.context.env)
    const map = await this.root.queries.callUnless(signal, 'rootMap', { git, base: this.root.base, isTrusted: this.trusted })
    const ranges = map.links.flatMap(({ range, outputs }) => [range, ...outputs.flatMap((output) => output.ranges)])
    for (const { filename } of ranges) this.cited.add(relativePath(map.here, filename))
    return map
  }

  /** Waits for the first analysis, which says what modules outside the folder may be opened. */
  async read(file: string): Promise<FileContent> {
    await this.loaded
    const latest = this.drafts.get(file)
    const content = await this.documents.read(file)
    // Reading drops a draft that the disk has caught up with.
    if (latest !== this.drafts.get(file))
      void this.root.draftsChanged().then(
        () => this.inputsChanged(),
        () => undefined,
      )
    return content
  }

  selectRoot(root: string): Promise<void> {
    return this.transitions.add(async () => {
      if (!hasConfiguration(this.listing, root)) {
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
      const { root, planner, toolchain, jobs } = this.selected
      for (const file of changes.varFiles ?? []) locate(this.folder, root.overview, file)
      await jobs.cancel()
      await root.writing(async () => {
        root.settings = { ...root.settings, ...changes }
        this.context.store.setPreference('settings', [this.folder, root.id.root], root.settings)
        if (root.overview?.remoteBackend && changes.planOnSave !== undefined)
          this.context.store.setPreference('remotePlanOnSave', [this.folder, root.id.root], changes.planOnSave)
        if (changes.binary) toolchain.version = null
        await toolchain.locateBinary()
      })
      this.inputsChanged()
      if (changes.binary) void this.selected.schemas.retry()
      await planner.resume()
    })
  }

  setBase(ref: string | undefined): Promise<void> {
    return this.transitions.add(async () => {
      if (ref === this.root.base) return
      await this.root.setBase(ref)
      await this.selected.planner.explainAgain()
    })
  }

  setTrust(trusted: boolean): Promise<void> {
    return this.transitions.add(async () => {
      this.trusted = trusted
      this.context.store.setPreference('trusted', [this.folder], trusted)
      if (!this.obstacle()) this.selected.fixer.recover()
      this.context.changed()
      void this.selected.schemas.refresh()
      await (trusted ? this.selected.planner.resume() : this.selected.jobs.cancel())
    })
  }

  openPlanFile(name: string, json: Uint8Array): Promise<void> {
    return this.transitions.add(() => this.selected.planner.openFile(name, json))
  }

  closePlanFile(): Promise<void> {
    return this.transitions.add(() => this.selected.planner.closeFile())
  }

  async setDraft(params: Params<'setDraft'>): Promise<void> {
    let analysed: Promise<void> | undefined
    try {
      // The query thread works while the backup is written.
      await this.documents.setDraft(params, () => {
        analysed = this.root.draftsChanged()
      })
    } finally {
      await analysed
      this.inputsChanged()
    }
  }

  async save(params: Params<'saveFile'>): Promise<string> {
    const { root, planner, jobs } = this.selected
    const before = root.fingerprint?.key
    const version = await root.writing(() => this.documents.save(params))
    // This also covers saving a template in mid-plan, and saving again to retry a run that failed.
    if (root.fingerprint?.key !== before || (!root.isPlanned() && !jobs.activity)) planner.saved()
    this.inputsChanged()
    // Later than the reply, so that the editor knows the announced version as its own.
    setImmediate(() => void this.disk.changed({ tree: false, inputs: false }))
    return version
  }

  reread(): Promise<void> {
    return this.disk.changed({ tree: false, inputs: true })
  }

  /** Runs a change to the tree of files. It is listed by the time that this resolves, and planned as a save would be. */
  async rearranging<Value>(change: (operations: FileOperations) => Promise<Value>): Promise<Value> {
    if (this.isArchived) throw new ProblemError({ ...ARCHIVED, title: 'This source came with a plan file, so it cannot be changed' })
    const value = await this.transitions.add(async () => {
      const { root, planner } = this.selected
      const before = root.fingerprint?.key
      const result = await root.writing(() => change(this.operations))
      if (root.fingerprint?.key !== before) planner.saved()
      return result
    })
    await this.disk.changed({ tree: true, inputs: false })
    return value
  }

  /** The open root stays open under its new name, with its settings, and its variable files stay chosen. */
  async rename(rename: Params<'renamePath'>): Promise<void> {
    const { store } = this.context
    const { id, settings } = this.root
    const root = afterRename(id.root, rename)
    const varFiles = settings.varFiles.map((file) => afterRename(file, rename))
    await this.rearranging(async (operations) => {
      await operations.rename(rename)
      if (root === id.root) return
      store.setPreference('settings', [this.folder, root], { ...settings, varFiles })
      store.setPreference('root', [this.folder], root)
    })
    if (root === id.root && varFiles.some((file, index) => file !== settings.varFiles[index])) await this.updateSettings({ varFiles })
  }

  /** Runs a change that Whyform makes to the files, and tells the editor of it. */
  async rewriting(change: (fixer: Fixer) => Promise<void>): Promise<void> {
    if (this.isArchived) throw new ProblemError(ARCHIVED)
    await this.transitions.add(() => change(this.selected.fixer))
    await this.disk.changed({ tree: false, inputs: false })
  }

  async close(): Promise<void> {
    this.closed = true
    await this.transitions.drained()
    await Promise.all([this.disk.close(), this.selected.close(), this.documents.close()])
  }

  private createRoot(root: string): OpenRoot {
    return openRoot(this.context, { folder: this.folder, root }, this.drafts, () => this.obstacle())
  }

  private async loadRoot(): Promise<void> {
    this.checkLayout()
    if (!this.obstacle()) this.selected.fixer.recover()
    const { toolchain, schemas } = this.selected
    this.loaded = toolchain
      .locateBinary()
      .then(() => this.root.diskChanged())
      .then(() => schemas.refresh())
    await this.loaded
    this.inputsChanged()
    await this.selected.planner.resume()
  }

  private async switchRoot(root: string): Promise<void> {
    await this.selected.close()
    this.selected = this.createRoot(root)
    await this.loadRoot()
  }

  private checkLayout(): void {
    this.layoutProblem = layoutProblem(this.folder, this.listing.files, this.listing.roots, this.root.id.root)
  }

  private async readChanges({ tree, inputs }: DiskChange): Promise<void> {
    if (this.closed) return
    const wasBlocked = this.layoutProblem !== null
    if (tree) {
      this.listing = await scan(this.folder)
      this.checkLayout()
      const chosen = this.context.store.preference('root', [this.folder])
      const first = chosen !== undefined && hasConfiguration(this.listing, chosen) ? chosen : this.listing.roots[0]
      if (first !== undefined && !hasConfiguration(this.listing, this.root.id.root)) await this.switchRoot(first)
      if (this.layoutProblem) await this.selected.jobs.cancel()
    }
    if (inputs) await this.root.diskChanged()
    void this.selected.schemas.refresh()
    if (wasBlocked && !this.layoutProblem) await this.selected.planner.resume()
    this.inputsChanged()
    for (const change of await this.documents.changes()) this.context.emit('fileChanged', change)
  }

  private inputsChanged(): void {
    if (this.closed) return
    this.disk.follow([...this.files(), '', ...this.listing.emptyFolders], this.root.fingerprint?.files ?? [], this.root.overview)
    this.context.changed()
  }
}
