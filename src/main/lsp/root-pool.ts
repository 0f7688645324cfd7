import { fileURLToPath } from 'node:url'
import { fileOf, isTerraform } from './buffers'
import type { Layouts, RootPlace } from './layouts'
import type { ServedRoot } from './served-root'

/** Each has up to two threads and a model. */
const MAX_OPEN_ROOTS = 4

export interface PoolHost {
  /** `ready` settles once the root may be asked. */
  open(place: RootPlace): { root: ServedRoot; ready: Promise<void> }
  close(root: ServedRoot): Promise<void>
}

interface Entry {
  root: ServedRoot
  ready: Promise<void>
  users: number
}

/** Keeps open the roots that were last used. */
export class RootPool {
  /** Latest first. */
  private entries: Entry[] = []
  private isClosed = false

  constructor(
    private readonly layouts: Layouts,
    private readonly host: PoolHost,
  ) {}

  get roots(): ServedRoot[] {
    return this.entries.map(({ root }) => root)
  }

  /** Runs `work` on the document's root, which stays open meanwhile. `null` for a document that is in none. */
  async use<Value>(uri: string, work: (root: ServedRoot, filename: string) => Promise<Value>): Promise<Value | null> {
    const file = fileOf(uri)
    const entry = file && (await this.entryFor(file, fileURLToPath(uri)))
    if (!entry) return null
    this.entries = [entry, ...this.entries.filter((other) => other !== entry)]
    entry.users++
    try {
      await entry.ready.catch(async (error: unknown) => {
        await this.drop(entry)
        throw error
      })
      entry.root.follow(file)
      await entry.root.sync()
      return await work(entry.root, entry.root.nameOf(file))
    } finally {
      entry.users--
      this.trim().catch(() => undefined)
    }
  }

  async remove(root: ServedRoot): Promise<void> {
    await Promise.all(this.entries.filter((entry) => entry.root === root).map((entry) => this.drop(entry)))
  }

  async close(): Promise<void> {
    this.isClosed = true
    await Promise.all(this.entries.map((entry) => this.drop(entry)))
  }

  /** A shared module is read in the calling root that was last used. */
  private async entryFor(file: string, spelled: string): Promise<Entry | undefined> {
    const places = isTerraform(file) ? await this.layouts.rootsOf(file, spelled) : []
    // A data file, or a module that is called from beyond the folder that was searched.
    const outsiders = this.entries.filter(({ root }) => root.place.folder !== places[0]?.folder)
    const reading = await Promise.all(outsiders.map(({ root }) => root.reads(file).catch(() => false)))
    if (reading.includes(true)) return outsiders[reading.indexOf(true)]
    const open = this.entries.find(({ root: { place } }) =>
      places.some(({ folder, root }) => folder === place.folder && root === place.root),
    )
    if (open || !places[0] || this.isClosed) return open
    const entry = { ...this.host.open(places[0]), users: 0 }
    this.entries.push(entry)
    return entry
  }

  /** A root with a plan goes last, as that was the slowest to get. One that is being planned stays. */
  private async trim(): Promise<void> {
    if (this.entries.length <= MAX_OPEN_ROOTS) return
    const older = this.entries.slice(1).toReversed()
    const states = await Promise.all(older.map(async (entry) => ({ entry, state: await entry.root.state().catch(() => undefined) })))
    const idle = states
      .filter(({ entry, state }) => this.entries.includes(entry) && entry.users === 0 && state?.activity === null)
      .toSorted((a, b) => Number(a.state?.plan !== null) - Number(b.state?.plan !== null))
    await Promise.all(idle.slice(0, Math.max(0, this.entries.length - MAX_OPEN_ROOTS)).map(({ entry }) => this.drop(entry)))
  }

  private async drop(entry: Entry): Promise<void> {
    if (!this.entries.includes(entry)) return
    this.entries = this.entries.filter((other) => other !== entry)
    await this.host.close(entry.root)
  }
}
