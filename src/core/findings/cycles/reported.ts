import { uniqueBy } from '../../base/collections'
import { listOf } from '../../base/words'
import { plainAddress } from '../../graph/describe'
import type { PlanDiagnostic } from '../../plan/messages'
import type { Finding } from '../../results/finding'
import type { Step } from '../../results/step'
import type { RunContext } from '../rule'
import { rankBreaks } from './breaks'
import { explainTangle, MAX_NAMED, tanglesOf, waitingSummary } from './configured'
import { describeMember, isDestroy, parseCycles, type Member } from './error-text'
import { rebuildLoop, type Wait } from './rebuild'
import { cycleWithin } from './self-reference'

const IN_TWO_STEPS = 'Apply the change in two steps, so that the destruction and the other changes are not in one plan.'

function addressesOf(members: Member[]): string[] {
  return [...new Set(members.map(({ address }) => address).filter(Boolean))]
}

function withinOneBlock(members: Member[], { model }: RunContext): Finding | undefined {
  const node = model.graph.byAddress.get(members[0]?.block ?? '')
  if (!node || members.some((member) => member.block !== node.address || isDestroy(member))) return undefined
  const instances = addressesOf(members).filter((address) => address.endsWith(']'))
  return cycleWithin(model, node, instances)
}

/** A destruction that comes last conflicts with a replacement whose destruction comes first. */
function lifecycleBreaks(loop: Wait[]): Step[] {
  if (!loop.some(({ cause }) => cause === 'create_before_destroy')) return []
  return loop
    .filter(({ from, to, cause }) => cause === 'state' && from.address === to.address && !isDestroy(from))
    .map(({ from, step }) => ({
      ...step(),
      summary: `Set create_before_destroy on ${from.block} for this apply, if two of it can exist at once: its replacement then waits for no destruction`,
    }))
}

function explainLoop(loop: Wait[], { model }: RunContext): Finding {
  const members = addressesOf(loop.map(({ from }) => from))
  const steps = loop.map(({ step }) => step())
  const edges = loop.flatMap(({ edge }) => edge ?? [])
  const breaks = [...lifecycleBreaks(loop), ...rankBreaks(model, edges).map(({ step }) => step)]
  const hasChecks = loop.some(({ cause }) => cause === 'checks')
  const destroys = loop.some(({ from }) => isDestroy(from))
  const reason = hasChecks
    ? ', because a check block reads its data after every resource'
    : destroys
      ? ', through the order of destruction'
      : ''
  const advice = [
    destroys && IN_TWO_STEPS,
    hasChecks && 'Move the data source out of its check block, or the check out of the module that is waited for.',
  ].filter(Boolean)
  const [best] = breaks
  if (best) advice.push(advice.length > 0 ? `Or ${best.summary.replace(/^./, (letter) => letter.toLowerCase())}.` : `${best.summary}.`)
  return {
    rule: 'cycle',
    severity: 'error',
    summary: waitingSummary(members) + reason,
    advice: advice.join(' '),
    range: steps.flatMap(({ ranges }) => ranges)[0],
    steps,
    subject: members[0],
    members,
    breaks,
  }
}

function listMembers(listed: Member[], { model }: RunContext): Finding {
  const members = addressesOf(listed).toSorted()
  const steps = uniqueBy(listed, describeMember)
    .filter(({ address }) => address)
    .toSorted((a, b) => a.address.localeCompare(b.address, 'en'))
    .map((member) => {
      const header = model.graph.byAddress.get(member.block)?.declaration?.header
      return model.step(member.address, `The cycle includes ${describeMember(member)}`, header ? [header] : [])
    })
  return {
    rule: 'cycle',
    severity: 'error',
    summary: `The plan reports a cycle among ${listOf(members, MAX_NAMED)}, but Whyform cannot rebuild the loop`,
    advice: `The members are listed by name, not in the order in which they wait. ${listed.some(isDestroy) ? `Destructions are ordered by dependencies that state recorded. ${IN_TWO_STEPS}` : 'Look for references and depends_on entries between them.'}`,
    range: steps.flatMap(({ ranges }) => ranges)[0],
    steps,
    subject: members[0],
    members,
    breaks: [],
  }
}

function explainCycle(members: Member[], context: RunContext): Finding[] {
  const { model } = context
  const named = new Set(members.map(({ block }) => block))
  // Terraform stops at a loop in the configuration before it orders instances or destructions.
  const configured = members.some(isDestroy)
    ? []
    : tanglesOf(model.graph).filter((tangle) => tangle.some(({ from }) => from.kind !== 'module' && named.has(plainAddress(from))))
  if (configured.length > 0) return configured.flatMap((tangle) => explainTangle(model, tangle))
  const own = withinOneBlock(members, context)
  if (own) return [own]
  const loop = rebuildLoop(members, context)
  return [loop ? explainLoop(loop, context) : listMembers(members, context)]
}

export function reportedCycles({ summary, detail }: PlanDiagnostic, context: RunContext): Finding[] {
  return parseCycles(`${summary}\n${detail}`).flatMap((members) => explainCycle(members, context))
}
