import { setTimeout } from 'node:timers/promises'
import { chromium, type Page } from '@playwright/test'
import type { ViewOptions } from '../src/core/view/types.ts'
import { median, secondsOf } from './measure.ts'
import { withSession, type Session } from './session.ts'

const OVERVIEW: ViewOptions = { scope: { kind: 'overview' }, expanded: {}, showValues: false }
const EDITS = 21
export const OPENINGS = 5
/** Lets the browser finish starting, or loading a page, before the clock starts. */
const SETTLE_MS = 1500
/** On a busy machine, a slow picture should be a missed target and not an error. */
const PATIENCE_MS = 120_000

/** Each edit adds another block to the root's `main.tf`. */
export async function editorOf(session: Session): Promise<(edit: number) => { path: string; text: string }> {
  const { text } = await session.ask('readFile', { path: 'main.tf' })
  return (edit) => ({ path: 'main.tf', text: `${text}\nresource "terraform_data" "edit${edit}" {}\n` })
}

export async function redraw(session: Session): Promise<void> {
  await Promise.all([session.ask('view', OVERVIEW), session.ask('findings', {})])
}

/** Seconds from sending an edit until the graph is rebuilt, and until the view and findings have arrived too. */
export function timeEdits(dir: string): Promise<{ analysed: number; redrawn: number }> {
  return withSession(dir, async (session) => {
    const edited = await editorOf(session)
    const [analysed, redrawn]: [number[], number[]] = [[], []]
    for (let edit = 0; edit < EDITS; edit++) {
      const seconds = await secondsOf(() => session.ask('setDraft', edited(edit)))
      analysed.push(seconds)
      redrawn.push(seconds + (await secondsOf(() => redraw(session))))
    }
    return { analysed: median(analysed), redrawn: median(redrawn) }
  })
}

export const drawn = (page: Page): Promise<unknown> =>
  page.waitForFunction(() => document.querySelector('[data-node]'), undefined, { timeout: PATIENCE_MS })

/**
 * Seconds until the page shows a node: from starting `whyform serve` beside a browser with an empty cache, and from opening the folder
 * on a new page's welcome screen. Each analysis starts on a new thread, with nothing cached.
 */
export async function timeFirstGraph(dir: string): Promise<{ launched: number; opened: number }> {
  const browser = await chromium.launch({ executablePath: process.env.WHYFORM_BROWSER })
  const [launched, opened]: [number[], number[]] = [[], []]
  try {
    while (launched.length < OPENINGS) {
      const page = await browser.newPage()
      await setTimeout(SETTLE_MS)
      const started = performance.now()
      await withSession(dir, async (session) => {
        await page.goto(session.url, { waitUntil: 'commit' })
        await drawn(page)
        launched.push((performance.now() - started) / 1000)
        await page.close()

        await session.ask('closeFolder', {})
        const welcome = await browser.newPage()
        await welcome.goto(session.url)
        await setTimeout(SETTLE_MS)
        opened.push(await secondsOf(() => Promise.all([session.ask('openFolder', { path: dir }), drawn(welcome)])))
        await welcome.close()
      })
    }
    return { launched: median(launched), opened: median(opened) }
  } finally {
    await browser.close()
  }
}
