import { uniqueBy } from '../base/collections'
import { valueAt, type Path } from '../base/json'
import { overlaps } from '../explain/arguments'
import { directReason, type CauseOrigin, type Reason, type UnquotedStep } from '../explain/reason'
import type { Span } from '../hcl/source'
import type { InstanceChange } from '../plan/types'
import type { Cause, Chain, Change } from '../results/plan-result'
import { holdersOf } from './answers'
import type { Applied, NextOutput } from './outputs'
import type { Trial } from './trials'

/** Each part that is tried foresees the reader twice more. */
const MAX_TRIED = 32
const SEVERAL = 'Several causes change that output, and this one need not be behind the part that is used.'

/** A list counts as one part, since its elements shift. */
const outsideLists = (path: Path): Path =>
  path.some((key) => typeof key === 'number')
    ? path.slice(
        0,
        path.findIndex((key) => typeof key === 'number'),
      )
    : path

/** The same cause is one origin by whichever roots it comes. `home` is set where it lies beyond `root`, and its title says so already. */
function originOf({ kind, title, range, before, after, uncertain }: Cause, root: string, home: string | undefined): CauseOrigin {
  const placed = home === undefined ? `In ${root}, ${title}` : title
  return { key: JSON.stringify([placed, range]), title: placed, kind, range, before, after, uncertain }
}

function verbOf({ action, foreseen }: Change, { doubts }: NextOutput, parts: Path[]): string {
  const isDoubted = parts.every((part) => doubts.some((doubt) => overlaps(doubt, part)))
  if (action === 'create' || action === 'delete') return action === 'create' ? 'adds' : 'removes'
  return isDoubted || foreseen?.certain === false ? 'may change' : 'changes'
}

/** A data source, and what is known of the root that it reads. */
export interface Crossing {
  root: string
  applied: Applied
  header: Span[]
  isGuess: boolean
  trial: (parts: Path[]) => ReturnType<Trial>
}

const partsOf = ({ parts = [[]] }: Chain): Path[] => uniqueBy(parts.map(outsideLists), (part) => JSON.stringify(part))

/** Carries the chains of another root's changed outputs over to the data source that reads them. */
export function crossingReasons(read: InstanceChange, { root, applied: { result, outputs }, header, isGuess, trial }: Crossing): Reason[] {
  const count = result.outputs.flatMap(({ chains }) => chains.flatMap(partsOf)).length
  const isTried = count > 1 && count <= MAX_TRIED
  return result.outputs.flatMap((change) => {
    const name = change.address.slice('output.'.length)
    const output = outputs.get(name)
    if (!output) return []
    const keepsKeys = (part: Path): boolean =>
      change.action === 'update' && [output.before, output.after].every((json) => valueAt(json, part) !== undefined)
    // Causes that change different elements of one list cannot be tried apart.
    const sharesList = (chain: Chain, part: Path): boolean =>
      Array.isArray(valueAt(output.after, part)) &&
      change.chains.some((other) => other.cause !== chain.cause && partsOf(other).some((each) => overlaps(each, part)))

    return change.chains.flatMap((chain) => {
      const cause = result.causes[chain.cause]
      if (!cause) return []
      const steps = chain.steps.flatMap((index) => result.steps[index] ?? [])
      const origin = originOf(cause, root, steps[0]?.root)
      const quoted = steps.map((each): UnquotedStep => ({ ...each, root: each.root ?? root, edge: undefined, spans: [] }))
      const summary = `${read.address} reads it: applying ${root} ${verbOf(change, output, partsOf(chain))} its output ${name}`
      return partsOf(chain).flatMap((part) => {
        const isShared = sharesList(chain, part) || (count > MAX_TRIED && !keepsKeys(part))
        const uncertain = isShared || isGuess || undefined
        const step = { address: read.address, summary, spans: header, note: isShared ? SEVERAL : undefined, uncertain }
        const tell: Reason['tell'] = () => ({ origin, steps: [...quoted, step] })
        const paths = holdersOf(read).map((holder) => [holder, name, ...part])
        const mattersTo = isTried ? trial(paths) : undefined
        return paths.map((path): Reason => ({ subject: read, path, decisive: true, keepsKeys: keepsKeys(part), mattersTo, tell }))
      })
    })
  })
}

export function unplannedReason(read: InstanceChange, header: Span[], root: string): Reason {
  const origin = { key: `unplanned ${root}`, kind: 'data' as const, title: `${root} could not be foreseen`, uncertain: true }
  return directReason(read, origin, `any output of ${root} may change`, undefined, header)
}
