import { baseNameOf } from '../base/paths'
import { textOf, type Span } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import { fileAt } from './versions'

/** A file's path in an old version, and today. */
export interface MovedFile {
  from: string
  to: string
}

/** The data file that an edit to a path follows to its new name. Where the old file is still there, the edit has chosen another. */
export function fileFollowedBy(old: RootModel, now: RootModel, oldSpan: Span | undefined, span: Span | undefined): MovedFile | undefined {
  if (!span || !oldSpan) return undefined
  const namedIn = (written: Span, side: RootModel, other: RootModel): string[] => {
    const { named } = side.dataFiles()
    if (named.size === 0) return []
    const names = new Set(textOf(written).split(/[\s"{}(),/]+/))
    return [...named].filter((path) => names.has(baseNameOf(path)) && fileAt(side, path) && !fileAt(other, path))
  }
  const [[from, otherFrom], [to, otherTo]] = [namedIn(oldSpan, old, now), namedIn(span, now, old)]
  return from !== undefined && to !== undefined && (otherFrom ?? otherTo) === undefined ? { from, to } : undefined
}

/** The one variables file that went and the one that came, unless another sets the same variables: their order would then matter. */
export function movedVariablesFile(old: RootModel, now: RootModel): MovedFile | undefined {
  const namesIn = ({ inputs }: RootModel): string[] => inputs.files.map(({ name }) => name)
  const loneIn = (side: RootModel, other: RootModel): string | undefined => {
    const [lone, second] = namesIn(side).filter((name) => !namesIn(other).includes(name))
    const setIn = (name: string): string[] => side.parsed.get(name)?.body.attributes.map((each) => each.name) ?? []
    if (lone === undefined || second !== undefined) return undefined
    const own = new Set(setIn(lone))
    return namesIn(side).some((name) => name !== lone && setIn(name).some((each) => own.has(each))) ? undefined : lone
  }
  const [from, to] = [loneIn(old, now), loneIn(now, old)]
  return from !== undefined && to !== undefined ? { from, to } : undefined
}
