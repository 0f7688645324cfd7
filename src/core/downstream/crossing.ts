import { directReason, subjectStep, type Reason } from '../explain/reason'
import type { Span } from '../hcl/source'
import type { InstanceChange } from '../plan/types'
import type { PlanResult } from '../results/plan-result'
import { holdersOf } from './answers'

const VERBS: Record<string, string> = { create: 'adds', delete: 'removes' }
const SEVERAL = 'Several causes change parts of that output, and this one need not be behind the part that is used.'

/** Carries the chains of another root's changed outputs over to the data source that reads them. */
export function crossingReasons(read: InstanceChange, header: Span[], root: string, upstream: PlanResult, isGuess: boolean): Reason[] {
  return upstream.outputs.flatMap(({ address, action, chains, attributes, foreseen }) => {
    const name = address.slice('output.'.length)
    const isShared = attributes.length > 1 && new Set(chains.map(({ cause }) => cause)).size > 1
    const isOpen = foreseen?.certain === false || (attributes.length > 0 && attributes.every(({ unknown }) => unknown))
    const why = `applying ${root} ${VERBS[action] ?? (isOpen ? 'may change' : 'changes')} its output ${name}`
    const more = { note: isShared ? SEVERAL : undefined, uncertain: isShared || isGuess || undefined }
    const step = { ...subjectStep(read, why, header, more), summary: `${read.address} reads it: ${why}`, action: undefined }
    return chains.flatMap((chain) => {
      const cause = upstream.causes[chain.cause]
      const steps = chain.steps.flatMap((index) => upstream.steps[index] ?? [])
      if (!cause) return []
      const { kind, title, range, before, after, uncertain } = cause
      const home = steps[0]?.root ?? root
      const origin = {
        key: JSON.stringify([home, range, title.replace(`In ${home}, `, '')]),
        title: steps[0]?.root === undefined ? `In ${root}, ${title}` : title,
        kind,
        range,
        before,
        after,
        uncertain,
      }
      const quoted = steps.map((each) => ({ ...each, root: each.root ?? root, edge: undefined, spans: [] }))
      return holdersOf(read).map((holder): Reason => ({
        subject: read,
        path: [holder, name],
        decisive: true,
        keepsKeys: action === 'update',
        tell: () => ({ origin, steps: [...quoted, step] }),
      }))
    })
  })
}

export function unplannedReason(read: InstanceChange, header: Span[], root: string): Reason {
  const origin = { key: `unplanned ${root}`, kind: 'data' as const, title: `${root} could not be foreseen`, uncertain: true }
  return directReason(read, origin, `any output of ${root} may change`, undefined, header)
}
