import { uniqueBy } from '../base/collections'
import { valueAt, type Path } from '../base/json'
import { directReason, type CauseOrigin, type Reason, type UnquotedStep } from '../explain/reason'
import type { Span } from '../hcl/source'
import type { InstanceChange } from '../plan/types'
import type { Cause, Change } from '../results/plan-result'
import { holdersOf } from './answers'
import type { Applied, NextOutput } from './outputs'

const SEVERAL = 'Several causes change parts of that output, and this one need not be behind the part that is used.'

/** A list counts as one part, since its elements shift. */
const outsideLists = (path: Path): Path => (path.some((key) => typeof key === 'number') ? path.slice(0, path.findIndex((key) => typeof key === 'number')) : path)

/** The same cause is one origin by whichever roots it comes. `home` is set where it lies beyond `root`, and its title says so already. */
function originOf({ kind, title, range, before, after, uncertain }: Cause, root: string, home: string | undefined): CauseOrigin {
  const placed = home === undefined ? `In ${root}, ${title}` : title
  return { key: JSON.stringify([placed, range]), title: placed, kind, range, before, after, uncertain }
}

function verbOf({ action, foreseen }: Change, { doubts }: NextOutput, part: Path): string {
  const isDoubted = doubts.some((doubt) => doubt.every((key, at) => key === (part[at] ?? key)))
  if (action === 'create' || action === 'delete') return action === 'create' ? 'adds' : 'removes'
  return isDoubted || foreseen?.certain === false ? 'may change' : 'changes'
}

/** Carries the chains of another root's changed outputs over to the data source that reads them. */
export function crossingReasons(read: InstanceChange, spans: Span[], root: string, { result, outputs }: Applied, isGuess: boolean): Reason[] {
  return result.outputs.flatMap((change) => {
    const name = change.address.slice('output.'.length)
    const output = outputs.get(name)
    if (!output) return []
    const keepsKeys = (part: Path): boolean => change.action === 'update' && [output.before, output.after].every((json) => valueAt(json, part) !== undefined)
    // A reader that walks a map depends on all of its keys, so those that come or go cannot be told apart.
    const placeOf = (part: Path): string => JSON.stringify(keepsKeys(outsideLists(part)) ? outsideLists(part) : part.slice(0, -1))
    const all = change.chains.flatMap(({ cause, parts = [[]] }) => parts.map((part) => ({ cause, part, place: placeOf(part) })))

    return change.chains.flatMap((chain) => {
      const cause = result.causes[chain.cause]
      if (!cause) return []
      const steps = chain.steps.flatMap((index) => result.steps[index] ?? [])
      const origin = originOf(cause, root, steps[0]?.root)
      const quoted = steps.map((each): UnquotedStep => ({ ...each, root: each.root ?? root, edge: undefined, spans: [] }))
      const own = all.filter((each) => each.cause === chain.cause)
      return uniqueBy(own, ({ part }) => JSON.stringify(outsideLists(part))).flatMap(({ part, place }) => {
        const isShared = all.some((other) => other.cause !== chain.cause && other.place === place && String(other.part) !== String(part))
        const path = outsideLists(part)
        const summary = `${read.address} reads it: applying ${root} ${verbOf(change, output, path)} its output ${name}`
        const step = { address: read.address, summary, spans, note: isShared ? SEVERAL : undefined, uncertain: isShared || isGuess || undefined }
        const tell: Reason['tell'] = () => ({ origin, steps: [...quoted, step] })
        return holdersOf(read).map((holder): Reason => ({ subject: read, path: [holder, name, ...path], decisive: true, keepsKeys: keepsKeys(path), tell }))
      })
    })
  })
}

export function unplannedReason(read: InstanceChange, header: Span[], root: string): Reason {
  const origin = { key: `unplanned ${root}`, kind: 'data' as const, title: `${root} could not be foreseen`, uncertain: true }
  return directReason(read, origin, `any output of ${root} may change`, undefined, header)
}
