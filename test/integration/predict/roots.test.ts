import { rmSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { whyform } from '../../support/cli'
import { commitAll, git, newRepository } from '../../support/repository'
import { scratchFolder, terraform, writeFiles } from '../../support/terraform'

const reads = (file: string) => `data "terraform_remote_state" "up" {\n  backend = "local"\n  config = { path = "${file}" }\n}
output "id" { value = data.terraform_remote_state.up.outputs.id }\n`

const FILES = {
  'net/main.tf': 'module "ids" { source = "../modules/ids" }\noutput "id" { value = module.ids.id }\n',
  'app/main.tf': reads('../net/terraform.tfstate'),
  'dns/main.tf': reads('../app/terraform.tfstate'),
  'envs/test/main.tf': 'output "a" { value = [file("../../shared/a.txt"), fileset("../../shared/keys", "*")] }\n',
  'modules/ids/main.tf': 'output "id" { value = 1 }\n',
  'modules/ids/extra.tf': '',
  'modules/unused/main.tf': 'output "id" { value = 1 }\n',
  'test/fixtures/case/main.tf': 'terraform {\n  backend "local" {}\n}\n',
  'shared/a.txt': 'a',
  'shared/keys/one': '1',
  'shared/versions.hcl': '',
}

async function roots(dir: string, ...args: string[]) {
  const { stdout, stderr } = await whyform(['roots', '-C', dir, '--json', ...args])
  expect(stderr).toBe('')
  return JSON.parse(stdout)
}

test('the affected roots are those that the edits touch, and their readers', async () => {
  const dir = scratchFolder(FILES)
  symlinkSync('../shared/versions.hcl', path.join(dir, 'dns/versions.tf'))
  await newRepository(dir)
  await commitAll(dir, 'Start')
  const remove = (file: string) => () => rmSync(path.join(dir, file), { recursive: true })
  const write = (file: string) => () => writeFiles(dir, { [file]: '# edited\n' })
  expect((await roots(path.join(dir, 'dns'))).stages).toEqual([['envs/test', 'net'], ['app'], ['dns']])
  const cases: [() => void, string[], string[]?][] = [
    [write('app/README.md'), []],
    [remove('modules/ids/extra.tf'), ['net', 'app', 'dns']],
    [remove('shared/a.txt'), ['envs/test']],
    [write('shared/keys/two'), ['envs/test']],
    [write('shared/versions.hcl'), ['dns']],
    [write('app/vars/prod.tfvars'), ['app', 'dns']],
    [remove('app'), ['dns'], ['app']],
  ]
  for (const [edit, affected, removed = []] of cases) {
    edit()
    const map = await roots(dir, '--affected')
    expect([map.stages.flat(), map.removed]).toEqual([affected, removed])
    await git(dir, 'stash', '--include-untracked')
  }
  await git(dir, 'switch', '--create', 'work')
  write('dns/new.tf')()
  await commitAll(dir, 'Edit')
  expect((await whyform(['roots', '-C', dir, '--affected'])).stdout).toBe('The edits affect no root.')
  expect((await roots(dir, '--affected', '--base', 'main')).stages).toEqual([['dns']])
})

test('without Git the parent is searched, and a path given to init is matched as Terraform reads it', async () => {
  const dir = scratchFolder({
    'net/main.tf': 'terraform {\n  backend "local" {}\n}\noutput "id" { value = "from net" }\n',
    'app/main.tf': reads('../net.tfstate'),
  })
  const [net, app] = [path.join(dir, 'net'), path.join(dir, 'app')]
  await terraform(net, 'init', '-input=false', '-backend-config=path=../net.tfstate')
  await terraform(net, 'apply', '-input=false', '-auto-approve')
  await terraform(app, 'plan', '-input=false')
  expect((await roots(app)).links).toMatchObject([{ reader: 'app', root: 'net', match: 'certain' }])
  expect(await whyform(['roots', '-C', app, '--affected'])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('not in a Git') })
})
