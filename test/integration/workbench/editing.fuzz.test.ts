import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { expect, it, vi } from 'vitest'
import { problemOf } from '../../../src/main/problem'
import { Documents } from '../../../src/main/workbench/documents'
import { Drafts } from '../../../src/main/workbench/drafts'
import { conflictOf } from '../../../src/renderer/editor/document'
import { OpenFolder } from '../../../src/renderer/state/folder'
import { useShell } from '../../../src/renderer/state/shell'
import type { Params } from '../../../src/shared/api'
import { budget } from '../../support/fuzz/budget'
import { scratchFolder } from '../../support/terraform'

// The page's documents and the host's are the real ones, on real files. Only the wire and the browser's storage stand in.

const wire = vi.hoisted(() => ({
  request: (_name: string, _params: object, _options?: { signal?: AbortSignal }): Promise<unknown> => Promise.resolve(),
  listeners: new Set<{ name: string; listener: (event: object) => void }>(),
}))
vi.mock('../../../src/renderer/backend/socket', async () => {
  ;(await import('../../support/storage')).stubBrowserStorage()
  return {
    connectSocket: () => ({
      request: (...args: Parameters<typeof wire.request>) => wire.request(...args),
      on(name: string, listener: (event: object) => void) {
        const entry = { name, listener }
        wire.listeners.add(entry)
        return () => wire.listeners.delete(entry)
      },
    }),
  }
})

const FILE = 'main.tf'
const linesOf = (text: string | null | undefined) => text?.split('\n').filter(Boolean) ?? []
const raise = (event: string, payload: object) => wire.listeners.forEach(({ name, listener }) => name === event && listener(payload))

class Tab {
  /** The lines that were typed here and are unsaved, latest last. */
  typed: string[] = []
  readonly folder = new OpenFolder('/folder')
  readonly documents = this.folder.documents

  get document() {
    return this.documents.store.getState().documents.get(FILE)
  }
}

/** Every line that is typed or written is unique, so a text says whose work it holds. */
class World {
  readonly root = scratchFolder()
  readonly file = path.join(this.root, FILE)
  /** Typed lines that were neither saved nor given up. */
  readonly owed = new Set<string>()
  host!: Documents
  tabs: Tab[] = []
  online = true
  private waiting: (() => void)[] = []
  private underWay = 0
  private count = 0

  constructor() {
    this.changeDisk()
    this.startHost()
    wire.request = async (name, params, { signal } = {}) => {
      if (!this.online && name === 'saveFile') return { ok: false, problem: { code: 'disconnected' } }
      if (!this.online) await new Promise<void>((resume) => this.waiting.push(resume))
      if (signal?.aborted) return { ok: false }
      this.underWay++
      return this.answer(name, params as Params<'saveFile'>)
        .then(
          (value) => ({ ok: true, value }),
          (error: unknown) => ({ ok: false, problem: problemOf(error) }),
        )
        .finally(() => this.underWay--)
    }
  }

  get disk() {
    return existsSync(this.file) ? readFileSync(this.file, 'utf8') : null
  }

  newLine = (by: string) => `# ${by} ${++this.count}`
  changeDisk = () => writeFileSync(this.file, `${this.newLine('disk')}\n`)
  backups = () => new Drafts(this.root, 'folder')

  startHost() {
    this.host = new Documents(
      this.backups(),
      () => ({ real: this.file, readOnly: false }),
      (file) => raise('draftsChanged', { path: file }),
    )
  }

  setOnline(online: boolean) {
    this.online = online
    useShell.setState({ connected: online })
    if (online) for (const resume of this.waiting.splice(0)) resume()
  }

  async openTab(index: number) {
    const tab = (this.tabs[index] = new Tab())
    await Promise.all([
      tab.documents.open(FILE).catch((error: unknown) => expect(String(error)).toContain('does not exist')),
      tab.documents.resume(),
    ])
  }

  /** As the page does before it unloads. */
  async closeTab({ documents, folder }: Tab) {
    if (this.online) await documents.sendDrafts()
    await this.settle()
    folder.close()
  }

  async settle() {
    do await new Promise(setImmediate)
    while (this.underWay > 0)
  }

  /** The user gives up a text, but not for another tab that typed it. */
  giveUp(text: string, tab: Tab) {
    for (const line of linesOf(text)) if (!this.tabs.some((other) => other !== tab && other.typed.includes(line))) this.owed.delete(line)
  }

  private async answer(name: string, params: Params<'saveFile'>) {
    if (name === 'listDrafts') return [...this.backups().texts().keys()]
    if (name === 'readFile') return this.host.read(params.path)
    return name === 'setDraft' ? this.host.setDraft(params) : { version: await this.host.save(params) }
  }
}

async function answering(choice: string, work: Promise<unknown>) {
  useShell.getState().question?.answer(choice)
  await work
}

/** No ordinary save may drop a line that the disk holds, or bring a deleted file back. It either works or shows why not. */
async function saving(world: World, tab: Tab, save: () => Promise<unknown>) {
  const [before, { text, baseText }] = [world.disk, tab.document!]
  await save()
  if (before === null) expect(world.disk).toBeNull()
  else expect(linesOf(world.disk)).toEqual(expect.arrayContaining(linesOf(before)))
  if (text !== baseText && world.disk !== text) expect(world.online ? conflictOf(tab.document!) : tab.document!.saveMissed).toBeTruthy()
  if (world.online && text !== baseText && baseText === before && before !== null) expect(world.disk).toBe(text)
}

