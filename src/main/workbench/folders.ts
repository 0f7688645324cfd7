import { existsSync, statSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import path from 'node:path'
import type { Example, Params } from '../../shared/api'
import { unlessMissing } from '../files/disk'
import { isInside, realLocation } from '../files/location'
import { readArchive } from '../files/plan-archive'
import { isBinaryPlan, isEncrypted } from '../files/plan-file'
import { decodeText } from '../files/text'
import { ProblemError } from '../problem'
import type { Context } from './context'
import { downloadsProviders, exampleIdOf, listExamples, scratchCopy, scratchRoot } from './examples'
import { convertWherePossible, decryptIn, environmentOf, isPlanOf, unpack, type PlanFolder } from './plan-folders'
import { Sequence } from './scheduling'
import { Uploads } from './uploads'
import { Workspace } from './workspace'

const RECENT_KEPT = 12

/** Decides which folder is open: one on disk, a copy of an example, or the source inside a binary plan. */
export class Folders {
  workspace: Workspace | undefined
  recent: string[]
  /** The id of the example that is open. */
  example: string | null = null
  readonly examples: Example[]
  readonly uploads = new Uploads()
  /** `displaced` is the folder that was open before it. */
  private unpacked: (PlanFolder & { displaced: string | undefined }) | undefined
  private closed = false
  private readonly openings = new Sequence()
  private readonly context: Context
  private readonly confinedTo: string | undefined

  constructor(context: Context, confinedTo: string | undefined) {
    this.context = context
    this.confinedTo = confinedTo
    this.examples = listExamples(context.examplesDir)
    this.recent = this.recentFolders()
  }

  /** The open folder came out of a plan file, and is deleted when it closes. */
  get isTemporary(): boolean {
    return this.unpacked !== undefined
  }

  current(): Workspace {
    if (this.workspace) return this.workspace
    throw new ProblemError({ code: 'no-folder', title: 'No folder is open', advice: 'Open a folder or an example.' })
  }

  open(requested: string): Promise<void> {
    return this.openings.add(() => this.openFolder(requested))
  }

  openExample(id: string, fresh: boolean): Promise<void> {
    return this.openings.add(() => this.openCopyOf(id, fresh))
  }

  openPlanFile({ name, base64, upload, jsonBase64, jsonUpload }: Params<'openPlanFile'>): Promise<void> {
    const bytes = this.uploads.take(upload, base64)
    const json = jsonBase64 === undefined ? undefined : this.uploads.take(jsonUpload, jsonBase64)
    if (isEncrypted(bytes))
      return this.openings.add(async () => this.openPlanJson(name, json ?? (await decryptIn(this.workspace, bytes, this.context))))
    return this.openings.add(() => (isBinaryPlan(bytes) ? this.openBinaryPlan(name, bytes, json) : this.openPlanJson(name, bytes)))
  }

  /** Goes back to what was open before the plan. */
  closePlanFile(): Promise<void> {
    return this.openings.add(() => (this.unpacked ? this.leaveUnpacked() : this.current().closePlanFile()))
  }

  close(): Promise<void> {
    return this.openings.add(() => this.closeFolder())
  }

  /** Closes the folder, and refuses those that are still waiting to open. */
  shutDown(): Promise<void> {
    this.closed = true
    return this.close()
  }

  private mayOpen(folder: string): boolean {
    return (
      this.confinedTo === undefined ||
      [this.confinedTo, scratchRoot(this.context.home)].some((allowed) => isInside(realLocation(path.resolve(allowed)), folder))
    )
  }

  private recentFolders(): string[] {
    return (this.context.store.preference('recent', []) ?? []).filter((folder) => existsSync(folder) && this.mayOpen(folder))
  }

  private async closeFolder(): Promise<void> {
    const closing = this.workspace
    this.workspace = undefined
    this.example = null
    this.context.changed()
    await closing?.close()
    await this.unpacked?.remove()
    this.unpacked = undefined
  }

  private async openFolder(requested: string): Promise<void> {
    const real = realLocation(path.resolve(requested))
    const stats = unlessMissing(() => statSync(real))
    // Dropping a file on the window opens its folder.
    const folder = stats?.isFile() ? path.dirname(real) : real
    if (!this.mayOpen(folder)) {
      throw new ProblemError({
        code: 'outside-workspace',
        title: `${requested} is outside the folder being served`,
        advice: 'Run `whyform serve` on that folder.',
      })
    }
    if (!stats || this.closed)
      throw new ProblemError({ code: 'not-found', title: `There is no folder at ${requested}`, advice: 'Check the path.' })
    await this.closeFolder()
    const others = (this.context.store.preference('recent', []) ?? []).filter((other) => other !== folder)
    // The examples have a list of their own.
    if (!isInside(realLocation(scratchRoot(this.context.home)), folder))
      this.context.store.setPreference('recent', [], [folder, ...others].slice(0, RECENT_KEPT))
    this.recent = this.recentFolders()
    this.workspace = await Workspace.open(this.context, folder)
    const copied = exampleIdOf(this.context.home, folder)
    this.example = this.examples.find(({ id }) => id === copied)?.id ?? null
    this.context.changed()
    await this.workspace.start()
  }

  private openPlanJson(name: string, bytes: Buffer): Promise<void> {
    if (this.workspace) return this.workspace.openPlanFile(name, bytes)
    throw new ProblemError({
      code: 'no-folder',
      title: 'Plan JSON holds no source',
      advice: 'Open its folder first, or choose the binary plan along with it.',
    })
  }

  private async openBinaryPlan(name: string, bytes: Buffer, given: Buffer | undefined): Promise<void> {
    const archive = readArchive(bytes)
    const checkout = this.unpacked ? undefined : this.workspace
    const json = given ?? (await convertWherePossible(archive, this.context, checkout, this.recent))
    archive.checkSamePlan(decodeText(json))
    if (checkout && isPlanOf(archive, checkout)) return checkout.openPlanFile(name, json)

    const unpacked = { ...(await unpack(archive.files, name)), displaced: checkout?.folder ?? this.unpacked?.displaced }
    await this.closeFolder()
    this.unpacked = unpacked
    try {
      const workspace = await Workspace.open({ ...this.context, env: environmentOf(archive, this.context.env) }, unpacked.folder, true)
      workspace.root.settings.binary = archive.flavour ?? 'auto'
      this.workspace = workspace
      await workspace.start()
      await workspace.openPlanFile(name, json)
    } catch (error) {
      await this.leaveUnpacked()
      throw error
    }
  }

  private leaveUnpacked(): Promise<void> {
    const displaced = this.unpacked?.displaced
    return displaced !== undefined && existsSync(displaced) ? this.openFolder(displaced) : this.closeFolder()
  }

  private async openCopyOf(id: string, fresh: boolean): Promise<void> {
    if (!this.examples.some((example) => example.id === id)) {
      const advice = `Choose one of: ${this.examples.map((example) => example.id).join(', ')}.`
      throw new ProblemError({ code: 'not-found', title: `There is no example named ${id}`, advice })
    }
    if (fresh) {
      await this.closeFolder()
      await rm(path.join(scratchRoot(this.context.home), id), { recursive: true, force: true })
    }
    const folder = realLocation(await scratchCopy(this.context.examplesDir, this.context.home, id))
    this.context.store.setPreference('trusted', [folder], true)
    await this.openFolder(folder)
    if (downloadsProviders(this.context.examplesDir, id)) return
    if (!existsSync(path.join(folder, '.terraform')) && (fresh || !this.current().root.isPlanned())) this.current().selected.planner.init()
  }
}
