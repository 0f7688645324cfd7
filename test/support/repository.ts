import { execa } from 'execa'
import { writeFiles } from './terraform'

const SETTINGS = ['user.name=Tester', 'user.email=tester@example.com', 'commit.gpgsign=false', 'tag.gpgsign=false']

export const git = (dir: string, ...args: string[]) => execa('git', [...SETTINGS.flatMap((each) => ['-c', each]), ...args], { cwd: dir })

export async function newRepository(dir: string) {
  await git(dir, 'init', '--initial-branch=main')
  writeFiles(dir, { '.gitignore': '.terraform*\nterraform.tfstate*\n' })
}

export async function commitAll(dir: string, subject: string) {
  await git(dir, 'add', '--all')
  await git(dir, 'commit', '--message', subject)
}
