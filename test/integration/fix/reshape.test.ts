import { expect, test } from 'vitest'
import { RootModel } from '../../../src/core/model/root-model'
import { diskSource } from '../../../src/main/files/disk'
import { blocksNamed, data } from '../../support/reshape'
import { apply, planJson, scratchFolder, terraform } from '../../support/terraform'
import { startWorkbench } from '../../support/workbench'

const FILES = {
  'main.tf': [
    'variable "zones" {\n  default = ["west", "east"]\n}\n',
    'variable "token" {\n  default   = "hunter2"\n  sensitive = true\n}\n',
    'locals {\n  users = [{ role = "a", name = "zoe" }, { role = "a", name = "al" }]\n}\n',
    data('subnet', 'count = length(var.zones) # one each', 'input = "${var.zones[count.index]}-${count.index}"'),
    data('route', 'count = length(terraform_data.subnet)', 'input = [terraform_data.subnet[count.index].id, var.token, path.module]'),
    data('user', 'count = var.zones != null ? length(local.users) : 0', 'input = element(local.users, count.index).role'),
    data('flag', 'count      = length(var.zones) > 1 ? 1 : 0', 'depends_on = [terraform_data.route[1]]'),
    data('worker', 'count = 11', 'input = count.index'),
    'module "queues" {\n  source = "./queues"\n  count  = length(var.zones)\n  names  = [var.zones[count.index], "dead"]\n}\n',
    'output "all" {\n  value = [\n    terraform_data.route[*].id,\n    terraform_data.user[*].id,\n    one(terraform_data.flag[*].id),\n' +
      '    terraform_data.worker[*].id,\n    module.queues[*].first,\n  ]\n}\n',
  ].join('\n'),
  'queues/main.tf': [
    'variable "names" {}\n',
    data('queue', 'count = length(var.names)', 'input = "${path.module}/${var.names[count.index]}"'),
    'output "first" {\n  value = terraform_data.queue[0].id\n}\n',
  ].join('\n'),
}

test('every block is rekeyed and then moved, and Terraform plans nothing but the moves', async () => {
  const folder = scratchFolder(FILES)
  await apply(folder)
  const { ask } = startWorkbench()
  await ask('openFolder', { path: folder })
  const refactor = (kind: 'for-each' | 'into-module', file: string, ...names: string[]) => {
    const range = blocksNamed(new RootModel(diskSource(folder), { root: '.', flavour: 'terraform' }), file, ...names)
    return ask('refactor', { kind, range, name: 'inner' })
  }
  for (const name of ['subnet', 'route', 'user', 'flag', 'worker', 'queues'])
    await ask('applyRefactoring', await refactor('for-each', 'main.tf', name))
  await ask('applyRefactoring', await refactor('for-each', 'queues/main.tf', 'queue'))
  await ask('applyRefactoring', await refactor('into-module', 'queues/main.tf', 'queue'))
  await ask('applyRefactoring', await refactor('into-module', 'main.tf', 'route', 'user'))

  await terraform(folder, 'get')
  const plan = JSON.parse(await planJson(folder))
  const changes: { address: string; previous_address?: string; change: { actions: string[] } }[] = plan.resource_changes
  expect(changes.filter(({ change, previous_address }) => change.actions[0] !== 'no-op' || !previous_address)).toEqual([])
  expect(changes.map(({ address }) => address)).toEqual(
    expect.arrayContaining(['module.inner.terraform_data.user["zoe"]', 'module.queues["east"].module.inner.terraform_data.queue["dead"]']),
  )
  expect(plan.output_changes.all.actions).toEqual(['no-op'])
  expect(await terraform(folder, 'fmt', '-recursive')).toBe('')
})
