import type { Database } from 'better-sqlite3'
import { groupBy } from '../../core/base/collections'
import { isConfiguration, isVariables } from '../../core/config/module-files'
import { outcomeOf, tallyOf } from '../../core/results/outcome'
import type { PlanResult } from '../../core/results/plan-result'
import { showsEdit } from '../../core/secrets/recover'
import type { RunSummary } from '../../shared/api'
import { digest } from '../files/digest'
import { differencesBetween, type Circumstances } from './circumstances'

/** Raise it when older `PlanResult`s can no longer be shown. Rows in another format are passed over. */
const RESULT_FORMAT = 1
const RUNS_KEPT_PER_ROOT = 100
const BYTES_KEPT_PER_ROOT = 100 * 2 ** 20

export interface RootId {
  folder: string
  root: string
}

export interface StoredRun {
  /** Identifies the files and settings that were planned. */
  key: string
  finishedAt: number
  result: PlanResult
  /** Missing for a plan that was made elsewhere, or stored by the first release. */
  circumstances?: Circumstances
}

/** What history keeps beside a result. */
export interface RunRecord {
  /** A digest of the managed objects in the state that was planned against. */
  state: string
  /** Masked texts, by path. */
  sources: [string, string][]
  /** Missing from the runs of earlier releases, whose `sources` hold no data file. */
  extent?: RunExtent
}

/** What a run looked for, beyond the files that are stored. */
export interface RunExtent {
  absent: string[]
  /** Binary, too large, or with what may be a secret that masking does not reach. */
  withheld: string[]
  searchedDirs: string[]
}

/** Whether both of two runs would hold the file, had both read it. */
export function isComparable(file: string, extents: (RunExtent | undefined)[]): boolean {
  return isConfiguration(file) || isVariables(file) || extents.every((extent) => extent?.withheld.includes(file) === false)
}

export type PastRun = RunRecord & Pick<StoredRun, 'result' | 'circumstances'>

export function keepLatest(database: Database, { folder, root }: RootId, count: number): void {
  const { changes } = database
    .prepare(
      `DELETE FROM runs WHERE id IN (SELECT id FROM (
         SELECT id, row_number() OVER latest AS place, sum(octet_length(result)) OVER latest AS bytes
         FROM runs WHERE folder = ? AND root = ? WINDOW latest AS (ORDER BY id DESC)
       ) WHERE place > ? OR (place > 2 AND bytes > ?))`,
    )
    .run(folder, root, count, BYTES_KEPT_PER_ROOT)
  if (changes > 0) database.exec('DELETE FROM texts WHERE digest NOT IN (SELECT digest FROM sources)')
}

export function insertRun(
  database: Database,
  { folder, root }: RootId,
  { key, finishedAt, result, circumstances }: StoredRun,
  { state, sources, extent }: RunRecord,
): void {
  const { counts, outputs, moves } = tallyOf(result)
  const { lastInsertRowid: run } = database
    .prepare(
      `INSERT INTO runs (folder, root, key, finished_at, format, result, counts, state, outcome, outputs, moves, circumstances, extent)
       VALUES (@folder, @root, @key, @finishedAt, @format, @result, @counts, @state, @outcome, @outputs, @moves, @circumstances, @extent)`,
    )
    .run({
      folder,
      root,
      key,
      finishedAt,
      state,
      outputs,
      moves,
      format: RESULT_FORMAT,
      result: JSON.stringify(result),
      counts: JSON.stringify(counts),
      outcome: outcomeOf(result),
      circumstances: circumstances ? JSON.stringify(circumstances) : null,
      extent: extent ? JSON.stringify(extent) : null,
    })
  const addText = database.prepare('INSERT OR IGNORE INTO texts VALUES (?, ?)')
  const addSource = database.prepare('INSERT INTO sources VALUES (?, ?, ?)')
  for (const [path, text] of sources) {
    const name = digest(text)
    addText.run(name, text)
    addSource.run(run, path, name)
  }
  keepLatest(database, { folder, root }, RUNS_KEPT_PER_ROOT)
}

