import path from 'node:path'
import type { FileEdit } from '../../core/results/fix'
import { readBytes } from '../files/disk'
import { encodeLike, writeAtomically } from '../files/save'
import { decodeText } from '../files/text'
import { messageOf, ProblemError } from '../problem'

export function changedSinceProof(what: string): ProblemError {
  return new ProblemError({
    code: 'changed-since-proof',
    title: `${what} has changed since the fix was proven, so nothing was written`,
    advice: 'Prove the fix again.',
  })
}

/** Writes all the files or none, and returns the edits that undo it. */
export async function applyFiles(folder: string, files: FileEdit[]): Promise<FileEdit[]> {
  const targets = files.map((edit) => {
    const file = path.resolve(folder, edit.path)
    const original = readBytes(file)
    if (!original || decodeText(original) !== edit.before) throw changedSinceProof(edit.path)
    return { edit, file, original, bytes: encodeLike(original, edit.after) }
  })
  for (const [index, { edit, file, bytes }] of targets.entries()) {
    try {
      await writeAtomically(file, bytes)
    } catch (error) {
      for (const written of targets.slice(0, index)) await writeAtomically(written.file, written.original)
      throw new ProblemError({
        code: 'save-failed',
        title: `${edit.path} could not be written: ${messageOf(error)}`,
        advice: 'No file was changed. Remove the cause, then try again.',
      })
    }
  }
  return targets.map(({ edit, bytes }) => ({ path: edit.path, before: decodeText(bytes), after: edit.before }))
}
