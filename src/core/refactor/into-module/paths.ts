import { UserError } from '../../base/errors'
import { joinPath, relativePath } from '../../base/paths'
import { placeOf } from '../../base/range'
import { referencesOf } from '../../config/references'
import type { ModuleNode } from '../../config/types'
import { replace, type TextEdit } from '../../fix/edits'
import { attributeOf, visitAttributes } from '../../hcl/ast'
import { rangeOf } from '../../hcl/source'
import { findTraversals, type Traversal } from '../../hcl/traversal'
import type { Ports } from './ports'
import type { Movable } from './selection'

/** Keeps `path.module` the very same string, as providers compare paths as text. */
function modulePathEdits(module: ModuleNode, declaration: Movable, inputs: Ports): TextEdit[] {
  const found: Traversal[] = []
  const collect = (traversal: Traversal): void => {
    if (traversal.root === 'path' && traversal.steps[0]?.key === 'module') found.push(traversal)
  }
  if (declaration.kind === 'local') findTraversals(declaration.expression, [], collect)
  else visitAttributes(declaration.body, ({ expression }) => findTraversals(expression, [], collect))
  return found.map((traversal) => {
    if (!module.parent) return replace(traversal, 'path.root')
    // The references of a declaration leave out those of its destroy-time provisioners.
    if (referencesOf(declaration).some((each) => each.traversal.start === traversal.start))
      return replace(traversal, inputs.add('caller_path', 'path.module'))
    throw new UserError(
      `A destroy-time provisioner reads path.module at ${placeOf(rangeOf(traversal))}, and cannot take the old path from a variable.`,
      'Keep the path in the resource, and read it through self.',
    )
  })
}

/** Keeps a declaration's paths leading where they did, once it is in the folder `dir`. */
export function pathEdits(module: ModuleNode, declaration: Movable, dir: string, inputs: Ports): TextEdit[] {
  const edits = modulePathEdits(module, declaration, inputs)
  const source = declaration.kind === 'module' ? attributeOf(declaration.body, 'source')?.expression : undefined
  if (source?.kind !== 'literal' || module.children.get(declaration.name)?.installed) return edits
  const way = relativePath(dir, joinPath(module.definition?.dir ?? '.', String(source.value)))
  return [...edits, replace(source, JSON.stringify(way === '..' ? '../' : way))]
}
