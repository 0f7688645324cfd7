import type { WorkbenchState } from '../../shared/api'
import { repositoryOf } from '../files/repository'
import { ProblemError } from '../problem'
import type { Context } from './context'
import type { Folders } from './folders'
import { compareRuns, pastRun } from './history'
import type { Planner } from './planner'
import type { Handlers } from './requests'
import type { Workspace } from './workspace'

async function done(work: Promise<void> | void): Promise<null> {
  await work
  return null
}

/** Routes each request to the part of the workbench that answers it. */
export function handlersFor({ store, env }: Context, folders: Folders, state: () => WorkbenchState): Handlers {
  const current = (): Workspace => folders.current()

  function plannerIfAllowed(): Planner {
    const obstacle = current().obstacle()
    if (obstacle) throw new ProblemError(obstacle)
    return current().planner
  }

  return {
    state,
    openFolder: (params) => done(folders.open(params.path)),
    openExample: ({ id, fresh = false }) => done(folders.openExample(id, fresh)),
    closeFolder: () => done(folders.close()),
    selectRoot: ({ root }) => done(current().selectRoot(root)),
    updateSettings: (changes) => done(current().updateSettings(changes)),
    setTrust: ({ trusted }) => done(current().setTrust(trusted)),
    recallAppearance: () => store.preference('appearance', []) ?? { theme: null, splits: {}, hidden: [] },
    rememberAppearance: (appearance) => done(store.setPreference('appearance', [], appearance)),
    recallTabs: () => store.preference('tabs', [current().folder]) ?? { tabs: [], active: null },
    rememberTabs: ({ folder, ...tabs }) => {
      if (folder === folders.workspace?.folder && !folders.isTemporary) store.setPreference('tabs', [folder], tabs)
      return null
    },
    listFiles: () => current().files(),
    readFile: (params) => current().read(params.path),
    setDraft: (params) => done(current().setDraft(params)),
    listDrafts: () => [...current().drafts.texts().keys()].sort(),
    saveFile: async (params) => ({ version: await current().save(params) }),
    runPlan: () => done(plannerIfAllowed().planNow()),
    openPlanFile: (params) => done(folders.openPlanFile(params)),
    closePlanFile: () => done(folders.isTemporary ? folders.close() : current().closePlanFile()),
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
}
