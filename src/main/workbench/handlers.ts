import { join, posix } from 'node:path'
import type { WorkbenchState } from '../../shared/api'
import { readersReachedBy } from '../downstream/readers'
import { repositoryOf } from '../files/repository'
import { ProblemError } from '../problem'
import { mayOpen } from './access'
import type { Context } from './context'
import { foreseeReaders } from './downstream'
import { searchFolder } from './folder-search'
import type { Folders } from './folders'
import { format } from './formatter'
import { compareRuns, pastRun } from './history'
import type { Planner } from './planner'
import type { Handlers } from './requests'
import type { Workspace } from './workspace'

async function done(work: Promise<void> | void): Promise<null> {
  await work
  return null
}

/** Paths are normalised, so that one file has one draft and one tab. */
const normal = (file: string): string => posix.normalize(file)

const entry = (file: string): string => normal(file).replace(/(?<=.)\/$/, '')

/** Routes each request to the part of the workbench that answers it. */
export function handlersFor(context: Context, folders: Folders, state: () => WorkbenchState): Handlers {
  const { store, env } = context
  const current = (): Workspace => folders.current()

  function plannerIfAllowed(): Planner {
    const obstacle = current().obstacle()
    if (obstacle) throw new ProblemError(obstacle)
    return current().selected.planner
  }

  return {
    state,
    openFolder: (params) => done(folders.open(params.path)),
    openExample: ({ id, fresh = false }) => done(folders.openExample(id, fresh)),
    closeFolder: () => done(folders.close()),
    selectRoot: ({ root }) => done(current().selectRoot(normal(root))),
    updateSettings: ({ varFiles, ...rest }) =>
      done(current().updateSettings({ ...rest, ...(varFiles && { varFiles: varFiles.map(normal) }) })),
    listWorkspaces: (_, signal) => plannerIfAllowed().listWorkspaces(signal),
    listReferences: () => current().root.references(),
    rootMap: (_, signal) => current().rootMap(signal),
    setBase: ({ base }) => done(current().setBase(base ?? undefined)),
    setTrust: ({ trusted }) => done(current().setTrust(trusted)),
    recallAppearance: () => store.preference('appearance', []) ?? { theme: null, splits: {}, hidden: [] },
    rememberAppearance: (appearance) => done(store.setPreference('appearance', [], appearance)),
    recallTabs: () => store.preference('tabs', [current().folder]) ?? { tabs: [], active: null },
    rememberTabs: ({ folder, tabs, active }) => {
      if (folder === folders.workspace?.folder && !folders.isTemporary)
        store.setPreference('tabs', [folder], { tabs: tabs.map(normal), active: active && normal(active) })
      return null
    },
    listFiles: () => current().files(),
    listEmptyFolders: () => current().listing.emptyFolders,
    createFile: ({ path }) => done(current().rearranging((files) => files.create(entry(path), 'file'))),
    createFolder: ({ path }) => done(current().rearranging((files) => files.create(entry(path), 'folder'))),
    renamePath: ({ from, to }) => done(current().rename({ from: entry(from), to: entry(to) })),
    deletePath: ({ path }) => current().rearranging((files) => files.delete(entry(path))),
    listDeleted: () => current().operations.deletions(),
    restoreDeleted: ({ id }) => done(current().rearranging((files) => files.restore(id))),
    formatText: (params, signal) => format(context, current(), params, signal),
    searchFolder: (params, signal) => searchFolder(current(), params, signal),
    readFile: (params) => current().read(normal(params.path)),
    setDraft: (params) => done(current().setDraft({ ...params, path: normal(params.path) })),
    rereadFiles: () => done(current().reread()),
    listDrafts: () => [...current().drafts.texts().keys()].sort(),
    saveFile: async (params) => ({ version: await current().save({ ...params, path: normal(params.path) }) }),
    runPlan: ({ waits }) => {
      const ended = plannerIfAllowed().planNow()
      return done(waits ? ended : undefined)
    },
    uploadPart: (params) => done(folders.uploads.add(params)),
    openPlanFile: (params) => done(folders.openPlanFile(params)),
    closePlanFile: () => done(folders.closePlanFile()),
    runInit: () => done(plannerIfAllowed().init()),
    proveFix: ({ id }, signal) => {
      plannerIfAllowed()
      return current().selected.fixer.prove(id, signal)
    },
    downstream: (_, signal) => {
      plannerIfAllowed()
      return foreseeReaders(context, current().selected, signal)
    },
    readerBlocks: ({ addresses }) => readersReachedBy(join(current().folder, current().root.id.root), addresses, env),
    applyFix: ({ id }) => done(current().rewriting((fixer) => fixer.apply(id))),
    proveRefactoring: ({ edits }, signal) => {
      plannerIfAllowed()
      return current().selected.fixer.proveRefactoring(edits, signal)
    },
    applyRefactoring: (params) => done(current().rewriting((fixer) => fixer.applyRefactoring(params))),
    undoFix: () => done(current().rewriting((fixer) => fixer.undo())),
    exportReport: async (params, signal) => {
      const { folder, root, drafts } = current()
      const files = root.overview?.files ?? []
      const repository = current().obstacle() ? undefined : await repositoryOf(folder, env, files)
      if (repository && files.some((file) => drafts.get(file))) repository.uncommitted = true
      const plan = root.planStatus()
      // Source that was unpacked from a binary plan is open in the workspace that the plan records.
      const workspace = folders.isTemporary ? root.workspace : plan?.workspace
      const origin = plan ? { source: plan.source, fileName: plan.fileName, workspace, stale: plan.stale } : undefined
      return (await current().query('report', { ...params, repository, origin }, signal)) as string
    },
    listRuns: () => store.runs(current().root.id),
    readRun: ({ id }) => {
      const { result, sources } = pastRun(store, current().root.id, id)
      return { result, sources }
    },
    compareRuns: ({ before, after }) => compareRuns(pastRun(store, current().root.id, before), pastRun(store, current().root.id, after)),
    clearRuns: () => done(store.clearRuns(current().root.id)),
    cancel: () => done(current().selected.jobs.cancel()),
    plan: () => current().root.shown?.result ?? null,
    plannedTexts: () => {
      const { folder, root } = current()
      return root.shown?.texts.filter(([file]) => mayOpen(folder, root.overview, file)) ?? []
    },
    output: () => current().selected.jobs.log.lines,
  }
}
