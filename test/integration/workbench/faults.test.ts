import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { execa } from 'execa'
import { expect, it, vi } from 'vitest'
import { scratchFolder, wrappedTerraform, writeFiles } from '../../support/terraform'
import { PATIENTLY, resources, startWorkbench, workerPath } from '../../support/workbench'

vi.mock('node:fs/promises', { spy: true })

const planDirectories = () => readdirSync(tmpdir()).filter((name) => new RegExp(`^whyform-run-.*-${process.pid}-\\w+$`).test(name))

async function plannedWorkbench(options: Parameters<typeof startWorkbench>[0] = {}, folder = scratchFolder({ 'main.tf': resources(1) })) {
  const wrapper = await wrappedTerraform()
  const bench = startWorkbench({ ...options, env: { ...process.env, WHYFORM_TERRAFORM: wrapper.path } })
  await bench.openTrusted(folder)
  await bench.until((state) => state.verdict)
  const leftovers = () => [...wrapper.survivors(), ...planDirectories()]

  /** What must hold after every fault: the next save is kept and planned, and nothing is left behind. */
  async function expectRecovery(count: number) {
    wrapper.heal()
    await bench.save('main.tf', resources(count))
    expect((await bench.planned(count)).problem).toBeNull()
    expect(readFileSync(path.join(folder, 'main.tf'), 'utf8')).toBe(resources(count))
    await expect.poll(leftovers, PATIENTLY).toEqual([])
  }

  async function hangInPlan() {
    wrapper.hang('plan')
    await bench.ask('runPlan')
    await expect.poll(wrapper.hangingPids, PATIENTLY).toHaveLength(2)
    expect(planDirectories()).toHaveLength(1)
  }
  return { wrapper, folder, bench, leftovers, expectRecovery, hangInPlan }
}

it.each(['plan', 'graph'])('lets the next save replace a hung %s', async (subcommand) => {
  const { wrapper, bench, expectRecovery } = await plannedWorkbench()
  wrapper.hang(subcommand)
  await bench.save('main.tf', `${resources(1)}resource "terraform_data" "b" {}`)
  await expect.poll(wrapper.hangingPids, PATIENTLY).toHaveLength(2)
  expect((await bench.state()).plan?.stale).toBe(subcommand === 'plan')
  await expectRecovery(3)
})

it.each([
  ['plan', 'kill -9 $$'],
  ['plan', 'sleep 600 & echo $! >> "$HERE/pids"; echo "panic: oops" >&2; exit 2'],
  ['plan', 'head -c 4096 "$REAL"; exit 0'],
  ['show', 'kill -9 $$'],
  ['show', 'echo "{ garbage"; exit 0'],
])('never shows a fresh plan after a fault in %s: %s', async (subcommand, script) => {
  const { wrapper, folder, bench, expectRecovery } = await plannedWorkbench()
  wrapper.inject(subcommand, script)
  await bench.save('main.tf', resources(2))
  expect((await bench.until((state) => state.problem)).plan).toMatchObject({ stale: true, counts: { create: 1 } })
  expect(readFileSync(path.join(folder, 'main.tf'), 'utf8')).toBe(resources(2))
  await expectRecovery(2)
})

it('plans the last of 200 saves in a burst', async () => {
  const { wrapper, folder, bench, expectRecovery } = await plannedWorkbench()
  await Promise.all(Array.from({ length: 200 }, (_, index) => bench.save('main.tf', resources(200 - index + 1))))
  await bench.planned(2)
  expect(readFileSync(path.join(folder, 'main.tf'), 'utf8')).toBe(resources(2))
  expect(readdirSync(folder)).toEqual(['main.tf'])
  expect(wrapper.calls('plan').length).toBeLessThan(20)
  await expectRecovery(3)
})

it('plans the other branch after a git checkout in mid-plan, and keeps the draft', async () => {
  const folder = scratchFolder()
  const git = (...args: string[]) => execa('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.test', ...args], { cwd: folder })
  await git('init')
  for (const count of [5, 1]) {
    await git('checkout', '-b', `count-${count}`)
    writeFiles(folder, { 'main.tf': resources(count) })
    await git('add', '.')
    await git('commit', '-m', 'Set the count')
  }
  const { wrapper, bench, hangInPlan, expectRecovery } = await plannedWorkbench({}, folder)
  await hangInPlan()
  await bench.ask('setDraft', { path: 'main.tf', text: resources(2) })
  wrapper.heal()
  await git('checkout', 'count-5')
  expect((await bench.until((state) => state.plan?.counts.create === 5)).plan?.stale).toBe(true)
  expect(await bench.ask('readFile', { path: 'main.tf' })).toMatchObject({ text: resources(5), draft: resources(2), draftOutdated: true })
  await expectRecovery(2)
})

