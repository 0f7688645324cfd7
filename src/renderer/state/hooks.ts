import { createContext, use } from 'react'
import { useStore, type StoreApi } from 'zustand'
import type { PlanResult } from '../../core/results/plan-result'
import type { OpenFolder } from './folder'
import type { OpenRoot } from './root'

/** A component reads and acts on the root that it is drawn under. */
export const RootContext = createContext<OpenRoot | null>(null)

export function useRoot(): OpenRoot {
  const root = use(RootContext)
  if (!root) throw new Error('No root module is open.')
  return root
}

export const useFolder = (): OpenFolder => useRoot().folder

function hookFor<State>(storeOf: (root: OpenRoot) => StoreApi<State>): <Part = State>(select?: (state: State) => Part) => Part {
  // Zustand gives the whole state when there is no selector.
  return function usePart(select) {
    return useStore(storeOf(useRoot()), select!)
  }
}

export const useWorkspace = hookFor((root) => root.workspace)
export const usePlan = hookFor((root) => root.plan.store)
export const usePrediction = hookFor((root) => root.prediction.store)
/** The prediction while one is on show, or else the plan. */
export const useShown = (): PlanResult | null => usePrediction(({ shown }) => shown)
export const useFindings = hookFor((root) => root.findings)
export const useSelection = hookFor((root) => root.selection.store)
export const useGraph = hookFor((root) => root.graph.store)
export const useOutput = hookFor((root) => root.output.store)
export const useWatched = hookFor((root) => root.watched.store)
export const usePreview = hookFor((root) => root.preview.store)
export const useRefactoring = hookFor((root) => root.refactoring.store)
export const useDocuments = hookFor((root) => root.folder.documents.store)
export const useEditorHandle = hookFor((root) => root.folder.editor.store)
export const usePanes = hookFor((root) => root.folder.panes.store)
export const useFiles = hookFor((root) => root.folder.files.store)
