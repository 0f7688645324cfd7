import { randomUUID } from 'node:crypto'
import { accessSync, constants } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import type { Draft, Events, FileContent, Params } from '../../shared/api'
import { afterRename, isUnder } from '../../shared/paths'
import { digest } from '../files/digest'
import { readBytes } from '../files/disk'
import { encodeLike, writeAtomically } from '../files/save'
import { decodeText } from '../files/text'
import { messageOf, ProblemError } from '../problem'
import type { Drafts } from './drafts'
import { Sequence } from './scheduling'

type Locate = (file: string) => { real: string; readOnly: boolean }

interface OnDisk {
  real: string
  bytes: Buffer | undefined
  /** Empty when there is no file. */
  version: string
  /** Why it cannot be saved. */
  locked: string | undefined
}

/** Reading, drafting and saving for the editor. Requests take effect in the order that they arrive. */
export class Documents {
  private readonly sequence = new Sequence()
  /** The version last announced of each file that the editor has read; `undefined` forces an announcement. */
  private readonly announced = new Map<string, string | undefined>()
  private readonly drafts: Drafts
  private readonly locate: Locate
  private readonly draftsChanged: (file: string) => void

  constructor(drafts: Drafts, locate: Locate, draftsChanged: (file: string) => void) {
    this.drafts = drafts
    this.locate = locate
    this.draftsChanged = draftsChanged
  }

  read(file: string): Promise<FileContent> {
    return this.inTurn(file, async () => {
      const { bytes, version, locked } = this.inspect(file)
      await this.drafts.discard(this.drafts.of(file).filter((draft) => holds(bytes, draft.text)))
      const drafts = this.drafts.of(file)
      const [latest] = drafts
      if (!bytes && !latest) throw new ProblemError({ code: 'not-found', title: `${file} does not exist`, advice: 'Choose another file.' })
      const text = bytes ? decodeText(bytes) : ''
      if (text.includes('\0'))
        throw new ProblemError({ code: 'binary', title: `${file} is not text`, advice: 'Open it in another program.' })
      if (!this.announced.has(file)) this.announced.set(file, version)
      const content = { text, version, readOnly: locked !== undefined, drafts }
      return latest ? { ...content, draft: latest.text, draftOutdated: latest.base !== version } : content
    })
  }

  /** Resolves once the draft is backed up. `onHeld` is called before that, as soon as the drafts in memory have changed. */
  setDraft(edit: Params<'setDraft'>, onHeld?: () => void): Promise<void> {
    return this.inTurn(edit.path, () => {
      const written = this.hold(edit)
      onHeld?.()
      return written
    })
  }

  save(edit: Params<'saveFile'>): Promise<string> {
    const { path: file, text, version, overwrites } = edit
    return this.inTurn(file, async () => {
      const disk = this.inspect(file)
      if (disk.locked) throw readOnlyProblem(file, disk.locked)
      const bytes = encodeLike(disk.bytes ?? Buffer.alloc(0), text)
      const saved = digest(bytes)
      if (saved !== disk.version) {
        const { author, continued } = this.lineageOf(edit)
        const base = continued[0]?.base ?? version ?? disk.version
        // Kept first, so that neither a conflict nor a failed write can lose the text. A full disk fails both.
        await this.drafts.set(file, { author, text, base }, continued).catch(() => undefined)
        // Looked at again, as the backup took time. The draft's own base counts, whatever version the page believes that it has.
        const now = this.inspect(file)
        if (version !== null && overwrites !== now.version && (version !== now.version || base !== now.version)) {
          throw new ProblemError({
            code: 'conflict',
            title: `${file} was ${now.bytes ? 'changed' : 'deleted'} on disk after you began to edit it`,
            advice: 'Overwrite it with your text, or discard your edits.',
          })
        }
        await writeAtomically(disk.real, bytes).catch((error: unknown) => {
          throw new ProblemError({
            code: 'save-failed',
            title: `${file} could not be saved: ${messageOf(error)}`,
            advice: 'The file on disk is unchanged and your edits are kept. Remove the cause, then save again.',
          })
        })
        this.announced.set(file, undefined)
      }
      await this.drafts.discard(this.lineageOf(edit).continued)
      return saved
    })
  }

