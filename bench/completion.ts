import { readFileSync } from 'node:fs'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { median, secondsOf } from './measure.ts'
import { withSession, type Session } from './session.ts'

const KEYSTROKES = 21
const CURSOR = '‸'
const DECLARED = `
resource "aws_vpc" "bench" {}
locals {
  bench = { for zone in ["east", "west"] : zone => upper(zone) }
}
`
const inOutput = (value: string): string => `output "bench" {\n  value = ${value}\n}`

/** What is typed at the end of main.tf, and an item that must be offered. All but the last two need the schema. */
const PLACES = [
  { name: 'a resource type', text: 'resource "aws_s‸"', offers: 'aws_subnet' },
  { name: 'an argument', text: 'resource "aws_instance" "bench" {\n  ‸\n}', offers: 'instance_type' },
  { name: 'an attribute', text: inOutput('aws_vpc.bench.‸'), offers: 'cidr_block' },
  { name: 'any name', text: inOutput('c‸'), offers: 'cidrsubnet' },
  { name: 'a computed key', text: inOutput('local.bench.‸'), offers: 'west' },
]

interface Timed {
  name: string
  /** Median seconds for the first answer after an edit, and for the edit and the answer together. */
  answered: number
  whole: number
}

async function typeEverywhere(session: Session, original: string, hasSchema: boolean): Promise<Timed[]> {
  const timed: Timed[] = []
  for (const { name, text, offers } of PLACES) {
    const [answers, wholes]: [number[], number[]] = [[], []]
    for (let keystroke = 0; keystroke < KEYSTROKES; keystroke++) {
      const draft = `${original}${DECLARED}# ${keystroke}\n${text}\n`
      const lines = draft.slice(0, draft.lastIndexOf(CURSOR)).split('\n')
      const at = { filename: 'main.tf', line: lines.length, column: lines.at(-1)!.length + 1 }
      const analysed = await secondsOf(() => session.ask('setDraft', { path: 'main.tf', text: draft.replace(CURSOR, '') }))
      const answered = await secondsOf(async () => {
        const found = await session.ask('completions', at)
        if (hasSchema && !found?.items.some(({ label }) => label === offers)) throw new Error(`${offers} is not offered for ${name}.`)
      })
      answers.push(answered)
      wholes.push(analysed + answered)
    }
    timed.push({ name, answered: median(answers), whole: median(wholes) })
  }
  await session.ask('setDraft', { path: 'main.tf', text: null })
  return timed
}

/** Resolves to the largest resident size that it saw. Nothing is planned. */
async function readSchemas(session: Session): Promise<number> {
  await session.ask('updateSettings', { planOnSave: false })
  await session.ask('setTrust', { trusted: true })
  let most = 0
  for (;;) {
    most = Math.max(most, await session.megabytes())
    const schemas = (await session.ask('state', {})).workspace?.schemas ?? []
    if (!schemas.some(({ state }) => state === 'reading')) {
      const aws = schemas.find(({ source }) => source.endsWith('/aws'))
      if (aws?.state !== 'ready') throw new Error(`AWS’s schema was not read. ${aws?.reason ?? 'The lock file does not list it.'}`)
      // A trusted folder would run `terraform graph` beside the timing.
      await session.ask('setTrust', { trusted: false })
      return most
    }
    await setTimeout(20)
  }
}

/** Three hosts in turn share the store in `home`: one has no schema, one reads it, and one finds it stored. Memory is in resident MiB. */
export async function timeCompletions(
  dir: string,
  home: string,
): Promise<{ places: Timed[]; memory: Record<'without' | 'reading' | 'stored', number> }> {
  const original = readFileSync(path.join(dir, 'main.tf'), 'utf8')
  const typing = (hasSchema: boolean): Promise<[Timed[], number]> =>
    withSession(dir, async (session) => [await typeEverywhere(session, original, hasSchema), await session.megabytes()], home)
  const [, without] = await typing(false)
  const reading = await withSession(dir, readSchemas, home)
  const [places, stored] = await typing(true)
  return { places, memory: { without, reading, stored } }
}
