import { execFileSync } from 'node:child_process'
import { cpSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { RootModel } from '../../../src/core/model/root-model'
import { diskSource } from '../../../src/main/files/disk'
import { whyform } from '../../support/cli'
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

test('a root that is named through a link finds the modules beside its real folder', async () => {
  const repository = scratchFolder({
    'envs/prod/main.tf': 'module "app" { source = "../../app" }\n',
    'app/main.tf': 'resource "terraform_data" "server" {}\n',
  })
  const link = path.join(scratchFolder(), 'current')
  symlinkSync(path.join(repository, 'envs/prod'), link, 'junction')
  const { nodes } = JSON.parse((await whyform(['graph', '--json', '-C', link])).stdout)
  expect(nodes.map(({ address }) => address)).toContain('module.app.terraform_data.server')
})
