import { execFileSync } from 'node:child_process'
import { cpSync } from 'node:fs'
import { expect, test } from 'vitest'
import { RootModel } from '../../../src/core/model/root-model'
import { diskSource } from '../../../src/main/files/disk'
import { scratchFolder } from '../../support/terraform'

test.each(['terraform', 'tofu'])('every kind of edge reaches what it reaches in %s graph', (flavour) => {
  const dir = scratchFolder()
  cpSync('test/fixtures/every-edge', dir, { recursive: true })
  execFileSync(flavour, ['init'], { cwd: dir })
  const dot = execFileSync(flavour, ['graph'], { cwd: dir, encoding: 'utf8' })
  const verdict = new RootModel(diskSource(dir), { root: '.', flavour }).compareWith(dot)
  expect(verdict).toMatchObject({ missing: [], invented: [] })
  expect(verdict.resourceCount).toBeGreaterThan(20)
})
