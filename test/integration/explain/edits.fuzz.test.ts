import { readdirSync, readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { whyform } from '../../support/cli'
import { budget, shortest } from '../../support/fuzz/budget'
import { mutated, mutationsOf, type Mutation } from '../../support/fuzz/mutations'
import { commitAll, newRepository } from '../../support/repository'
import { apply, planJson, scratchFolder, writeFiles } from '../../support/terraform'

const WORKSPACES = 'test/fixtures/workspaces'
/** Most mutations are not valid or change nothing. */
const TRIES_FOR_A_CASE = 30
/** By how many lines a cited range may be longer than what was mutated. */
const SLACK = 8

type Made = Mutation & { file: string; source: string }

function filesOf(dir: string) {
  const names = readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter((name) => statSync(path.join(dir, name)).isFile())
  return Object.fromEntries(names.toSorted().map((name) => [name.replaceAll(path.sep, '/'), readFileSync(path.join(dir, name), 'utf8')]))
}

/** Picks a kind first, so that the rare kinds are tried as often as literals. */
function mutationSets(files: Record<string, string>) {
  const all = Object.entries(files).flatMap(([file, source]) => mutationsOf(file, source).map((each) => ({ ...each, file, source })))
  const kinds = [...Map.groupBy(all, ({ kind }) => kind).values()].map((ofKind) => fc.constantFrom(...ofKind))
  return fc.noBias(fc.uniqueArray(fc.oneof(...kinds), { minLength: 1, maxLength: 2, selector: ({ file }) => file }))
}

function touches(range, file: string, text: string, start: number, end: number) {
  const [first, last] = [start, end].map((offset) => text.slice(0, offset).split('\n').length)
  if (range?.filename !== file) return false
  return range.start.line <= last && range.end.line >= first && range.end.line - range.start.line <= last - first + SLACK
}

function liesIn(made: Made[], range, oldRange) {
  return made.some(
    (each) =>
      touches(range, each.file, mutated(each.source, each), each.start, each.start + each.text.length) ||
      touches(oldRange, each.file, each.source, each.start, each.end),
  )
}

const placeOf = (range) => (range ? `${range.filename}:${range.start.line}` : 'no place')

/** Only files were edited, so whatever is stated as a cause must be one of those edits. */
function falseCauses({ causes }, made: Made[]) {
  // A block that is gone has no place in today's files.
  const isGone = ({ range, edit, counts }) =>
    !range && !edit && counts.delete > 0 && made.some(({ kind }) => /^block (dropped|renamed)/.test(kind))
  return causes
    .filter((cause) => !cause.uncertain && !(cause.kind === 'edit' && (liesIn(made, cause.range, cause.edit?.old_range) || isGone(cause))))
    .map(({ kind, title, range }) => `states the ${kind} cause "${title}" at ${placeOf(range)}`)
}

/** With the old source at hand, doubt is a fault too. */
function faultsOfEdits({ changes, edits }, made: Made[]) {
  return [
    ...edits
      .filter(({ range, old_range }) => !liesIn(made, range, old_range))
      .map(({ title, range, old_range }) => `invents the edit "${title}" at ${placeOf(range ?? old_range)}`),
    ...changes
      .filter((change) => change.uncertain || change.edits.length === 0)
      .map(({ address }) => `is not sure of an edit for ${address}`),
  ]
}

const describe = ({ kind, file, source, start, end, text }: Made) =>
  `${kind} at ${file}:${source.slice(0, start).split('\n').length}, ${JSON.stringify(source.slice(start, end))} → ${JSON.stringify(text)}`

async function planWithChanges(dir: string) {
  const json = await planJson(dir).catch(() => undefined)
  const plan = json && JSON.parse(json)
  return plan && !plan.errored && plan.resource_changes.some(({ change }) => change.actions[0] !== 'no-op') ? json : undefined
}

test.for(readdirSync(WORKSPACES))('a certain cause lies in the difference, with git and without: %s', async (name) => {
  const files = filesOf(path.join(WORKSPACES, name))
  const [tracked, untracked, outside] = [scratchFolder(files), scratchFolder(files), scratchFolder()]
  await newRepository(tracked)
  await commitAll(tracked, 'Apply')
  await Promise.all([apply(tracked), apply(untracked)])
  const why = async (dir: string) => {
    const args = ['why', '--json', '--plan', path.join(outside, 'plan.json')]
    const { stdout, stderr, exitCode } = await whyform(args, { cwd: dir, env: { WHYFORM_HOME: scratchFolder() } })
    expect(exitCode, stderr).toBe(0)
    return JSON.parse(stdout)
  }

  const { seed, numRuns } = budget(8)
  const failures: string[] = []
  let judged = 0
  for (const made of await fc.sample(mutationSets(files), { seed, numRuns: numRuns * TRIES_FOR_A_CASE })) {
    const edited = { ...files, ...Object.fromEntries(made.map((each) => [each.file, mutated(each.source, each)])) }
    for (const dir of [tracked, untracked]) writeFiles(dir, edited)
    const json = await planWithChanges(tracked)
    if (!json) continue
    writeFiles(outside, { 'plan.json': json })
    const [withGit, without] = await Promise.all([why(tracked), why(untracked)])
    const faults = [
      ...[...falseCauses(withGit, made), ...faultsOfEdits(withGit, made)].slice(0, 3).map((fault) => `with git, ${fault}`),
      ...falseCauses(without, made)
        .slice(0, 3)
        .map((fault) => `without git, ${fault}`),
    ]
    if (faults.length > 0) failures.push([...made.map(describe), ...faults].join('\n  '))
    if (++judged === numRuns) break
  }
  expect(shortest(failures).join('\n')).toBe('')
  expect(judged).toBe(numRuns)
})
