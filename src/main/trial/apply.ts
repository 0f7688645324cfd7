import { rm } from 'node:fs/promises'
import path from 'node:path'
import { uniqueBy } from '../../core/base/collections'
import type { FileEdit } from '../../core/results/fix'
import { readBytes } from '../files/disk'
import { realLocation } from '../files/location'
import { encodeLike, writeAtomically } from '../files/save'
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

/** Undoing the creation of a file removes it. */
export type Rewrite = FileEdit & { removes?: boolean }

/** Writes all the files or none, and returns the edits that undo it. `root` is the root module, within `folder`. */
export async function applyFiles(folder: string, root: string, files: Rewrite[]): Promise<Rewrite[]> {
  const targets = files.map((edit) => {
    const file = realLocation(path.resolve(folder, edit.path))
    const found = readBytes(file)
    const original = found ?? Buffer.alloc(0)
    // The editor evens out line ends, so they do not count.
    const isAsExpected = edit.isNew ? !found : found && decodeText(encodeLike(found, edit.before)) === decodeText(found)
    if (!isAsExpected) throw changedSinceProof(edit.path)
    return { edit, file, original, bytes: encodeLike(original, edit.after) }
  })
  // A module that is linked in twice is edited under both of its paths.
  const distinct = uniqueBy(targets, ({ file }) => file)
  const created = distinct.filter(({ edit }) => edit.isNew)
  const replaced = distinct.filter(({ edit }) => !edit.isNew && !edit.removes)
  try {
    // New files come first, so that nothing ever names a module that is not there.
    for (const { file, bytes } of created) await writeAtomically(file, bytes)
    await replaceTogether(path.resolve(folder, root), replaced)
  } catch (error) {
    await Promise.allSettled(created.map(({ file }) => rm(file)))
    throw new ProblemError({
      code: 'save-failed',
      title: `The fix could not be written: ${messageOf(error)}`,
      advice: 'No file was changed. Remove the cause, then try again.',
    })
  }
  for (const { edit, file } of distinct) if (edit.removes) await rm(file)
  return targets.map(({ edit, bytes }) => ({
    path: edit.path,
    before: decodeText(bytes),
    after: edit.before,
    ...(edit.isNew && { removes: true }),
  }))
}