const circumstancesIn = (json: string | null): Circumstances | undefined =>
  json === null ? undefined : (JSON.parse(json) as Circumstances)

const extentIn = (json: string | null): RunExtent | undefined => (json === null ? undefined : (JSON.parse(json) as RunExtent))

type SummaryRow = Pick<RunSummary, 'id' | 'finishedAt' | 'outcome' | 'outputs' | 'moves'> & {
  counts: string
  circumstances: string | null
  extent: string | null
}

export function listRuns(database: Database, { folder, root }: RootId): RunSummary[] {
  const rows = database
    .prepare<unknown[], SummaryRow>(
      `SELECT id, finished_at AS finishedAt, counts, outcome, outputs, moves, circumstances, extent
       FROM runs WHERE folder = ? AND root = ? AND format = ? ORDER BY id DESC`,
    )
    .all(folder, root, RESULT_FORMAT)
    .map((row) => ({ ...row, circumstances: circumstancesIn(row.circumstances), extent: extentIn(row.extent) }))
  const edits = database
    .prepare<[number, number], string>(
      `SELECT DISTINCT path FROM sources WHERE run IN (?, ?) GROUP BY path, digest HAVING count(*) = 1 ORDER BY path`,
    )
    .pluck()
  const texts = database
    .prepare<[number, string], string>('SELECT text FROM sources JOIN texts USING (digest) WHERE run = ? AND path = ?')
    .pluck()
  const isEdited = (file: string, ...runs: number[]): boolean => {
    const [before, after] = runs.map((run) => texts.get(run, file))
    return before === undefined || after === undefined || showsEdit(before, after)
  }
  const byWorkspace = groupBy(rows, ({ circumstances }) => circumstances?.workspace)
  return rows.map(({ circumstances, counts, extent, ...row }) => {
    const previous = byWorkspace.get(circumstances?.workspace)?.find(({ id }) => id < row.id)
    return {
      ...row,
      counts: JSON.parse(counts) as RunSummary['counts'],
      workspace: circumstances?.workspace,
      previous: previous?.id,
      edited:
        previous &&
        edits
          .all(previous.id, row.id)
          .filter((file) => isComparable(file, [previous.extent, extent]) && isEdited(file, previous.id, row.id)),
      differences: differencesBetween(previous?.circumstances, circumstances),
    }
  })
}

export function readRun(database: Database, { folder, root }: RootId, id: number): PastRun | undefined {
  const row = database
    .prepare<unknown[], { result: string; state: string; circumstances: string | null; extent: string | null }>(
      'SELECT result, state, circumstances, extent FROM runs WHERE id = ? AND folder = ? AND root = ?',
    )
    .get(id, folder, root)
  const sources = database
    .prepare<[number], [string, string]>('SELECT path, text FROM sources JOIN texts USING (digest) WHERE run = ? ORDER BY path')
    .raw()
    .all(id)
  return (
    row && {
      result: JSON.parse(row.result) as PlanResult,
      state: row.state,
      sources,
      circumstances: circumstancesIn(row.circumstances),
      extent: extentIn(row.extent),
    }
  )
}

export function readClosestRun(database: Database, id: RootId, key: string): (StoredRun & PastRun) | undefined {
  const row = database
    .prepare<unknown[], { id: number; key: string; finishedAt: number }>(
      `SELECT id, key, finished_at AS finishedAt FROM runs WHERE folder = ? AND root = ? AND format = ?
       ORDER BY key = ? DESC, id DESC LIMIT 1`,
    )
    .get(id.folder, id.root, RESULT_FORMAT, key)
  const run = row && readRun(database, id, row.id)
  return run && { ...run, key: row.key, finishedAt: row.finishedAt }
}
