import { comparePlans } from '../../core/results/compare'
import type { FileEdit } from '../../core/results/fix'
import { outcomeOf } from '../../core/results/outcome'
import { showsEdit } from '../../core/secrets/recover'
import type { Result } from '../../shared/api'
import { ProblemError } from '../problem'
import { differencesBetween } from '../store/circumstances'
import { isComparable, type PastRun, type RootId } from '../store/runs'
import type { Store } from '../store/store'

export function pastRun(store: Store, root: RootId, id: number): PastRun {
  const run = store.run(root, id)
  if (run) return run
  throw new ProblemError({ code: 'not-found', title: 'That run is no longer stored', advice: 'Choose another.' })
}

export function compareRuns(before: PastRun, after: PastRun): Result<'compareRuns'> {
  const [was, is] = [new Map(before.sources), new Map(after.sources)]
  const files = [...new Set([...was.keys(), ...is.keys()])]
    .map((path): FileEdit => ({ path, before: was.get(path) ?? '', after: is.get(path) ?? '' }))
    .filter((file) => showsEdit(file.before, file.after) && isComparable(file.path, [before.extent, after.extent]))
  const { kept, ...comparison } = comparePlans(before.result, after.result)
  const isKnown = before.circumstances !== undefined && after.circumstances !== undefined
  const differences = isKnown ? differencesBetween(before.circumstances, after.circumstances) : ['the workspace of a run was not recorded']
  const isWhole = [before, after].every(({ result }) => outcomeOf(result) === 'complete')
  // The same source over another state: an apply, or something like one, came between and did not settle these.
  const returned = isWhole && files.length + differences.length === 0 && before.state !== after.state ? kept : []
  return { ...comparison, returned, files, differences }
}
