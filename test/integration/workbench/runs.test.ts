import { cpSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, it, onTestFinished } from 'vitest'
import { Store } from '../../../src/main/store/store'
import { whyform } from '../../support/cli'
import { editedFolder, resource } from '../../support/explain'
import { apply, scratchFolder, terraform, wrappedTerraform, writeFiles } from '../../support/terraform'
import { resources, startWorkbench } from '../../support/workbench'

const FORMATS = ['html', 'md', 'json', 'sarif'] as const
/** It fails while planning, so Terraform still writes a plan. */
const FAILING = resource('gate', 'lifecycle {\nprecondition {\ncondition = terraform.workspace == "none"\nerror_message = "Closed."\n}\n}')

/** A trusted workbench that plans only when asked, so that each run is one row. */
async function manual(folder: string, options: Parameters<typeof startWorkbench>[0] = {}) {
  const bench = startWorkbench(options)
  await bench.ask('openFolder', { path: folder })
  await bench.ask('updateSettings', { planOnSave: false })
  await bench.ask('setTrust', { trusted: true })
  async function plan(text?: string) {
    if (text !== undefined) await bench.save('main.tf', text)
    const before = (await bench.state()).plan?.id
    await bench.ask('runPlan')
    await bench.until((state) => state.plan && state.plan.id !== before && !state.plan.stale && state.activity?.kind !== 'plan')
    return (await bench.ask('listRuns'))[0]
  }
  const compare = (before: { id: number }, after: { id: number }) => bench.ask('compareRuns', { before: before.id, after: after.id })
  const reports = (choice = {}) => Promise.all(FORMATS.map((format) => bench.ask('exportReport', { format, ...choice })))
  return { ...bench, plan, compare, reports }
}

it('calls a failed plan failed in History, a comparison, its output and every report', async () => {
  const folder = await editedFolder(resource('r', 'triggers_replace = «1|2»'))
  const bench = await manual(folder)
  const whole = await bench.plan()
  const failed = await bench.plan(FAILING + resource('r', 'triggers_replace = 2', 'depends_on = [terraform_data.gate]'))
  expect([whole.outcome, failed.outcome, failed.edited]).toEqual(['complete', 'errored', ['main.tf']])
  expect(await bench.compare(whole, failed)).toMatchObject({
    summary: 'ended in a failed plan',
    remarks: expect.arrayContaining(['It leaves 1 replacement unconfirmed.']),
    removed: [],
  })
  expect((await bench.ask('output')).at(-1)).toMatch(/^The plan failed/)
  for (const report of await bench.reports()) {
    expect(report).toContain('The plan failed')
    expect(report).not.toContain('No resource changes')
  }
  expect((await whyform(['why', '-C', folder])).stdout).toContain('The plan failed')
  expect((await whyform(['check', '-C', folder])).stdout).toContain('the plan failed')
  const mended = await bench.plan(resource('r', 'triggers_replace = 2'))
  expect(await bench.compare(failed, mended)).toMatchObject({ summary: expect.stringMatching(/^no longer fails/), added: [] })
})

it('calls a cancelled plan cancelled, and drops the total that Terraform prints as it stops', async () => {
  const wrapper = await wrappedTerraform()
  const bench = await manual(scratchFolder({ 'main.tf': resources(2) }), { env: { ...process.env, WHYFORM_TERRAFORM: wrapper.path } })
  await bench.plan()
  const total = '{"type":"change_summary","changes":{"add":0,"change":0,"remove":0}}'
  const begun = '{"type":"refresh_start","hook":{"resource":{"addr":"a.b"}}}'
  wrapper.inject('plan', `stop() { echo '${total}'; exit 1; }\ntrap stop INT\necho '${begun}'\nsleep 600 &\nwait`)
  await bench.ask('runPlan')
  await bench.until((state) => state.activity?.message.includes('Refreshing'))
  await bench.ask('cancel')
  expect((await bench.state()).unfinished).toEqual({ kind: 'plan', outcome: 'cancelled' })
  expect(await bench.ask('output')).toEqual(['a.b: Refreshing state…', expect.stringMatching(/^The plan was cancelled/)])
  wrapper.heal()
  await bench.plan()
  expect((await bench.state()).unfinished).toBeNull()
})