  /** Of the files that the editor has read, those that changed since this was last asked. */
  changes(): Promise<Events['fileChanged'][]> {
    return this.sequence.add(() =>
      [...this.announced].flatMap(([file, before]) => {
        try {
          const { version } = this.inspect(file)
          this.announced.set(file, version)
          return version === before ? [] : [{ path: file, version: version || null }]
        } catch {
          // It is out of reach for now, which reading or saving it will explain.
          return []
        }
      }),
    )
  }

  /** For work that moves files, which no read, draft or save may overlap. */
  betweenEdits<Value>(work: () => Promise<Value>): Promise<Value> {
    return this.sequence.add(work)
  }

  renamed(rename: Events['pathRenamed']): void {
    for (const [file, version] of Array.from(this.announced)) {
      if (isUnder(rename.from, file) && this.announced.delete(file)) this.announced.set(afterRename(file, rename), version)
    }
  }

  close(): Promise<void> {
    return this.sequence.add(() => this.drafts.close())
  }

  private hold(edit: Params<'setDraft'>): Promise<void> {
    const { path: file, text } = edit
    const { author, continued } = this.lineageOf(edit)
    if (text === null) return this.drafts.discard(continued)
    const { bytes, version, locked } = this.inspect(file)
    // Edits that were begun before the file was locked are still worth keeping.
    if (locked && edit.base === undefined) throw readOnlyProblem(file, locked)
    if (holds(bytes, text)) return this.drafts.discard(continued)
    return this.drafts.set(file, { author, text, base: continued[0]?.base ?? edit.base ?? version }, continued)
  }

  private inTurn<Value>(file: string, work: () => Promise<Value>): Promise<Value> {
    return this.sequence.add(async () => {
      const before = this.drafts.of(file)
      try {
        return await work()
      } finally {
        if (!isDeepStrictEqual(before, this.drafts.of(file))) this.draftsChanged(file)
      }
    })
  }

  /** Who made an edit, and the drafts that it takes the place of. */
  private lineageOf({ path: file, author: named, replaces }: Params<'setDraft' | 'saveFile'>): { author: string; continued: Draft[] } {
    const author = named ?? this.drafts.get(file)?.author ?? randomUUID()
    const isReplaced = (draft: Draft): boolean => draft.author === replaces?.author && draft.text === replaces.text
    return { author, continued: this.drafts.of(file).filter((draft) => draft.author === author || isReplaced(draft)) }
  }

  private inspect(file: string): OnDisk {
    const { real, readOnly } = this.locate(file)
    let bytes: Buffer | undefined
    try {
      bytes = readBytes(real)
    } catch (error) {
      throw new ProblemError({ code: 'unreadable', title: `${file} cannot be opened: ${messageOf(error)}`, advice: 'Use another editor.' })
    }
    const locked = readOnly ? 'It is managed by Terraform or Git. Change it at its source.' : bytes && lockOf(real, bytes)
    return { real, bytes, version: bytes ? digest(bytes) : '', locked }
  }
}

function holds(bytes: Buffer | undefined, text: string): boolean {
  return bytes !== undefined && encodeLike(bytes, text).equals(bytes)
}

function readOnlyProblem(file: string, why: string): ProblemError {
  return new ProblemError({ code: 'read-only', title: `${file} is read-only`, advice: why })
}

function lockOf(real: string, bytes: Buffer): string | undefined {
  if (!encodeLike(bytes, decodeText(bytes)).equals(bytes)) return 'It is not valid UTF-8, so saving would damage it. Convert it first.'
  try {
    accessSync(real, constants.W_OK)
    return undefined
  } catch {
    return 'You lack permission to write it.'
  }
}
