import { execa } from 'execa'
import { expect, test } from 'vitest'
import { whyform } from '../../support/cli'
import { resource, versionsOf } from '../../support/explain'
import { apply, scratchFolder, writeFiles } from '../../support/terraform'

/** The old version is applied and committed on `main`, and the new one is committed on a branch. */
async function branchOf(marked) {
  const { before, after } = versionsOf(marked)
  const dir = scratchFolder({ ...before, '.gitignore': '.terraform*\n*.tfstate*\n' })
  const git = (...args) =>
    execa('git', ['-c', 'user.name=Ann', '-c', 'user.email=ann@example.com', '-c', 'commit.gpgsign=false', ...args], { cwd: dir })
  await apply(dir)
  await git('init', '-b', 'main')
  await git('add', '-A')
  await git('commit', '-m', 'Start')
  await git('checkout', '-b', 'feature')
  writeFiles(dir, after)
  await git('commit', '-am', 'Edit')
  return dir
}

test('two hashes are shown as the diff of their texts, unless either holds a secret', async () => {
  const dir = await branchOf({
    'main.tf':
      resource('job', 'triggers_replace = filesha256("job.py")') +
      resource('settings', 'triggers_replace = filemd5("settings.yaml")') +
      resource('reader', 'input = sensitive(yamldecode(file("settings.yaml")).pin)'),
    'job.py': 'def run():\n    return «1|2»\n',
    'settings.yaml': 'port: «80|81»\npin: q7z\n',
  })
  const { stdout } = await whyform(['why', '-C', dir, '--base', 'main'])
  expect(stdout).toMatch(/"Edit", Ann.*job is replaced: triggers_replace changes\n.*- +return 1\n +\+ +return 2/s)
  expect(stdout).not.toContain('q7z')
})

test('what a branch or the command itself brings about is not set apart from its gates', async () => {
  const dir = await branchOf(resource('stamped', 'triggers_replace = «1|uuid()»') + resource('asked'))
  const args = ['why', '-C', dir, '--base', 'main', '-replace', 'terraform_data.asked', '--json', '--fail-on', 'replace']
  const { stdout, exitCode } = await whyform(args)
  const { changes, causes } = JSON.parse(stdout)
  expect(changes).toHaveLength(2)
  expect([...changes, ...causes].filter((each) => each.on_base)).toEqual([])
  expect(exitCode).toBe(2)
})
