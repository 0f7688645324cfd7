import { uniqueBy } from '../../base/collections'
import { listOf, plural } from '../../base/words'
import { asString } from '../../eval/convert'
import type { Evaluator } from '../../eval/evaluator'
import type { Failure } from '../../eval/failures'
import type { Operand } from '../../eval/faults'
import { blankIn, isBlank, toJson, type Value } from '../../eval/value'
import { whereFrom } from '../../explain/provenance'
import { showPair } from '../../explain/show'
import { rangeOf, type Span } from '../../hcl/source'
import type { RootModel } from '../../model/root-model'
import type { Finding } from '../../results/finding'
import type { Step } from '../../results/step'
import { MASK } from '../../secrets/secrets'
import { whereMarked } from './sensitivity'

export const RULE = 'failing-expression'

const MAX_QUOTED = 60
const MAX_OPERANDS = 4
const MAX_KEYS = 5

function quote({ secrets }: RootModel, span: Span): string {
  const text = secrets.maskSpan(span).replace(/\s+/g, ' ')
  return text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text
}

/** What follows "is". */
function shown(model: RootModel, value: Value, shapeOnly = false): string {
  if (isBlank(value)) return value.type === 'unknown' ? 'known after apply' : 'not computed'
  if (model.hides(value)) return MASK
  if (value.type !== 'scalar' && (shapeOnly || blankIn(value))) {
    if (value.type !== 'map')
      return value.items.length === 0 ? `an empty ${value.type}` : `a ${value.type} of ${plural(value.items.length, 'element')}`
    const keys = Array.from(value.entries.keys(), (key) => JSON.stringify(model.secrets.mask(key)))
    return keys.length === 0 ? 'an empty map' : `a map with ${listOf(keys, MAX_KEYS)}`
  }
  return showPair(undefined, toJson(value), false, model.secrets).after ?? 'null'
}

const isWritten = ({ span, name }: Operand): boolean => !name && 'kind' in span && span.kind === 'literal'

export function statement(model: RootModel, { span, value, name, shapeOnly }: Operand): string {
  const subject = name === undefined ? quote(model, span) : model.hides(value) ? name.replace(/\[.*/s, '') : model.secrets.mask(name)
  return `${subject} is ${shown(model, value, shapeOnly)}`
}

function headline(model: RootModel, { kind, span, argument, operands, fault, tests = [] }: Failure): string {
  const [first] = operands
  const told = operands.filter((each) => !isWritten(each) && !isBlank(each.value) && quote(model, each.span) !== shown(model, each.value))
  const facts = [...new Set(told.map((each) => statement(model, each)))]
  const because = facts.length > 0 ? `, as ${listOf(facts, 3)}` : ''
  const key = fault?.key && shown(model, fault.key)
  if (kind === 'key' && first && fault?.key && asString(fault.key) !== undefined)
    return `${statement(model, first)}, so it has no ${'items' in first.value && /^\d/.test(key ?? '') ? 'element' : 'key'} ${key}`
  if (kind === 'duplicate') return `two elements give the key ${key}`
  if (kind === 'sensitive') return `${argument === 'value' ? 'the output' : argument} holds a sensitive value`
  if (kind === 'type' && first) return `${statement(model, first)}, which does not fit ${quote(model, span)}`
  if (kind === 'expansion' && first) return `${argument} cannot be used, as ${statement(model, first)}`
  const verdicts = [...new Set(tests.map(({ node, holds }) => `${quote(model, node)} is ${holds}`))]
  if (verdicts.length > 0) return listOf(verdicts, 2) + (facts.every((fact) => verdicts.includes(fact)) ? '' : because)
  return `${fault?.node.kind === 'call' ? `${fault.node.name}()` : quote(model, span)} fails${because}`
}

export function distinctSteps(steps: Step[]): Step[] {
  return uniqueBy(steps, ({ summary, ranges }) => JSON.stringify([summary, ranges]))
}

/** One finding for a failure. `others` are the instances that fail at the same place. */
export function findingFor(model: RootModel, evaluator: Evaluator, failure: Failure, others: Failure[]): Finding {
  const { kind, address, span, argument, operands, places = [], tests = [] } = failure
  const traced = operands.filter((operand) => !isWritten(operand) && !isBlank(operand.value)).slice(0, MAX_OPERANDS)
  const origins =
    kind === 'sensitive'
      ? operands.flatMap(({ value }) => evaluator.run(() => whereMarked(model, value)))
      : traced.flatMap(({ value, shapeOnly = false }) => whereFrom(model, evaluator, value, { shapeOnly }))
  const words = headline(model, failure)
  const rest = [...new Set(others.map((other) => other.address))].filter((other) => other !== address)
  const where = tests.length > 0 ? `The ${argument} of ${address} fails` : `In ${address}`
  const last = model.step(address, `${where}: ${words}`, tests.length > 0 ? [...new Set(tests.map(({ node }) => node))] : [span])
  return {
    rule: RULE,
    severity: 'error',
    summary: model.secrets.mask(`${where}: ${words}`),
    advice: '',
    range: rangeOf(places[0] ?? span),
    subject: address,
    // Two equal keys mostly come by one way, which is told after both of their origins.
    steps: [
      ...(kind === 'duplicate' ? distinctSteps(origins.toReversed()).toReversed() : distinctSteps(origins)),
      rest.length > 0 ? { ...last, note: `It also fails for ${listOf(rest, 3)}.` } : last,
    ],
    failsAt: rangeOf(span),
  }
}
