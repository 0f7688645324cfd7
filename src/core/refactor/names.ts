import { resourceKey } from '../config/definition'
import type { Mode } from '../config/types'
import type { Span } from '../hcl/source'
import type { Traversal } from '../hcl/traversal'
import type { Folder } from './folders'

/** Something that a module declares. Its address is `prefix` and `name`, such as `var.` and `size`, or `data.t.` and `n`. */
export interface Name {
  folder: Folder
  prefix: string
  name: string
}

/** One place where a name is written. The span holds the name alone. */
export interface Occurrence extends Name {
  span: Span
  /** `history` is in a `moved` block, which goes on naming the address that an object once had. */
  role: 'declaration' | 'use' | 'history'
}

export const MODES: readonly string[] = ['resource', 'data', 'ephemeral', 'action'] satisfies Mode[]

export const addressOfName = ({ prefix, name }: Pick<Name, 'prefix' | 'name'>): string => prefix + name
export const isSameName = (a: Name, b: Name): boolean => a.folder === b.folder && a.prefix === b.prefix && a.name === b.name

export function isDeclared(named: Name): boolean {
  const { variables, locals, outputs, calls, resources } = named.folder.definition
  const table = new Map<string, ReadonlyMap<string, unknown>>([
    ['var.', variables],
    ['local.', locals],
    ['output.', outputs],
    ['module.', calls],
  ]).get(named.prefix)
  return table ? table.has(named.name) : resources.has(addressOfName(named))
}

/** The name with which `span` ends, before any quote or bracket. */
export function nameEnding({ file, start, end }: Span, name: string): Span | undefined {
  const text = file.text.slice(start, end).replace(/\\?"?\s*\]?$/, '')
  return text.endsWith(name) ? { file, start: start + text.length - name.length, end: start + text.length } : undefined
}

/** What a traversal begins by naming, and the index of the step that holds the name. */
export function headOf({ root, steps }: Pick<Traversal, 'root' | 'steps'>): { prefix: string; name: string; step: number } | undefined {
  const hasMode = MODES.includes(root)
  const step = Number(hasMode)
  const [first, last] = [steps[0], steps[step]]
  if (!first || !last || first.indexed || last.indexed) return undefined
  return { prefix: hasMode ? resourceKey(root as Mode, String(first.key), '') : `${root}.`, name: String(last.key), step }
}
