import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'

const files = {
  'src/core/base/pure.ts': 'export interface Pure<T> { value: T }',
  'src/core/disk.ts': "import { readFileSync } from 'node:fs'\nexport const read = readFileSync satisfies object",
  'src/core/upward.ts': "import type { Host } from '../main/host'\nexport type Alias = Host",
  'src/core/hcl/down.ts': "export type { Pure } from '../base/pure'",
  'src/core/base/up.ts': "export type { Pure } from '../hcl/down'",
  'src/core/graph/node.ts': "export type { Pure } from '../hcl/down'",
  'src/core/plan/sideways.ts': "import type { Pure } from '../graph/node'\nexport type Alias = Pure<string>",
  'src/main/stray.ts': "import '../core/disk'",
  'src/core/base/egg.ts': "import { hen } from './hen'\nexport const egg = (): unknown => hen",
  'src/core/base/hen.ts': "import { egg } from './egg'\nexport const hen = (): unknown => egg",
  'src/shared/leak.ts': "export type { Host } from '../main/host'",
  'src/main/host.ts': "import 'node:fs'\nimport type { Pure } from '../core/base/pure'\nexport type Host = Pure<string>",
  'src/main/view.ts': "import '../renderer/view'",
  'src/main/shell.ts': "import 'electron'",
  'src/main/spawn.ts': "import 'node:child_process'",
  'src/main/terraform/run.ts': "import 'execa'",
  'src/main/desktop/index.ts': "import 'electron'",
  'src/preload/index.ts': "import 'electron'\nimport 'zod'",
  'src/renderer/view.tsx': "export const View = (): unknown => <b onClick={() => import('../main/host')} />",
}

test('each layer rule catches its violation and nothing else', async () => {
  const cwd = mkdtempSync(path.join(tmpdir(), 'whyform-layers-'))
  onTestFinished(() => rmSync(cwd, { recursive: true }))
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true })
    writeFileSync(path.join(cwd, name), text)
  }

  const options = { cwd, preferLocal: true, localDir: process.cwd(), reject: false, env: { NO_COLOR: '1' } }
  const { stdout, exitCode } = await execa('depcruise', ['src', '--config', path.resolve('.dependency-cruiser.js')], options)

  expect([...stdout.matchAll(/error (\S+: \S+)/g)].map((match) => match[1])).toEqual([
    'shared-is-neutral: src/shared/leak.ts',
    'renderer-knows-the-api: src/renderer/view.tsx',
    'preload-is-a-bridge: src/preload/index.ts',
    'one-terraform-runner: src/main/spawn.ts',
    'no-node-outside-main: src/core/disk.ts',
    'no-cycles: src/core/base/egg.ts',
    'main-has-no-views: src/main/view.ts',
    'electron-in-the-shell: src/main/shell.ts',
    'core-order: src/core/plan/sideways.ts',
    'core-order: src/core/base/up.ts',
    'core-is-pure: src/core/upward.ts',
    'core-has-rows: src/main/stray.ts',
  ])
  expect(exitCode).not.toBe(0)
})
