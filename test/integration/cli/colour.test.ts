import { execa } from 'execa'
import { expect, test } from 'vitest'
import which from 'which'
import { whyform } from '../../support/cli'
import { scratchFolder } from '../../support/terraform'

const ESCAPE = '\u001b'
const WHY = ['why', '-C', 'resources/examples/tag/config', '--plan', 'resources/examples/tag/plan.json']
const NO_PREFERENCE = { CI: undefined, FORCE_COLOR: undefined, NO_COLOR: undefined }
const hasPseudoTerminal = process.platform === 'linux' && which.sync('script', { nothrow: true }) !== null

test.each([{}, { CI: 'true' }, { CI: 'true', GITHUB_ACTIONS: 'true' }, { FORCE_COLOR: '1' }])(
  'neither answers nor errors are coloured in a pipe, with %j in the environment',
  async (variables) => {
    const env = { ...NO_PREFERENCE, ...variables }
    const answered = await whyform(WHY, { env })
    expect(answered.stdout).toContain('3 replacements')
    expect(answered.stdout).not.toContain(ESCAPE)

    const failed = await whyform(['graph', '-C', scratchFolder({ 'main.tf': 'locals {\n  a = \n}\n' })], { env })
    expect(failed.stderr).toContain('main.tf:2')
    expect(failed.stderr).not.toContain(ESCAPE)
  },
)

test.runIf(hasPseudoTerminal).each([
  [{}, true],
  [{ NO_COLOR: '1' }, false],
  [{ TERM: 'dumb' }, false],
])('on a terminal with %j in the environment, colour is %s', async (variables, coloured) => {
  const env = { NODE: process.execPath, TERM: 'xterm-256color', ...variables }
  const command = `"$NODE" bin/whyform.js ${WHY.join(' ')}`
  const { stdout } = await execa(which.sync('script'), ['-qec', command, '/dev/null'], { env, extendEnv: false, stdin: 'ignore' })
  expect(stdout).toContain('3 replacements')
  expect(stdout.includes(ESCAPE)).toBe(coloured)
})
