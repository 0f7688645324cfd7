import type { Resource } from '../config/types'
import { instanceContext } from '../eval/expansion'
import type { ModuleInstance } from '../eval/module-instance'
import { fires, triggerEntriesOf, triggerOf } from '../eval/triggers'
import { attributeOf, type Expression } from '../hcl/ast'
import type { InstanceChange } from '../plan/types'
import { refactoringOf } from './existence'
import type { Facts } from './facts'
import { importSpans } from './imports'
import { directReason, subjectStep, type UnquotedStep, type Reason } from './reason'
import { showPath } from './show'

/** The reasons for a replacement that lie outside the resource's arguments. */
export function replacementReasons(facts: Facts, change: InstanceChange, scope: ModuleInstance, resource: Resource): Reason[] {
  const { address, reason } = change
  const fromState = (title: string, why: string, note?: string): Reason[] => [
    directReason(change, { key: title, kind: 'state', title, span: resource.header }, why, note),
  ]
  if (reason === 'replace_because_tainted') {
    return fromState(
      `${address} is tainted`,
      'it is marked as tainted in the state',
      'Its creation failed part way, or someone ran taint. untaint clears the mark.',
    )
  }
  if (reason === 'replace_by_request') return fromState(`-replace names ${address}`, 'the plan was made with -replace')
  if (reason !== 'replace_by_triggers') return []
  return triggerEntriesOf(resource).flatMap((entry) => triggerReasons(facts, change, scope, resource, entry))
}

function triggerReasons(facts: Facts, change: InstanceChange, scope: ModuleInstance, resource: Resource, entry: Expression): Reason[] {
  const trigger = facts.after.run(() => triggerOf(entry, instanceContext(facts.after, scope, resource, change.index)))
  if (!trigger) return []
  const { block, instance, path } = trigger
  const instances = instance ? [facts.changeAt(instance) ?? []].flat() : facts.instancesAt(block)
  return instances
    .filter((upstream) => fires(upstream, path))
    .map((upstream) => {
      const why = `replace_triggered_by names ${path.length > 0 ? `${showPath(path)} of ${upstream.key}, which changes` : `${upstream.key}, so any change to that replaces it`}`
      const steps = [subjectStep(change, why, [entry], { edge: { from: change.block, to: upstream.block } })]
      return {
        subject: change,
        decisive: true,
        upstream: { change: upstream, path: path.length > 0 ? path : undefined },
        tell: () => ({ steps }),
      }
    })
}

/** Says that an instance was moved or imported, with the block that did it. */
export function arrivalStep(facts: Facts, change: InstanceChange): UnquotedStep | undefined {
  const { address, previousAddress, importing } = change
  if (importing) return { address, summary: `${address} is imported`, spans: importSpans(facts, change) }
  if (previousAddress === undefined) return undefined
  const moved = refactoringOf(facts.after, change, 'moved')
  const span = moved ? attributeOf(moved.body, 'to') : facts.declarationOf(change)?.resource.header
  return { address, summary: `${address} is moved from ${previousAddress}`, spans: span ? [span] : [] }
}
