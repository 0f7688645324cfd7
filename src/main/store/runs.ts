import type { Database } from 'better-sqlite3'
import type { PlanResult } from '../../core/results/plan-result'
import type { RunSummary } from '../../shared/api'
import { digest } from '../files/digest'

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
}

/** What history keeps beside a result. */
export interface RunRecord {
  /** A digest of the state that was planned against. */
  state: string
  /** Masked texts, by path. */
  sources: [string, string][]
}

export type PastRun = RunRecord & { result: PlanResult }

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
  { key, finishedAt, result }: StoredRun,
  { state, sources }: RunRecord,
): void {
  const { lastInsertRowid: run } = database
    .prepare('INSERT INTO runs (folder, root, key, finished_at, format, result, counts, state) VALUES (?, ?, ?, ?, ?, ?, ?, ?)')
    .run(folder, root, key, finishedAt, RESULT_FORMAT, JSON.stringify(result), JSON.stringify(result.counts), state)
  const addText = database.prepare('INSERT OR IGNORE INTO texts VALUES (?, ?)')
  const addSource = database.prepare('INSERT INTO sources VALUES (?, ?, ?)')
  for (const [path, text] of sources) {
    const name = digest(text)
    addText.run(name, text)
    addSource.run(run, path, name)
  }
  keepLatest(database, { folder, root }, RUNS_KEPT_PER_ROOT)
}

export function listRuns(database: Database, { folder, root }: RootId): RunSummary[] {
  const rows = database
    .prepare<unknown[], { id: number; finishedAt: number; counts: string }>(
      'SELECT id, finished_at AS finishedAt, counts FROM runs WHERE folder = ? AND root = ? AND format = ? ORDER BY id DESC',
    )
    .all(folder, root, RESULT_FORMAT)
  return rows.map((row) => ({ ...row, counts: JSON.parse(row.counts) as RunSummary['counts'] }))
}

export function readRun(database: Database, { folder, root }: RootId, id: number): PastRun | undefined {
  const row = database
    .prepare<unknown[], { result: string; state: string }>('SELECT result, state FROM runs WHERE id = ? AND folder = ? AND root = ?')
    .get(id, folder, root)
  const sources = database
    .prepare<[number], [string, string]>('SELECT path, text FROM sources JOIN texts USING (digest) WHERE run = ? ORDER BY path')
    .raw()
    .all(id)
  return row && { result: JSON.parse(row.result) as PlanResult, state: row.state, sources }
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
