import path from 'node:path'
import type { Database } from 'better-sqlite3'
import { cached, uniqueBy } from '../../core/base/collections'
import { readDatabase } from './database'
import type { RootId, RunExtent } from './runs'

/** No older version is read once the texts come to this many characters. */
const MAX_CHARACTERS = 2 ** 25

/** An object, so that the versions that share it still do after they are sent to a thread. */
export interface StoredText {
  text: string
}

/** The files that a run planned, masked. */
export interface StoredVersion {
  label: string
  /** What its paths are relative to. */
  folder: string
  files: [string, StoredText][]
  extent?: RunExtent
}

interface RunRow {
  id: number
  folder: string
  finishedAt: number
  extent: string | null
}

/** Latest first, each distinct version once. `rootDir` is absolute, with its links resolved. */
export function listVersions(database: Database, rootDir: string): StoredVersion[] {
  // The commands read a store without migrating it.
  const hasExtent = database.prepare("SELECT 1 FROM pragma_table_info('runs') WHERE name = 'extent'").get() !== undefined
  const digestsOf = database.prepare<[number], [string, string]>('SELECT path, digest FROM sources WHERE run = ? ORDER BY path').raw()
  const textOf = database.prepare<[string], StoredText>('SELECT text FROM texts WHERE digest = ?')
  const runsOf = database.prepare<[string, string], RunRow>(
    `SELECT id, folder, finished_at AS finishedAt, ${hasExtent ? '' : 'NULL AS '}extent FROM runs WHERE folder = ? AND root = ?`,
  )
  const runs = database
    .prepare<[], RootId>('SELECT DISTINCT folder, root FROM runs')
    .all()
    .filter(({ folder, root }) => path.resolve(folder, root) === rootDir)
    .flatMap(({ folder, root }) => runsOf.all(folder, root))
    .sort((a, b) => b.id - a.id)
    .map((run) => ({ ...run, digests: digestsOf.all(run.id) }))
    .filter(({ digests }) => digests.length > 0)

  const texts = new Map<string, StoredText>()
  let characters = 0
  const load = (digest: string): StoredText => {
    const stored = textOf.get(digest) ?? { text: '' }
    characters += stored.text.length
    return stored
  }
  return uniqueBy(runs, ({ folder, digests, extent }) => JSON.stringify([folder, digests, extent])).flatMap((run): StoredVersion[] => {
    if (characters > MAX_CHARACTERS) return []
    const files = run.digests.map(([file, digest]): [string, StoredText] => [file, cached(texts, digest, () => load(digest))])
    const extent = run.extent === null ? undefined : (JSON.parse(run.extent) as RunExtent)
    return [{ label: `the run of ${localMinute(run.finishedAt)}`, folder: run.folder, files, extent }]
  })
}

/** From a store that is only to be read. One that is missing or unusable has none. */
export function readVersions(file: string, rootDir: string): StoredVersion[] {
  return readDatabase(file, (database) => database.transaction(listVersions)(database, rootDir)) ?? []
}

function localMinute(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ')
}
