import { describe, expect, test } from 'vitest'
import { lookup, resource } from '../../support/explain'
import { fixIn, tryFix } from '../../support/fix'
import { scratchFolder, terraform } from '../../support/terraform'

const call = (name, source, ...lines) => `module "${name}" {\nsource = "${source}"\n${lines.join('\n')}\n}\n`
const network = resource('network', 'input = { tag = «1|2», name = "n" }')
const placed = lookup('zones') + resource('subnet', 'triggers_replace = data.terraform_remote_state.zones.outputs.zone')
const SAFE = { verdict: 'helps', changesBehaviour: false, lostOrderings: [], newChanges: [] }

describe('a module depends_on', () => {
  const RULE = 'module-depends-on-defers-data'

  test('is dropped where references give the order, and its comment stays', async () => {
    const { proof, texts, unformatted } = await tryFix(
      {
        'main.tf': network + call('m', './m', 'id = terraform_data.network.id', '', 'depends_on = [terraform_data.network] # routing'),
        'm/main.tf': `variable "id" {}\n${placed.replace('triggers_replace', 'input = var.id\ntriggers_replace')}`,
      },
      RULE,
    )
    expect(proof).toMatchObject({ ...SAFE, outcome: '1 replacement → 0, 1 deferred read → 0, 1 update remains' })
    expect(Object.keys(texts)).toEqual(['main.tf'])
    expect(texts['main.tf']).toMatch(/network\.id\n\n {2}# routing\n\}/)
    expect(unformatted).toBe('')
  })

  test('is passed in through nested modules, for each call, to outputs that order other resources too', async () => {
    const { proof, texts, unformatted } = await tryFix(
      {
        'main.tf':
          network +
          call('base', './base') +
          call('a', './m', '', 'depends_on = [\nterraform_data.network, # routing\nmodule.base,\n]') +
          call('b', './m', '', 'depends_on = [terraform_data.network, module.base.nope]') +
          resource('outside', 'input = module.a.name'),
        'base/main.tf': resource('r'),
        'm/main.tf': `${placed}resource "terraform_data" "bare" {}\n${resource('later', 'input = terraform_data.bare.id')}${call('inner', '../inner')}output "name" {\nvalue = "m"\n}\n`,
        'inner/main.tf': placed + resource('ordered', 'depends_on = [data.terraform_remote_state.zones]'),
      },
      RULE,
    )
    expect(proof).toMatchObject({ ...SAFE, after: { replace: 0, read: 0, update: 1 } })
    expect(texts['main.tf']).toContain('# routing')
    expect(texts['m/main.tf'].match(/variable "wait_for"/g)).toHaveLength(1)
    expect(texts['m/main.tf'].match(/depends_on =/g)).toHaveLength(3)
    expect(unformatted).toBe('')
  })

  test('is still passed to a module of data sources alone, when something waits for all of it', async () => {
    const root = network + call('m', './m', 'depends_on = [terraform_data.network]') + resource('last', 'depends_on = [module.m]')
    expect((await tryFix({ 'main.tf': root, 'm/main.tf': lookup('zones') }, RULE)).proof).toMatchObject(SAFE)
  })

  test('changes behaviour when a data source looks up what it waits for', async () => {
    const { proof } = await tryFix(
      {
        'main.tf': network + call('m', './m', 'name = terraform_data.network.input.name', 'depends_on = [terraform_data.network]'),
        'm/main.tf': `variable "name" {}\n${lookup('found', 'defaults = { name = var.name }')}`,
      },
      RULE,
    )
    expect(proof).toMatchObject({ verdict: 'helps', changesBehaviour: true })
  })

  test('does not help when the read waits for another reason too', async () => {
    const child = resource('own', 'input = «1|2»') + lookup('zones', 'depends_on = [terraform_data.own]')
    const { proof } = await tryFix(
      { 'main.tf': network + call('m', './m', 'depends_on = [terraform_data.network]'), 'm/main.tf': child },
      RULE,
    )
    expect(proof.verdict).toBe('no-help')
  })

  test('on a module that is not ours can only be dropped, which loses orderings', async () => {
    const library = scratchFolder({ 'main.tf': placed })
    const { proof } = await tryFix(network + call('m', encodeURI(library), 'depends_on = [terraform_data.network]'), RULE)
    expect(proof).toMatchObject({
      changesBehaviour: true,
      lostOrderings: [{ from: 'module.m.terraform_data.subnet', to: 'terraform_data.network' }],
    })
  })
})

test('self cures provisioners that name their own resource', async () => {
  const provisioner = (name) => `provisioner "local-exec" {\ncommand = "echo \${terraform_data.${name}.id}"\n}`
  const dir = scratchFolder({
    'main.tf': resource('r', provisioner('r'), provisioner('r')) + resource('s', 'count = 2', provisioner('s[count.index]')),
  })
  await terraform(dir, 'init')
  const { proof, texts } = await fixIn(dir, 'self-reference')
  expect(proof).toMatchObject({ verdict: 'helps', changesBehaviour: false, outcome: expect.stringMatching(/^the plan no longer fails/) })
  expect(texts['main.tf'].match(/\$\{self\.id\}/g)).toHaveLength(3)
})

describe('a deferred read', () => {
  const checked = lookup(
    'zones',
    'defaults = { name = var.name, in = path.module }',
    'lifecycle {\npostcondition {\ncondition = self.outputs.zone != ""\nerror_message = "None."\n}\n}',
  )
  const user = resource('subnet', 'triggers_replace = data.terraform_remote_state.zones.outputs.zone')
  const inModule = (name) => ({
    'main.tf': `${network}locals {\nname = terraform_data.network.input.name\n}\n${call('m', './m', ...name)}`,
    'm/main.tf': `variable "name" {}\n${checked}${user}`,
  })

  test.each([
    ['local', network + lookup('zones', 'defaults = { name = terraform_data.network.input.name }') + user],
    ['condition', inModule(['name = local.name'])],
    ['caller', inModule(['name = "n"', 'depends_on = [terraform_data.network]'])],
  ])('is cured by the %s alternative', async (variant, files) => {
    const { proof } = await tryFix(files, `deferred-read ${variant}`)
    expect(proof).toMatchObject({ verdict: 'helps', changesBehaviour: true, before: { replace: 1 }, after: { replace: 0, read: 0 } })
  })
})

test('an empty provider block gives way to the root configuration, through a module between', async () => {
  const { dir, proof } = await tryFix(
    {
      'main.tf': `provider "random" {\nalias = "other"\n}\n${call('outer', './outer')}`,
      'outer/main.tf': call('inner', '../inner'),
      'inner/main.tf':
        'terraform {\nrequired_providers {\nrandom = ">= 3"\n}\n}\nprovider "random" {\nalias = "other"\n}\nresource "random_id" "r" {\nprovider = random.other\nbyte_length = 1\n}\n',
    },
    'empty-provider-block',
  )
  expect(proof).toMatchObject({ verdict: 'helps', changesBehaviour: true })
  await terraform(dir, 'apply', '-auto-approve')
  expect(JSON.parse(await terraform(dir, 'state', 'pull')).resources[0].provider).toMatch(/^provider\[.*\]\.other$/)
})

describe('moved blocks keep', () => {
  test.each([
    ['a renamed block', resource('«old|new»', 'count = 2', 'input = count.index'), 'from = terraform_data.old\n'],
    ['a renamed key', resource('r', 'for_each = toset(["a", "«b|c»"])', 'input = 1'), 'to   = terraform_data.r["c"]'],
    [
      'a change from count to for_each',
      resource('r', '«count = 2|for_each = toset(["0x", "1x"])»', 'input = «"${count.index}x"|each.key»'),
      'to   = terraform_data.r["1x"]',
    ],
  ])('%s', async (_, source, written) => {
    const { proof, texts, unformatted } = await tryFix(source, 'renamed-object')
    expect(proof).toMatchObject({ verdict: 'helps', changesBehaviour: false, after: { create: 0, delete: 0, replace: 0 } })
    expect(texts['main.tf']).toContain(written)
    expect(unformatted).toBe('')
  })

  test('a renamed module, with one block', async () => {
    const folder = { 'main.tf': call('«old|new»', './m'), 'm/main.tf': resource('a') + resource('b') }
    const { proof, texts } = await tryFix(folder, 'renamed-object')
    expect(proof.after).toMatchObject({ create: 0, delete: 0 })
    expect(texts['main.tf'].match(/from = .*/g)).toEqual(['from = module.old'])
  })

  test('shifted indexes, so that only the removed element is destroyed', async () => {
    const { proof } = await tryFix(
      'locals {\nnames = ["a", «"b", |»"d", "c"]\n}\n' +
        resource('queue', 'count = length(local.names)', 'triggers_replace = local.names[count.index]') +
        resource('first', 'triggers_replace = terraform_data.queue[0].id') +
        resource('all', 'input = terraform_data.queue[*].id'),
      'renamed-object',
    )
    expect(proof).toMatchObject({ verdict: 'helps', before: { replace: 2 }, after: { replace: 0, delete: 1, update: 1 } })
  })
})

test('ignore_changes covers just what changes on every run', async () => {
  const { proof, texts, unformatted } = await tryFix(
    `locals {\nnow = timestamp()\n}\n${resource('a', 'input = merge({ name = "a" }, { at = local.now })')}${resource('b', 'triggers_replace = uuid()', 'lifecycle {\nignore_changes = [input]\n}')}`,
    'changes-every-run',
  )
  expect(proof).toMatchObject({ verdict: 'helps', changesBehaviour: true, after: { update: 0, replace: 0 } })
  expect(texts['main.tf'].match(/ignore_changes.*/g)).toEqual([
    'ignore_changes = [input["at"]]',
    'ignore_changes = [input, triggers_replace]',
  ])
  expect(unformatted).toBe('')
})
