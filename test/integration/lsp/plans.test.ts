import path from 'node:path'
import { expect, test } from 'vitest'
import { storeIn } from '../../../src/main/paths'
import { Store } from '../../../src/main/store/store'
import { startEditor } from '../../support/lsp'
import { apply, planJson, scratchFolder, terraform, wrappedTerraform, writeFiles } from '../../support/terraform'

const PATIENTLY = { timeout: 60_000 }
const WHOLE = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } }
const source = (zone: string) => `locals {
  zone = "${zone}"
}

resource "terraform_data" "server" {
  triggers_replace = local.zone
}
`

async function applied() {
  const folder = scratchFolder({ 'main.tf': source('a') })
  await apply(folder)
  return folder
}

test('plans only when asked, then predicts, explains and lists the causes', async () => {
  const [folder, binary] = [await applied(), await wrappedTerraform()]
  const editor = await startEditor(folder, { env: { WHYFORM_TERRAFORM: binary.path } })
  await editor.type('main.tf')
  expect(await editor.ask('codeLens', 'main.tf')).toEqual([])
  expect(binary.calls()).toEqual([])

  // Helix sends no arguments.
  await editor.run('whyform.plan')
  expect(editor.told.messages).toEqual(['No resource changes'])
  await editor.type('main.tf', source('b'))
  const [{ command, range }] = await editor.ask('codeLens', 'main.tf')
  expect([command.title, range.start.line]).toEqual([expect.stringMatching(/would be replaced · why\?$/), 4])
  expect(JSON.stringify(await editor.ask('inlayHint', 'main.tf', { range: WHOLE }))).toContain('would replace')
  const inside = editor.positionOf('main.tf', 'triggers|_replace')
  const actions = await editor.ask('codeAction', 'main.tf', { range: { start: inside, end: inside }, context: { diagnostics: [] } })
  expect(actions).toContainEqual(expect.objectContaining({ command }))
  await editor.run(command.command, ...command.arguments)
  await expect
    .poll(() => editor.told.documents[0])
    .toMatch(/^Prediction, not a plan[^]*main\.tf:2[^]*terraform_data\.server would be replaced/)
  expect((await editor.causes('main.tf')).items).toMatchObject([{ action: 'replace', location: { range: { start: { line: 1 } } } }])
  expect(binary.calls('plan')).toHaveLength(1)
})

test('runs nothing for a repository’s settings, even in a folder that the workbench trusts', async () => {
  const [folder, binary, home] = [await applied(), await wrappedTerraform(), scratchFolder()]
  await terraform(folder, 'plan', '-out=tfplan')
  const store = new Store(storeIn(home))
  store.setPreference('trusted', [folder], true)
  store.setPreference('editorPlansOnSave', [path.dirname(folder)], true)
  store.close()
  const committed = new Store(storeIn(path.join(folder, '.home')))
  committed.setPreference('editorPlansOnSave', [folder], true)
  committed.close()

  for (const each of [home, path.join(folder, '.home')]) {
    const settings = { planOnSave: true, planFile: 'tfplan' }
    const editor = await startEditor(folder, { home: each, settings, env: { WHYFORM_TERRAFORM: binary.path } })
    await editor.type('main.tf')
    await expect.poll(() => editor.told.messages, PATIENTLY).toEqual([expect.stringContaining('tfplan was not read')])
    expect(editor.told.questions).toHaveLength(2)
    expect(
      await editor.ask('codeAction', 'main.tf', { range: WHOLE, context: { diagnostics: [], only: ['source'], triggerKind: 2 } }),
    ).toEqual([])
    expect((await editor.causes('main.tf')).summary).toContain('no plan')
    await editor.leave()
  }
  expect(binary.calls()).toEqual([])
})

test('runs nothing when restricted, whatever was agreed or is asked, and still reads plan JSON', async () => {
  const [folder, binary, home] = [await applied(), await wrappedTerraform(), scratchFolder()]
  writeFiles(folder, { 'main.tf': source('b') })
  writeFiles(folder, { 'plan.json': await planJson(folder) })
  await terraform(folder, 'plan', '-out=tfplan')
  const store = new Store(storeIn(home))
  store.setPreference('editorPlansOnSave', [folder], true)
  store.close()
  const env = { WHYFORM_TERRAFORM: binary.path }
  const editor = await startEditor(folder, { home, env, flags: ['--restricted'], settings: { planOnSave: true }, answer: 'Run it' })
  const uri = editor.uriOf('main.tf')
  await expect(editor.run('whyform.plan', uri)).rejects.toThrow('not trusted')
  await expect(editor.run('whyform.togglePlanOnSave', uri)).rejects.toThrow('not trusted')
  await expect(editor.run('whyform.usePlanFile', uri, 'tfplan')).rejects.toThrow('not trusted')
  await editor.run('whyform.usePlanFile', uri, 'plan.json')
  expect((await editor.causes('main.tf')).items).toMatchObject([{ action: 'replace' }])
  expect([editor.told.questions, binary.calls()]).toEqual([[], []])
})

