import { mkdtempSync, rmSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { accuracy, refusalOf } from './accuracy/run.ts'
import { againstGraph, COMPARISONS, completionIn, type Row } from './comparisons.ts'
import { terraform } from './measure.ts'

function print({ work, figures, ratio, atLeast, atMost }: Row): void {
  const missed = ratio < (atLeast ?? 0) || ratio > (atMost ?? Infinity)
  const target = atLeast ? `at least ${atLeast}` : atMost ? `at most ${atMost}` : ''
  if (missed) process.exitCode = 1
  console.log(`${work.padEnd(52)}${figures.padEnd(22)}${ratio.toFixed(2).padStart(8)}  ${target}${missed ? ': MISSED' : ''}`)
}

async function inScratch(work: (scratch: string) => Promise<void>): Promise<void> {
  const scratch = mkdtempSync(path.join(tmpdir(), 'whyform-bench-'))
  await work(scratch).finally(() => rmSync(scratch, { recursive: true }))
}

const given = (dir: string): string => path.resolve(process.env.INIT_CWD ?? '.', dir)

const { values, positionals } = parseArgs({
  options: { workspace: { type: 'string' }, vpc: { type: 'string' }, emulator: { type: 'string' }, keep: { type: 'string' } },
  allowPositionals: true,
})
const { vpc = '', emulator = '', keep } = values
const isAccuracy = (values.vpc ?? values.emulator ?? keep) !== undefined
const refusal = isAccuracy ? refusalOf(given(vpc), emulator) : undefined
if (refusal) {
  console.error(refusal)
  process.exit(1)
}
const isCompletion = positionals.join() === 'completion' && values.workspace !== undefined
if (!isCompletion && positionals.some((name) => !Object.hasOwn(COMPARISONS, name))) {
  console.error(
    `Choose from ${Object.keys(COMPARISONS).join(', ')}, or give [completion] --workspace DIR, or --vpc DIR with --emulator URL.`,
  )
  process.exit(1)
}
console.log(`${(await terraform('.', 'version')).split('\n')[0]}, Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n`)

if (isAccuracy) {
  const work = async (dir: string): Promise<void> => {
    if (!(await accuracy(dir, given(vpc), emulator))) process.exitCode = 1
  }
  await (keep === undefined ? inScratch(work) : work(given(keep)))
} else if (isCompletion) {
  await inScratch(async (scratch) => {
    for (const row of await completionIn(given(values.workspace!), scratch)) print(row)
  })
} else if (values.workspace !== undefined) {
  // The targets are set for 2,000 blocks.
  for (const { work, figures, ratio } of await againstGraph(given(values.workspace))) print({ work, figures, ratio })
} else {
  for (const name of positionals.length > 0 ? positionals : Object.keys(COMPARISONS)) {
    await inScratch(async (scratch) => {
      for (const row of await COMPARISONS[name]!(scratch)) print(row)
    })
  }
}
