import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, it, vi } from 'vitest'
import { isRunning, scratchFolder, wrappedTerraform, writeFiles } from '../../support/terraform'
import { PATIENTLY, resources, startWorkbench, workerPath } from '../../support/workbench'

vi.mock('node:fs/promises', { spy: true })

async function plannedWorkbench() {
  const wrapper = await wrappedTerraform()
  const folder = scratchFolder({ 'main.tf': resources(1) })
  const bench = startWorkbench({ env: { ...process.env, WHYFORM_TERRAFORM: wrapper.path } })
  await bench.openTrusted(folder)
  await bench.until((state) => state.verdict)
  return { wrapper, folder, bench }
}

it.each(['plan', 'graph'])('lets the next save replace a hung %s', async (subcommand) => {
  const { wrapper, bench } = await plannedWorkbench()
  wrapper.hang(subcommand)
  await bench.save('main.tf', `${resources(1)}resource "terraform_data" "b" {}`)
  await expect.poll(wrapper.hangingPids, PATIENTLY).toHaveLength(2)
  expect((await bench.state()).plan?.stale).toBe(subcommand === 'plan')
  wrapper.heal()
  await bench.save('main.tf', resources(3))
  await bench.planned(3)
  expect(wrapper.hangingPids().filter(isRunning)).toEqual([])
})

it.each([
  ['plan', 'kill -9 $$'],
  ['show', 'echo "{ garbage"; exit 0'],
])('never shows a fresh plan after a fault in %s', async (subcommand, script) => {
  const { wrapper, bench } = await plannedWorkbench()
  wrapper.inject(subcommand, script)
  await bench.save('main.tf', resources(2))
  expect((await bench.until((state) => state.problem)).plan).toMatchObject({ stale: true, counts: { create: 1 } })
  wrapper.heal()
  await bench.save('main.tf', resources(2))
  expect((await bench.planned(2)).problem).toBeNull()
})

it('plans the last of 200 saves in a burst', async () => {
  const { wrapper, folder, bench } = await plannedWorkbench()
  await Promise.all(Array.from({ length: 200 }, (_, index) => bench.save('main.tf', resources(200 - index + 1))))
  await bench.planned(2)
  expect(readFileSync(path.join(folder, 'main.tf'), 'utf8')).toBe(resources(2))
  expect(readdirSync(folder)).toEqual(['main.tf'])
  expect(wrapper.calls('plan').length).toBeLessThan(20)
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
  const { folder, bench } = await plannedWorkbench()
  await bench.ask('setDraft', { path: 'main.tf', text: resources(2) })
  rmSync(folder, { recursive: true })
  await bench.until((state) => state.problem?.code === 'folder-missing' && state.plan?.stale)
  await bench.save('main.tf', (await bench.ask('readFile', { path: 'main.tf' })).draft!)
  await bench.planned(2)
  writeFiles(folder, { 'main.tf': resources(3) })
  await bench.planned(3)
})

it('leaves the file whole and keeps the edit when the disk is full', async () => {
  const { folder, bench } = await plannedWorkbench()
  vi.mocked(writeFile).mockRejectedValue(new Error('ENOSPC: no space left on device'))
  await expect(bench.save('main.tf', resources(2))).rejects.toThrow(/save-failed.*no space left/)
  vi.mocked(writeFile).mockReset()
  expect(await bench.ask('readFile', { path: 'main.tf' })).toMatchObject({ text: resources(1), draft: resources(2) })
  expect(readdirSync(folder)).toEqual(['main.tf'])
  await bench.save('main.tf', resources(2))
  await bench.planned(2)
})

it('replaces an analysis thread that dies, drafts included', async () => {
  const mortal = `import '${pathToFileURL(workerPath).href}'
    import { parentPort } from 'node:worker_threads'
    const post = parentPort.postMessage.bind(parentPort)
    parentPort.postMessage = (answer) => (answer.reply.problem?.title.endsWith('named die') ? process.exit(1) : post(answer))`
  const bench = startWorkbench({ workerPath: path.join(scratchFolder({ 'worker.mjs': mortal }), 'worker.mjs') })
  await bench.openTrusted(scratchFolder({ 'main.tf': resources(1) }))
  await bench.planned(1)
  await bench.ask('setDraft', { path: 'main.tf', text: `${resources(1)}resource "terraform_data" "b" { input = terraform_data.a }` })
  expect(await bench.handle('die', {})).toMatchObject({ problem: { code: 'analysis-stopped' } })
  expect(await bench.ask('path', { from: 'terraform_data.b', to: 'terraform_data.a' })).toMatchObject({ depends: true })
  await bench.save('main.tf', resources(2))
  await bench.planned(2)
})
