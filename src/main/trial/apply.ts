import path from 'node:path'
import { uniqueBy } from '../../core/base/collections'
import type { FileEdit } from '../../core/results/fix'
import { readBytes } from '../files/disk'
import { realLocation } from '../files/location'
import { encodeLike } from '../files/save'
import { decodeText } from '../files/text'
import { messageOf, ProblemError } from '../problem'
import { replaceTogether } from './journal'

export function changedSinceProof(what: string): ProblemError {
  return new ProblemError({
    code: 'changed-since-proof',
    title: `${what} has changed since the fix was proven, so nothing was written`,
    advice: 'Prove the fix again.',
  })
}

/** Writes all the files or none, and returns the edits that undo it. `root` is the root module, within `folder`. */
export async function applyFiles(folder: string, root: string, files: FileEdit[]): Promise<FileEdit[]> {
  const targets = files.map((edit) => {
    const file = realLocation(path.resolve(folder, edit.path))
    const original = readBytes(file)
    if (!original || decodeText(original) !== edit.before) throw changedSinceProof(edit.path)
    return { edit, file, original, bytes: encodeLike(original, edit.after) }
  })
  // A module that is linked in twice is edited under both of its paths.
  const distinct = uniqueBy(targets, ({ file }) => file)
  await replaceTogether(path.resolve(folder, root), distinct).catch((error: unknown) => {
    throw new ProblemError({
      code: 'save-failed',
      title: `The fix could not be written: ${messageOf(error)}`,
      advice: 'No file was changed. Remove the cause, then try again.',
    })
  })
  return targets.map(({ edit, bytes }) => ({ path: edit.path, before: decodeText(bytes), after: edit.before }))
}
