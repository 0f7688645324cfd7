import { posix } from 'node:path'
import type { TextMatches, TextSearch } from '../../core/results/search'
import { isEditable } from './access'
import type { Workspace } from './workspace'

const MAX_MATCHES = 500
/** Between two batches, typing and other queries get their turn, and a search that is no longer wanted ends. */
const BATCH_FILES = 40

export async function searchFolder({ folder, root, listing }: Workspace, search: TextSearch, signal?: AbortSignal): Promise<TextMatches> {
  const found: TextMatches = { matches: [], isCut: false, unsearched: 0 }
  // The open root's own files come first, then those of its modules, so that a search that is cut short still has them.
  const read = new Set(root.overview?.files)
  const rank = (file: string): number => (read.has(file) ? 0 : 2) + (posix.dirname(file) === root.id.root ? 0 : 1)
  const ordered = listing.files.toSorted((a, b) => rank(a) - rank(b))
  for (let at = 0; at < ordered.length && !found.isCut; at += BATCH_FILES) {
    // A link can lead to state, or out of the folder.
    const files = ordered.slice(at, at + BATCH_FILES).filter((file) => isEditable(folder, root.overview, file))
    const batch = await root.queries.callUnless(signal, 'search', search, files, MAX_MATCHES - found.matches.length)
    found.matches.push(...batch.matches)
    found.isCut = batch.isCut
    found.unsearched += batch.unsearched
  }
  return found
}
