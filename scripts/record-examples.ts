// Records the plan that each example shows when there is no Terraform: node scripts/record-examples.ts
import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'

const EXAMPLES = path.resolve(import.meta.dirname, '../resources/examples')

function record(example: string): void {
  const copy = mkdtempSync(path.join(tmpdir(), 'whyform-recording-'))
  const { root = '.' } = JSON.parse(readFileSync(path.join(example, 'example.json'), 'utf8')) as { root?: string }
  const terraform = (...args: string[]): string => execFileSync('terraform', args, { cwd: path.join(copy, root), encoding: 'utf8' })
  try {
    cpSync(path.join(example, 'config'), copy, { recursive: true })
    terraform('init', '-input=false')
    terraform('plan', '-input=false', '-out=tfplan')
    const json = terraform('show', '-json', 'tfplan')
    if (json.includes(path.basename(copy))) throw new Error(`The plan of ${path.basename(example)} holds a path of this machine.`)
    writeFileSync(path.join(example, 'plan.json'), json)
  } finally {
    rmSync(copy, { recursive: true })
  }
}

// An example that its source alone explains has no recording.
for (const id of readdirSync(EXAMPLES)) if (existsSync(path.join(EXAMPLES, id, 'plan.json'))) record(path.join(EXAMPLES, id))