it('discards a plan of files that were swapped and swapped back while it ran', async () => {
  const { wrapper, bench } = await plannedWorkbench()
  const before = (await bench.state()).plan?.id
  const otherBranch = scratchFolder({ 'main.tf': resources(9) })
  // Terraform reads the other text, while the folder is rewritten with the text that it had.
  wrapper.inject('plan', `: > "$HERE/fault"; cp main.tf "$HERE/kept"; mv "$HERE/kept" main.tf; cd '${otherBranch}'`)
  await bench.ask('runPlan')
  await bench.until((state) => state.plan?.id !== before)
  expect(JSON.stringify(bench.events)).not.toContain('"create":9')
  await bench.planned(1)
})

it('keeps edits while the folder is gone, and carries on when it returns', async () => {
  const { folder, bench, leftovers, hangInPlan, expectRecovery } = await plannedWorkbench()
  await hangInPlan()
  await bench.ask('setDraft', { path: 'main.tf', text: resources(2) })
  rmSync(folder, { recursive: true })
  await bench.until((state) => state.problem?.code === 'folder-missing' && state.plan?.stale)
  await expect.poll(leftovers, PATIENTLY).toEqual([])
  expect((await bench.ask('readFile', { path: 'main.tf' })).draft).toBe(resources(2))
  await expectRecovery(2)
  writeFiles(folder, { 'main.tf': resources(3) })
  await bench.planned(3)
})

it('leaves the file whole and keeps the edit when the disk is full', async () => {
  const { folder, bench, expectRecovery } = await plannedWorkbench()
  vi.mocked(writeFile).mockRejectedValue(new Error('ENOSPC: no space left on device'))
  await expect(bench.save('main.tf', resources(2))).rejects.toThrow(/save-failed.*no space left/)
  vi.mocked(writeFile).mockReset()
  expect(await bench.ask('readFile', { path: 'main.tf' })).toMatchObject({ text: resources(1), draft: resources(2) })
  expect(readdirSync(folder)).toEqual(['main.tf'])
  expect((await bench.state()).plan?.stale).toBe(true)
  await expectRecovery(2)
})

it('replaces an analysis thread that dies, drafts included', async () => {
  const mortal = `import '${pathToFileURL(workerPath).href}'
    import { parentPort } from 'node:worker_threads'
    const post = parentPort.postMessage.bind(parentPort)
    parentPort.postMessage = (answer) => (answer.problem?.title.includes('terraform_data.die') ? process.exit(1) : post(answer))`
  const { bench, expectRecovery } = await plannedWorkbench({ workerPath: path.join(scratchFolder({ 'worker.mjs': mortal }), 'worker.mjs') })
  await bench.ask('setDraft', { path: 'main.tf', text: `${resources(1)}resource "terraform_data" "b" { input = terraform_data.a }` })
  expect(await bench.handle('provider', { address: 'terraform_data.die' })).toMatchObject({ problem: { code: 'analysis-stopped' } })
  expect(await bench.ask('path', { from: 'terraform_data.b', to: 'terraform_data.a' })).toMatchObject({ depends: true })
  expect((await bench.state()).plan?.stale).toBe(true)
  await expectRecovery(2)
})

it('plans and saves with a damaged store, and says so', async () => {
  const { bench, expectRecovery } = await plannedWorkbench({ home: scratchFolder({ 'whyform.db': 'damaged '.repeat(200) }) })
  expect((await bench.ask('state')).storeProblem?.title).toContain('not a database')
  await expectRecovery(2)
})

it('loses neither edit when two windows change one file', async () => {
  const { folder, bench: first, expectRecovery } = await plannedWorkbench()
  const { home } = first
  const second = startWorkbench({ home })
  await second.ask('openFolder', { path: folder })
  const { version } = await second.ask('readFile', { path: 'main.tf' })
  await second.ask('setDraft', { path: 'main.tf', text: resources(7) })
  await expectRecovery(2)
  expect((await second.until((state) => state.plan?.counts.create === 2)).plan?.stale).toBe(true)
  await expect(second.ask('saveFile', { path: 'main.tf', text: resources(7), version })).rejects.toThrow('conflict')
  await second.close()
  await expectRecovery(3)

  const reopened = startWorkbench({ home })
  await reopened.ask('openFolder', { path: folder })
  expect(await reopened.ask('readFile', { path: 'main.tf' })).toMatchObject({
    text: resources(3),
    draft: resources(7),
    draftOutdated: true,
  })
  await reopened.ask('setDraft', { path: 'main.tf', text: null })
  expect(readdirSync(path.join(home, 'drafts'), { recursive: true }).filter((name) => String(name).endsWith('.json'))).toEqual([])
})

it.each([
  ['Module calls itself', 'module "m" { source = "./" }'],
  ['Nested too deeply', `locals { a = ${'['.repeat(1000)}${']'.repeat(1000)} }`],
])('refuses to run Terraform on source past a limit: %s', async (summary, text) => {
  const { wrapper, bench, expectRecovery } = await plannedWorkbench()
  const refused = () => bench.until((state) => state.problem?.title.startsWith(summary))
  await bench.save('main.tf', text)
  expect((await refused()).plan?.stale).toBe(true)
  await bench.ask('runInit')
  await refused()
  expect([wrapper.calls('plan').length, wrapper.calls('init').length]).toEqual([1, 0])
  await expectRecovery(2)
})
