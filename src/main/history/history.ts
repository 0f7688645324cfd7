import { once } from '../../core/base/collections'
import type { History, PastVersion } from '../../core/edits/history'
import type { RootModel } from '../../core/model/root-model'
import { Commits } from './commits'
import { findRepository, type Base } from './repository'

export interface HistoryOptions {
  folder: string
  /** The Git program. Missing where there is none. */
  git?: string
  base?: Base
  runs?: () => Iterable<PastVersion>
}

/** Nothing is started or read until the core asks. */
export function historyOf(model: RootModel, { folder, git, base, runs = () => [] }: HistoryOptions): History {
  const opened = once(() => {
    const repository = findRepository(git, folder)
    return typeof repository === 'string' ? repository : new Commits(repository, model, folder)
  })
  const commits = (): Commits | undefined => {
    const found = opened()
    return typeof found === 'string' ? undefined : found
  }
  return {
    runs,
    commits: () => commits()?.all ?? [],
    base: base && commits()?.base(base),
    shortfall() {
      const found = opened()
      return typeof found === 'string' ? found : found.shortfall()
    },
  }
}
