import { readFileSync, rmSync } from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { describe, expect, it } from 'vitest'
import { findingsOf } from '../../../src/core/api/findings'
import { interpret } from '../../../src/core/api/interpret'
import { mergeFindings } from '../../../src/core/findings/merge'
import { RootModel } from '../../../src/core/model/root-model'
import { diskSource } from '../../../src/main/files/disk'
import { resource, versionsOf } from '../../support/explain'
import { scratchFolder, writeFiles } from '../../support/terraform'

describe.each(['terraform', 'tofu'] as const)('%s', (flavour) => {
  const run = (cwd: string, ...args: string[]) => execa(flavour, args, { cwd, reject: false, env: { CHECKPOINT_DISABLE: '1' } })

  async function plan(dir: string) {
    await run(dir, 'init')
    const { stdout: messages } = await run(dir, 'plan', '-json', '-out=tfplan')
    const shown = await run(dir, 'show', '-json', 'tfplan')
    return { messages, json: shown.failed ? undefined : shown.stdout }
  }

  /** The one finding that the source and the plan leave between them. */
  function loopIn(dir: string, output) {
    const model = new RootModel(diskSource(dir), { root: '.', flavour })
    const result = interpret(model, output)
    expect(result.diagnostics).toEqual([])
    const findings = mergeFindings(findingsOf(model), result.findings).filter(({ rule }) => rule === 'cycle' || rule === 'self-reference')
    expect(findings).toMatchObject([{ severity: 'error' }])
    const [finding] = findings
    const edges = finding.steps.map(({ edge }) => edge!)
    expect(edges.map(({ to }) => to)).toEqual([...edges.slice(1), edges[0]].map(({ from }) => from))
    expect(JSON.stringify({ ...finding, terraformSummary: undefined })).not.toMatch(/\((expand|close|destroy|execute)/)
    return finding
  }

  async function explain(files: Record<string, string>) {
    const dir = scratchFolder(files)
    return loopIn(dir, await plan(dir))
  }

  it('merges the report of a cycle with the one found in source', async () => {
    const text = resource('a', 'input = local.b') + 'locals {\nb = terraform_data.a.id\n}\n'
    expect((await explain({ 'main.tf': text })).members).toEqual(['terraform_data.a', 'local.b'])
  })

  it('merges the report of a block that names itself', async () => {
    expect((await explain({ 'main.tf': resource('a', 'count = 2', 'input = terraform_data.a[0].id') })).rule).toBe('self-reference')
  })

  it('turns the warning about the bundled example into a cycle', async () => {
    const cycle = await explain({ 'main.tf': readFileSync('resources/examples/invisible-cycle/config/main.tf', 'utf8') })
    expect(cycle).toMatchObject({ rule: 'cycle', members: ['terraform_data.wiki'] })
    expect(cycle.steps.flatMap(({ snippets }) => snippets)).toEqual([
      'host = terraform_data.wiki.output.files_address',
      'host = terraform_data.wiki.output.admin_address',
    ])
  })

  it('explains instances that wait for each other', async () => {
    const cycle = await explain({ 'main.tf': resource('a', 'count = 2', 'input = terraform_data.a[1 - count.index].id') })
    expect(cycle.summary).toContain('The instances of terraform_data.a wait for each other')
  })

  it('explains a check block behind a module depends_on', async () => {
    const cycle = await explain({
      'zones.json': versionsOf('').after['zones.json'],
      'main.tf': 'module "a" {\nsource = "./a"\n}\nmodule "b" {\nsource = "./b"\ndepends_on = [module.a]\n}\n',
      'a/main.tf': `check "c" {\ndata "terraform_remote_state" "probe" {\nbackend = "local"\nconfig = { path = "zones.json" }\n}
        assert {\ncondition = data.terraform_remote_state.probe.outputs.zone != ""\nerror_message = "No zone."\n}\n}\n`,
      'b/main.tf': resource('site'),
    })
    expect(cycle.members).toEqual(['module.b', 'module.a', 'module.a.data.terraform_remote_state.probe', 'module.b.terraform_data.site'])
    expect(cycle.breaks?.[0].snippets).toEqual(['depends_on = [module.a]'])
  })

  it('explains create_before_destroy left in state, and gives a way out that works', async () => {
    const createsFirst = 'lifecycle {\ncreate_before_destroy = true\n}'
    const dir = scratchFolder({
      'main.tf': resource('image', 'triggers_replace = 1') + resource('canary', 'input = terraform_data.image.id', createsFirst),
    })
    await run(dir, 'apply', '-auto-approve')
    writeFiles(dir, { 'main.tf': resource('image', 'triggers_replace = 2') })
    const output = await plan(dir)
    const cycle = loopIn(dir, output)
    expect(cycle.members?.toSorted()).toEqual(['terraform_data.canary', 'terraform_data.image'])
    expect(cycle.steps.map(({ uncertain }) => uncertain)).toEqual([undefined, undefined, undefined])
    expect(cycle.breaks?.[0].summary).toContain('Set create_before_destroy on terraform_data.image')

    writeFiles(dir, { 'main.tf': resource('image', 'triggers_replace = 2', createsFirst) })
    expect((await run(dir, 'plan')).exitCode).toBe(0)

    rmSync(path.join(dir, 'terraform.tfstate'))
    expect(loopIn(dir, output).steps.filter(({ uncertain }) => uncertain)).toHaveLength(1)
  })
})
