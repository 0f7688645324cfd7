import { childOf, type Json, type Mask } from '../base/json'
import { blockAddressOf } from '../config/address'
import type { Instance, Plan } from '../plan/types'

/** The outputs that are sensitive in the root that a `terraform_remote_state` reads. */
export interface RemoteSecrets {
  address: string
  names: string[]
}

export const isRemoteState = ({ key }: { key: string }): boolean => key.startsWith('data.terraform_remote_state.')

const fieldsIn = (mask: Mask): Record<string, Json> => (mask && typeof mask === 'object' && !Array.isArray(mask) ? mask : {})

/** Remote state drops the mark of a sensitive output, so it is put back. */
export function withOutputsMarked(mask: Mask, names: string[]): Mask {
  const outputs = childOf(mask, 'outputs')
  if (names.length === 0 || mask === true || outputs === true) return mask
  return { ...fieldsIn(mask), outputs: { ...fieldsIn(outputs), ...Object.fromEntries(names.map((name) => [name, true])) } }
}

/** Marks the plan in place. An instance whose key the source does not decide takes the marks of its whole block. */
export function markRemoteSecrets(plan: Plan, remote: readonly RemoteSecrets[] = []): Plan {
  if (remote.length === 0) return plan
  const namesOf = ({ address, block }: Instance): string[] => {
    const own = remote.filter((each) => each.address === address)
    return (own.length > 0 ? own : remote.filter((each) => blockAddressOf(each.address) === block)).flatMap(({ names }) => names)
  }
  for (const read of plan.priorState.values()) if (isRemoteState(read)) read.sensitive = withOutputsMarked(read.sensitive, namesOf(read))
  // A read that waits for the apply has no outputs to tell apart.
  for (const read of plan.changes)
    if (isRemoteState(read) && namesOf(read).length > 0) read.afterSensitive = { ...fieldsIn(read.afterSensitive), outputs: true }
  return plan
}
