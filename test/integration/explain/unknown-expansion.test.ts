import { expect, test } from 'vitest'
import { interpret } from '../../../src/core/api/interpret'
import { RootModel } from '../../../src/core/model/root-model'
import { diskSource } from '../../../src/main/files/disk'
import { findBinary } from '../../../src/main/terraform/binary'
import { init, plan } from '../../../src/main/terraform/runner'
import { resource } from '../../support/explain'
import { scratchFolder } from '../../support/terraform'

test.each(['terraform', 'tofu'] as const)('an unknown count is traced to the one resource that makes it so, with %s', async (flavour) => {
  const dir = scratchFolder({
    'main.tf': `${resource('a')}${resource('b')}module "m" {\nsource = "./m"\nfor_each = { x = terraform_data.a.id, y = "known" }\nids = { used = each.value, unused = terraform_data.b.id }\n}\n`,
    'm/main.tf': `variable "ids" {}\n${resource('r', 'count = var.ids.used == "" ? 0 : 1')}`,
  })
  const invocation = { binary: await findBinary(dir, process.env, flavour), dir, env: process.env }
  await init(invocation)
  const output = await plan(invocation)
  const interpreted = (given) => interpret(new RootModel(diskSource(dir), { root: '.', flavour }), given)

  expect(interpreted(output)).toMatchObject({
    diagnostics: [],
    findings: [{ subject: 'module.m["x"].terraform_data.r', roots: ['terraform_data.a'] }],
  })
  const [guess] = interpreted({ messages: output.messages }).findings
  expect(guess).toMatchObject({
    roots: ['terraform_data.a'],
    steps: expect.arrayContaining([expect.objectContaining({ uncertain: true })]),
  })
})
