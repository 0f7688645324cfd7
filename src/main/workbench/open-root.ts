import type { Problem } from '../../shared/api'
import type { RootId } from '../store/runs'
import type { Context } from './context'
import { Drafts } from './drafts'
import { Fixer } from './fixer'
import { Planner } from './planner'
import { RootState } from './root-state'
import { TerraformJobs } from './terraform-jobs'
import { Toolchain } from './toolchain'

/** All that lasts for as long as one root module is selected. */
export interface OpenRoot {
  root: RootState
  toolchain: Toolchain
  jobs: TerraformJobs
  planner: Planner
  fixer: Fixer
  close(): Promise<void>
}

export function openRoot(context: Context, id: RootId, drafts: Drafts, obstacle: () => Problem | null): OpenRoot {
  const root = new RootState(context, id, drafts, () => obstacle() === null)
  const toolchain = new Toolchain(context, root)
  const jobs = new TerraformJobs(context, root, toolchain, obstacle)
  const planner = new Planner(context, root, toolchain, jobs)
  const close = async (): Promise<void> => {
    await Promise.all([jobs.close(), root.close()])
  }
  return { root, toolchain, jobs, planner, fixer: new Fixer(root, planner, drafts), close }
}