it('says so when both trial plans of a fix fail', async () => {
  const folder = await editedFolder(resource('stamped', 'input = uuid()'))
  writeFiles(folder, { 'gate.tf': FAILING })
  const { stdout } = await whyform(['fix', '-C', folder])
  expect(stdout).toMatch(/Partly proven by a trial plan: both trial plans fail[^]*With or without the fix: .*Closed/)
})

it('gives a report the commit only of its own plan, and names its workspace and scope', async () => {
  const folder = scratchFolder({ 'main.tf': resources(1) })
  const git = (...args: string[]) => execa('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.test', ...args], { cwd: folder })
  await git('init')
  await git('add', '.')
  await git('commit', '-m', 'Start')
  const commit = (await git('rev-parse', 'HEAD')).stdout.slice(0, 12)
  await terraform(folder, 'workspace', 'new', 'turquoise')
  const bench = await manual(folder)
  const json = async () => JSON.parse(await bench.ask('exportReport', { format: 'json' }))
  await bench.plan()
  for (const report of await bench.reports({ cause: 1 }))
    for (const fact of [commit, 'turquoise', 'cause 1 of 1']) expect(report).toContain(fact)
  expect(await json()).toMatchObject({ uncommitted: false, run: { outcome: 'complete', stale: false } })

  await bench.save('main.tf', resources(2))
  for (const report of await bench.reports()) {
    expect(report).toMatch(/It is stale|"stale": true/)
    expect(report).not.toContain(commit)
  }
  await bench.plan()
  expect(await json()).toMatchObject({ uncommitted: true, commit: expect.stringContaining(commit) })

  const binary = path.join(scratchFolder(), 'tfplan')
  await terraform(folder, 'plan', `-out=${binary}`)
  expect((await whyform(['report', '--plan', binary], { cwd: scratchFolder() })).stdout).toContain('Workspace: turquoise')

  const file = 'resources/examples/tag/plan.json'
  await bench.ask('openPlanFile', { name: 'plan.json', base64: readFileSync(file, 'base64') })
  for (const report of [...(await bench.reports()), (await whyform(['report', '-C', folder, '--plan', path.resolve(file)])).stdout]) {
    expect(report).toMatch(/plan\\?\.json/)
    expect(report).not.toMatch(new RegExp(`${commit}|turquoise`))
  }
})

it('compares values, outputs and moves, and tells workspaces apart', async () => {
  const output = (value: number) => `output "o" { value = ${value} }\n`
  const folder = await editedFolder(resource('r', 'input = «1|2»') + output(1))
  const bench = await manual(folder)
  const [two, three] = [await bench.plan(), await bench.plan(resource('r', 'input = 3') + output(1))]
  expect(await bench.compare(two, three)).toMatchObject({
    summary: 'altered the values of 1 update',
    altered: [{ cause: 'input: 3 instead of 2' }],
  })
  const moved = await bench.plan(`${resource('s', 'input = 1')}${output(2)}moved {\nfrom = terraform_data.r\nto = terraform_data.s\n}`)
  expect(moved).toMatchObject({ outputs: 1, moves: 1, workspace: 'default', previous: three.id })
  expect(await bench.compare(three, moved)).toMatchObject({
    summary: 'added 1 output change and 1 move or import',
    remarks: ['It removed 1 update.'],
  })
  expect(await bench.ask('exportReport', { format: 'md' })).toContain('only 1 output change and 1 move or import')

  await terraform(folder, 'workspace', 'new', 'blue')
  await bench.until((state) => state.currentWorkspace === 'blue')
  const blue = await bench.plan()
  expect([blue.workspace, blue.previous]).toEqual(['blue', undefined])
  expect(await bench.compare(moved, blue)).toMatchObject({ differences: ['workspace default → blue'], returned: [] })
})

it('takes no new answer from a data source for an apply', async () => {
  const other = scratchFolder({ 'main.tf': 'output "n" { value = 1 }' })
  await apply(other)
  const state = JSON.stringify(path.join(other, 'terraform.tfstate'))
  const data = `data "terraform_remote_state" "other" {\nbackend = "local"\nconfig = { path = ${state} }\n}\n`
  const bench = await manual(await editedFolder(data + resource('stamped', 'input = uuid()')))
  const before = await bench.plan()
  writeFiles(other, { 'main.tf': 'output "n" { value = 2 }' })
  await apply(other)
  expect(await bench.compare(before, await bench.plan())).toMatchObject({ summary: 'planned the same actions', returned: [] })
})