type Step = (world: World, tab: Tab, index: number) => unknown
const inDocument =
  (step: Step): Step =>
  (world, tab, index) =>
    tab.document && step(world, tab, index)
const whenOnline =
  (step: Step): Step =>
  (world, tab, index) =>
    world.online && step(world, tab, index)

const STEPS = {
  type: inDocument((world, tab) => {
    const line = world.newLine('typed')
    world.owed.add(line)
    tab.typed.push(line)
    tab.documents.edit(FILE, `${tab.document!.text}${line}\n`)
  }),
  undo: inDocument((world, tab) => {
    const line = tab.typed.pop()
    if (line === undefined) return
    world.owed.delete(line)
    tab.documents.edit(FILE, tab.document!.text.replace(`${line}\n`, ''))
  }),
  pause: whenOnline((_, tab) => tab.documents.sendDrafts()),
  changeDisk: (world) => world.changeDisk(),
  deleteFile: (world) => rmSync(world.file, { force: true }),
  // A step of its own, as the watcher may be late.
  watch: whenOnline(async (world) => (await world.host.changes()).forEach((change) => raise('fileChanged', change))),
  save: inDocument((world, tab) => saving(world, tab, () => tab.documents.save(FILE))),
  saveAll: inDocument((world, tab) => saving(world, tab, () => tab.documents.saveAll())),
  closeAndSave: whenOnline(inDocument((world, tab) => saving(world, tab, () => answering('Save', tab.documents.close(FILE))))),
  closeAndDiscard: whenOnline(
    inDocument((world, tab) => {
      world.giveUp(tab.document!.text, tab)
      return answering('Discard edits', tab.documents.close(FILE))
    }),
  ),
  overwrite: inDocument(async (world, tab) => {
    const [before, document] = [world.disk, tab.document!]
    if (!conflictOf(document)) return
    const shown = document.disk.version === '' ? null : document.disk.text
    await tab.documents.save(FILE, document.disk.version)
    expect(world.disk).toBe(
      world.online && (before === shown || (before !== null && before === document.baseText)) ? document.text : before,
    )
  }),
  loadFromDisk: whenOnline(
    inDocument(async (world, tab) => {
      const { text } = tab.document!
      if (world.disk !== null) world.giveUp(text, tab)
      await tab.documents.revert(FILE)
      expect(tab.document!.text).toBe(world.disk ?? text)
    }),
  ),
  switchDraft: whenOnline(
    inDocument((_, tab) => tab.document!.otherDrafts[0] && tab.documents.switchTo(FILE, tab.document!.otherDrafts[0])),
  ),
  reload: whenOnline(async (world, tab, index) => {
    await world.closeTab(tab)
    await world.openTab(index)
  }),
  disconnect: (world) => world.setOnline(false),
  async reconnect(world) {
    world.setOnline(true)
    await Promise.all(world.tabs.map((tab) => tab.documents.resume()))
  },
  // The host is killed, and has a new token that no open page knows.
  async restart(world) {
    world.setOnline(false)
    for (const tab of world.tabs) await world.closeTab(tab)
    world.startHost()
    world.setOnline(true)
    for (const index of world.tabs.keys()) await world.openTab(index)
  },
} satisfies Record<string, Step>

type Move = [keyof typeof STEPS, number]

async function play(moves: Move[]) {
  localStorage.clear()
  sessionStorage.clear()
  const world = new World()
  world.setOnline(true)
  useShell.setState({ failure: null })
  try {
    for (const index of [0, 1]) await world.openTab(index)
    for (const [name, index] of [...moves, ['restart', 0] as Move]) {
      await (STEPS[name] as Step)(world, world.tabs[index]!, index)
      await world.settle()
      for (const line of linesOf(world.disk)) world.owed.delete(line)
      for (const tab of world.tabs)
        tab.typed = tab.typed.filter((line) => world.owed.has(line) && linesOf(tab.document?.text).includes(line))
      expect(useShell.getState().failure).toBeNull()
    }
    const offered = world.tabs.flatMap(({ document }) => (document ? [document, ...document.otherDrafts] : []))
    expect(offered.flatMap(({ text }) => linesOf(text))).toEqual(expect.arrayContaining([...world.owed]))
    expect(Object.keys(localStorage)).toEqual([])
  } finally {
    for (const tab of world.tabs) tab.folder.close()
    await world.settle()
  }
}

// Only the `pause` step ends a pause in typing.
vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })

it.each([
  'type pause changeDisk restart save',
  'type changeDisk reload saveAll',
  'type changeDisk reload closeAndSave',
  'type pause changeDisk watch undo pause type reload save',
  'type pause changeDisk watch deleteFile loadFromDisk',
  'type changeDisk watch changeDisk overwrite',
  'disconnect type save restart',
  'type pause type:1 pause:1 reload reload:1',
  'type pause reload:1 closeAndDiscard:1',
])('loses nothing in: %s', (script) => play(script.split(' ').map((word) => [word.split(':')[0], word.endsWith(':1') ? 1 : 0] as Move)))

it('loses nothing in any order of typing, outside changes, reloads, restarts and saves, in two tabs', async () => {
  const often = ['type', 'type', 'type', 'pause', 'watch', 'reconnect'] as const
  const step = fc.constantFrom(...(Object.keys(STEPS) as Move[0][]), ...often)
  const moves = fc.array(fc.tuple(step, fc.constantFrom(0, 0, 1)), { maxLength: 30, size: 'max' })
  await fc.assert(fc.asyncProperty(moves, play), budget(120))
})
