import { readFileSync } from 'node:fs'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { ViewOptions } from '../src/core/view/types.ts'
import { median, secondsOf } from './measure.ts'
import { withSession, type Session } from './session.ts'
import { writeFiles, type Literal, type Workspace } from './workspace.ts'

const OVERVIEW: ViewOptions = { scope: { kind: 'overview' }, expanded: {}, showValues: false }
const PLACES = 7
const KEYSTROKES = 5
/** By then the chains are being worked out. */
const CHAINS_BEGUN_MS = 10

interface StateModule {
  address?: string
  resources?: { address: string }[]
  child_modules?: StateModule[]
}

interface PlanDocument {
  resource_changes: { address: string; module_address?: string }[]
  prior_state: { values: { root_module: StateModule } }
}

/** Calls copies of an applied workspace as modules, and derives their plan from its own, as applying them all would take minutes. */
export function writeCopies({ files, literals }: Workspace, planFile: string, copies: number, dir: string): Literal[] {
  const plan = JSON.parse(readFileSync(planFile, 'utf8')) as PlanDocument
  const names = Array.from({ length: copies }, (_, index) => `copy${index}`)
  const within = (name: string, address?: string): string => (address ? `module.${name}.${address}` : `module.${name}`)
  const moved = (name: string, { address, resources = [], child_modules = [] }: StateModule): StateModule => ({
    address: within(name, address),
    resources: resources.map((resource) => ({ ...resource, address: within(name, resource.address) })),
    child_modules: child_modules.map((child) => moved(name, child)),
  })
  const copied = {
    ...plan,
    planned_values: {},
    configuration: {},
    variables: {},
    output_changes: {},
    resource_changes: names.flatMap((name) =>
      plan.resource_changes.map((each) => ({
        ...each,
        address: within(name, each.address),
        module_address: within(name, each.module_address),
      })),
    ),
    prior_state: { values: { root_module: { child_modules: names.map((name) => moved(name, plan.prior_state.values.root_module)) } } },
  }
  for (const name of names) writeFiles(files, path.join(dir, name))
  const calls = names.map((name) => `module "${name}" {\n  source = "./${name}"\n}\n`)
  writeFiles(Object.entries({ 'main.tf': calls.join('\n'), 'plan.json': JSON.stringify(copied) }), dir)
  return literals.map(({ file, text }) => ({ file: `copy0/${file}`, text }))
}

export function spreadOver(literals: Literal[]): Literal[] {
  return Array.from({ length: PLACES }, (_, place) => literals[Math.floor((place * literals.length) / PLACES)]!)
}

/** Types into literals that are spread over the workspace, one after another, and takes each edit back before the next. */
async function typing(
  session: Session,
  literals: Literal[],
  keystroke: (file: string, type: () => Promise<null>) => Promise<void>,
): Promise<void> {
  for (const literal of spreadOver(literals)) {
    const { text } = await session.ask('readFile', { path: literal.file })
    for (let typed = 1; typed <= KEYSTROKES; typed++) {
      const draft = text.replace(literal.text, `${literal.text.slice(0, -1)}${'x'.repeat(typed)}"`)
      await keystroke(literal.file, () => session.ask('setDraft', { path: literal.file, text: draft }))
    }
    await session.ask('setDraft', { path: literal.file, text: null })
  }
}

export function openPlan(session: Session, dir: string): Promise<null> {
  return session.ask('openPlanFile', { name: 'plan.json', base64: readFileSync(path.join(dir, 'plan.json'), 'base64') })
}

/** Seconds from sending a draft until its forecast and marks have arrived, and until its chains have too. Fails on an empty answer. */
export function timePredictions(dir: string, literals: Literal[]): Promise<{ marked: number; explained: number }> {
  return withSession(dir, async (session) => {
    await openPlan(session, dir)
    const [marked, explained]: [number[], number[]] = [[], []]
    await typing(session, literals, async (filename, type) => {
      const seconds = await secondsOf(async () => {
        await type()
        const [forecast, marks] = await Promise.all([session.ask('forecast', {}), session.ask('editMarks', { filename })])
        if (!forecast || marks.length !== 1) throw new Error(`An edit to ${filename} has ${marks.length} marks.`)
      })
      marked.push(seconds)
      explained.push(seconds + (await secondsOf(() => session.ask('prediction', {}))))
    })
    return { marked: median(marked), explained: median(explained) }
  })
}

/** Seconds from sending a draft until a hover and the view have arrived: with no plan, and while the last draft's chains are under way. */
export function timeTyping(dir: string, literals: Literal[]): Promise<{ plain: number; predicting: number }> {
  return withSession(dir, async (session) => {
    const timed = async (): Promise<number> => {
      const times: number[] = []
      let chains: Promise<unknown> | undefined
      await typing(session, literals, async (filename, type) => {
        const answer = async (): Promise<void> => {
          await type()
          await Promise.all([session.ask('hover', { filename, line: 1, column: 12 }), session.ask('view', OVERVIEW)])
        }
        times.push(await secondsOf(answer))
        await chains
        chains = session.ask('prediction', {})
        await setTimeout(CHAINS_BEGUN_MS)
      })
      await chains
      return median(times)
    }
    const plain = await timed()
    await openPlan(session, dir)
    return { plain, predicting: await timed() }
  })
}
