import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { runnerImport } from 'vite'
import { EDITS } from './edits.ts'
import { edited, isLoopback, planFile, record } from './record.ts'
import type * as Scoring from './score.ts'

const LEAST_FORESEEN = 0.95

const share = (part: number, whole: number): string => `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`

/** Prints how the predictions of the edits stand against real plans, and tells whether they meet their targets. */
export async function accuracy(dir: string, module: string, emulator: string): Promise<boolean> {
  const texts = await record(dir, module, emulator)
  const [unedited, ...trials] = Object.entries({ unedited: [], ...EDITS }).map(([name, edit]) => ({
    name,
    texts: edited(texts, edit),
    planJson: readFileSync(planFile(dir, name), 'utf8'),
  }))
  // Node cannot resolve the imports of the engine's source.
  const { scoresOf } = (await runnerImport<typeof Scoring>(path.join(import.meta.dirname, 'score.ts'))).module
  const verdicts = [false, true].map((learns) => {
    const scores = scoresOf(unedited!, trials, learns)
    const sum = (figure: (score: Scoring.Score) => number): number => scores.reduce((total, score) => total + figure(score), 0)
    const [planned, listed, certain] = [sum((each) => each.planned), sum((each) => each.listed), sum((each) => each.certain)]
    const [wrong, foreseen] = [sum((each) => each.wrong.length), planned - sum((each) => each.missed.length)]
    const [needless, open] = [sum((each) => each.needless.length), sum((each) => each.open)]
    console.log(`\n${trials.length} edits, with ${learns ? 'the lessons of the earlier edits' : 'no lessons'}`)
    for (const score of scores) {
      console.log(
        `  ${score.name.padEnd(36)}${score.planned} planned, ${score.listed} listed, ${score.certain} certain, ${score.needless.length} needless`,
      )
      for (const kind of ['wrong', 'missed'] as const) for (const address of score[kind]) console.log(`    ${kind}: ${address}`)
    }
    console.log(`Certain and wrong: ${share(wrong, certain)}${wrong > 0 ? ': MISSED' : ''}`)
    console.log(`Planned and foreseen: ${share(foreseen, planned)}${foreseen < LEAST_FORESEEN * planned ? ': MISSED' : ''}`)
    console.log(`Listed and not planned: ${share(needless, listed)}`)
    console.log(`Certain, but "updated or replaced": ${share(open, certain)}`)
    return wrong === 0 && foreseen >= LEAST_FORESEEN * planned
  })
  return verdicts.every(Boolean)
}

/** Why the benchmark cannot start, if it cannot. */
export function refusalOf(module: string, emulator: string): string | undefined {
  if (!isLoopback(emulator)) return 'Give --emulator the URL of an AWS emulator on loopback, such as http://127.0.0.1:5000.'
  return existsSync(path.join(module, 'vpc-flow-logs.tf')) ? undefined : 'Give --vpc a checkout of terraform-aws-modules/terraform-aws-vpc.'
}
