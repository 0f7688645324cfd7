import { readFileSync } from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { whyform } from '../../support/cli'
import { apply, scratchFolder, wrappedTerraform, writeFiles, type Files } from '../../support/terraform'

const holding = (name: string, value: string) => `resource "terraform_data" "${name}" {\n  triggers_replace = ${value}\n}\n`
const fix = (dir: string, env = {}) => whyform(['fix', '--json', '-C', dir, '--write'], { env })

async function renamedBeside(files: Files, value = '1', root = '.') {
  const dir = path.join(scratchFolder({ ...files, [`${root}/main.tf`]: holding('old', value) }), root)
  await apply(dir)
  writeFiles(dir, { 'main.tf': holding('new', value) })
  return dir
}

test('absolute paths keep their values in a trial, and the fix holds no trace of that', async () => {
  const paths = `[
    abspath(path.module), md5(abspath(path.root)), basename(abspath("")), abspath("../../.."), abspath("/etc",), path.cwd,
    "\${abspath(abspath("a"))}/b", abspath(["c"]...), abspath(<<-END
      d
    END
    ),
  ]`
  const fetched = holding('a', 'abspath(path.module)')
  // A source that is absolute is installed, as a link, among the downloaded modules.
  const source = pathToFileURL(scratchFolder({ 'main.tf': fetched })).href
  const root = 'live/$1 %{é}'
  const dir = await renamedBeside(
    {
      [`${root}/calls.tf`]: `module "near" {\n  source = "../../m"\n}\nmodule "far" {\n  source = "${source}"\n}\n`,
      'm/main.tf.json': JSON.stringify({ resource: { terraform_data: { a: { triggers_replace: '${abspath("${path.module}/x")}' } } } }),
    },
    paths,
    root,
  )
  const { stdout, stderr } = await fix(dir)
  expect(stderr).toBe('')
  const { fixes } = JSON.parse(stdout)
  expect(fixes).toMatchObject([{ verdict: 'helps', applied: true, before: { replace: 0 }, after: { replace: 0, create: 0, delete: 0 } }])
  expect(readFileSync(path.join(dir, 'main.tf'), 'utf8')).not.toContain('replace(')
  expect(readFileSync(path.join(dir, '.terraform/modules/far/main.tf'), 'utf8')).toBe(fetched)
})

test('a move that also changes its object is written only when asked for by name', async () => {
  const keyed = (key: string) => `resource "terraform_data" "a" {\n  for_each = toset(["${key}"])\n  input = each.key\n}\n`
  const dir = scratchFolder({ 'main.tf': keyed('old') })
  await apply(dir)
  writeFiles(dir, { 'main.tf': keyed('new') })
  expect(JSON.parse((await fix(dir)).stdout).fixes).toMatchObject([{ verdict: 'helps', changes_behaviour: true, applied: false }])
})

test('a subfolder may be named like a configuration file', async () => {
  const dir = await renamedBeside({ 'modules.tf/notes.txt': 'kept' }, 'file("modules.tf/notes.txt")')
  expect(JSON.parse((await fix(dir)).stdout).fixes).toMatchObject([{ verdict: 'helps', applied: true }])
})

test('an error of the unedited copy is told, not taken for nothing to fix', async () => {
  const dir = await renamedBeside({})
  writeFiles(dir, { 'more.tf': holding('broken', 'local.absent') })
  expect(await fix(dir)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Reference to undeclared local value') })
})

test('a crash in the edited copy is told, not judged', async () => {
  const [dir, wrapped] = [await renamedBeside({}), await wrappedTerraform()]
  writeFiles(path.dirname(wrapped.path), { fault: 'if [ "$2" = plan ] && grep -qs moved "${1#-chdir=}"/*.tf; then exit 9; fi\n' })
  expect(await fix(dir, { WHYFORM_TERRAFORM: wrapped.path })).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('exited with code 9'),
  })
})

test('no trial runs against a backend that a later override file keeps in place', async () => {
  const kept = JSON.stringify(path.join(scratchFolder(), 'kept.tfstate'))
  const dir = await renamedBeside({ 'zzz_override.tf': `terraform {\n  backend "local" {\n    path = ${kept}\n  }\n}\n` })
  expect((await fix(dir)).stderr).toContain('An override file keeps the trial from using a private state')
})
