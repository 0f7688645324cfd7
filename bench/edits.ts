import { execa } from 'execa'
import { terraform } from './measure.ts'
import { writeFiles, type Workspace } from './workspace.ts'

const FIRST_COMMIT_SECONDS = 1_700_000_000
const SECONDS_BETWEEN_COMMITS = 3600
const COMMITS = 1000
const PENDING_COMMITS = 50

interface Commit {
  subject: string
  files: Iterable<[string, string]>
}

const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`

/** One process writes the whole history, where `git commit` would take a thousand. */
async function writeHistory(commits: Commit[], dir: string): Promise<void> {
  const stream = commits.map(({ subject, files }, index) =>
    [
      'commit refs/heads/main\n',
      `committer Bench <bench@example.com> ${FIRST_COMMIT_SECONDS + index * SECONDS_BETWEEN_COMMITS} +0000\n`,
      data(subject),
      ...[...files].map(([file, text]) => `M 644 inline ${file}\n${data(text)}`),
    ].join(''),
  )
  await execa('git', ['init', '--initial-branch=main'], { cwd: dir })
  await execa('git', ['fast-import'], { cwd: dir, input: stream.join('') })
  await execa('git', ['reset', '--hard'], { cwd: dir })
}

/**
 * Gives a folder in which `workspace` is applied a history in which every commit edits literals.
 * The pending commits share `editCount` edits, so the baseline lies far behind `HEAD`.
 */
export async function commitEdits({ files, literals }: Workspace, editCount: number, dir: string): Promise<void> {
  const current = new Map(files)
  const rewrite = (file: string, from: string, to: string): [string, string][] => {
    current.set(file, current.get(file)!.replace(from, to))
    return [[file, current.get(file)!]]
  }

  // The past is written backwards from what is applied.
  const commits: Commit[] = []
  for (let index = 0; index < COMMITS - PENDING_COMMITS - 1; index++) {
    const { file, text } = literals[index % literals.length]!
    commits.unshift({ subject: `Applied edit ${index}`, files: [[file, current.get(file)!]] })
    const stem = text.slice(0, -1)
    const [now] = new RegExp(`${stem}(-old)*"`).exec(current.get(file)!)!
    rewrite(file, now, `${now.slice(0, -1)}-old"`)
  }
  commits.unshift({ subject: 'Start', files: new Map(current) })

  for (const [file, text] of files) current.set(file, text)
  const edited = Array.from({ length: editCount }, (_, index) => literals[Math.floor((index * literals.length) / editCount)]!)
  for (let index = 0; index < PENDING_COMMITS; index++) {
    const share = edited.filter((_, position) => position % PENDING_COMMITS === index)
    const written = share.flatMap(({ file, text }) => rewrite(file, text, text.replace('edit', 'edited')))
    commits.push({ subject: `Pending edit ${index}`, files: new Map(written) })
  }
  await writeHistory(commits, dir)
}

export async function writeApplied({ files }: Workspace, dir: string): Promise<void> {
  writeFiles(files, dir)
  await terraform(dir, 'init')
  await terraform(dir, 'apply', '-auto-approve')
}

/** Throws unless every edit is found with its commit, as a quick answer that is wrong proves nothing. */
export function checkEdits(json: string, editCount: number): void {
  const { edits } = JSON.parse(json) as { edits: { commit?: { subject: string } }[] }
  const subjects = new Set(edits.map(({ commit }) => commit?.subject).filter((subject) => subject?.startsWith('Pending')))
  if (edits.length !== editCount || subjects.size !== PENDING_COMMITS)
    throw new Error(
      `Of ${editCount} edits in ${PENDING_COMMITS} commits, why names ${edits.length} edits in ${subjects.size} of those commits.`,
    )
}
