import { mkdtempSync, rmSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { execa } from 'execa'
import { measure, type Measurement } from './measure.ts'
import { generateWorkspace, writeWorkspace } from './workspace.ts'

const SEED = 1
const WHYFORM_RUNS = 5
const WHYFORM = path.resolve(import.meta.dirname, '../bin/whyform.js')

/** `target` is how many times as fast as Terraform the command must be, at `blocks`. */
const ROWS = [{ whyform: ['graph', '--json'], terraform: ['graph'], blocks: 2000, target: 50 }]

const describe = ({ seconds, megabytes }: Measurement): string => `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MiB`

const { values } = parseArgs({ options: { blocks: { type: 'string' } } })
if (values.blocks !== undefined && !/^[1-9]\d*$/.test(values.blocks)) {
  console.error('--blocks takes a whole number above zero.')
  process.exit(1)
}
const { stdout: version } = await execa('terraform', ['version'], { lines: true })
console.log(`${version[0]}, Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`)

for (const row of ROWS) {
  const blocks = Number(values.blocks ?? row.blocks)
  const dir = mkdtempSync(path.join(tmpdir(), 'whyform-bench-'))
  try {
    writeWorkspace(generateWorkspace(SEED, blocks), dir)
    await execa('terraform', [`-chdir=${dir}`, 'init', '-input=false'])
    const ours = await measure([process.execPath, WHYFORM, ...row.whyform, '-C', dir], WHYFORM_RUNS)
    const theirs = await measure(['terraform', `-chdir=${dir}`, ...row.terraform], 1)
    const ratio = theirs.seconds / ours.seconds
    const missed = blocks === row.blocks && ratio < row.target
    if (missed) process.exitCode = 1

    console.log(`\n${blocks} blocks`)
    console.log(`  ${`whyform ${row.whyform.join(' ')}`.padEnd(28)}${describe(ours)}`)
    console.log(`  ${`terraform ${row.terraform.join(' ')}`.padEnd(28)}${describe(theirs)}`)
    console.log(`  ${ratio.toFixed(1)} times as fast; the target at ${row.blocks} blocks is ${row.target}${missed ? ': MISSED' : ''}`)
  } finally {
    rmSync(dir, { recursive: true })
  }
}
