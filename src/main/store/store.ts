import type { Database } from 'better-sqlite3'
import type { Lessons } from '../../core/results/lessons'
import type { SensitivePlaces } from '../../core/secrets/places'
import type { Appearance, OpenTabs, Problem, RootSettings, RunSummary } from '../../shared/api'
import { messageOf, ProblemError } from '../problem'
import { openDatabase } from './database'
import { insertLessons, listLessons } from './lessons'
import { insertRun, keepLatest, listRuns, readClosestRun, readRun, type PastRun, type RootId, type RunRecord, type StoredRun } from './runs'
import { listVersions, type StoredVersion } from './versions'

interface Preferences {
  recent: string[]
  appearance: Appearance
  tabs: OpenTabs
  trusted: boolean
  sensitive: SensitivePlaces
  root: string
  base: string | null
  settings: Partial<RootSettings>
  /** Apart from `settings`, where `planOnSave` is stored as true whether or not it was chosen. */
  remotePlanOnSave: boolean
  /** The language server may plan this folder on every save. It neither gives nor follows `trusted`. */
  editorPlansOnSave: boolean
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

  addRun(id: RootId, run: StoredRun, record: RunRecord = { state: '', sources: [] }): void {
    this.attempt((database) => database.transaction(insertRun).immediate(database, id, run, record))
  }

  /** Replaces the result of the run that ended at that time. */
  explainAgain({ folder, root }: RootId, { finishedAt, result, circumstances }: StoredRun): void {
    const sql = 'UPDATE runs SET result = ?, circumstances = ? WHERE folder = ? AND root = ? AND finished_at = ?'
    this.attempt((database) => database.prepare(sql).run(JSON.stringify(result), JSON.stringify(circumstances), folder, root, finishedAt))
  }

  /** Latest first. */
  runs(id: RootId): RunSummary[] {
    return this.attempt((database) => listRuns(database, id)) ?? []
  }

  run(root: RootId, id: number): PastRun | undefined {
    return this.attempt((database) => readRun(database, root, id))
  }

  /** The files that the runs of a root module planned. */
  versions(rootDir: string): StoredVersion[] {
    return this.attempt((database) => database.transaction(listVersions)(database, rootDir)) ?? []
  }

  /** What real plans have shown of each resource type, in any folder. */
  lessons(): Lessons {
    return this.attempt(listLessons) ?? {}
  }

  addLessons(lessons: Lessons): void {
    this.attempt((database) => database.transaction(insertLessons).immediate(database, lessons))
  }

  clearRuns(id: RootId): void {
    this.attempt((database) => keepLatest(database, id, 0))
  }

  /** The latest run of exactly these files and settings, or failing that the latest of all. */
  closestRun(id: RootId, key: string): (StoredRun & PastRun) | undefined {
    return this.attempt((database) => readClosestRun(database, id, key))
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
