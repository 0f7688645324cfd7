import type { Database } from 'better-sqlite3'
import { mergedLessons, type Lesson, type Lessons } from '../../core/results/lessons'
import { readDatabase } from './database'

export function listLessons(database: Database): Lessons {
  const rows = database.prepare<[], [string, string]>('SELECT subject, names FROM lessons').raw().all()
  return Object.fromEntries(rows.map(([subject, names]) => [subject, JSON.parse(names) as Lesson]))
}

/** Adds to what is known. Run it in a transaction, as another window may be learning too. */
export function insertLessons(database: Database, lessons: Lessons): void {
  const write = database.prepare('INSERT OR REPLACE INTO lessons VALUES (?, ?)')
  const merged = mergedLessons(listLessons(database), lessons)
  for (const subject of Object.keys(lessons)) write.run(subject, JSON.stringify(merged[subject]))
}

/** From a store that is only to be read. One that is missing, unusable or older than its lessons has none. */
export function readLessons(file: string): Lessons {
  return readDatabase(file, listLessons) ?? {}
}
