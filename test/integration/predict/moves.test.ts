import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { whyform } from '../../support/cli'
import { resource, versionsOf } from '../../support/explain'
import { foreseenIn, plannedIn, predicted } from '../../support/prediction'
import { commitAll, newRepository } from '../../support/repository'
import { apply, planJson, scratchFolder, writeFiles } from '../../support/terraform'

const moved = (from: string, to: string) => `moved {\nfrom = ${from}\nto = ${to}\n}\n`
const call = (name: string, folder: string, ...lines: string[]) => `module "${name}" {\nsource = "./${folder}"\n${lines.join('\n')}\n}\n`

async function edited(program: string, marked: string | Record<string, string>) {
  const { before, after } = versionsOf(marked)
  const dir = scratchFolder(before)
  const run = async (...args: string[]) => (await execa(program, args, { cwd: dir })).stdout
  const plan = async () => {
    await run('get')
    await run('plan', '-out=.terraform-plan')
    return run('show', '-json', '.terraform-plan')
  }
  await newRepository(dir)
  await commitAll(dir, 'Start')
  await run('init')
  await run('apply', '-auto-approve')
  const earlier = path.join(scratchFolder({ 'plan.json': await plan() }), 'plan.json')
  writeFiles(dir, after)
  const { stdout } = await whyform(['predict', '-C', dir, '--plan', earlier, '--json'], { env: { WHYFORM_TERRAFORM: program } })
  return { stdout, plan }
}

test.each(['terraform', 'tofu'])(
  '%s moves an object by itself only where no moved block names it',
  { timeout: 120_000 },
  async (program) => {
    const { stdout, plan } = await edited(program, {
      'main.tf':
        resource('gains', '«|count = 2»') +
        resource('none', '«|count = 0»') +
        resource('named', '«|count = 1»') +
        moved('terraform_data.long_ago', 'terraform_data.named') +
        resource('«old|new»', '«|count = 1»') +
        `«|${moved('terraform_data.old', 'terraform_data.new')}»` +
        call('gains', 'plain', '«|count = 1»') +
        call('loses', 'plain', '«count = 2|»') +
        call('named', 'plain', '«|count = 1»') +
        moved('module.long_ago', 'module.named') +
        call('holds', 'moving', '«|count = 1»') +
        call('around', 'outer', '«|count = 1»'),
      'plain/main.tf': resource('x'),
      'moving/main.tf': resource('x') + resource('y') + moved('terraform_data.w', 'terraform_data.x'),
      'outer/main.tf': resource('x') + call('inner', '../moving'),
    })
    const foreseen = JSON.parse(stdout).changes.map(({ action, address }) => `${action} ${address}`)
    expect(foreseen.toSorted()).toEqual(plannedIn(await plan()))
  },
)

test.each([
  ['terraform_data.a["y"]', 'terraform_data.a["z"]'],
  ['terraform_data.a', 'terraform_data.b'],
  ['module.m', 'module.n'],
  ['module.m[0].terraform_data.x', 'terraform_data.b'],
])('a move from %s, which is still declared, is said to fail the plan and leaves nothing certain', async (from, to) => {
  const { stdout, plan } = await edited('terraform', {
    'main.tf':
      resource('a', 'for_each = toset(["x", "y"])') +
      resource('other', 'input = «1|2»') +
      call('m', 'plain', 'count = 1') +
      `«|${moved(from, to)}»`,
    'plain/main.tf': resource('x'),
  })
  expect(stdout).toContain('The plan may fail: a moved block leaves')
  expect(JSON.parse(stdout).changes.filter(({ certain }) => certain)).toEqual([])
  await expect(plan()).rejects.toThrow('Moved object still exists')
})

test('the prediction that the workbench shows warns of such a move too', async () => {
  const { before, after } = versionsOf(resource('a') + `«|${resource('b')}${moved('terraform_data.a', 'terraform_data.b')}»`)
  const dir = scratchFolder(before)
  await apply(dir)
  const prediction = predicted(after, await planJson(dir), before)
  expect(prediction.warnings).toEqual([expect.stringContaining('a moved block leaves terraform_data.a')])
  expect(foreseenIn(prediction)).toEqual(['create? terraform_data.a'])
})
