import { uniqueBy } from '../base/collections'
import { joinPath } from '../base/paths'
import type { Configuration, ModuleDefinition, ModuleNode } from '../config/types'
import { suggestions } from '../graph/lookup'
import type { Unresolved } from '../graph/types'
import type { RootModel } from '../model/root-model'

export interface Dangling extends Unresolved {
  /** The module in which the reference is written. */
  scope: ModuleNode
}

/** Each written reference that names nothing, once however often its module is called. */
export function danglingReferences({ graph, configuration }: RootModel): Dangling[] {
  return uniqueBy(graph.unresolved, ({ span }) => span).map((reference) => {
    const { from, role } = reference
    // A variable's references are those of its argument, in the caller.
    const scope = role === 'import' ? configuration.root : from.kind === 'variable' ? (from.module.parent ?? from.module) : from.module
    return { ...reference, scope }
  })
}

/** Gives a module only when all its files were read in full. Otherwise what seems undeclared may be in the broken part. */
export function wholeModules({ diagnostics }: Configuration): (module: ModuleNode) => ModuleDefinition | undefined {
  const errors = diagnostics.filter(({ severity }) => severity === 'error')
  const broken = new Set(errors.map(({ range }) => range && joinPath(range.filename, '..')))
  return ({ definition }) => (definition && !broken.has(undefined) && !broken.has(definition.dir) ? definition : undefined)
}

/** `Did you mean a or b? `, or nothing. */
export function didYouMean(typed: string, candidates: Iterable<string>): string {
  const close = suggestions(typed, candidates)
  return close.length > 0 ? `Did you mean ${close.join(' or ')}? ` : ''
}
