import { expect, it } from 'vitest'
import { apply, scratchFolder, wrappedTerraform, writeFiles } from '../../support/terraform'
import { startWorkbench } from '../../support/workbench'

it('opens the example that needs a provider without running init', async () => {
  const wrapped = await wrappedTerraform()
  const bench = startWorkbench({ env: { ...process.env, WHYFORM_TERRAFORM: wrapped.path } })
  await bench.ask('openExample', { id: 'empty-provider-block' })
  await bench.until(({ problem }) => problem?.remedy === 'init')
  expect(wrapped.calls('init')).toEqual([])
})

it('names the finding when a rule explains why the plan failed', async () => {
  const folder = scratchFolder({
    'main.tf': 'provider "terraform" {\n  alias = "b"\n}\nresource "terraform_data" "k" {\n  provider = terraform.b\n}\n',
  })
  await apply(folder)
  writeFiles(folder, { 'main.tf': '' })
  const bench = startWorkbench()
  await bench.openTrusted(folder)
  const { problem } = await bench.until((state) => state.problem?.code === 'terraform-error')
  expect(problem?.title).toContain('terraform_data.k cannot be destroyed')
  expect(JSON.stringify(bench.events.filter(({ name }) => name === 'output'))).toContain('state rm')
})
