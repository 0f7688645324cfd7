import { childOf } from '../base/json'
import { placeOf } from '../base/range'
import { beginningsOf, blockAddressOf } from '../config/address'
import type { SourceEdit } from '../edits/compare'
import { overlap } from '../edits/compare'
import { sourcesOf } from '../eval/sources'
import { blankIn, traceOf } from '../eval/value'
import { attributeOf } from '../hcl/ast'
import { rangeOf } from '../hcl/source'
import type { InstanceChange } from '../plan/types'
import type { EditEffect } from '../results/edit'
import { liesOn, type Blame } from './blame'
import { existenceQuestion } from './existence-question'
import type { Facts } from './facts'
import { printOfMarks } from './forms'
import { movesAnything } from './moves'
import type { Past } from './pasts'
import { gives, isBroken, printForBlock } from './prints'
import { argumentNames, isIgnoredIn } from './value-question'

/** An idle edit is tried on this many of the instances that it could reach. */
const MAX_TRIED = 60
const ONLY_STATE = 'It changes only the state.'

/** What wins over the assignment that an edit is in. */
function overriderOf({ model }: Facts, { reach }: Blame, edit: SourceEdit): string | undefined {
  const place = edit.span ?? edit.gap
  const nodes = reach.startsOf(edit).flatMap((address) => model.graph.byAddress.get(address) ?? [])
  const winners = nodes.map(({ declaration, module }): string | undefined => {
    if (declaration?.kind !== 'variable') return undefined
    const isDefault = edit.key.startsWith(`var.${declaration.name}.default`) && edit.path === declaration.span.file.name
    if (module.call) {
      const argument = isDefault ? attributeOf(module.call.body, declaration.name) : undefined
      return argument && placeOf(rangeOf(argument))
    }
    const strongest = model.inputs.assignments.get(declaration.name)?.at(-1)
    if (!strongest || !(isDefault || model.inputs.files.some(({ name }) => name === edit.path))) return undefined
    if ('text' in strongest) return strongest.kind === 'flag' ? 'a -var option' : 'a TF_VAR_ variable'
    return strongest.kind === 'default' || strongest.attribute.file.name === edit.path || overlap(strongest.attribute, place)
      ? undefined
      : placeOf(rangeOf(strongest.attribute))
  })
  return winners.length > 0 && winners.every(Boolean) ? winners[0] : undefined
}

const hasProvisioner = (facts: Facts, change: InstanceChange): boolean =>
  facts.declarationOf(change)?.resource.body.blocks.some(({ type }) => type === 'provisioner') === true

/** Why an edit is part of no change, as far as that is known. */
export function whyIdle(
  facts: Facts,
  blame: Blame,
  edit: SourceEdit,
  baseline: Past | undefined,
): { effect: EditEffect; note: string | undefined } {
  const idle = (note?: string): { effect: EditEffect; note: string | undefined } => ({ effect: 'none', note })
  const overrider = overriderOf(facts, blame, edit)
  if (overrider) return idle(`It is overridden by ${overrider}.`)
  if (!facts.plan.complete) return idle('The plan is partial, and may leave out what it changes.')
  if (/^(moved|import)\b/.test(edit.key) && !edit.span) return idle()
  if (/^moved\b/.test(edit.key)) return idle(movesAnything(facts, edit) ? ONLY_STATE : 'It moves no object in the state.')
  if (/^import\b/.test(edit.key)) return idle(facts.plan.changes.some(({ importing }) => importing) ? ONLY_STATE : undefined)
  if (edit.kind === 'renamed' && edit.holder.kind === 'declaration' && edit.holder.keys.length > 1)
    return idle('Its new name alters no value.')
  if (
    /^(var|output)\.[^.]+\.(description|validation)\b|\.lifecycle\b|\.depends_on\b|^(terraform|check|removed)\b/.test(edit.key) ||
    edit.holder.kind === 'lock'
  )
    return idle()

  const reached: InstanceChange[] = [...blame.reach.blocksOf(edit).keys()].flatMap((block) => facts.instancesOf(block))
  const starts = blame.reach.startsOf(edit)
  const isMovedFrom = ({ previousAddress }: InstanceChange): boolean =>
    previousAddress !== undefined && beginningsOf(blockAddressOf(previousAddress)).some((address) => starts.includes(address))
  if (edit.kind === 'removed' && reached.length === 0 && facts.plan.changes.some(isMovedFrom)) return idle('Its objects are moved.')
  if (reached.length === 0) return idle('No instance uses it.')
  if (/\.(provisioner|connection)\b/.test(edit.key) && reached.every((change) => hasProvisioner(facts, change)))
    return idle('A provisioner runs only when its object is created or destroyed.')
  const [adopted] = reached
  if (edit.kind === 'added' && adopted && reached.every(({ importing }) => importing))
    return reached.every(({ action }) => action === 'no-op')
      ? idle(`${adopted.block} is imported as it stands.`)
      : { effect: 'rides', note: `It describes ${adopted.block}, which is imported.` }
  const undone = blame.undone(edit)
  let isUsed = false
  let needed: string | undefined
  for (const change of reached.slice(0, MAX_TRIED)) {
    for (const name of argumentNames(facts, change, facts.after, undone)) {
      const value = facts.argument(change, name)
      const without = facts.argument(change, name, undone)
      const [now, tried] = [printForBlock(change, value), printForBlock(change, without)]
      isUsed ||= value !== undefined && liesOn(edit.span, sourcesOf(traceOf(value), true))
      if (now === tried && value && without && change.action !== 'no-op' && printOfMarks(value) !== printOfMarks(without))
        return { effect: 'rides', note: `It changes whether ${name} of ${change.address} is marked sensitive.` }
      if (
        isBroken(tried, now) &&
        (change.action === 'update' || change.action === 'replace') &&
        !gives(value, childOf(change.before, name))
      )
        needed ??= `Other edits need it: without it, ${name} of ${change.address} cannot be computed.`
      if (now === tried || (isBroken(tried, now) && change.action !== 'create')) continue
      if (change.action === 'create') return { effect: 'rides', note: `It shapes ${change.address}, which is created for another reason.` }
      if (isIgnoredIn(facts, change, [name], facts.after)) return idle(`${change.block} has ${name} under ignore_changes.`)
      if (
        change.before !== null &&
        typeof change.before === 'object' &&
        !Array.isArray(change.before) &&
        !(value && blankIn(value)) &&
        gives(value, change.before[name])
      )
        return baseline && printForBlock(change, facts.argument(change, name, baseline.evaluator())) === now
          ? idle(`With the other edits, ${name} of ${change.address} comes out the same.`)
          : idle('The state already has it.')
      if (change.action === 'no-op') return idle()
      return { effect: 'changes', note: `It alters ${name} of ${change.address}, though its old value is not the one in the state.` }
    }
  }
  if (needed) return idle(needed)
  // Only arguments were tried, so nothing is known of what a provider or a provisioner takes.
  const reachesProvider = [...blame.reach.blocksOf(edit).keys()].some(
    (address) => facts.model.graph.byAddress.get(address)?.kind === 'provider',
  )
  if (reached.length > MAX_TRIED || reachesProvider || reached.some((change) => hasProvisioner(facts, change))) return idle()
  isUsed ||= reached.some((change) => liesOn(edit.span, existenceQuestion(facts, change).sources(facts.after)))
  return idle(
    isUsed || !edit.isLiteral
      ? 'Every argument that it could reach comes out the same.'
      : 'No argument takes its value: it is overridden, unused or in a branch that is not taken.',
  )
}
