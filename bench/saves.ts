import { setTimeout } from 'node:timers/promises'
import { openPlan, spreadOver } from './predict.ts'
import { withSession, type Session } from './session.ts'
import { editorOf, redraw } from './workbench.ts'
import type { Literal } from './workspace.ts'

/** The host's resident MiB after each save. */
async function sizesOver(session: Session, saves: number, save: (count: number) => Promise<void>): Promise<number[]> {
  const sizes: number[] = []
  while (sizes.length < saves) {
    await save(sizes.length)
    await redraw(session)
    sizes.push(await session.megabytes())
  }
  return sizes
}

/** Each save adds a block, and waits for Terraform's plan. */
export function memoryOverPlannedSaves(dir: string, saves: number): Promise<number[]> {
  return withSession(dir, async (session) => {
    const edited = await editorOf(session)
    await session.ask('setTrust', { trusted: true })
    return sizesOver(session, saves, async (count) => {
      await session.ask('saveFile', { ...edited(count), version: null })
      while ((await session.ask('state', {})).workspace?.plan?.stale !== false) await setTimeout(20)
    })
  })
}

/** Each save gives the next of a few literals a new value, and is predicted from `plan.json`. The other edits stay, to be carried over. */
export function memoryOverPredictedSaves(dir: string, literals: Literal[], saves: number): Promise<number[]> {
  return withSession(dir, async (session) => {
    await openPlan(session, dir)
    const places = spreadOver(literals)
    const texts = new Map<string, string>()
    for (const { file } of places) texts.set(file, (await session.ask('readFile', { path: file })).text)
    return sizesOver(session, saves, async (count) => {
      const { file, text } = places[count % places.length]!
      const stem = text.slice(0, -1)
      texts.set(file, texts.get(file)!.replace(new RegExp(`${stem}(-\\d+)?"`), `${stem}-${count}"`))
      await session.ask('saveFile', { path: file, text: texts.get(file)!, version: null })
      if (!(await session.ask('forecast', {}))) throw new Error(`A save of ${file} was not predicted.`)
    })
  })
}
