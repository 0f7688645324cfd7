import type { Events } from '../../shared/api'
import type { Store } from '../store/store'

/** What only the host knows. */
export interface Surroundings {
  /** Holds the store, the drafts and the scratch copies of examples. */
  home: string
  workerPath: string
  examplesDir: string
  /** Terraform's environment. */
  env: NodeJS.ProcessEnv
  /** For a host whose `home` is temporary: a store to read earlier runs from as well, and to keep schemas in. */
  otherStore?: string
  /** For a host with no editor, which would read providers' schemas for nothing. */
  withoutSchemas?: boolean
}

/** What the workbench lends to the folder that is open in it. */
export interface Context extends Surroundings {
  store: Store
  emit<Name extends keyof Events>(name: Name, payload: Events[Name]): void
  /** Has the state sent to the renderer soon. */
  changed(): void
  /** Rises across folders and roots, so that no revision is ever seen twice. */
  nextRevision(): number
}
