import type { Database } from 'better-sqlite3'
import type { PlanResult } from '../../core/plan/result'
import type { Problem, RootSettings } from '../../shared/api'
import { messageOf, ProblemError } from '../problem'
import { openDatabase } from './database'

/** Raise it when older `PlanResult`s can no longer be shown. Rows in another format are passed over. */
const RESULT_FORMAT = 1
const RUNS_KEPT_PER_ROOT = 100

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

interface Preferences {
  recent: string[]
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

  addRun({ folder, root }: RootId, { key, finishedAt, result }: StoredRun): void {
    this.attempt((database) => {
      database
        .prepare('INSERT INTO runs (folder, root, key, finished_at, format, result) VALUES (?, ?, ?, ?, ?, ?)')
        .run(folder, root, key, finishedAt, RESULT_FORMAT, JSON.stringify(result))
      database
        .prepare('DELETE FROM runs WHERE id IN (SELECT id FROM runs WHERE folder = ? AND root = ? ORDER BY id DESC LIMIT -1 OFFSET ?)')
        .run(folder, root, RUNS_KEPT_PER_ROOT)
    })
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
