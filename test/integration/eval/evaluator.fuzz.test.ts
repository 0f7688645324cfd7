import { isDeepStrictEqual } from 'node:util'
import { execa } from 'execa'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseJson } from '../../../src/core/base/parse-json'
import { blankIn, fromJson } from '../../../src/core/eval/value'
import { visit } from '../../../src/core/hcl/ast'
import { parseLoneExpression } from '../../../src/core/hcl/parse'
import { textOf } from '../../../src/core/hcl/source'
import { readPlan } from '../../../src/core/plan/read'
import { findBinary } from '../../../src/main/terraform/binary'
import { evaluatorFor, shown } from '../../support/evaluation'
import { budget, shortest } from '../../support/fuzz/budget'
import { typedExpression } from '../../support/fuzz/expressions'
import { planJson, scratchFolder } from '../../support/terraform'

const BATCH = 2000

async function askTerraform(expressions: string[]): Promise<unknown[]> {
  const attempts = expressions.map((expression) => `try(jsonencode(${expression}), "\\"(error)\\""),\n`)
  const cwd = scratchFolder({ 'main.tf': `locals {\nall = [\n${attempts.join('')}]\n}\n` })
  const input = 'nonsensitive(sensitive(base64encode(jsonencode(local.all))))'
  const { stdout } = await execa((await findBinary(cwd, process.env)).path, ['console'], { cwd, input, env: { CHECKPOINT_DISABLE: '1' } })
  return JSON.parse(Buffer.from(JSON.parse(stdout), 'base64').toString()).map((text: string) => shown(fromJson(parseJson(text))))
}

/** The two things that Whyform cannot know: the type of a branch that fails, and whether a part that it cannot compute fails. */
async function isBeyondKnowing(expression: string, ask: ReturnType<typeof evaluatorFor>) {
  const parts: string[] = []
  visit(parseLoneExpression(expression)!, (node) => {
    // A template directive, or the steps after a splat, cannot be asked for alone.
    if (!parseLoneExpression(textOf(node))) return
    if (node.kind === 'conditional')
      parts.push(...[node.whenTrue, node.whenFalse].map((branch) => `(${textOf(branch)})`).filter((text) => ask(text).type === 'error'))
    const isComputed = ['call', 'index', 'splat', 'binary', 'conditional'].includes(node.kind)
    if (isComputed && blankIn(ask(textOf(node))) === 'opaque') parts.push(textOf(node))
  })
  return (await askTerraform(parts)).includes('(error)')
}

test('the evaluator gives the value that terraform console gives, or none', async () => {
  const expressions = [...new Set(await fc.sample(typedExpression, budget(BATCH)))]
  const files = { 'main.tf': '' }
  // A plan says which release made it, and so whether `||` and `&&` stop early.
  const ask = evaluatorFor(files, readPlan(await planJson(scratchFolder(files)), 'terraform'))
  const wrong: string[] = []
  let answered = 0
  for (let start = 0; start < expressions.length; start += BATCH) {
    const batch = expressions.slice(start, start + BATCH)
    const real = await askTerraform(batch)
    for (const [index, expression] of batch.entries()) {
      // Terraform answers through jsonencode, which refuses infinity.
      const encoded = ask(`jsonencode(${expression})`)
      const value = encoded.type === 'error' ? encoded : ask(expression)
      if (blankIn(value) === 'opaque') continue
      answered++
      if (!isDeepStrictEqual(shown(value), real[index]) && !(await isBeyondKnowing(expression, ask)))
        wrong.push(`${expression} is ${JSON.stringify(real[index])}, not ${JSON.stringify(shown(value))}`)
    }
  }
  expect(shortest(wrong)).toEqual([])
  expect(answered / expressions.length).toBeGreaterThan(0.8)
})
