import { append, cached } from '../base/collections'
import { blockAddressOf } from '../config/address'
import { endOf, MAX_MOVES, moveFrom } from '../config/moves'
import type { Configuration, ModuleDefinition } from '../config/types'
import { expansionAttributeOf } from '../eval/expansion'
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

const layouts = new WeakMap<ModuleDefinition, string>()
const latest = new WeakMap<Basis, { layout: string; held: ReadonlyMap<string, Held[]> }>()

/** All of a module that decides where an object belongs. */
function layoutOf(definition: ModuleDefinition): string {
  return cached(layouts, definition, () => {
    const { moved, resources, calls } = definition
    const repetitions = [...resources, ...calls].map(([key, { body }]) => `${key} ${expansionAttributeOf(body)?.name}`)
    return [...moved.map((block) => `${endOf(block, 'from')} ${endOf(block, 'to')}`), ...repetitions].join('\n')
  })
}

/** The objects in the state, by the block that they belong to today. Few keystrokes alter that, so the last answer is kept. */
export function heldByBlock(basis: Basis, configuration: Configuration): ReadonlyMap<string, Held[]> {
  const layout = configuration.modules.map(({ address, definition }) => `${address}:\n${definition && layoutOf(definition)}`).join('\n')
  const known = latest.get(basis)
  if (known?.layout === layout) return known.held
  const held = placeObjects(basis, configuration)
  latest.set(basis, { layout, held })
  return held
}

function placeObjects({ byAddress, plan }: Basis, configuration: Configuration): Map<string, Held[]> {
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
