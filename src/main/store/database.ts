import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import type Sqlite from 'better-sqlite3'
import { ProblemError } from '../problem'

/** better-sqlite3 crashes the whole process on anything older, so it must not even be loaded. */
const OLDEST_NODE = 22

/** Append only. A database's `user_version` is the number of these that it has had. */
const MIGRATIONS = [
  `CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
   CREATE TABLE runs (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     folder TEXT NOT NULL,
     root TEXT NOT NULL,
     key TEXT NOT NULL,
     finished_at INTEGER NOT NULL,
     format INTEGER NOT NULL,
     result TEXT NOT NULL,
     counts TEXT NOT NULL,
     state TEXT NOT NULL
   ) STRICT;
   CREATE INDEX runs_by_root ON runs (folder, root, id);
   CREATE TABLE texts (digest TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT;
   CREATE TABLE sources (run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, path TEXT NOT NULL, digest TEXT NOT NULL) STRICT;
   CREATE INDEX sources_by_run ON sources (run);
   CREATE TABLE graphs (
     folder TEXT NOT NULL,
     root TEXT NOT NULL,
     signature TEXT NOT NULL,
     dot TEXT NOT NULL,
     PRIMARY KEY (folder, root)
   ) STRICT;`,
  `ALTER TABLE runs ADD COLUMN outcome TEXT NOT NULL DEFAULT 'complete';
   ALTER TABLE runs ADD COLUMN outputs INTEGER NOT NULL DEFAULT 0;
   ALTER TABLE runs ADD COLUMN moves INTEGER NOT NULL DEFAULT 0;
   ALTER TABLE runs ADD COLUMN circumstances TEXT;
   UPDATE runs SET
     outcome = CASE WHEN result ->> 'status' <> 'partial' THEN result ->> 'status' WHEN result ->> 'errored' THEN 'errored' ELSE 'targeted' END,
     outputs = coalesce(json_array_length(result, '$.outputs'), 0),
     moves = coalesce(json_array_length(result, '$.moves'), 0)
   WHERE json_valid(result);`,
  'ALTER TABLE runs ADD COLUMN extent TEXT;',
  'CREATE TABLE lessons (subject TEXT PRIMARY KEY, names TEXT NOT NULL) STRICT;',
  `CREATE TABLE providers (id INTEGER PRIMARY KEY AUTOINCREMENT, source TEXT NOT NULL, version TEXT NOT NULL, UNIQUE (source, version)) STRICT;
   CREATE TABLE schemas (
     provider INTEGER NOT NULL REFERENCES providers ON DELETE CASCADE,
     kind TEXT NOT NULL,
     type TEXT NOT NULL,
     body BLOB NOT NULL,
     PRIMARY KEY (provider, kind, type)
   ) STRICT;`,
]

export function openDatabase(file: string): Sqlite.Database {
  if (Number.parseInt(process.versions.node) < OLDEST_NODE) {
    throw new ProblemError({
      code: 'store-unavailable',
      title: `Plans and settings are not stored on Node ${process.versions.node}`,
      advice: `Run Whyform on Node ${OLDEST_NODE} or later to keep them between launches.`,
    })
  }
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 })
  // SQLite would create it readable by everyone.
  if (!existsSync(file)) closeSync(openSync(file, 'a', 0o600))
  const database = connect(file)
  try {
    // Cleared history must not linger in free pages.
    database.pragma('secure_delete = ON')
    // Immediate, so that two windows opening a new store do not both migrate it.
    database.transaction(() => migrate(database)).immediate()
    return database
  } catch (error) {
    database.close()
    throw error
  }
}

/** Creates, migrates and writes nothing. `undefined` for a store that is missing or cannot be used. */
export function readDatabase<Value>(file: string, read: (database: Sqlite.Database) => Value): Value | undefined {
  if (Number.parseInt(process.versions.node) < OLDEST_NODE || !existsSync(file)) return undefined
  let database: Sqlite.Database | undefined
  try {
    database = connect(file, { readonly: true })
    return Number(database.pragma('user_version', { simple: true })) > MIGRATIONS.length ? undefined : read(database)
  } catch {
    return undefined
  } finally {
    database?.close()
  }
}

function connect(file: string, options?: Sqlite.Options): Sqlite.Database {
  const Database = createRequire(import.meta.url)('better-sqlite3') as typeof Sqlite
  return new Database(file, options)
}

function migrate(database: Sqlite.Database): void {
  const version = Number(database.pragma('user_version', { simple: true }))
  if (version > MIGRATIONS.length) {
    throw new ProblemError({
      code: 'store-unavailable',
      title: 'Plans and settings are not being stored: a newer Whyform wrote the store',
      advice: `Upgrade Whyform, or move ${database.name} away to start a new one.`,
    })
  }
  if (version === MIGRATIONS.length) return
  for (const migration of MIGRATIONS.slice(version)) database.exec(migration)
  database.pragma(`user_version = ${MIGRATIONS.length}`)
}
