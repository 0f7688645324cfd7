import { chmodSync, chownSync, existsSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import * as z from 'zod/mini'
import { digest } from '../files/digest'
import { readBytes, relativePath } from '../files/disk'
import { journalIn } from '../files/journal-path'
import { realLocation } from '../files/location'
import { writeAtomically } from '../files/save'
import { ProblemError } from '../problem'

export interface Replacement {
  /** Absolute, with links resolved. */
  file: string
  original: Uint8Array
  bytes: Uint8Array
}

/** It holds digests and no text, as source can hold secrets. Paths start at the root module. */
const journalSchema = z.array(z.object({ path: z.string(), before: z.string(), after: z.string() }))

/** Terraform ignores hidden files. The name follows from the file's, so no journal can move anything else into its place. */
const stagedFor = (file: string): string => path.join(path.dirname(file), `.${path.basename(file)}.whyform-new`)
const holds = (file: string, expected: string): boolean => digest(readBytes(file) ?? '') === expected

function stage({ file, bytes }: Replacement): void {
  const [staged, { mode, uid, gid }] = [stagedFor(file), statSync(file)]
  rmSync(staged, { force: true })
  writeFileSync(staged, bytes, { flag: 'wx', mode, flush: true })
  chmodSync(staged, mode)
  try {
    chownSync(staged, uid, gid)
  } catch {
    // Only root can give a file away.
  }
}

function clear(root: string, files: { file: string }[]): void {
  for (const { file } of files) rmSync(stagedFor(file), { force: true })
  rmSync(journalIn(root), { force: true })
}

/** Every new file is whole on disk before the first takes its place, so `finishInterrupted` can always go on from a kill. */
export async function replaceTogether(root: string, replacements: Replacement[]): Promise<void> {
  const entries = replacements.map(({ file, original, bytes }) => ({
    path: relativePath(realLocation(root), file),
    before: digest(original),
    after: digest(bytes),
  }))
  await writeAtomically(journalIn(root), Buffer.from(JSON.stringify(entries)))
  const replaced: Replacement[] = []
  try {
    replacements.forEach(stage)
    for (const replacement of replacements) {
      renameSync(stagedFor(replacement.file), replacement.file)
      replaced.push(replacement)
    }
  } catch (error) {
    for (const { file, original } of replaced) await writeAtomically(file, original)
    clear(root, replacements)
    throw error
  }
  clear(root, replacements)
}

function readJournal(root: string): z.output<typeof journalSchema> | undefined {
  const bytes = readBytes(journalIn(root))
  try {
    return bytes && journalSchema.parse(JSON.parse(bytes.toString()))
  } catch {
    throw new ProblemError({
      code: 'interrupted-fix',
      title: `${journalIn(root)}, the record of an interrupted fix, is damaged`,
      advice: 'Check the source against version control, then delete that file.',
    })
  }
}

/** Completes a fix that was cut short after its first file, or else drops it. Returns the files that it wrote, from `root`. */
export function finishInterrupted(root: string): string[] {
  const entries = readJournal(root)?.map((entry) => ({ ...entry, file: path.resolve(realLocation(root), entry.path) }))
  if (!entries) return []
  // Files are staged in order and then moved in order, so what is still staged shows how far it came.
  const staged = entries.filter(({ file }) => existsSync(stagedFor(file)))
  const isUnderWay = staged.length > 0 && staged[0] !== entries[0] && !entries.every(({ file, before }) => holds(file, before))
  const pending = isUnderWay ? staged : []
  const done = isUnderWay ? entries.filter((entry) => !pending.includes(entry)) : []
  const edited =
    done.find(({ file, after }) => !holds(file, after)) ??
    pending.find(({ file, before, after }) => !holds(file, before) || !holds(stagedFor(file), after))
  if (!edited) for (const { file } of pending) renameSync(stagedFor(file), file)
  clear(root, entries)
  if (!edited) return pending.map((entry) => entry.path)
  throw new ProblemError({
    code: 'interrupted-fix',
    title: `A fix was interrupted, and cannot be finished because ${edited.path} has changed since`,
    advice: `It had rewritten ${done.map((entry) => entry.path).join(', ')}. Undo that by hand or with version control, then fix again.`,
  })
}
