import type { Database } from 'better-sqlite3'
import type { PlanResult } from '../../core/plan/result'
import type { Appearance, OpenTabs, Problem, RootSettings, RunSummary } from '../../shared/api'
import { messageOf, ProblemError } from '../problem'
import { openDatabase } from './database'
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

function keepLatest(database: Database, { folder, root }: RootId, count: number): void {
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

interface Preferences {
  recent: string[]
  appearance: Appearance
  tabs: OpenTabs
  trusted: boolean
  root: string
  settings: Partial<RootSettings>
}

/** What outlives a launch. It never throws: after a failure, `problem` says why and preferences last only in memory. */
export class Store {
  problem: Problem | null = null
  private database: Database | undefined
  private readonly remembered = new Map<string, unknown>()
  private readonly file: string

  constructor(file: string) {
    this.file = file
    try {
      this.database = openDatabase(file)
    } catch (error) {
      this.giveUp(error)
    }
  }

  /** `scope` is the folder, and the root module, that the preference belongs to. */
  preference<Name extends keyof Preferences>(name: Name, scope: string[]): Preferences[Name] | undefined {
    const id = JSON.stringify([name, ...scope])
    const stored = this.attempt((database) => {
      const row = database.prepare<[string], { value: string }>('SELECT value FROM preferences WHERE name = ?').get(id)
      if (!row) return undefined
      const value = JSON.parse(row.value) as Preferences[Name]
      this.remembered.set(id, value)
      return value
    })
    return stored ?? (this.remembered.get(id) as Preferences[Name] | undefined)
  }

  setPreference<Name extends keyof Preferences>(name: Name, scope: string[], value: Preferences[Name]): void {
    const id = JSON.stringify([name, ...scope])
    const json = JSON.stringify(value)
    this.remembered.set(id, value)
    this.attempt((database) => database.prepare('INSERT OR REPLACE INTO preferences VALUES (?, ?)').run(id, json))
  }

  addRun(
    { folder, root }: RootId,
    { key, finishedAt, result }: StoredRun,
    { state, sources }: RunRecord = { state: '', sources: [] },
  ): void {
    const add = (database: Database): void => {
      const { lastInsertRowid: run } = database
        .prepare('INSERT INTO runs (folder, root, key, finished_at, format, result, counts, state) VALUES (?, ?, ?, ?, ?, ?, ?, ?)')
        .run(folder, root, key, finishedAt, RESULT_FORMAT, JSON.stringify(result), JSON.stringify(result.counts), state)
      const addText = database.prepare('INSERT OR IGNORE INTO texts VALUES (?, ?)')
      const addSource = database.prepare('INSERT INTO sources VALUES (?, ?, ?)')
      for (const [path, text] of sources) {
        addText.run(digest(text), text)
        addSource.run(run, path, digest(text))
      }
      keepLatest(database, { folder, root }, RUNS_KEPT_PER_ROOT)
    }
    this.attempt((database) => database.transaction(add).immediate(database))
  }

  /** Latest first. */
  runs({ folder, root }: RootId): RunSummary[] {
    const rows = this.attempt((database) =>
      database
        .prepare<unknown[], { id: number; finishedAt: number; counts: string }>(
          'SELECT id, finished_at AS finishedAt, counts FROM runs WHERE folder = ? AND root = ? AND format = ? ORDER BY id DESC',
        )
        .all(folder, root, RESULT_FORMAT),
    )
    return (rows ?? []).map((row) => ({ ...row, counts: JSON.parse(row.counts) as RunSummary['counts'] }))
  }

  run({ folder, root }: RootId, id: number): PastRun | undefined {
    return this.attempt((database) => {
      const row = database
        .prepare<unknown[], { result: string; state: string }>('SELECT result, state FROM runs WHERE id = ? AND folder = ? AND root = ?')
        .get(id, folder, root)
      const sources = database
        .prepare<[number], [string, string]>('SELECT path, text FROM sources JOIN texts USING (digest) WHERE run = ? ORDER BY path')
        .raw()
        .all(id)
      return row && { result: JSON.parse(row.result) as PlanResult, state: row.state, sources }
    })
  }

  clearRuns(id: RootId): void {
    this.attempt((database) => keepLatest(database, id, 0))
  }

  /** The latest run of exactly these files and settings, or failing that the latest of all. */
  closestRun({ folder, root }: RootId, key: string): StoredRun | undefined {
    return this.attempt((database) => {
      const row = database
        .prepare<unknown[], { key: string; finishedAt: number; result: string }>(
          `SELECT key, finished_at AS finishedAt, result FROM runs WHERE id =
             (SELECT id FROM runs WHERE folder = ? AND root = ? AND format = ? ORDER BY key = ? DESC, id DESC LIMIT 1)`,
        )
        .get(folder, root, RESULT_FORMAT, key)
      return row && { ...row, result: JSON.parse(row.result) as PlanResult }
    })
  }

  setGraph({ folder, root }: RootId, signature: string, dot: string): void {
    this.attempt((database) => database.prepare('INSERT OR REPLACE INTO graphs VALUES (?, ?, ?, ?)').run(folder, root, signature, dot))
  }

  graph({ folder, root }: RootId): { signature: string; dot: string } | undefined {
    return this.attempt((database) =>
      database
        .prepare<string[], { signature: string; dot: string }>('SELECT signature, dot FROM graphs WHERE folder = ? AND root = ?')
        .get(folder, root),
    )
  }

  close(): void {
    this.database?.close()
    this.database = undefined
  }

  private attempt<Value>(work: (database: Database) => Value): Value | undefined {
    try {
      return this.database && work(this.database)
    } catch (error) {
      this.giveUp(error)
      return undefined
    }
  }

  private giveUp(error: unknown): void {
    this.close()
    this.problem =
      error instanceof ProblemError
        ? error.problem
        : {
            code: 'store-unavailable',
            title: `Plans and settings are not being stored: ${messageOf(error)}`,
            advice: `Check that ${this.file} can be written or, if it is damaged, move it away. Then restart Whyform.`,
          }
  }
}
