import type { Problem } from '../../shared/api'
import type { RootId } from '../store/runs'
import type { Context } from './context'
import { Drafts } from './drafts'
import { Fixer } from './fixer'
import { Planner } from './planner'
import { ProviderSchemas } from './provider-schemas'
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
  schemas: ProviderSchemas
  close(): Promise<void>
}

export function openRoot(context: Context, id: RootId, drafts: Drafts, obstacle: () => Problem | null): OpenRoot {
  const root = new RootState(context, id, drafts, () => obstacle() === null)
  const toolchain = new Toolchain(context, root)
  const jobs = new TerraformJobs(context, root, toolchain, obstacle)
  const schemas = new ProviderSchemas(context, root, jobs)
  const planner = new Planner(context, root, toolchain, jobs)
  planner.onInit = () => void schemas.retry()
  const close = async (): Promise<void> => {
    await Promise.all([schemas.close(), jobs.close(), root.close()])
  }
  return { root, toolchain, jobs, planner, schemas, fixer: new Fixer(root, planner, drafts), close }
}
