import { cpSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { timeCompletions } from './completion.ts'
import { timeDesktopLaunch } from './desktop.ts'
import { checkEdits, commitEdits, writeApplied } from './edits.ts'
import { timeHovers } from './hover.ts'
import { writePlannedFleet } from './instances.ts'
import { measureLong, measureShort, median, terraform, WHYFORM, type Measurement } from './measure.ts'
import { timePredictions, timeTyping, writeCopies } from './predict.ts'
import { writeMisspelled } from './references.ts'
import { generateRoots } from './roots.ts'
import { memoryOverPlannedSaves, memoryOverPredictedSaves } from './saves.ts'
import { timeEdits, timeFirstGraph } from './workbench.ts'
import { generateWorkspace, withEdits, writeFiles } from './workspace.ts'

const SEED = 1
const RUNS = 5
const SAVES = 500
const SAVES_IN_A_LONG_DAY = 6000
/** These fill the history, and let V8's heap grow to its working size. */
const WARM_UP_SAVES = 250

/** A ratio of two figures from one run. Without a bound, it is only shown. */
export interface Row {
  work: string
  figures: string
  ratio: number
  atLeast?: number
  atMost?: number
}

const time = (seconds: number): string => (seconds < 0.2 ? `${(seconds * 1000).toFixed(0)} ms` : `${seconds.toFixed(2)} s`)
const size = (megabytes: number): string => `${megabytes.toFixed(0)} MiB`
const whyform = (dir: string, ...args: string[]): Promise<Measurement> =>
  measureShort([process.execPath, WHYFORM, ...args, '-C', dir], RUNS)
const why = (dir: string): Promise<Measurement> => whyform(dir, 'why', '--json', '--plan', path.join(dir, 'plan.json'))

/** Times the plan, and leaves it in `plan.json`. */
async function plan(dir: string): Promise<Measurement> {
  const measured = await measureLong(['terraform', `-chdir=${dir}`, 'plan', '-out=tfplan'])
  writeFileSync(path.join(dir, 'plan.json'), await terraform(dir, 'show', '-json', 'tfplan'))
  return measured
}

function faster(work: string, ours: number, theirs: number, atLeast?: number): Row {
  return { work: `${work}, times as fast`, figures: `${time(ours)} and ${time(theirs)}`, ratio: theirs / ours, atLeast }
}

function growth(work: string, small: Measurement, large: Measurement): Row[] {
  return [
    {
      work: `${work}, time`,
      figures: `${time(small.seconds)} to ${time(large.seconds)}`,
      ratio: large.seconds / small.seconds,
      atMost: 12,
    },
    {
      work: `${work}, memory`,
      figures: `${size(small.megabytes)} to ${size(large.megabytes)}`,
      ratio: large.megabytes / small.megabytes,
      atMost: 12,
    },
  ]
}

/** The median of the last 100 of so many saves, against that of the first 100. */
function overSaves(saves: number, work: string, sizes: number[], atMost: number): Row {
  const counted = sizes.slice(WARM_UP_SAVES, WARM_UP_SAVES + saves)
  const [early, late] = [median(counted.slice(0, 100)), median(counted.slice(-100))]
  return { work: `${saves} saves, ${work}, memory`, figures: `${size(early)} to ${size(late)}`, ratio: late / early, atMost }
}

function generated(scratch: string, blocks: number): string {
  const dir = path.join(scratch, String(blocks))
  writeFiles(generateWorkspace(SEED, blocks).files, dir)
  return dir
}

/** For an initialised root module with a `main.tf`, which is left as it is. */
export async function againstGraph(dir: string): Promise<Row[]> {
  const ours = await whyform(dir, 'graph', '--json')
  const theirs = await measureLong(['terraform', `-chdir=${dir}`, 'graph'])
  const { analysed, redrawn } = await timeEdits(dir)
  const { launched, opened } = await timeFirstGraph(dir)
  const desktop = await timeDesktopLaunch(dir)
  return [
    faster('graph --json', ours.seconds, theirs.seconds, 60),
    {
      work: 'graph --json, share of memory',
      figures: `${size(ours.megabytes)} and ${size(theirs.megabytes)}`,
      ratio: ours.megabytes / theirs.megabytes,
      atMost: 1,
    },
    faster('Analysis after an edit', analysed, theirs.seconds, 1000),
    faster('The same with its view and findings', redrawn, theirs.seconds),
    faster('Opening to the first drawn graph', opened, theirs.seconds, 15),
    faster('The same from launch', launched, theirs.seconds, 15),
    ...(desktop === undefined ? [] : [faster('The same in Electron', desktop, theirs.seconds, 15)]),
  ]
}

/** `dir` is an initialised root that uses the AWS provider. */
export async function completionIn(dir: string, scratch: string): Promise<Row[]> {
  const { places, memory } = await timeCompletions(dir, scratch)
  // Straight after the completions, so that both meet the same load.
  const graph = await whyform(dir, 'graph', '--json')
  const share = (work: string, seconds: number): Row => ({
    work,
    figures: `${time(seconds)} and ${time(graph.seconds)}`,
    ratio: seconds / graph.seconds,
  })
  const grown = (work: string, megabytes: number): Row => ({
    work,
    figures: `${size(memory.without)} to ${size(megabytes)}`,
    ratio: megabytes / memory.without,
  })
  return [
    ...places.map(({ name, answered }) => Object.assign(share(`Completing ${name}, share of graph`, answered), { atMost: 0.1 })),
    share('The slowest, with the analysis of the edit', Math.max(...places.map(({ whole }) => whole))),
    grown('Memory with the stored schema', memory.stored),
    grown('Memory at most, while first reading it', memory.reading),
  ]
}

/** Each takes an empty folder. */
export const COMPARISONS: Record<string, (scratch: string) => Promise<Row[]>> = {
  async graph(scratch) {
    const dir = generated(scratch, 2000)
    await terraform(dir, 'init')
    return againstGraph(dir)
  },

  async why(dir) {
    const workspace = generateWorkspace(SEED, 500)
    await writeApplied(workspace, dir)
    writeFiles(withEdits(workspace, 10), dir)
    const theirs = await plan(dir)
    return [faster('why --json --plan', (await why(dir)).seconds, theirs.seconds, 10)]
  },

  async edits(scratch) {
    const workspace = generateWorkspace(SEED, 500)
    const applied = path.join(scratch, 'applied')
    await writeApplied(workspace, applied)
    const explained = async (editCount: number): Promise<{ ours: Measurement; theirs: Measurement }> => {
      const dir = path.join(scratch, String(editCount))
      cpSync(applied, dir, { recursive: true })
      await commitEdits(workspace, editCount, dir)
      const theirs = await plan(dir)
      const { stdout } = await execa(process.execPath, [WHYFORM, 'why', '--json', '--plan', 'plan.json'], { cwd: dir, maxBuffer: 2 ** 29 })
      checkEdits(stdout, editCount)
      return { ours: await why(dir), theirs }
    }
    const [few, many] = [await explained(50), await explained(500)]
    return [
      faster('why, 50 edits in 1,000 commits', few.ours.seconds, few.theirs.seconds, 10),
      ...growth('why, ten times the edits', few.ours, many.ours),
    ]
  },

  async predict(scratch) {
    const workspace = generateWorkspace(SEED, 500)
    const [dir, large] = [path.join(scratch, '500'), path.join(scratch, '2000')]
    await writeApplied(workspace, dir)
    await commitEdits(workspace, 0, dir)
    const theirs = await plan(dir)
    const { marked, explained } = await timePredictions(dir, workspace.literals)
    const { plain, predicting } = await timeTyping(large, writeCopies(workspace, path.join(dir, 'plan.json'), 4, large))
    writeFiles(withEdits(workspace, 100), dir)
    const command = await whyform(dir, 'predict', '--json', '--plan', path.join(dir, 'plan.json'))
    return [
      faster('A keystroke’s prediction', marked, theirs.seconds, 200),
      faster('The same with its chains', explained, theirs.seconds),
      faster('predict --json --plan', command.seconds, theirs.seconds, 15),
      {
        work: 'Typing at 2,000 blocks, with predictions, time',
        figures: `${time(plain)} to ${time(predicting)}`,
        ratio: predicting / plain,
        atMost: 2,
      },
    ]
  },

  async hover(scratch) {
    const { theirs, first, again } = await timeHovers(generated(scratch, 2000))
    return [faster('The first hover after an edit', first, theirs, 100), faster('The next hover', again, theirs, 100)]
  },

  async saves(scratch) {
    const workspace = generateWorkspace(SEED, 500)
    const [applied, large] = [path.join(scratch, '500'), path.join(scratch, '2000')]
    await writeApplied(workspace, applied)
    await plan(applied)
    const literals = writeCopies(workspace, path.join(applied, 'plan.json'), 4, large)
    const predicted = await memoryOverPredictedSaves(large, literals, WARM_UP_SAVES + SAVES_IN_A_LONG_DAY)
    const small = generated(scratch, 20)
    await terraform(small, 'init')
    return [
      overSaves(SAVES, '2000 blocks, each predicted', predicted, 1.15),
      overSaves(SAVES_IN_A_LONG_DAY, '2000 blocks, each predicted', predicted, 1.25),
      overSaves(SAVES, '20 blocks, each planned', await memoryOverPlannedSaves(small, WARM_UP_SAVES + SAVES), 1.15),
    ]
  },

  async blocks(scratch) {
    const [small, large] = [generated(scratch, 2000), generated(scratch, 20_000)]
    const rows: Row[] = []
    for (const args of [['graph'], ['check', '--static']])
      rows.push(
        ...growth(
          `${args.join(' ')}, ten times the blocks`,
          await whyform(small, ...args, '--json'),
          await whyform(large, ...args, '--json'),
        ),
      )
    return rows
  },

  async references(scratch) {
    const check = (count: number): Promise<Measurement> =>
      measureShort([process.execPath, WHYFORM, 'check', '--static', '--json', '-C', writeMisspelled(scratch, count)], RUNS, 2)
    return growth('check, ten times the undeclared names', await check(500), await check(5000))
  },

  async roots(scratch) {
    const [small, large] = [await generateRoots(scratch, 20), await generateRoots(scratch, 200)]
    const args = ['roots', '--affected', '--json']
    return growth('roots --affected, ten times the roots', await whyform(small, ...args), await whyform(large, ...args))
  },

  async instances(scratch) {
    const [small, large] = [path.join(scratch, 'small'), path.join(scratch, 'large')]
    await writePlannedFleet(500, small)
    await writePlannedFleet(5000, large)
    return growth('why --plan, ten times the instances', await why(small), await why(large))
  },
}
