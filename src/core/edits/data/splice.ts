import { groupBy } from '../../base/collections'
import type { Stretch } from '../../data/tree'
import type { SourceFile, Span } from '../../hcl/source'

export type Splice = Stretch & { text: string }

/** The splices are in order and do not overlap. */
export function spliced(text: string, splices: Splice[]): string {
  let [result, at] = ['', 0]
  for (const splice of splices) [result, at] = [result + text.slice(at, splice.start) + splice.text, splice.end]
  return result + text.slice(at)
}

export const spanIn = (file: SourceFile, { start, end }: Stretch): Span => ({ file, start, end })
export const pointIn = (file: SourceFile, offset: number): Span => ({ file, start: offset, end: offset })
export const textIn = ({ text }: SourceFile, { start, end }: Stretch): string => text.slice(start, end)

export const lineEndOf = ({ text }: SourceFile): string => /\r?\n/.exec(text)?.[0] ?? '\n'

/** Where the line after the one that holds `offset` starts, or else the end of the file. */
export const nextLineStart = (file: SourceFile, offset: number): number => file.lineStarts[file.lineAt(offset)] ?? file.text.length

/** For each of `wanted`, the index of an equal one in `present`. `undefined` unless one is a reordering of the other. */
export function permutation(present: string[], wanted: string[]): number[] | undefined {
  const places = groupBy(present.keys(), (index) => present[index])
  const order = wanted.map((text) => places.get(text)?.shift())
  return present.length === wanted.length && order.every((index) => index !== undefined) ? order : undefined
}

/** From the first to the last of the `stretches` that a permutation moves. */
export function movedBy(order: number[], stretches: Stretch[]): Stretch {
  const moved = stretches.filter((_, index) => order[index] !== index)
  return { start: moved[0]?.start ?? 0, end: moved.at(-1)?.end ?? 0 }
}
