import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { dependenciesAreCurrent } from '../../../scripts/setup/dependencies.js'
import { hasVersion } from '../../../scripts/setup/programs.js'
import { ensureTool, TERRAFORM } from '../../../scripts/setup/tools.js'

let dir = ''
beforeEach(() => {
  dir = mkdtempSync(path.join(tmpdir(), 'whyform-setup-'))
})
afterEach(() => {
  vi.unstubAllEnvs()
  rmSync(dir, { recursive: true })
})

test('versions compare as numbers', () => {
  vi.stubEnv('PATH', path.dirname(process.execPath))
  const [major, minor] = process.versions.node.split('.').map(Number) as [number, number]
  const wanted = ['9', `${major - 1}.999`, `${major}.${minor}`, `${major}.${minor + 1}`, `${major + 1}`]
  expect(wanted.map((version) => hasVersion('node', version))).toEqual([true, true, true, false, false])
})

test('without micromamba, the message says what to install', async () => {
  vi.stubEnv('PATH', dir)
  await expect(ensureTool({ ...TERRAFORM, version: '9.9.9' })).rejects.toThrow(/^Install Terraform 9\.9\.9 or later.*micromamba/)
})

test('dependencies are installed again when the lock file moves on', () => {
  const write = (file, packages) => writeFileSync(path.join(dir, file), JSON.stringify({ packages }))
  write('package-lock.json', {
    '': {},
    'node_modules/a': { version: '2.0.0' },
    'node_modules/a-win32': { version: '2.0.0', optional: true },
  })
  expect(dependenciesAreCurrent(dir)).toBe(false)
  mkdirSync(path.join(dir, 'node_modules'))
  write('node_modules/.package-lock.json', { 'node_modules/a': { version: '1.0.0' } })
  expect(dependenciesAreCurrent(dir)).toBe(false)
  write('node_modules/.package-lock.json', { 'node_modules/a': { version: '2.0.0' } })
  expect(dependenciesAreCurrent(dir)).toBe(true)
})
