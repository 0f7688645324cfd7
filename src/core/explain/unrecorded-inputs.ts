import { isChosenFile } from '../config/options'
import { asString } from '../eval/convert'
import type { Found } from '../eval/sources'
import { isNull } from '../eval/value'
import { PATH_ARGUMENTS } from '../roots/handed-paths'
import type { Facts } from './facts'

// No version of the source shows which options an apply was given, what it left out, or what a provider read from the disk.

/** The root variable whose default, or whose line in a variables file, a value starts from. */
export function variableOf({ source }: Found): string | undefined {
  return source.kind === 'literal' && source.owner.block.startsWith('var.') ? source.owner.block : undefined
}

/** The file that a value is written in, if only a `-var-file` option makes Terraform read it. */
export function chosenFileOf({ model }: Facts, { source }: Found): string | undefined {
  const name = source.kind === 'literal' ? source.span.file.name : undefined
  return isChosenFile(model.options, name) ? name : undefined
}

/** Whether a source is an attribute of a managed resource that the plan leaves as it is. */
export function isSettled(facts: Facts, { source }: Found): boolean {
  const instance = source.kind === 'attribute' ? facts.plan.priorState.get(source.instance) : undefined
  return instance !== undefined && !instance.key.startsWith('data.') && facts.changesBehind(source).length === 0
}

/** For a data source that reads files or runs a program: why an edit cannot be ruled out. */
export function uncomparedBy(facts: Facts, address: string): string | undefined {
  const instance = facts.plan.priorState.get(address)
  const type = instance && facts.declarationOf(instance)?.resource.type
  if (!instance || !type) return undefined
  if (type === 'external') return 'It runs a program. Whyform does not compare that or what it reads, so either may have been edited.'
  for (const name of PATH_ARGUMENTS.get(type) ?? []) {
    const value = facts.argument(instance, name)
    if (!value || isNull(value)) continue
    const path = facts.model.hides(value, []) ? undefined : asString(value)
    return `Its provider reads ${path ?? `its ${name}`} from the disk. Whyform does not compare that, so it may have been edited.`
  }
  return undefined
}
