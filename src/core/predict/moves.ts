import { append } from '../base/collections'
import { blockAddressOf } from '../config/address'
import { MAX_MOVES, moveFrom } from '../config/moves'
import type { Configuration } from '../config/types'
import { instanceAt } from '../plan/instance-address'
import type { Instance, InstanceChange } from '../plan/types'
import type { Basis } from './basis'
import { impliedMoves } from './implied-moves'

/** An object in the state, at the address that today's source moves it to. */
export interface Held {
  at: Instance
  /** Its address in the state. */
  from: string
  planned: InstanceChange
}

/** The objects in the state, by the block that they belong to today. */
export function heldByBlock({ byAddress, plan }: Basis, configuration: Configuration): Map<string, Held[]> {
  const { root, modules } = configuration
  const implied = impliedMoves(configuration, plan)
  const objects = Array.from(byAddress.values(), ({ change }) => change).filter(
    ({ before, key }) => before !== null && !key.startsWith('data.'),
  )
  const hasMoves = modules.some(({ definition }) => definition?.moved.length)
  const taken = new Set(objects.map(({ address, previousAddress }) => previousAddress ?? address))
  const held = new Map<string, Held[]>()
  for (const planned of objects) {
    const from = planned.previousAddress ?? planned.address
    let address = from
    for (let moves = 0; hasMoves && moves < MAX_MOVES; moves++) {
      const next = moveFrom(address, root)?.address
      // Terraform leaves an object where it is when another holds the new address.
      if (!next || (taken.has(next) && !moveFrom(next, root))) break
      address = next
    }
    const instance = (wanted: string): Instance => (wanted === planned.address ? planned : (instanceAt(wanted) ?? planned))
    const last = implied(instance(address), planned.previousAddress ? blockAddressOf(from) : planned.block)
    const at = instance(last !== from && taken.has(last) ? address : last)
    append(held, at.block, { at, from, planned })
  }
  return held
}
