import path, { posix } from 'node:path'
import { cached, groupBy, once } from '../../core/base/collections'
import { joinPath } from '../../core/base/paths'
import { automaticVariableFiles, isConfiguration, isVariables } from '../../core/config/module-files'
import type { FileSource } from '../../core/config/types'
import type { PastVersion } from '../../core/edits/history'
import { unlessUnreadable } from '../../core/eval/data-files'
import type { RootModel } from '../../core/model/root-model'
import { restoreMasked } from '../../core/secrets/restore'
import { MASK } from '../../core/secrets/secrets'
import { relativePath } from '../files/disk'
import { realLocation } from '../files/location'
import type { StoredText, StoredVersion } from '../store/versions'
import { isInstalled } from './reach'
import { recordOf } from './record'

/** The stored versions as sources, whichever folder was open when they were planned. */
export function pastRuns(model: RootModel, folder: string, stored: StoredVersion[]): PastVersion[] {
  const todayMasked = once(() => new Map(recordOf(model).sources))
  const restored = new Map<StoredText, Map<string, string | undefined>>()

  /** `undefined` when its masks keep it from being known. */
  function textOf(file: string, kept: StoredText): string | undefined {
    const byFile = cached(restored, kept, () => new Map<string, string | undefined>())
    return cached(byFile, file, () => {
      const today = unlessUnreadable(() => model.source.read(file))
      if (kept.text === today) return today
      if (!kept.text.includes(MASK)) return kept.text
      return today === undefined ? undefined : restoreMasked(kept.text, today, todayMasked().get(file) ?? today)
    })
  }

  const here = realLocation(folder)
  return stored.map((version) => {
    const rebased = (name: string): string => (version.folder === here ? name : relativePath(here, path.resolve(version.folder, name)))
    const opened = once(() => sourceOf(model, version, rebased, textOf))
    return {
      label: version.label,
      get source() {
        return opened().source
      },
      records: (file) => opened().records(file),
    }
  })
}

function sourceOf(
  model: RootModel,
  { files: storedFiles, extent }: StoredVersion,
  rebased: (name: string) => string,
  textOf: (file: string, kept: StoredText) => string | undefined,
): Omit<PastVersion, 'label'> {
  const today = model.source
  const files = new Map(storedFiles.map(([name, kept]) => [rebased(name), kept]))
  const [absent, withheld] = [new Set(extent?.absent.map(rebased)), new Set(extent?.withheld.map(rebased))]
  const searchedDirs = extent?.searchedDirs.map(rebased) ?? []
  const byDir = groupBy([...files.keys(), ...withheld], (file) => posix.dirname(file))
  const moduleDirs = new Set([...files.keys()].filter(isConfiguration).map((file) => posix.dirname(file)))

  /** Whether the run would have read the file, had it been there. */
  function wasAbsent(file: string): boolean {
    if (files.has(file) || withheld.has(file) || isInstalled(model, file)) return false
    const [dir, name] = [posix.dirname(file), posix.basename(file)]
    if (absent.has(file) || (isConfiguration(file) && moduleDirs.has(dir))) return true
    if (dir === model.options.root && automaticVariableFiles([name]).length > 0) return true
    return !isVariables(file) && !isConfiguration(file) && searchedDirs.some((searched) => isUnder(searched, file))
  }

  /** `undefined` for a file that can be given only as it is today. */
  function recorded(file: string): { text: string | undefined } | undefined {
    const kept = files.get(file)
    if (!kept) return wasAbsent(file) ? { text: undefined } : undefined
    const text = textOf(file, kept)
    return text === undefined ? undefined : { text }
  }

  const source: FileSource = {
    ...today,
    read: (file) => (recorded(file) ?? { text: today.read(file) }).text,
    list(dir) {
      const current = today.list(dir)?.filter((name) => !wasAbsent(joinPath(dir, name)))
      const own = byDir.get(dir)?.flatMap((file) => (withheld.has(file) || recorded(file) ? [posix.basename(file)] : []))
      return (current ?? own) && [...new Set([...(current ?? []), ...(own ?? [])])].sort()
    },
    folders(dir) {
      const below = [...byDir.keys()].filter((other) => other !== dir && isUnder(dir, other))
      const own = below.flatMap((other) => (dir === '.' ? other : other.slice(dir.length + 1)).split('/', 1))
      return [...new Set([...today.folders(dir), ...own])]
    },
  }
  // What lies behind a mask may have been edited, so such a file shows edits but cannot rule one out.
  return { source, records: (file) => recorded(file) !== undefined && !files.get(file)?.text.includes(MASK) }
}

function isUnder(dir: string, name: string): boolean {
  return (dir === '.' || name.startsWith(`${dir}/`)) && name.slice(dir === '.' ? 0 : dir.length + 1).split('/')[0] !== '..'
}