test('remembers the user’s consent to plans on save, apart from the workbench’s trust', async () => {
  const [folder, home] = [await applied(), scratchFolder()]
  const first = await startEditor(folder, { home, settings: { planOnSave: true }, answer: 'Always in this folder' })
  await expect.poll(async () => (await first.causes('main.tf')).summary, PATIENTLY).toBe('No resource changes')
  await first.leave()

  const editor = await startEditor(folder, { home })
  await expect.poll(async () => (await editor.causes('main.tf')).summary, PATIENTLY).toBe('No resource changes')
  writeFiles(folder, { 'main.tf': source('b') })
  await expect.poll(async () => (await editor.causes('main.tf')).summary, PATIENTLY).toMatch(/^1 edit.* causes 1 replacement/)
  await editor.run('whyform.togglePlanOnSave', editor.uriOf('main.tf'))
  const store = new Store(storeIn(home))
  expect([store.preference('trusted', [folder]), store.preference('editorPlansOnSave', [folder])]).toEqual([undefined, false])
  store.close()
})

test('explains plan JSON without Terraform, and a binary plan once the user agrees', async () => {
  const [folder, binary] = [await applied(), await wrappedTerraform()]
  writeFiles(folder, { 'main.tf': source('b') })
  writeFiles(folder, { 'plan.json': await planJson(folder) })
  await terraform(folder, 'plan', '-destroy', '-out=tfplan')
  const editor = await startEditor(folder, {
    settings: { planFile: 'plan.json' },
    answer: 'Run it',
    env: { WHYFORM_TERRAFORM: binary.path },
  })
  const titles = async () => (await editor.ask('codeLens', 'main.tf')).map(({ command }: { command: { title: string } }) => command.title)
  await expect.poll(titles, PATIENTLY).toEqual([expect.stringContaining(' replaced · why?')])
  expect(binary.calls()).toEqual([])
  await editor.run('whyform.usePlanFile', editor.uriOf('main.tf'), editor.uriOf('tfplan'))
  expect(await titles()).toEqual([expect.stringContaining(' destroyed · why?')])
  expect(binary.calls('plan')).toEqual([])
  await expect(editor.run('whyform.usePlanFile', editor.uriOf('main.tf'), 'gone.json')).rejects.toThrow('There is no plan file')
  await editor.run('whyform.usePlanFile', editor.uriOf('main.tf'))
  expect(await titles()).toEqual([])
})

test('offers a fix as unproven, and makes the same edit after a trial', async () => {
  const text = `resource "terraform_data" "a" {
  for_each = toset(["x", "y"])
  provisioner "local-exec" {
    command = "echo \${terraform_data.a[each.key].id}"
  }
}
`
  const editor = await startEditor(scratchFolder({ 'main.tf': text }))
  await editor.type('main.tf')
  const context = { diagnostics: [], only: ['quickfix'], triggerKind: 1 }
  const [unproven, { command }] = await editor.ask('codeAction', 'main.tf', { range: WHOLE, context })
  expect(unproven.title).toMatch(/\(unproven\)$/)
  await editor.run(command.command, ...command.arguments)
  expect(editor.told.messages).toEqual([expect.stringMatching(/^Proven/)])
  const proven = editor.text('main.tf')
  expect(proven).toContain('echo ${self.id}')
  await editor.type('main.tf', text)
  await editor.applyEdit(unproven.edit)
  expect(editor.text('main.tf')).toBe(proven)
})

test('says why a plan cannot start, and marks an error that has no place', async () => {
  const missing = await startEditor(scratchFolder({ 'main.tf': 'resource "random_pet" "a" {}\n' }))
  await expect(missing.run('whyform.plan', missing.uriOf('main.tf'))).rejects.toThrow(/init/i)

  const editor = await startEditor(await applied(), { env: { TF_CLI_ARGS_plan: '-var=nothing=1' } })
  await editor.run('whyform.plan', editor.uriOf('main.tf'))
  await expect
    .poll(() => editor.diagnostics('main.tf'), PATIENTLY)
    .toMatchObject([{ severity: 1, message: expect.stringContaining('nothing'), range: { start: { line: 0 } } }])
})
