import { existsSync, statSync } from 'node:fs'
import path from 'node:path'
import envPaths from 'env-paths'
import type { Events, Params, Reply, WorkbenchState } from '../../shared/api'
import { unlessMissing } from '../files/disk'
import { isInside, realLocation } from '../files/location'
import { problemOf, ProblemError } from '../problem'
import { Store } from '../store/store'
import type { Context } from './context'
import { downloadsProviders, listExamples, scratchCopy, scratchRoot } from './examples'
import type { Planner } from './planner'
import { dispatch, isWorkbenchRequest, queryParams, type Handlers } from './requests'
import { Sequence } from './scheduling'
import { Workspace } from './workspace'
import { decodeText } from '../files/text'
import { checkSamePlan, sourceInPlan } from '../files/plan-archive'
import { isBinaryPlan } from '../files/plan-file'
import { repositoryOf } from '../files/repository'
import { convertPlan } from '../terraform/convert'
import { compareRuns, pastRun } from './history'
import { unpack, type PlanFolder } from './plan-folders'

const RECENT_KEPT = 12

export interface WorkbenchOptions {
  /** Holds the store, the drafts and the scratch copies of examples. */
  home: string
  workerPath: string
  examplesDir: string
  /** Terraform's environment. */
  env: NodeJS.ProcessEnv
  /** When set, only this folder, those under it and the examples can be opened. */
  confinedTo?: string
}

export type EventListener = <Name extends keyof Events>(name: Name, payload: Events[Name]) => void

export interface Workbench {
  /** Never rejects, whatever it is sent. */
  handle(name: string, params: unknown): Promise<Reply<unknown>>
  /** Returns a function that stops listening. */
  onEvent(listener: EventListener): () => void
  /** Resolves once drafts are on disk and Terraform has stopped. */
  close(): Promise<void>
}

export function dataHome(env: NodeJS.ProcessEnv = process.env): string {
  return path.resolve(env.WHYFORM_HOME || envPaths('whyform', { suffix: '' }).data)
}

