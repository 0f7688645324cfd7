import type { Events } from '../../shared/api'
import type { Store } from '../store/store'

/** What the workbench lends to the folder that is open in it. */
export interface Context {
  home: string
  workerPath: string
  examplesDir: string
  env: NodeJS.ProcessEnv
  store: Store
  emit<Name extends keyof Events>(name: Name, payload: Events[Name]): void
  /** Has the state sent to the renderer soon. */
  changed(): void
  /** Rises across folders and roots, so that no revision is ever seen twice. */
  nextRevision(): number
}
