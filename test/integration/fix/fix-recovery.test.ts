import { appendFileSync, chmodSync, readdirSync, readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { whyform } from '../../support/cli'
import { editedFolder, lookup, resource } from '../../support/explain'
import { scratchFolder, skipOnWindows, terraform } from '../../support/terraform'
import { startWorkbench } from '../../support/workbench'

const NETWORK = resource('network', 'input = «1|2»')
const call = (name: string) => `module "${name}" {\nsource = "./${name}"\ndepends_on = [terraform_data.network]\n}\n`
const CHILD = lookup('zones') + resource('subnet', 'triggers_replace = data.terraform_remote_state.zones.outputs.zone')
const FILES = ['main.tf', 'm/main.tf']
const texts = (dir: string, names = FILES) => names.map((name) => readFileSync(path.join(dir, name), 'utf8'))
const leftovers = (dir: string) => readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter((name) => name.includes('whyform'))

const killer = (dir: string, spared: number) => `
  const fs = require('node:fs')
  let spared = ${spared}
  for (const name of ['rename', 'renameSync']) {
    const real = fs[name]
    fs[name] = (from, to, ...rest) => {
      if (to.startsWith(${JSON.stringify(dir)}) && to.endsWith('.tf') && spared-- === 0) process.kill(process.pid, 'SIGKILL')
      return real(from, to, ...rest)
    }
  }`

/** A folder in which `fix --write` was killed when it had replaced this many of its two files. */
async function interrupted(replaced: number) {
  skipOnWindows()
  const dir = await editedFolder({ 'main.tf': NETWORK + call('m'), 'm/main.tf': CHILD })
  for (const name of FILES) chmodSync(path.join(dir, name), 0o664)
  const before = texts(dir)
  const preload = path.join(scratchFolder({ 'kill.cjs': killer(dir, replaced) }), 'kill.cjs')
  const { signal } = await whyform(['fix', '--write', '-C', dir], { env: { NODE_OPTIONS: `--require "${preload}"` } })
  const untouched = FILES.filter((_, index) => texts(dir)[index] === before[index])
  expect([signal, untouched.length]).toEqual(['SIGKILL', FILES.length - replaced])
  return dir
}

test.each([0, 1])('fix --write goes on from a kill after %i files', async (replaced) => {
  const dir = await interrupted(replaced)
  expect((await whyform(['graph', '-C', dir])).stderr).toContain('A fix was interrupted')
  const { exitCode, stderr } = await whyform(['fix', '--write', '-C', dir])
  expect([exitCode, stderr.includes('Finished a fix')]).toEqual([0, replaced > 0])
  expect(await terraform(dir, 'plan', '-no-color')).toContain('0 to destroy')
  expect(FILES.map((name) => statSync(path.join(dir, name)).mode & 0o777)).toEqual([0o664, 0o664])
  expect(leftovers(dir)).toEqual([])
})

test('the workbench finishes an interrupted fix once the folder is trusted', async () => {
  const dir = await interrupted(1)
  const [bench, halfWritten] = [startWorkbench(), texts(dir)]
  await bench.ask('openFolder', { path: dir })
  expect(texts(dir)).toEqual(halfWritten)
  await bench.ask('setTrust', { trusted: true })
  expect(texts(dir)).toEqual([expect.stringContaining('wait_for'), expect.stringContaining('wait_for')])
  expect(leftovers(dir)).toEqual([])
})

test.each(FILES)('an edit to %s after the kill is reported, and never written over', async (name) => {
  const dir = await interrupted(1)
  appendFileSync(path.join(dir, name), '# mine\n')
  const edited = texts(dir)
  expect(await whyform(['fix', '--write', '-C', dir])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(`because ${name} has changed since`),
  })
  expect(texts(dir)).toEqual(edited)
})

test('fixes are undone one by one, back to the first', async () => {
  const dir = await editedFolder({ 'main.tf': NETWORK + call('m') + call('n'), 'm/main.tf': CHILD, 'n/main.tf': CHILD })
  const bench = startWorkbench()
  await bench.openTrusted(dir)
  await bench.ask('updateSettings', { planOnSave: false })
  const all = [...FILES, 'n/main.tf']
  const versions: string[][] = []
  for (const subject of ['module.m', 'module.n']) {
    versions.push(texts(dir, all))
    const { id } = (await bench.ask('fixes')).find((offer) => offer.subject === subject)!
    await bench.ask('proveFix', { id })
    await bench.ask('applyFix', { id })
  }
  for (const version of versions.toReversed()) {
    expect((await bench.state()).appliedFix).not.toBeNull()
    await bench.ask('undoFix')
    expect(texts(dir, all)).toEqual(version)
  }
  expect((await bench.state()).appliedFix).toBeNull()
})
