import { once } from '../../core/base/collections'
import type { History } from '../../core/edits/history'
import type { RootModel } from '../../core/model/root-model'
import type { StoredVersion } from '../store/versions'
import { Commits } from './commits'
import { findRepository, type Base } from './repository'
import { pastRuns } from './runs'

export interface HistoryOptions {
  folder: string
  /** The Git program. Missing where there is none. */
  git?: string
  /** Why Git may not run here. */
  refusal?: string
  base?: Base
  versions?: () => StoredVersion[]
}

/** Nothing is started or read until the core asks. */
export function historyOf(model: RootModel, { folder, git, refusal, base, versions = () => [] }: HistoryOptions): History {
  const opened = once(() => {
    const repository = refusal ?? findRepository(git, folder)
    return typeof repository === 'string' ? repository : new Commits(repository, model, folder)
  })
  const commits = (): Commits | undefined => {
    const found = opened()
    return typeof found === 'string' ? undefined : found
  }
  return {
    runs: once(() => pastRuns(model, folder, versions())),
    commits: () => commits()?.all ?? [],
    base: base && commits()?.base(base),
    baseTip: base && base.tip !== base.hash ? commits()?.base({ ref: base.ref, hash: base.tip }) : undefined,
    shortfall() {
      const found = opened()
      return typeof found === 'string' ? found : found.shortfall()
    },
  }
}
