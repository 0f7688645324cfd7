import { groupBy } from '../../base/collections'
import { placeOf } from '../../base/range'
import { referencesOf, type Reference } from '../../config/references'
import { targetOf } from '../../config/target'
import type { Local, Resource } from '../../config/types'
import { expansionAttributeOf } from '../../eval/expansion'
import type { GraphNode } from '../../graph/types'
import { rangeOf } from '../../hcl/source'
import type { Traversal } from '../../hcl/traversal'
import type { RootModel } from '../../model/root-model'
import type { PlanDiagnostic } from '../../plan/messages'
import type { Finding } from '../../results/finding'
import type { Step } from '../../results/step'
import type { RunContext } from '../rule'

const USE_SELF = 'Write self in place of the resource’s own address. It gives the same values and makes no dependency.'
const USE_SELF_OR_MOVE = 'Where an instance means itself, write self. Move a provisioner that needs other instances to a terraform_data.'
const USE_LOCAL = 'Put the value in a local or a variable, and use that in both places.'
const SPLIT = 'Instances of one block cannot build on each other. Split them into separate blocks, or compute the value from the inputs.'

/** Terraform ignores a block's own name in `depends_on`, and has a plain error for it in a condition. */
function ownReferences(declaration: Resource | Local): Reference[] {
  const key = declaration.kind === 'local' ? `local.${declaration.name}` : declaration.key
  return referencesOf(declaration).filter(
    ({ traversal, role }) =>
      (role === 'argument' || role === 'provisioner' || role === 'expansion') &&
      traversal.steps.some((step) => step.key === declaration.name) &&
      targetOf(traversal)?.key === key,
  )
}

/**
 * Where a resource's provisioners and connections name the resource itself.
 * With `count` or `for_each` they may mean another instance, for which `self` is no substitute.
 */
export function selfNamingReferences(resource: Resource): Traversal[] {
  return ownReferences(resource).flatMap(({ role, traversal }) => (role === 'provisioner' ? traversal : []))
}

interface SelfNaming {
  address: string
  references: Reference[]
  isRepeated: boolean
}

function selfNamingOf({ address, kind, declaration }: GraphNode): SelfNaming | undefined {
  if (!declaration || kind === 'trigger' || !(declaration.kind === 'local' || 'type' in declaration)) return undefined
  const references = ownReferences(declaration)
  if (references.length === 0) return undefined
  const isRepeated = declaration.kind !== 'local' && expansionAttributeOf(declaration.body) !== undefined
  return { address, references: references.toSorted((a, b) => a.traversal.start - b.traversal.start), isRepeated }
}

function stepsOf(model: RootModel, { address, references }: SelfNaming): Step[] {
  const byLine = groupBy(references, ({ traversal }) => placeOf(rangeOf(traversal)))
  return Array.from(byLine.values(), (line) => {
    const place = line[0]?.role === 'provisioner' ? `${line[0].argument} in a ${line[0].block?.type} of` : `${line[0]?.argument} in`
    const summary = address.split('.').at(-2) === 'local' ? `${address} uses itself` : `${place} ${address} names the block itself`
    const spans = line.map(({ traversal }) => traversal)
    return { ...model.step(address, summary, spans), edge: { from: address, to: address } }
  })
}

type Verdict = Pick<Finding, 'severity' | 'summary' | 'advice'>

function namesEveryInstance({ traversal }: Reference): boolean {
  return !targetOf(traversal)?.rest[0]?.indexed
}

function verdictOf({ address, references, isRepeated }: SelfNaming): Verdict | undefined {
  const warning = (summary: string, advice: string): Verdict => ({ severity: 'warning', summary, advice })
  if (references.some(({ role }) => role === 'argument')) {
    return isRepeated
      ? warning(`${address} refers to its own instances, which fails unless it has none`, SPLIT)
      : { severity: 'error', summary: `${address} refers to itself`, advice: USE_LOCAL }
  }
  if (references.some(({ role }) => role === 'expansion'))
    return warning(`The number of instances of ${address} depends on the block itself, which recent releases refuse`, USE_LOCAL)
  if (isRepeated && references.some(namesEveryInstance))
    return warning(`A provisioner of ${address} names all its instances, which is a cycle once two are created together`, USE_SELF_OR_MOVE)
  // Terraform drops such references, but from 1.6 on it can overlook one when there are several.
  if (references.length < 2) return undefined
  return warning(
    `${address} names itself while it is provisioned, which can fail as a cycle from Terraform 1.6 on, and in OpenTofu`,
    isRepeated ? USE_SELF_OR_MOVE : USE_SELF,
  )
}

function findingOf(model: RootModel, naming: SelfNaming, verdict: Verdict): Finding {
  const steps = stepsOf(model, naming)
  return { rule: 'self-reference', ...verdict, range: steps[0]?.ranges[0], steps, subject: naming.address }
}

export function selfReferences(model: RootModel): Finding[] {
  return model.graph.nodes.flatMap((node) => {
    const naming = selfNamingOf(node)
    const verdict = naming && verdictOf(naming)
    return verdict ? findingOf(model, naming, verdict) : []
  })
}

export function reportedSelfReference({ summary, range }: PlanDiagnostic, { model }: RunContext): Finding[] {
  if (!range || !/^Self-referen(tial block|cing local value)/.test(summary)) return []
  return selfReferences(model)
    .filter(({ steps }) =>
      steps.some(({ ranges }) => ranges.some(({ filename, start }) => filename === range.filename && start.line === range.start.line)),
    )
    .map((finding) => ({ ...finding, severity: 'error' }))
}

/** Explains a reported cycle whose members all belong to one block: several `instances` of it, or one and the block itself. */
export function cycleWithin(model: RootModel, node: GraphNode, instances: string[]): Finding | undefined {
  const naming = selfNamingOf(node)
  if (!naming) return undefined
  const { address, references, isRepeated } = naming
  const inProvisioners = references.every(({ role }) => role === 'provisioner')
  const isBetweenInstances = instances.length > 1 && references.some(namesEveryInstance)
  const advice = inProvisioners ? (isRepeated ? USE_SELF_OR_MOVE : USE_SELF) : SPLIT
  const summary = isBetweenInstances
    ? `The instances of ${address} wait for each other, because a reference without a constant key waits for all of them`
    : `${address} waits for itself, because it is named in its own ${inProvisioners ? 'provisioners or connections' : 'block'}`
  const history = inProvisioners && !isBetweenInstances ? ' Terraform accepted this up to 1.5; it fails from 1.6 on, and in OpenTofu.' : ''
  const finding = findingOf(model, naming, { severity: 'error', summary, advice: advice + history })
  // Each reference closes the loop by itself, so they are one edit and not alternatives.
  const where = references.length > 1 ? 'in each of these places' : 'here'
  const summaryOfBreak = inProvisioners
    ? `Write self ${where}${isRepeated ? ', if it means this instance' : ''}`
    : `Take the value from outside the block ${where}`
  const remedy = model.step(
    address,
    summaryOfBreak,
    references.map(({ traversal }) => traversal),
  )
  return { ...finding, rule: 'cycle', members: [address], breaks: [remedy] }
}
