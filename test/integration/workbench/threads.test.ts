import { readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, it } from 'vitest'
import { PageRequests } from '../../../src/main/workbench/page-requests'
import { scratchFolder, wrappedTerraform } from '../../support/terraform'
import { PATIENTLY, resources, startWorkbench, workerPath } from '../../support/workbench'

const AT = { filename: 'main.tf', line: 1, column: 12 }

/** The real threads, which note each call and are blocked in `method` until released. */
function holding(method: string) {
  const dir = scratchFolder({ calls: '', 'worker.mjs': `import './hold.mjs'; import '${pathToFileURL(workerPath).href}'` })
  const [calls, released, worker] = [path.join(dir, 'calls'), path.join(dir, 'released'), path.join(dir, 'worker.mjs')]
  writeFileSync(
    path.join(dir, 'hold.mjs'),
    `import { appendFileSync, existsSync } from 'node:fs'
    import { parentPort, workerData } from 'node:worker_threads'
    parentPort.on('message', ({ method }) => {
      appendFileSync(${JSON.stringify(calls)}, workerData + '.' + method + ' ')
      while (method === '${method}' && !existsSync(${JSON.stringify(released)})) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10)
    })`,
  )
  return {
    bench: startWorkbench({ workerPath: worker }),
    calls: () => readFileSync(calls, 'utf8'),
    release: () => writeFileSync(released, ''),
  }
}

it('starts the plan thread with the first plan, and answers a hover while it explains', async () => {
  const { bench, calls, release } = holding('interpret')
  await bench.ask('openFolder', { path: scratchFolder({ 'main.tf': resources(1) }) })
  expect(calls()).not.toContain('plans.')
  await bench.ask('setTrust', { trusted: true })
  await expect.poll(calls, PATIENTLY).toContain('plans.interpret')
  expect(await bench.handle('hover', AT)).toMatchObject({ ok: true, revision: (await bench.state()).revision })
  expect((await bench.state()).plan).toBeNull()
  release()
  await bench.planned(1)
  expect(calls()).toMatch(/queries.setFacts.*queries.setPlan/)
})

it('never runs a query that was cancelled while it waited', async () => {
  const { bench, calls, release } = holding('query')
  await bench.ask('openFolder', { path: scratchFolder({ 'main.tf': resources(1) }) })
  const page = new PageRequests(bench)
  const replies = Promise.all([1, 2, 3].map((id) => page.handle('hover', AT, id)))
  await expect.poll(calls, PATIENTLY).toContain('queries.query')
  page.cancel(2)
  release()
  expect(await replies).toMatchObject([{ ok: true }, { problem: { code: 'cancelled' } }, { ok: true }])
  expect(calls().match(/queries.query/g)).toHaveLength(2)
  expect(await bench.handle('hover', { ...AT, line: '1' })).toMatchObject({ problem: { code: 'bad-request' } })
})

it('stops Terraform when a trial is cancelled', async () => {
  const wrapper = await wrappedTerraform()
  const bench = startWorkbench({ env: { ...process.env, WHYFORM_TERRAFORM: wrapper.path } })
  await bench.openTrusted(scratchFolder({ 'main.tf': resources(1) }))
  await bench.until((state) => state.verdict)
  // Whichever command the trial runs first.
  wrapper.hang('"$1"')
  const controller = new AbortController()
  const reply = bench.handle('proveFix', { id: 'any' }, controller.signal)
  await expect.poll(wrapper.hangingPids, PATIENTLY).toHaveLength(2)
  controller.abort()
  expect(await reply).toMatchObject({ problem: { code: 'cancelled' } })
  expect((await bench.state()).activity).toBeNull()
  await expect.poll(wrapper.survivors, PATIENTLY).toEqual([])
})
