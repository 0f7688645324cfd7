import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { whyform } from '../../support/cli'
import { resource, versionsOf } from '../../support/explain'
import { plannedIn } from '../../support/prediction'
import { commitAll, newRepository } from '../../support/repository'
import { scratchFolder, writeFiles } from '../../support/terraform'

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

test('a move from an address that is still declared is said to fail the plan', async () => {
  const { stdout, plan } = await edited(
    'terraform',
    resource('a', 'for_each = toset(["x", "y"])') + `«|${moved('terraform_data.a["y"]', 'terraform_data.a["z"]')}»`,
  )
  expect(stdout).toContain('The plan may fail: a moved block leaves')
  await expect(plan()).rejects.toThrow('Moved object still exists')
})
