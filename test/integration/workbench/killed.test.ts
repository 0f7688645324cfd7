import { once } from 'node:events'
import { readdirSync, readFileSync, utimesSync } from 'node:fs'
import path from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { whyform } from '../../support/cli'
import { connectPage } from '../../support/page'
import { onWindows, scratchFolder, wrappedTerraform } from '../../support/terraform'
import { PATIENTLY, resources, startWorkbench } from '../../support/workbench'

/** A name that a shell would split, expand and trip over. */
const AWKWARD = `it's "$HOME" *`

/** Kills the process halfway through writing a file whose path holds `part`. */
const dyingWhileWriting = (part: string) => `
  const fs = require('node:fs')
  const { writeFile } = fs.promises
  fs.promises.writeFile = async (file, bytes, options) => {
    if (!file.includes(${JSON.stringify(part)})) return writeFile(file, bytes, options)
    fs.writeFileSync(file, Buffer.from(bytes).subarray(0, bytes.length / 2))
    process.kill(process.pid, 'SIGKILL')
  }`

it.skipIf(onWindows).each([
  ['the file', 'main.tf', resources(3)],
  ['its backup', '.partial', undefined],
])('keeps the file whole and leaves no scrap when killed while writing %s', async (_what, part, draft) => {
  const scratch = scratchFolder({ [`${AWKWARD}/main.tf`]: resources(1), 'dying.cjs': dyingWhileWriting(part) })
  const [folder, home] = [path.join(scratch, AWKWARD), scratchFolder()]
  const server = whyform(['serve', folder], { env: { WHYFORM_HOME: home, NODE_OPTIONS: `--require "${scratch}/dying.cjs"` } })
  onTestFinished(() => void server.kill())
  const page = await connectPage(new URL(String(await once(server.stdout, 'data'))))
  void page.request('saveFile', { path: 'main.tf', text: resources(3), version: null })
  expect((await server).signal).toBe('SIGKILL')

  const scrapsIn = (dir: string) => readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter((name) => /\.(\d+|partial)$/.test(name))
  await expect.poll(() => scrapsIn(folder), PATIENTLY).toEqual([])
  // Half a backup goes at the next opening, once no window can still be writing it.
  expect(scrapsIn(home)).toHaveLength(draft === undefined ? 1 : 0)
  for (const scrap of scrapsIn(home)) utimesSync(path.join(home, scrap), 0, 0)
  expect(readFileSync(path.join(folder, 'main.tf'), 'utf8')).toBe(resources(1))
  const bench = startWorkbench({ home })
  await bench.openTrusted(folder)
  expect(scrapsIn(home)).toEqual([])
  expect((await bench.ask('readFile', { path: 'main.tf' })).draft).toBe(draft)
  expect((await bench.until((state) => state.plan)).plan?.stale).toBe(draft !== undefined)
  await bench.save('main.tf', resources(3))
  await bench.planned(3)
})

it('ends Terraform and removes its plan file when killed in mid-plan', async () => {
  const wrapper = await wrappedTerraform()
  wrapper.hang('show')
  const temporary = path.join(scratchFolder({ [`${AWKWARD}/unrelated`]: '' }), AWKWARD)
  const command = whyform(['why', '-C', scratchFolder({ 'main.tf': resources(1) })], {
    env: { WHYFORM_TERRAFORM: wrapper.path, TMPDIR: temporary, NODE_DISABLE_COMPILE_CACHE: '1' },
  })
  onTestFinished(() => wrapper.survivors().forEach((pid) => process.kill(pid, 'SIGKILL')))
  await expect.poll(wrapper.hangingPids, PATIENTLY).toHaveLength(2)
  expect(readdirSync(temporary, { recursive: true })).toContainEqual(expect.stringMatching(/\/plan$/))
  command.kill('SIGKILL')
  await expect.poll(wrapper.survivors, PATIENTLY).toEqual([])
  await expect.poll(() => readdirSync(temporary), PATIENTLY).toEqual(['unrelated'])
})
