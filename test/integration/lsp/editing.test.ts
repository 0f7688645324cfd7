import { expect, test } from 'vitest'
import { startEditor } from '../../support/lsp'
import { apply, scratchFolder, terraform, wrappedTerraform } from '../../support/terraform'

const PATIENTLY = { timeout: 60_000 }
const labelsOf = (list: { items: { label: string }[] } | null) => list?.items.map(({ label }) => label) ?? []

test('renames a shared module’s variable in every root, from their unsaved text', async () => {
  const call = 'module "app" {\r\n  source = "../modules/app"\r\n  size   = 1\r\n}'
  const editor = await startEditor(
    scratchFolder({
      '.git/HEAD': '',
      'modules/app/main.tf': '\uFEFFvariable "size" {}\noutput "o" { value = ["é🚀", var.size] }\n',
      'dev/main.tf': call,
      'prod/main.tf': call,
    }),
  )
  await editor.type('prod/main.tf', `# unsaved\r\n${call}`)
  await editor.causes('prod/main.tf')
  await editor.type('dev/main.tf')
  await editor.causes('dev/main.tf')
  await editor.type('modules/app/main.tf')
  const rename = (newName: string) => editor.askAt('rename', 'modules/app/main.tf', 'var.si|ze', { newName })
  expect(await editor.askAt('prepareRename', 'modules/app/main.tf', 'var.si|ze')).toMatchObject({ placeholder: 'size' })
  await expect(rename('two words')).rejects.toThrow(/two words/)
  await editor.applyEdit(await rename('amount'))
  expect(editor.text('modules/app/main.tf')).toBe('\uFEFFvariable "amount" {}\noutput "o" { value = ["é🚀", var.amount] }\n')
  expect(editor.text('dev/main.tf')).toBe(call.replace('size  ', 'amount'))
  expect(editor.text('prod/main.tf')).toBe(`# unsaved\r\n${call.replace('size  ', 'amount')}`)
})

test('moves a block into new files after a trial, and gives symbols and signatures', async () => {
  const folder = scratchFolder({ 'main.tf': 'resource "terraform_data" "server" {\n  input = join("-", ["a"])\n}\n' })
  await apply(folder)
  const editor = await startEditor(folder)
  await editor.type('main.tf')
  expect(await editor.ask('documentSymbol', 'main.tf')).toMatchObject([{ name: 'terraform_data.server' }])
  expect(await editor.askAt('signatureHelp', 'main.tf', '"-", |')).toMatchObject({
    activeParameter: 1,
    signatures: [{ label: expect.stringMatching(/^join\(/) }],
  })
  const start = editor.positionOf('main.tf', '"ser|ver"')
  const context = { diagnostics: [], only: ['refactor'], triggerKind: 1 }
  const [, { command }] = await editor.ask('codeAction', 'main.tf', { range: { start, end: start }, context })
  await editor.run(command.command, ...command.arguments)
  expect(editor.told.messages[0]).toMatch(/^Proven/)
  const [, dir] = /source = "\.\/(.*)"/.exec(editor.text('main.tf'))!
  expect(editor.text(`${dir}/main.tf`)).toContain('resource "terraform_data" "server"')
})

test('reads a schema once Terraform is allowed, and has it next time without', async () => {
  const folder = scratchFolder({ 'main.tf': 'resource "random_pet" "name" {\n  length = 2\n}\n' })
  await terraform(folder, 'init')
  const [home, binary] = [scratchFolder(), await wrappedTerraform()]
  const typed = 'resource "random_pet" "name" {\n  lenght = 2\n  sepa\n}\n'
  const first = await startEditor(folder, { home })
  await first.type('main.tf', typed)
  const offered = async (editor: typeof first) => labelsOf(await editor.askAt('completion', 'main.tf', 'sepa|'))
  expect(await offered(first)).not.toContain('separator')
  await first.run('whyform.plan', first.uriOf('main.tf'))
  await expect.poll(() => offered(first), PATIENTLY).toContain('separator')
  await first.leave()

  const next = await startEditor(folder, { home, env: { WHYFORM_TERRAFORM: binary.path } })
  await next.type('main.tf', typed)
  expect(await offered(next)).toContain('separator')
  await next.type('main.tf', typed.replace('  sepa\n', ''))
  await expect.poll(() => next.diagnostics('main.tf'), PATIENTLY).toMatchObject([{ message: expect.stringContaining('lenght') }])
  expect(binary.calls()).toEqual([])
})
