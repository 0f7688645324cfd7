import { mkdtempSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { digest } from '../../../src/main/files/digest'
import { Drafts } from '../../../src/main/workbench/drafts'

test('opening a folder removes a backup that a killed window left half written, but not one being written', async () => {
  const home = mkdtempSync(path.join(tmpdir(), 'whyform-drafts-'))
  onTestFinished(() => rmSync(home, { recursive: true }))
  await new Drafts(home, 'folder').set('main.tf', { author: 'a', text: 'kept', base: '' }, [])
  const directory = path.join(home, 'drafts', digest('folder'))
  const [backup] = readdirSync(directory)
  expect(statSync(path.join(directory, backup)).mode & 0o777).toBe(0o600)
  for (const name of ['old.partial', 'recent.partial']) writeFileSync(path.join(directory, name), '{"path":')
  for (const name of ['old.partial', backup]) utimesSync(path.join(directory, name), 0, 0)

  expect(new Drafts(home, 'folder').get('main.tf')?.text).toBe('kept')
  expect(readdirSync(directory).toSorted()).toEqual([backup, 'recent.partial'])
})
