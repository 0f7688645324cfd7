import type { Local, ModuleCall, ModuleDefinition, Resource } from '../../config/types'
import type { Block } from '../../hcl/ast'
import { encloses, type Span } from '../../hcl/source'

export type Movable = Resource | ModuleCall | Local

const MOVABLE = new Set(['resource', 'data', 'ephemeral', 'module', 'locals'])
const COMMENT = /(#|\/\/)[^\r\n]*|\/\*[^]*?\*\//g

export const isMovable = ({ type }: Block): boolean => MOVABLE.has(type)

/** The address within its module. */
export function keyOf(declaration: Movable): string {
  return 'key' in declaration ? declaration.key : `${declaration.kind}.${declaration.name}`
}

export function declarationsIn({ resources, calls, locals }: ModuleDefinition, blocks: Block[]): Movable[] {
  const all = [...resources.values(), ...calls.values(), ...locals.values()]
  return blocks.flatMap((block) => all.filter(({ span }) => encloses(block, span)))
}

/** The end of a block, or of the comments that begin on its last line. */
function endOf({ file, end }: Block): number {
  return end + (/^([ \t]*(\/\*[^]*?\*\/|(#|\/\/)[^\r\n]*))*/.exec(file.text.slice(end))?.[0].length ?? 0)
}

/** The start of a block, or of the comments right above it. */
function startOf(block: Block, previous: Block | undefined): number {
  const { text } = block.file
  const from = previous ? endOf(previous) : 0
  let { start } = block
  for (const { index, 0: comment } of [...text.slice(from, start).matchAll(COMMENT)].toReversed()) {
    if (/\n\s*\n/.test(text.slice(from + index + comment.length, start))) break
    start = from + index
  }
  return start
}

/** The stretches of a file that hold the chosen blocks and their comments. `all` is every block of that file. */
export function stretchesOf(chosen: Block[], all: Block[]): Span[] {
  const stretches: Span[] = []
  for (const block of chosen) {
    const previous = all[all.indexOf(block) - 1]
    const start = previous && chosen.includes(previous) ? stretches.pop()?.start : undefined
    stretches.push({ file: block.file, start: start ?? startOf(block, previous), end: endOf(block) })
  }
  return stretches
}
