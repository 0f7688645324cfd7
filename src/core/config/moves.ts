import { cached } from '../base/collections'
import { attributeOf, type Block } from '../hcl/ast'
import { beginningsOf, LEADING_CALL, spell } from './address'
import { addressOf } from './references'
import type { ModuleDefinition, ModuleNode } from './types'

/** Longer chains of `moved` blocks are a loop, which Terraform refuses. */
export const MAX_MOVES = 64

export interface Move {
  block: Block
  /** The object's address after it. */
  address: string
}

/** An address in a `moved` block, within its module. Empty where it is none. */
export function endOf({ body }: Block, name: 'from' | 'to'): string {
  const expression = attributeOf(body, name)?.expression
  const traversal = expression && addressOf(expression)
  return traversal ? spell(traversal) : ''
}

const statements = new WeakMap<ModuleDefinition, Map<string, { block: Block; to: string }>>()

function statementsOf(definition: ModuleDefinition): Map<string, { block: Block; to: string }> {
  return cached(
    statements,
    definition,
    () => new Map(definition.moved.map((block) => [endOf(block, 'from'), { block, to: endOf(block, 'to') }])),
  )
}

/** The `moved` block that takes an instance from its address. */
export function moveFrom(address: string, root: ModuleNode): Move | undefined {
  let prefix = ''
  for (let module: ModuleNode | undefined = root; module?.definition;) {
    const rest = address.slice(prefix.length)
    const moves = statementsOf(module.definition)
    for (const from of moves.size > 0 ? beginningsOf(rest) : []) {
      const [move, tail] = [moves.get(from), rest.slice(from.length)]
      // With a key on either side, a block moves one instance and not all of them.
      if (move?.to && !(tail.startsWith('[') && move.to.endsWith(']'))) return { block: move.block, address: prefix + move.to + tail }
    }
    const [call, name = ''] = LEADING_CALL.exec(rest) ?? []
    prefix += call ?? ''
    module = module.children.get(name)
  }
  return undefined
}

/** The chain of `moved` blocks that leads from one address of an instance towards another. */
export function movesBetween(from: string, to: string, root: ModuleNode): Move[] {
  const moves: Move[] = []
  for (let address = from; address !== to && moves.length < MAX_MOVES;) {
    const move = moveFrom(address, root)
    if (!move) break
    moves.push(move)
    address = move.address
  }
  return moves
}
