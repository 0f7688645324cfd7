import { UserError } from '../../base/errors'
import { placeOf } from '../../base/range'
import { isOverride } from '../../config/module-files'
import type { ModuleNode } from '../../config/types'
import type { Use } from '../../config/uses'
import { attributeOf, type Block } from '../../hcl/ast'
import { rangeOf } from '../../hcl/source'
import type { RootModel } from '../../model/root-model'
import { descendantsOf } from './providers'
import { keyOf, type Movable } from './selection'

function isOverridden(model: RootModel, { definition }: ModuleNode, declaration: Movable): boolean {
  if (declaration.kind !== 'local') return declaration.body !== declaration.block.body
  const blocks = (definition?.files ?? []).flatMap(({ name }): Block[] =>
    isOverride(name) ? (model.parsed.get(name)?.body.blocks ?? []) : [],
  )
  return blocks.some(({ type, body }) => type === 'locals' && attributeOf(body, declaration.name))
}

/** Throws for a declaration that would not mean the same in another module. */
export function requireMovable(model: RootModel, module: ModuleNode, declaration: Movable): void {
  const key = keyOf(declaration)
  if (isOverridden(model, module, declaration))
    throw new UserError(`An override file changes ${key}, and would not follow it.`, 'Merge the override into the block first.')
  if (declaration.kind === 'local') return
  const chosen = declaration.kind === 'module' ? declaration.providers.map(({ inParent }) => inParent) : [declaration.provider]
  if (chosen.some((provider) => provider?.span.file.text[provider.span.end - 1] === ']'))
    throw new UserError(
      `${key} chooses among the instances of a provider, which cannot all be passed to a module.`,
      `Leave ${key} out of the selection.`,
    )
}

/** Throws for a reference that cannot pass through a variable or an output. */
export function requireCrossable(module: ModuleNode, { role, target, traversal, holder }: Use, isInward: boolean): void {
  const advice = 'Select both blocks, or neither.'
  if (role === 'replace_triggered_by')
    throw new UserError(
      `replace_triggered_by at ${placeOf(rangeOf(traversal))} names ${target.key}, and cannot reach into another module.`,
      advice,
    )
  if (target.kind === 'action')
    throw new UserError(
      `${placeOf(rangeOf(traversal))} triggers ${target.key}, which must be in the same module.`,
      'Leave that block out of the selection.',
    )
  const reads = (each: ModuleNode): boolean => [...(each.definition?.resources.values() ?? [])].some(({ kind }) => kind === 'data')
  const defers = holder?.kind === 'data' || (holder?.kind === 'module' && descendantsOf(module.children.get(holder.name)).some(reads))
  if (role === 'depends_on' && isInward && defers)
    throw new UserError(
      `depends_on at ${placeOf(rangeOf(traversal))} holds back a data source until ${target.key} is applied, which it would not do from inside a module.`,
      advice,
    )
}
