import { execa } from 'execa'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseJson } from '../../../src/core/base/parse-json'
import { fromJson } from '../../../src/core/eval/value'
import { readPlan } from '../../../src/core/plan/read'
import { findBinary } from '../../../src/main/terraform/binary'
import { evaluatorFor, shown } from '../../support/evaluation'
import { table } from '../../support/expression-table'
import { scratchFolder, terraform } from '../../support/terraform'

/** Well-typed expressions. Each `S`, `N`, `B` or `L` in a form is a string, number, bool or list of strings. */
async function randomExpressions() {
  const forms = {
    S: [
      '"${S}-${N}"',
      'upper(S)',
      'join(S, L)',
      'substr(S, N, N)',
      'element(L, N)',
      '(B ? S : S)',
      'coalesce(S, S)',
      'trim(S, S)',
      'replace(S, S, S)',
      'format("%3s%02d", S, N)',
      'lookup({ a = S }, S, S)',
      'try(L[N], S)',
    ],
    N: ['(N + N * N)', '(N - N)', '(N % 3)', 'length(L)', 'length(S)', 'max(N, N)', 'floor(N / 2)'],
    B: ['(N < N)', '(S == S)', '(!B)', 'contains(L, S)', 'startswith(S, S)', 'anytrue([B, B])'],
    L: [
      '[S, S]',
      'concat(L, L)',
      'split(S, S)',
      'sort(L)',
      'distinct(L)',
      'compact(L)',
      'reverse(L)',
      'flatten([L, S])',
      '[for v in L : v if v != S]',
      'tolist(setsubtract(L, L))',
      'formatlist("%s.", L)',
    ],
  }
  const leaves = {
    S: ['""', '"a"', '"b,a"', '"é-1"'],
    N: ['0', '1', '2', '5', '(-1)'],
    B: ['true', 'false'],
    L: ['["a"]', '["b", "", "a"]'],
  }
  const fill = (type: keyof typeof forms, depth: number, picks: number[]): string => {
    const choices = (depth === 0 ? leaves : forms)[type]
    return choices[picks.pop()! % choices.length]!.replace(/\b[SNBL]\b/g, (inner) => fill(inner as typeof type, depth - 1, picks))
  }
  const seeds = fc.tuple(fc.constantFrom('S', 'N', 'B', 'L'), fc.array(fc.nat(), { minLength: 40, maxLength: 40 }))
  return (await fc.sample(fc.noBias(seeds), { seed: 7, numRuns: 400 })).map(([type, picks]) => fill(type, 3, picks))
}

function disagreements(expressions: string[], ours: (index: number) => unknown, theirs: (index: number) => unknown) {
  const sorted = (value: unknown) => JSON.stringify(shown(fromJson(value as never)))
  return expressions.flatMap((expression, index) => {
    const [mine, real] = [sorted(ours(index)), sorted(theirs(index))]
    return mine === real ? [] : `${expression} is ${real}, not ${mine}`
  })
}

test('values and failures agree with terraform console', async () => {
  const expressions = [...table('known.txt'), ...(await randomExpressions())]
  const files = { 'main.tf': `locals {\n${expressions.map((each, index) => `e${index} = try([${each}\n], "fails")\n`).join('')}}\n` }
  const cwd = scratchFolder(files)
  const input = `base64encode(jsonencode([${expressions.map((_, index) => `local.e${index}`).join()}]))`
  const { stdout } = await execa((await findBinary(cwd, process.env)).path, ['console'], { cwd, input, env: { CHECKPOINT_DISABLE: '1' } })
  const real = parseJson(Buffer.from(JSON.parse(stdout), 'base64').toString()) as unknown[]
  const ask = evaluatorFor(files)
  expect(
    disagreements(
      expressions,
      (index) => shown(ask(`local.e${index}`)),
      (index) => real[index],
    ),
  ).toEqual([])
})

test('a plan leaves the same parts unknown', async () => {
  // `U` is an unknown string, and `D` an unknown of any type.
  const expressions = table('unknown.txt').map((each) =>
    each.replace(/\bU\b/g, 'terraform_data.new.id').replace(/\bD\b/g, 'jsondecode(terraform_data.new.id)'),
  )
  const outputs = expressions.map((each, index) => `output "e${index}" {\nvalue = ${each}\n}\n`)
  const files = { 'main.tf': `resource "terraform_data" "new" {}\n${outputs.join('')}` }
  const dir = scratchFolder(files)
  await terraform(dir, 'plan', '-input=false', '-out=plan')
  const json = await terraform(dir, 'show', '-json', 'plan')
  const changes = JSON.parse(json).output_changes
  const ask = evaluatorFor(files, readPlan(json, 'terraform'))
  const planned = (index: number) => shown(fromJson(changes[`e${index}`].after, undefined, changes[`e${index}`].after_unknown))
  expect(disagreements(expressions, (index) => shown(ask(expressions[index]!)), planned)).toEqual([])
})
