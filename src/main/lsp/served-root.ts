import { mkdtempSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import path, { posix } from 'node:path'
import type { Events, Params, RequestName, Result, WorkspaceState } from '../../shared/api'
import { CANCELLED } from '../../shared/cancellation'
import { relativePath } from '../files/disk'
import { isInside } from '../files/location'
import { bundledPaths, dataHome, storeIn } from '../paths'
import { ProblemError } from '../problem'
import { Store } from '../store/store'
import { coalesced } from '../workbench/scheduling'
import { createWorkbench, type Workbench } from '../workbench/workbench'
import { isTerraform, type Buffers } from './buffers'
import type { RootPlace } from './layouts'
import { Places } from './places'
import { withoutBom } from './text'

/** Starts a new home on one root, with what the user's workbench knows of it, but with neither its trust nor its plans on save. */
function seed(home: string, { folder, root }: RootPlace, from: Store): void {
  const store = new Store(storeIn(home))
  const sensitive = from.preference('sensitive', [folder, root])
  store.setPreference('root', [folder], root)
  store.setPreference('settings', [folder, root], { ...from.preference('settings', [folder, root]), planOnSave: false })
  if (sensitive) store.setPreference('sensitive', [folder, root], sensitive)
  store.close()
}

/** One root module in a workbench of its own, whose drafts are the editor's buffers. Its home is temporary. */
export class ServedRoot {
  /** Answers once the analysis is of the text in the editor. */
  readonly sync = coalesced(() => this.sendBuffers())
  readonly opened: Promise<unknown>
  private readonly home: string
  private readonly workbench: Workbench
  /** The text last sent of each file. `undefined` has it sent again. */
  private readonly sent = new Map<string, string | undefined>()
  private isDiskAhead = false
  private isClosed = false

  constructor(
    readonly place: RootPlace,
    private readonly buffers: Buffers,
    scratch: string,
    userStore: Store,
  ) {
    this.home = mkdtempSync(path.join(scratch, 'root-'))
    seed(this.home, place, userStore)
    this.workbench = createWorkbench({ ...bundledPaths(), home: this.home, env: process.env, otherStore: storeIn(dataHome()) })
    this.workbench.onEvent((name, payload) => name === 'fileChanged' && this.resend((payload as Events['fileChanged']).path))
    this.opened = this.ask('openFolder', { path: place.folder })
  }

  async ask<Name extends RequestName>(name: Name, params: Params<Name>, signal?: AbortSignal): Promise<Result<Name>> {
    const reply = await this.workbench.handle(name, params, signal)
    if (!reply.ok) throw new ProblemError(this.isClosed ? CANCELLED : reply.problem)
    return reply.value as Result<Name>
  }

  async state(): Promise<WorkspaceState> {
    const { workspace } = await this.ask('state', {})
    if (workspace) return workspace
    throw new ProblemError(CANCELLED)
  }

  /** Returns a function that stops listening. */
  onState(listener: (state: WorkspaceState) => void): () => void {
    return this.workbench.onEvent((name, payload) => {
      const state = name === 'state' && (payload as Events['state']).workspace
      if (state) listener(state)
    })
  }

  places(): Places {
    return new Places(this.place, this.buffers)
  }

  nameOf(file: string): string {
    return relativePath(this.place.folder, file)
  }

  /** Follows a buffer that the root may not read, such as a variable file that is not in use. */
  follow(file: string): void {
    if (!this.sent.has(this.nameOf(file))) this.sent.set(this.nameOf(file), undefined)
  }

  /** A refactoring may edit other roots' files, and must start from their unsaved text. */
  followAll(): Promise<void> {
    for (const file of this.buffers.files()) if (isInside(this.place.folder, file) && isTerraform(file)) this.follow(file)
    return this.sync()
  }

  async reads(file: string): Promise<boolean> {
    const { overview } = await this.state()
    const name = this.nameOf(file)
    return overview !== null && (overview.files.includes(name) || overview.moduleDirs.some((dir) => dir.path === posix.dirname(name)))
  }

  /** The watcher would tell of a save too, but only after the next question had been answered from the old file. */
  saved(file: string): void {
    if (!this.sent.has(this.nameOf(file))) return
    this.isDiskAhead = true
    this.resend(this.nameOf(file))
  }

  async close(): Promise<void> {
    this.isClosed = true
    await this.workbench.close()
    await rm(this.home, { recursive: true, force: true })
  }

  /** A buffer is a draft only while it differs from the disk, so that is decided again when the disk changes. */
  private resend(name: string): void {
    if (!this.sent.has(name)) return
    this.sent.set(name, undefined)
    this.sync().catch(() => undefined)
  }

  private async sendBuffers(): Promise<void> {
    await this.opened
    if (this.isDiskAhead) {
      this.isDiskAhead = false
      await this.ask('rereadFiles', {})
    }
    for (const file of this.buffers.files()) if (await this.reads(file)) this.follow(file)
    for (const [name, before] of this.sent) {
      const buffer = this.places().buffer(name)
      const text = buffer ? withoutBom(buffer.getText()) : null
      if (text === before) continue
      if (text === null) this.sent.delete(name)
      else this.sent.set(name, text)
      // Reading has the workbench announce the file's changes. It fails for one that was never saved.
      if (before === undefined) await this.workbench.handle('readFile', { path: name })
      // With a base, a read-only file may have a draft too.
      await this.ask('setDraft', { path: name, text, base: '' })
    }
  }
}
