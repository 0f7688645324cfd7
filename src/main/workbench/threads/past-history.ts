import type { History } from '../../../core/edits/history'
import type { RootModel } from '../../../core/model/root-model'
import { historyOf } from '../../history/history'
import { findBase, findRepository, type Base } from '../../history/repository'
import { messageOf } from '../../problem'
import type { Past } from '../past'

/** A base that has since been deleted does not cost the user the plan. */
export function historyIn(
  model: RootModel,
  folder: string,
  { git, refusal, base: ref, versions }: Past,
): { history: History; warnings: string[] } {
  let base: Base | undefined
  const warnings: string[] = []
  try {
    base = ref === undefined ? undefined : findBase(refusal ?? findRepository(git, folder), ref)
  } catch (error) {
    warnings.push(`${messageOf(error)} The edits are counted from what was applied.`)
  }
  return { history: historyOf(model, { folder, git, refusal, base, versions: () => versions }), warnings }
}
