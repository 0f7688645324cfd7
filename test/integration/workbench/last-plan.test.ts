import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, it } from 'vitest'
import { scratchFolder } from '../../support/terraform'
import { startWorkbench, workerPath } from '../../support/workbench'

const MAIN = `variable "name" { default = "first" }
data "terraform_remote_state" "shared" {
  backend = "local"
  config  = { path = "shared.json" }
}
resource "terraform_data" "a" { input = "\${var.name}-\${terraform_data.b.id}" }
resource "terraform_data" "b" {}
`
const SHARED = JSON.stringify({ version: 4, serial: 1, lineage: 'a', outputs: { zone: { value: 'north', type: 'string' } } })
const typed = (expression: string) => ({ subject: { kind: 'typed', expression, module: '' } as const, path: [] })

it('reads values from the last whole plan through edits, a restarted thread and a failed plan', async () => {
  const dying = `import { parentPort } from 'node:worker_threads'
    await import('${pathToFileURL(workerPath).href}')
    const post = parentPort.postMessage.bind(parentPort)
    parentPort.postMessage = (answer) => (answer.problem?.title.includes('terraform_data.die') ? process.exit(1) : post(answer))`
  const bench = startWorkbench({ workerPath: path.join(scratchFolder({ 'dying.mjs': dying }), 'dying.mjs') })
  const read = async () =>
    (await bench.ask('valueCopy', { ...typed('"${var.name} ${data.terraform_remote_state.shared.outputs.zone}"'), format: 'json' }))?.text
  await bench.ask('openFolder', { path: scratchFolder({ 'main.tf': MAIN, 'shared.json': SHARED }) })
  expect(await read()).toBe('null')

  await bench.ask('setTrust', { trusted: true })
  await bench.planned(2)
  expect(await read()).toBe('"first north"')
  // The argument is unknown until apply, and uses the variable all the same.
  expect((await bench.ask('valueUses', typed('var.name')))?.steps.at(-1)?.summary).toBe('It reaches input of terraform_data.a')

  const edited = MAIN.replace('first', 'second')
  await bench.ask('setDraft', { path: 'main.tf', text: edited })
  expect(await read()).toBe('"second north"')
  await expect(bench.ask('impact', { address: 'terraform_data.die' })).rejects.toThrow('analysis-stopped')
  expect(await read()).toBe('"second north"')

  await bench.save('main.tf', `${edited}output "broken" { value = tonumber(var.name) }\n`)
  await bench.until(({ plan }) => plan && !plan.stale && plan.status !== 'complete')
  expect(await read()).toBe('"second north"')
})