it('takes a banner down with its cause, and lists workspaces while the plan fails', async () => {
  const folder = scratchFolder({ 'main.tf': 'variable "n" {}\nresource "terraform_data" "a" { count = var.n }', 'n.tfvars': 'n = 1' })
  const bench = await manual(folder)
  await bench.plan()
  await bench.until((state) => state.problem?.code === 'missing-variable' && state.workspaces.includes('default'))
  await bench.ask('updateSettings', { varFiles: ['n.tfvars'] })
  expect((await bench.state()).problem).toBeNull()
  await bench.plan()

  const failIn = async (workspace: string) => {
    await bench.ask('updateSettings', { workspace })
    await bench.ask('runPlan')
    await bench.until((state) => state.problem?.code === 'unknown-workspace' && state.unfinished?.outcome === 'failed')
  }
  await failIn('defualt')
  await bench.ask('updateSettings', { workspace: null })
  expect(await bench.state()).toMatchObject({ problem: null, unfinished: null, plan: { stale: false } })

  await failIn('blue')
  await terraform(folder, 'workspace', 'new', 'blue')
  expect(await bench.ask('listWorkspaces')).toEqual(['default', 'blue'])
  expect((await bench.state()).problem).toBeNull()
})

it('says that a fix is applied only while it is', async () => {
  const text = resource('stamped', 'input = uuid()')
  const folder = await editedFolder(text)
  const bench = await manual(folder)
  const [{ id }] = await bench.ask('fixes')
  await bench.ask('proveFix', { id })
  await bench.ask('applyFix', { id })
  expect((await bench.state()).appliedFix).not.toBeNull()
  writeFiles(folder, { 'main.tf': text })
  await bench.until((state) => state.appliedFix === null)
})

it('takes a stored plan for current only under the same account, and stores no credential', async () => {
  const [folder, home] = [scratchFolder({ 'main.tf': resources(1) }), scratchFolder()]
  async function launch(variables: NodeJS.ProcessEnv, plans: boolean) {
    const { PATH, SystemRoot, WHYFORM_TERRAFORM } = process.env
    const bench = await manual(folder, { home, env: { PATH, SystemRoot, WHYFORM_TERRAFORM, HOME: home, ...variables } })
    const stale = (await bench.state()).plan?.stale
    const run = plans ? await bench.plan() : undefined
    await bench.close()
    return { stale, differences: run?.differences }
  }
  await launch({ AWS_PROFILE: 'dev' }, true)
  expect(await launch({ AWS_PROFILE: 'dev', EDITOR: 'ed' }, false)).toEqual({ stale: false })
  expect(await launch({ AWS_PROFILE: 'prod' }, true)).toEqual({ stale: true, differences: ['AWS_PROFILE dev → prod'] })
  const credential = { AWS_PROFILE: 'prod', AWS_SECRET_ACCESS_KEY: 'correct-horse' }
  expect((await launch(credential, true)).stale).toBe(true)
  // Were it current now, something stored would have to identify the credential.
  expect((await launch(credential, false)).stale).toBe(true)
  expect(readFileSync(path.join(home, 'whyform.db'), 'latin1')).not.toContain('correct-horse')
})

it('opens the runs of the first release, and knows which of them failed', () => {
  const home = scratchFolder()
  cpSync('test/fixtures/store-v1/home', home, { recursive: true })
  const store = new Store(path.join(home, 'whyform.db'))
  onTestFinished(() => store.close())
  const root = { folder: '/tmp/whyform-store-v1/infra', root: '.' }
  const runs = store.runs(root)
  expect(runs).toMatchObject([
    { outcome: 'complete', counts: { create: 2 }, outputs: 1, edited: ['main.tf'], workspace: undefined },
    { outcome: 'errored', edited: ['main.tf'] },
    { outcome: 'complete', counts: { create: 1 }, edited: undefined },
  ])
  expect(store.run(root, runs[0].id)?.sources).toEqual([['main.tf', expect.stringContaining('"second"')]])
  expect([store.problem, store.preference('trusted', [root.folder])]).toEqual([null, true])
})
