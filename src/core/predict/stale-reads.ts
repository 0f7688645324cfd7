import { childOf, type Json } from '../base/json'
import { joinPath } from '../base/paths'
import { DataFiles } from '../eval/data-files'
import type { RootModel } from '../model/root-model'
import { typeOf, type Basis } from './basis'

/** The arguments that tell a data source to read a file or a folder, by type. */
const PATH_ARGUMENTS = new Map([
  ['data.archive_file', ['source_dir', 'source_file']],
  ['data.local_file', ['filename']],
  ['data.local_sensitive_file', ['filename']],
])

function isSameFile(path: string, now: DataFiles, then: DataFiles): boolean {
  const [a, b] = [now.bytesAt(path), then.bytesAt(path)]
  return a !== undefined && b !== undefined && a.length === b.length && a.every((byte, at) => byte === b[at])
}

function isAsRead(path: string, answer: Json, now: DataFiles, then: DataFiles | undefined): boolean {
  const content = childOf(answer, 'content')
  if (typeof content === 'string')
    return (
      content.replace(/^\uFEFF/, '') ===
      now
        .textAt(path)
        ?.replace(/^\uFEFF/, '')
        .normalize()
    )
  if (!then) return false
  if (now.kindAt(path) !== 'folder') return isSameFile(path, now, then)
  const [names, former] = [now.below(path, Infinity), then.below(path, Infinity)]
  return names !== undefined && names.length === former?.length && names.every((name) => isSameFile(joinPath(path, name), now, then))
}

/** The data sources whose files may not be those that the last plan read, each with the argument that names them. It reads whole folders. */
export function staleReads({ source, options }: RootModel, { plan, reference }: Basis): Map<string, string> {
  const now = new DataFiles(source, options.root)
  const then = reference && new DataFiles(reference.model.source, options.root)
  const stale = new Map<string, string>()
  for (const read of plan.priorState.values()) {
    for (const name of PATH_ARGUMENTS.get(typeOf(read)) ?? []) {
      const written = childOf(read.values, name)
      const path = typeof written === 'string' && written !== '' ? now.resolve(written) : undefined
      if (path !== undefined && !isAsRead(path, read.values, now, then)) stale.set(read.address, name)
    }
  }
  return stale
}
