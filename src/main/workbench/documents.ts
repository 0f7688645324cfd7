import { accessSync, constants } from 'node:fs'
import type { Events, FileContent, Params } from '../../shared/api'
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
  version: string | null
  /** Why it cannot be saved. */
  locked: string | undefined
}

/** Reading, drafting and saving for the editor. Requests take effect in the order that they arrive. */
export class Documents {
  private readonly sequence = new Sequence()
  /** The version last announced of each file that the editor has read; `undefined` forces an announcement. */
  private readonly announced = new Map<string, string | null | undefined>()
  private readonly drafts: Drafts
  private readonly locate: Locate

  constructor(drafts: Drafts, locate: Locate) {
    this.drafts = drafts
    this.locate = locate
  }

  read(file: string): Promise<FileContent> {
    return this.sequence.add(() => {
      const { bytes, version, locked } = this.inspect(file)
      const draft = this.drafts.get(file)
      if (!bytes && !draft) throw new ProblemError({ code: 'not-found', title: `${file} does not exist`, advice: 'Choose another file.' })
      const text = bytes ? decodeText(bytes) : ''
      if (text.includes('\0'))
        throw new ProblemError({ code: 'binary', title: `${file} is not text`, advice: 'Open it in another program.' })
      if (!this.announced.has(file)) this.announced.set(file, version)
      const content = { text, version: version ?? '', readOnly: locked !== undefined }
      return draft ? { ...content, draft: draft.text, draftOutdated: draft.base !== version } : content
    })
  }

  setDraft({ path: file, text }: Params<'setDraft'>): Promise<void> {
    return this.sequence.add(async () => {
      if (text === null) return this.drafts.discard(file)
      const { bytes, version } = this.inspectForWriting(file)
      if (bytes && encodeLike(bytes, text).equals(bytes)) return this.drafts.discard(file)
      return this.drafts.set({ path: file, text, base: this.drafts.get(file)?.base ?? version })
    })
  }

  save({ path: file, text, version }: Params<'saveFile'>): Promise<string> {
    return this.sequence.add(async () => {
      const disk = this.inspectForWriting(file)
      const bytes = encodeLike(disk.bytes ?? Buffer.alloc(0), text)
      const saved = digest(bytes)
      if (saved !== disk.version) {
        // Kept first, so that neither a conflict nor a failed write can lose the text. A full disk fails both.
        await this.drafts.set({ path: file, text, base: this.drafts.get(file)?.base ?? version }).catch(() => undefined)
        if (version !== null && version !== disk.version) {
          throw new ProblemError({
            code: 'conflict',
            title: `${file} was ${disk.bytes ? 'changed' : 'deleted'} on disk after you began to edit it`,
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
      await this.drafts.discard(file)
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
          return version === before ? [] : [{ path: file, version }]
        } catch {
          // It is out of reach for now, which reading or saving it will explain.
          return []
        }
      }),
    )
  }

  drained(): Promise<void> {
    return this.sequence.drained()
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
    return { real, bytes, version: bytes ? digest(bytes) : null, locked }
  }

  private inspectForWriting(file: string): OnDisk {
    const disk = this.inspect(file)
    if (disk.locked) throw new ProblemError({ code: 'read-only', title: `${file} is read-only`, advice: disk.locked })
    return disk
  }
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
