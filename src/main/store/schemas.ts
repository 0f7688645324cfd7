import { deflateRawSync, inflateRawSync } from 'node:zlib'
import type { SchemaEntry } from '../../core/schema/encode'
import type { SchemaShelf } from '../../core/schema/schemas'
import { openDatabase, readDatabase } from './database'

/** Of each provider, the ones that were read last. */
const KEPT_VERSIONS = 12
const PROVIDER = '(SELECT id FROM providers WHERE source = ? AND version = ?)'

export interface ProviderVersion {
  source: string
  version: string
}

export function hasSchema(file: string, { source, version }: ProviderVersion): boolean {
  return readDatabase(file, (database) => database.prepare(`SELECT ${PROVIDER} IS NOT NULL`).pluck().get(source, version)) === 1
}

/** Whole or not at all. Other windows wait for the write, so everything is compressed before it begins. */
export function writeSchema(file: string, { source, version }: ProviderVersion, entries: SchemaEntry[]): void {
  const rows = entries.map(({ kind, type, text }) => [kind, type, deflateRawSync(text)])
  const database = openDatabase(file)
  const write = (): void => {
    const { changes, lastInsertRowid: id } = database.prepare('INSERT OR IGNORE INTO providers VALUES (NULL, ?, ?)').run(source, version)
    if (changes === 0) return
    const insert = database.prepare('INSERT INTO schemas VALUES (?, ?, ?, ?)')
    for (const row of rows) insert.run(id, ...row)
    database
      .prepare('DELETE FROM providers WHERE id IN (SELECT id FROM providers WHERE source = ? ORDER BY id DESC LIMIT -1 OFFSET ?)')
      .run(source, KEPT_VERSIONS)
  }
  try {
    database.transaction(write).immediate()
  } finally {
    database.close()
  }
}

/** It only reads, and holds the store open for one question at a time. */
export function shelfIn(file: string, { source, version }: ProviderVersion): SchemaShelf {
  const where = `FROM schemas WHERE provider = ${PROVIDER} AND kind = ?`
  return {
    version,
    types: (kind) =>
      readDatabase(file, (database) =>
        database.prepare<string[], string>(`SELECT type ${where} ORDER BY type`).pluck().all(source, version, kind),
      ),
    text: (kind, type) =>
      readDatabase(file, (database) => {
        const body = database.prepare<string[], Buffer>(`SELECT body ${where} AND type = ?`).pluck().get(source, version, kind, type)
        return body && inflateRawSync(body).toString()
      }),
  }
}
