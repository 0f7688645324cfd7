import { uniqueBy } from '../base/collections'
import type { Range } from '../base/range'
import { listOf } from '../base/words'
import type { ModuleNode } from '../config/types'
import type { Evaluator } from '../eval/evaluator'
import { expansionAttributeOf, expansionOf, keysOf } from '../eval/expansion'
import type { ModuleInstance } from '../eval/module-instance'
import { sourcesOf } from '../eval/sources'
import { Uses } from '../eval/uses'
import { traceOf } from '../eval/value'
import type { Explainer } from '../explain/explain'
import { flowReasons, isUnknownSource } from '../explain/flows'
import { stepsToUse } from '../explain/use-steps'
import type { GraphNode } from '../graph/types'
import type { Attribute, Body } from '../hcl/ast'
import { rangeOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { PlanDiagnostic } from '../plan/messages'
import type { Finding } from '../results/finding'
import type { Step } from '../results/step'
import type { RunContext } from './rule'

const IS_UNKNOWN = /cannot be determined until apply|known only after apply/
const MAX_GUESSES = 4

interface Expanded {
  node: GraphNode
  body: Body
  attribute: Attribute
}

/** Terraform names only the expression, which every call of its module shares. */
function blocksAt({ graph }: RootModel, { filename, start }: Range): Expanded[] {
  return graph.nodes.flatMap((node) => {
    const body = node.declaration && 'body' in node.declaration && !node.address.endsWith(')') ? node.declaration.body : undefined
    const attribute = body && expansionAttributeOf(body)
    if (!body || attribute?.file.name !== filename) return []
    const offset = attribute.file.offsetAt(start)
    return attribute.start <= offset && offset <= attribute.end ? [{ node, body, attribute }] : []
  })
}

function instancesOf(evaluator: Evaluator, { parent, call }: ModuleNode): ModuleInstance[] {
  if (!parent || !call) return [evaluator.root]
  return instancesOf(evaluator, parent).flatMap((scope) => {
    const expansion = evaluator.run(() => expansionOf(call.body, evaluator.contextOf(scope, `module.${call.name}`, 'module')))
    const keys = expansion ? (keysOf(expansion) ?? evaluator.world.moduleKeys(`${scope.prefix}module.${call.name}`) ?? []) : [undefined]
    return keys.flatMap((key) => scope.child(call.name, key) ?? [])
  })
}

type Traced = { subject: string; roots: string[]; steps: Step[] }

function traceInPlan(explainer: Explainer, { node, body, attribute }: Expanded): Traced[] {
  const { facts } = explainer
  const key = node.address.slice(node.module.prefix.length)
  return instancesOf(facts.after, node.module).flatMap((scope) => {
    const expansion = facts.after.run(() => expansionOf(body, facts.after.contextOf(scope, key, node.kind)))
    if (expansion?.value.type !== 'unknown') return []
    const subject = { address: scope.prefix + key, block: node.address, action: undefined }
    const arrival = {
      why: () => `${attribute.name} cannot be worked out before apply`,
      fallback: attribute.nameSpan,
      spans: [attribute.nameSpan],
    }
    const reasons = flowReasons(facts, subject, sourcesOf(traceOf(expansion.value), false).filter(isUnknownSource), arrival, {
      decisive: true,
    })
    return reasons.length > 0 ? [{ subject: subject.address, ...explainer.trace(reasons) }] : []
  })
}

/** Without a plan to say which value is unknown, every resource that reaches the expression is a candidate. */
function guessFromSource(model: RootModel, { node, attribute }: Expanded): Traced[] {
  const candidates = new Uses(model)
    .of(node)
    .flatMap((use) => (use.argument === attribute.name && use.source.kind === 'attribute' ? [{ use, address: use.source.instance }] : []))
  const told = uniqueBy(candidates, ({ address }) => address).slice(0, MAX_GUESSES)
  const steps = told.flatMap(({ use, address }) => {
    const header = model.graph.byAddress.get(address)?.declaration?.header
    return [
      { ...model.step(address, `${address} may not be known until apply`, header ? [header] : []), uncertain: true },
      ...stepsToUse(model, use, address, [attribute.nameSpan]),
    ]
  })
  return told.length > 0 ? [{ subject: node.address, roots: told.map(({ address }) => address), steps }] : []
}

export function unknownExpansion({ summary, detail, range }: PlanDiagnostic, { model, explainer }: RunContext): Finding[] {
  if (!range || !/^Invalid (count|for_each) argument/.test(summary) || !IS_UNKNOWN.test(detail)) return []
  const blocks = blocksAt(model, range)
  const traced = explainer ? blocks.flatMap((block) => traceInPlan(explainer, block)) : []
  const [{ attribute } = { attribute: undefined }] = blocks
  if (!attribute) return []
  return (traced.length > 0 ? traced : blocks.flatMap((block) => guessFromSource(model, block))).map(({ subject, roots, steps }) => {
    const way = steps.some(({ action }) => action === 'read')
      ? 'Let the data source be read during the plan'
      : attribute.name === 'count'
        ? 'Decide it with a value that is known beforehand, such as a bool variable'
        : 'Use keys that are known beforehand, and keep what is unknown in the values'
    return {
      rule: 'unknown-expansion',
      severity: 'error',
      summary: `The ${attribute.name} of ${subject} is unknown because of ${listOf(roots, 2)}`,
      advice: `${way}. Or apply ${listOf(roots, 2)} first, with -target.`,
      range: rangeOf(attribute.expression),
      subject,
      roots,
      steps,
    }
  })
}
