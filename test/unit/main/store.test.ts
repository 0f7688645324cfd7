import { readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import Database from 'better-sqlite3'
import { expect, it, onTestFinished, vi } from 'vitest'
import type { PlanResult } from '../../../src/core/results/plan-result'
import { Store } from '../../../src/main/store/store'
import { onWindows, scratchFolder } from '../../support/terraform'

const ROOT = { folder: '/infra', root: '.' }
const run = (key: string, finishedAt: number) => ({
  key,
  finishedAt,
  result: { status: 'complete', counts: {}, outputs: [], moves: [] } as PlanResult,
})

function open(file: string) {
  const store = new Store(file)
  onTestFinished(() => store.close())
  return store
}

it('is shared by two windows, and prefers the run of the same files to a later one', () => {
  const file = path.join(scratchFolder(), 'store.db')
  const [first, second] = [open(file), open(file)]
  first.addRun(ROOT, run('a', 1))
  second.addRun(ROOT, run('b', 2))
  first.setPreference('trusted', ['/infra'], true)
  second.setPreference('trusted', ['/infra'], false)
  expect(second.closestRun(ROOT, 'a')).toEqual({ ...run('a', 1), state: '', sources: [] })
  expect(first.closestRun(ROOT, 'other')).toEqual({ ...run('b', 2), state: '', sources: [] })
  expect(first.closestRun({ ...ROOT, root: 'prod' }, 'a')).toBeUndefined()
  expect(first.preference('trusted', ['/infra'])).toBe(false)
  if (!onWindows) expect(statSync(file).mode & 0o777).toBe(0o600)
})

it('keeps the latest hundred runs of a root', () => {
  const store = open(path.join(scratchFolder(), 'store.db'))
  for (let index = 0; index <= 100; index++) store.addRun(ROOT, run(`key ${index}`, index))
  expect(store.closestRun(ROOT, 'key 1')?.finishedAt).toBe(1)
  expect(store.closestRun(ROOT, 'key 0')?.finishedAt).toBe(100)
})

it('works without a damaged store, says why, and leaves it alone', () => {
  const damaged = 'not a database '.repeat(100)
  const file = path.join(scratchFolder({ 'store.db': damaged }), 'store.db')
  const store = open(file)
  store.setPreference('root', ['/infra'], 'prod')
  store.addRun(ROOT, run('a', 1))
  expect(store.problem?.title).toContain('not a database')
  expect(store.preference('root', ['/infra'])).toBe('prod')
  expect(readFileSync(file, 'utf8')).toBe(damaged)
})

it('does not touch a store from a newer version', () => {
  const file = path.join(scratchFolder(), 'store.db')
  new Database(file).exec('PRAGMA user_version = 999').close()
  expect(open(file).problem?.title).toContain('newer Whyform')
})

it('does not load SQLite on Node 20', () => {
  const versions = vi.spyOn(process, 'versions', 'get').mockReturnValue({ ...process.versions, node: '20.19.0' })
  onTestFinished(() => versions.mockRestore())
  expect(open(path.join(scratchFolder(), 'store.db')).problem?.title).toContain('Node 20.19.0')
})
