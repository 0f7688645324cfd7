import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, it } from 'vitest'
import { scratchFolder } from '../../support/terraform'
import { startWorkbench, workerPath } from '../../support/workbench'

const main = (word: string) => `variable "marked" {\nsensitive = true\ndefault = "xyzzy"\n}
resource "terraform_data" "host" {}
resource "terraform_data" "a" { input = "\${var.marked}:${word}@\${terraform_data.host.id}" }`

it('masks a place that only a plan showed, in a draft, after its thread dies and after a restart without history', async () => {
  const mortal = `import '${pathToFileURL(workerPath).href}'
    import { parentPort } from 'node:worker_threads'
    const post = parentPort.postMessage.bind(parentPort)
    parentPort.postMessage = (answer) => (answer.problem?.title.includes('terraform_data.die') ? process.exit(1) : post(answer))`
  const folder = scratchFolder({ 'main.tf': main('canary-saved') })
  const cited = async (bench) => JSON.stringify(await bench.ask('path', { from: 'terraform_data.a', to: 'terraform_data.host' }))
  const masked = '${var.marked}(sensitive)${terraform_data.host.id}'

  const first = startWorkbench({ workerPath: path.join(scratchFolder({ 'worker.mjs': mortal }), 'worker.mjs') })
  await first.openTrusted(folder)
  await first.planned(2)
  await first.ask('setDraft', { path: 'main.tf', text: main('canary-typed') })
  expect(await first.handle('provider', { address: 'terraform_data.die' })).toMatchObject({ problem: { code: 'analysis-stopped' } })
  expect(await cited(first)).toContain(masked)
  await first.ask('clearRuns')
  await first.ask('setTrust', { trusted: false })
  await first.close()

  const second = startWorkbench({ home: first.home })
  await second.ask('openFolder', { path: folder })
  expect((await second.state()).plan).toBeNull()
  expect(await cited(second)).toContain(masked)
})