export function createWorkbench({ home, workerPath, examplesDir, env, confinedTo }: WorkbenchOptions): Workbench {
  const store = new Store(path.join(home, 'whyform.db'))
  const examples = listExamples(examplesDir)
  const listeners = new Set<EventListener>()
  const servedFolder = confinedTo === undefined || confinedTo === scratchRoot(home) ? null : path.resolve(confinedTo)
  const openings = new Sequence()
  let workspace: Workspace | undefined
  let recent = recentFolders()
  let revision = 0
  let announcement: NodeJS.Immediate | undefined
  let announced = ''
  let closed = false

  let unpacked: PlanFolder | undefined

  const context: Context = {
    home,
    workerPath,
    examplesDir,
    env,
    store,
    emit: (name, payload) => listeners.forEach((listener) => listener(name, payload)),
    changed: () => void (announcement ??= setImmediate(announce)),
    nextRevision: () => ++revision,
  }

  function state(): WorkbenchState {
    return { servedFolder, recent, examples, storeProblem: store.problem, workspace: workspace?.state() ?? null }
  }

  function announce(): void {
    announcement = undefined
    const now = state()
    const json = JSON.stringify(now)
    if (json !== announced) context.emit('state', now)
    announced = json
  }

  function mayOpen(folder: string): boolean {
    return (
      confinedTo === undefined || [confinedTo, scratchRoot(home)].some((allowed) => isInside(realLocation(path.resolve(allowed)), folder))
    )
  }

  function recentFolders(): string[] {
    return (store.preference('recent', []) ?? []).filter((folder) => existsSync(folder) && mayOpen(folder))
  }

  function current(): Workspace {
    if (workspace) return workspace
    throw new ProblemError({ code: 'no-folder', title: 'No folder is open', advice: 'Open a folder or an example.' })
  }

  function plannerIfAllowed(): Planner {
    const obstacle = current().obstacle()
    if (obstacle) throw new ProblemError(obstacle)
    return current().planner
  }

  async function closeFolder(): Promise<void> {
    const closing = workspace
    workspace = undefined
    context.changed()
    await closing?.close()
    await unpacked?.remove()
    unpacked = undefined
  }

  async function openFolder(requested: string): Promise<void> {
    const real = realLocation(path.resolve(requested))
    const stats = unlessMissing(() => statSync(real))
    // Dropping a file on the window opens its folder.
    const folder = stats?.isFile() ? path.dirname(real) : real
    if (!mayOpen(folder)) {
      throw new ProblemError({
        code: 'outside-workspace',
        title: `${requested} is outside the folder being served`,
        advice: 'Run `whyform serve` on that folder.',
      })
    }
    if (!stats || closed)
      throw new ProblemError({ code: 'not-found', title: `There is no folder at ${requested}`, advice: 'Check the path.' })
    await closeFolder()
    const others = (store.preference('recent', []) ?? []).filter((other) => other !== folder)
    // The examples have a list of their own.
    if (!isInside(realLocation(scratchRoot(home)), folder)) store.setPreference('recent', [], [folder, ...others].slice(0, RECENT_KEPT))
    recent = recentFolders()
    workspace = await Workspace.open(context, folder)
    context.changed()
    await workspace.start()
  }

  async function openPlanFile({ name, base64, jsonBase64 }: Params<'openPlanFile'>): Promise<void> {
    const bytes = Buffer.from(base64, 'base64')
    if (!isBinaryPlan(bytes)) {
      if (workspace) return workspace.openPlanFile(name, bytes)
      throw new ProblemError({
        code: 'no-folder',
        title: 'Plan JSON holds no source',
        advice: 'Open its folder first, or choose the binary plan along with it.',
      })
    }
    const files = sourceInPlan(bytes)
    const trustedRoot = workspace && !workspace.obstacle() ? path.join(workspace.folder, workspace.root.id.root) : undefined
    const json =
      jsonBase64 === undefined
        ? Buffer.from(await convertPlan(bytes, trustedRoot, env, workspace?.folder))
        : Buffer.from(jsonBase64, 'base64')
    checkSamePlan(bytes, decodeText(json))
    await closeFolder()
    unpacked = await unpack(files, name)
    workspace = await Workspace.open(context, unpacked.folder, unpacked.root)
    await workspace.start()
    await workspace.openPlanFile(name, json)
  }

  async function openExample(id: string): Promise<void> {
    if (!examples.some((example) => example.id === id)) {
      const advice = `Choose one of: ${examples.map((example) => example.id).join(', ')}.`
      throw new ProblemError({ code: 'not-found', title: `There is no example named ${id}`, advice })
    }
    const folder = realLocation(await scratchCopy(examplesDir, home, id))
    store.setPreference('trusted', [folder], true)
    await openFolder(folder)
    if (downloadsProviders(examplesDir, id)) return
    if (!existsSync(path.join(folder, '.terraform')) && !current().root.isPlanned()) current().planner.init()
  }

  const handlers: Handlers = {
    state,
    openFolder: (params) => done(openings.add(() => openFolder(params.path))),
    openExample: ({ id }) => done(openings.add(() => openExample(id))),
    closeFolder: () => done(openings.add(closeFolder)),
    selectRoot: ({ root }) => done(current().selectRoot(root)),
    updateSettings: (changes) => done(current().updateSettings(changes)),
    setTrust: ({ trusted }) => done(current().setTrust(trusted)),
    recallAppearance: () => store.preference('appearance', []) ?? { theme: null, splits: {}, hidden: [] },
    rememberAppearance: (appearance) => done(store.setPreference('appearance', [], appearance)),
    recallTabs: () => store.preference('tabs', [current().folder]) ?? { tabs: [], active: null },
    rememberTabs: ({ folder, ...tabs }) => {
      if (folder === workspace?.folder && !unpacked) store.setPreference('tabs', [folder], tabs)
      return null
    },
    listFiles: () => current().files(),
    readFile: (params) => current().read(params.path),
    setDraft: (params) => done(current().setDraft(params)),
    listDrafts: () => [...current().drafts.texts().keys()].sort(),
    saveFile: async (params) => ({ version: await current().save(params) }),
    runPlan: () => done(plannerIfAllowed().planNow()),
    openPlanFile: (params) => done(openings.add(() => openPlanFile(params))),
    closePlanFile: () => done(unpacked ? openings.add(closeFolder) : current().closePlanFile()),
    runInit: () => done(plannerIfAllowed().init()),
    proveFix: ({ id }) => {
      plannerIfAllowed()
      return current().fixer.prove(id)
    },
    applyFix: ({ id }) => done(current().rewriting((fixer) => fixer.apply(id))),
    undoFix: () => done(current().rewriting((fixer) => fixer.undo())),
    exportReport: async (params) => {
      const { folder } = current()
      const repository = current().obstacle() ? undefined : await repositoryOf(folder, env)
      return (await current().query('report', { ...params, repository })) as string
    },
    listRuns: () => store.runs(current().root.id),
    readRun: ({ id }) => {
      const { result, sources } = pastRun(store, current().root.id, id)
      return { result, sources }
    },
    compareRuns: ({ before, after }) => compareRuns(pastRun(store, current().root.id, before), pastRun(store, current().root.id, after)),
    clearRuns: () => done(store.clearRuns(current().root.id)),
    cancel: () => done(current().planner.cancel()),
    plan: () => current().root.shown?.result ?? null,
    output: () => current().planner.log.lines,
  }

  return {
    async handle(name, params) {
      try {
        const value = isWorkbenchRequest(name) ? dispatch(handlers, name, params) : current().query(name, queryParams(name, params))
        return { ok: true, value: await value }
      } catch (error) {
        return { ok: false, problem: problemOf(error) }
      }
    },
    onEvent(listener) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
    async close() {
      closed = true
      listeners.clear()
      await openings.add(closeFolder)
      store.close()
    },
  }
}

async function done(work: Promise<void> | void): Promise<null> {
  await work
  return null
}
