import type { ModuleNode } from '../config/types'
import { childrenOf, type Expression } from '../hcl/ast'
import { textOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { ValueScope } from './scope'
import { siteIn, siteInTemplate, templateIn, type Site } from './sites'
import { slotsIn, type Slot } from './slots'

const pathOf = ({ attribute, blocks }: Slot): string => JSON.stringify([blocks.map(({ type, labels }) => [type, labels]), attribute.name])

/** What is written around an argument in its nested blocks, which is all that tells repeated blocks apart. */
const neighboursOf = ({ attribute, blocks }: Slot): string =>
  JSON.stringify(
    blocks
      .slice(blocks[0]?.type === 'provider' ? 0 : 1)
      .map(({ body }) => body.attributes.flatMap((each) => (each === attribute ? [] : [each.name, textOf(each.expression)]))),
  )

/** A line of a variable file is sought in that file, and any other argument in all of its module. */
function slotsLike(slot: Slot, { parsed, configuration }: RootModel, { prefix }: ModuleNode): Slot[] {
  const files =
    slot.blocks.length === 0 ? [slot.attribute.file] : configuration.modules.find((each) => each.prefix === prefix)?.definition?.files
  const path = pathOf(slot)
  return (files ?? []).flatMap(({ name }) => {
    const body = parsed.get(name)?.body
    const all = body ? [...slotsIn(body, { start: 0, end: Infinity })] : []
    return all.filter((each) => each.attribute.name === slot.attribute.name && pathOf(each) === path)
  })
}

function oldSlot(slot: Slot, module: ModuleNode, today: RootModel, old: RootModel): Slot | undefined {
  let [now, then] = [slotsLike(slot, today, module), slotsLike(slot, old, module)]
  if (now.length > 1 || then.length > 1) {
    const isAlike = (each: Slot): boolean => neighboursOf(each) === neighboursOf(slot)
    ;[now, then] = [now.filter(isAlike), then.filter(isAlike)]
  }
  return now.length === 1 && then.length === 1 ? then[0] : undefined
}

const isUnedited = (node: Expression, old: Expression): boolean => node.kind === old.kind && textOf(node) === textOf(old)

/** The child of `old` that has the place which `child` has in `node`. */
function inSamePlace(node: Expression, child: Expression, old: Expression): Expression | undefined {
  if (isUnedited(node, old) || (node.kind === 'group' && old.kind === 'group')) return childrenOf(old)[childrenOf(node).indexOf(child)]
  if (node.kind === 'object' && old.kind === 'object') {
    const key = node.items.find(({ value }) => value === child)?.key
    if (key?.kind !== 'literal') return undefined
    return old.items.findLast((item) => item.key.kind === 'literal' && String(item.key.value) === String(key.value))?.value
  }
  if (node.kind !== 'for' || old.kind !== 'for' || node.keyName !== old.keyName || node.valueName !== old.valueName) return undefined
  const role = (['collection', 'key', 'value', 'condition'] as const).find((each) => node[each] === child)
  return role && old[role]
}

function chainToSame(node: Expression, within: Expression[]): Expression[] | undefined {
  const last = within.at(-1)!
  if (isUnedited(node, last)) return within
  for (const child of childrenOf(last)) {
    const found = chainToSame(node, [...within, child])
    if (found) return found
  }
  return undefined
}

/** Follows `chain` in the old expression by place, and past an edit by finding what is unedited. */
function oldChain(chain: Expression[], whole: Expression): Expression[] | undefined {
  let [found, isLost] = [[whole], false]
  for (const [index, child] of chain.slice(1).entries()) {
    const placed: Expression | undefined = isLost ? undefined : inSamePlace(chain[index]!, child, found.at(-1)!)
    const next: Expression[] | undefined = placed ? [...found, placed] : chainToSame(child, found)
    ;[found, isLost] = [next ?? found, !next]
  }
  return isLost ? undefined : found
}

/** The same argument of the same declaration in an old version, or the same part of it. */
export function counterpartOf(
  { slot, chain }: Site,
  module: ModuleNode,
  today: RootModel,
  old: ValueScope,
  isPerInstance: boolean,
): Site | undefined {
  const found = slot && oldSlot(slot, module, today, old.model)
  const whole = slot ? found?.attribute.expression : templateIn(old, chain[0]!.file.name)
  const within = whole && oldChain(chain, whole)
  return within && (found ? siteIn(old, found, within, () => isPerInstance) : siteInTemplate(old, within))
}
