import { mkdtempSync, rmSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { againstGraph, COMPARISONS, type Row } from './comparisons.ts'
import { terraform } from './measure.ts'

function print({ work, figures, ratio, atLeast, atMost }: Row): void {
  const missed = ratio < (atLeast ?? 0) || ratio > (atMost ?? Infinity)
  const target = atLeast ? `at least ${atLeast}` : atMost ? `at most ${atMost}` : ''
  if (missed) process.exitCode = 1
  console.log(`${work.padEnd(52)}${figures.padEnd(22)}${ratio.toFixed(2).padStart(8)}  ${target}${missed ? ': MISSED' : ''}`)
}

const { values, positionals } = parseArgs({ options: { workspace: { type: 'string' } }, allowPositionals: true })
if (positionals.some((name) => !Object.hasOwn(COMPARISONS, name))) {
  console.error(`Choose from ${Object.keys(COMPARISONS).join(', ')}, or give --workspace DIR.`)
  process.exit(1)
}
console.log(`${(await terraform('.', 'version')).split('\n')[0]}, Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n`)

if (values.workspace !== undefined) {
  // The targets are set for 2,000 blocks.
  for (const { work, figures, ratio } of await againstGraph(path.resolve(process.env.INIT_CWD ?? '.', values.workspace)))
    print({ work, figures, ratio })
} else {
  for (const name of positionals.length > 0 ? positionals : Object.keys(COMPARISONS)) {
    const scratch = mkdtempSync(path.join(tmpdir(), 'whyform-bench-'))
    try {
      for (const row of await COMPARISONS[name]!(scratch)) print(row)
    } finally {
      rmSync(scratch, { recursive: true })
    }
  }
}
