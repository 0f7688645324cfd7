import type { Block } from '../hcl/ast'
import { referencesIn, referencesOf, type Reference } from './references'
import { targetOf, type Target } from './target'
import type { Declaration, ModuleDefinition } from './types'

/** A reference to something that its own module declares. */
export interface Use extends Reference {
  target: Target
  /** Missing in an `import` block. */
  holder: Declaration | undefined
}

function targeted(references: Reference[], holder: Declaration | undefined): Use[] {
  return references.flatMap((reference) => {
    const target = targetOf(reference.traversal)
    return target ? [{ ...reference, target, holder }] : []
  })
}

export function usesBy(declaration: Declaration): Use[] {
  return targeted(referencesOf(declaration), declaration)
}

export function usesIn({ resources, variables, locals, outputs, calls, checks, providers, imports }: ModuleDefinition): Use[] {
  const declarations = [resources, variables, locals, outputs, calls, checks, providers].flatMap((table): Declaration[] => [
    ...table.values(),
  ])
  const ofImport = (block: Block): Use[] => targeted(referencesIn(block, ['id', 'identity', 'for_each'], 'import'), undefined)
  return [...declarations.flatMap(usesBy), ...imports.flatMap(ofImport)]
}
