import type { Params } from '../../shared/api'
import { checkPlanSize } from '../files/plan-file'
import { ProblemError } from '../problem'

const ABANDONED_AFTER_MILLISECONDS = 120_000

interface Upload {
  parts: Buffer[]
  size: number
  expiry: NodeJS.Timeout
}

/** Plan files on their way from a page, in memory only. They come in parts, since no one message or string can hold the largest. */
export class Uploads {
  private readonly uploads = new Map<string, Upload>()

  add({ id, offset, base64 }: Params<'uploadPart'>): void {
    const { parts, size } = offset === 0 && !this.uploads.has(id) ? { parts: [], size: 0 } : this.remove(id)
    if (offset !== size) throw incomplete()
    const part = Buffer.from(base64, 'base64')
    checkPlanSize(size + part.length)
    const expiry = setTimeout(() => this.uploads.delete(id), ABANDONED_AFTER_MILLISECONDS).unref()
    this.uploads.set(id, { parts: [...parts, part], size: size + part.length, expiry })
  }

  /** A whole file: the parts sent under `id`, if any, and then its last. */
  take(id: string | undefined, base64: string): Buffer {
    const bytes = Buffer.concat([...(id === undefined ? [] : this.remove(id).parts), Buffer.from(base64, 'base64')])
    checkPlanSize(bytes.length)
    return bytes
  }

  private remove(id: string): Upload {
    const upload = this.uploads.get(id)
    if (!upload) throw incomplete()
    clearTimeout(upload.expiry)
    this.uploads.delete(id)
    return upload
  }
}

function incomplete(): ProblemError {
  return new ProblemError({ code: 'upload-incomplete', title: 'A part of the plan file did not arrive', advice: 'Open it again.' })
}
