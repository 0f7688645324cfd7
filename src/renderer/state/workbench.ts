import { create } from 'zustand'
import type { WorkbenchState } from '../../shared/api'

/** A mirror of the host's state. It changes only when the host says so. */
export const useWorkbench = create<WorkbenchState>(() => ({
  servedFolder: null,
  recent: [],
  examples: [],
  example: null,
  storeProblem: null,
  workspace: null,
}))
