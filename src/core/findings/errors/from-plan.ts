import { cached, once } from '../../base/collections'
import type { Range } from '../../base/range'
import type { Declaration, ModuleNode } from '../../config/types'
import type { Evaluator } from '../../eval/evaluator'
import { declarationsIn, failuresOf, keyOf, scopesOf, type Failure, type Search } from '../../eval/failures'
import { sourcesOf } from '../../eval/sources'
import { shapeOf, traceOf } from '../../eval/value'
import { attributeOf } from '../../hcl/ast'
import { rangeOf, type Span } from '../../hcl/source'
import type { RootModel } from '../../model/root-model'
import { instanceAt } from '../../plan/instance-address'
import type { PlanDiagnostic } from '../../plan/messages'
import type { Finding } from '../../results/finding'
import type { RunContext } from '../rule'
import { evaluatorFor, withEdits } from './edits'
import { namesMissingOutput, placeKey } from './from-source'
import { findingFor, statement } from './tell'
import { masked, withTerraformWords } from './wording'

const MAX_INSTANCES = 2000

/** A failure of ours is Terraform's only if it is at the same place and of the same sort. */
const SUMMARIES: Record<Failure['kind'], RegExp> = {
  key: /^(Invalid index|Unsupported attribute|Missing map element|Attempt to )/,
  call: /function|^Invalid expanding argument/,
  duplicate: /^Duplicate object key/,
  operand:
    /^(Invalid (operand|template interpolation|object key|'for' condition|index)|Operation failed|Null |Incorrect (condition|key) type|Iteration over|Unsupported attribute|Attempt to |Condition is null|Splat of null)/,
  condition: /condition failed/,
  validation: /^Invalid value for variable/,
  type: /^Invalid value for (input variable|module argument)/,
  expansion: /^Invalid (count|for_each|enabled|dynamic for_each) /,
  sensitive: /^(Invalid for_each argument|Output refers to sensitive)/,
}

export function holds(span: Span, { filename, start }: Range): boolean {
  if (span.file.name !== filename) return false
  const offset = span.file.offsetAt(start)
  return span.start <= offset && offset < span.end
}

function isReported(failure: Failure, { summary, detail, range }: PlanDiagnostic): boolean {
  const { kind, span, places = [], rule } = failure
  if (!range || !SUMMARIES[kind].test(summary) || namesMissingOutput(failure)) return false
  if (![span, ...places].some((place) => holds(place, range))) return false
  if (kind === 'sensitive' || kind === 'expansion') return /sensitive/i.test(detail) === (kind === 'sensitive')
  return kind !== 'validation' || !rule || new RegExp(`validation rule at .*:${rangeOf(rule.header).start.line},`).test(detail)
}

/** Every call of a module shares its text, and a variable is also written where it is given a value. */
function declarationsAt({ configuration, inputs }: RootModel, range: Range): { module: ModuleNode; declaration: Declaration }[] {
  return configuration.modules.flatMap((module) => {
    const givers = ({ kind, name }: Declaration): Span[] => {
      if (kind !== 'variable') return []
      if (module.call) return [attributeOf(module.call.body, name) ?? []].flat()
      return (inputs.assignments.get(name) ?? []).flatMap((assignment) => ('attribute' in assignment ? assignment.attribute : []))
    }
    const isAt = (declaration: Declaration): boolean =>
      [
        declaration.span,
        // An override's arguments lie outside the block's own span.
        ...(declaration.kind === 'local' ? [] : [...declaration.body.attributes, ...declaration.body.blocks]),
        ...givers(declaration),
      ].some((span) => holds(span, range))
    return (module.definition ? declarationsIn(module.definition).filter(isAt) : []).map((declaration) => ({ module, declaration }))
  })
}

function failuresIn(model: RootModel, evaluator: Evaluator, module: ModuleNode, declaration: Declaration): Failure[] {
  const search: Search = { evaluator, inputs: model.inputs, triesAbsent: true, maxInstances: MAX_INSTANCES }
  return scopesOf(search, module).flatMap((scope) => failuresOf(search, scope, declaration))
}

function resourcesBehind({ operands }: Failure): string[] {
  const sources = operands.flatMap(({ value, shapeOnly }) => sourcesOf(shapeOnly ? shapeOf(value) : traceOf(value), true))
  return [...new Set(sources.flatMap(({ source }) => (source.kind === 'attribute' ? (instanceAt(source.instance)?.block ?? []) : [])))]
}

/** Most errors name no instance, but the values that they list, such as `count.index is 4`, tell which one is meant. */
function likeliest(model: RootModel, failures: Failure[], { detail, values }: PlanDiagnostic): Failure | undefined {
  const fit = ({ address, operands }: Failure): number =>
    Number(detail.includes(address)) + operands.filter((operand) => values.includes(statement(model, operand))).length
  const fits = failures.map(fit)
  return failures[fits.indexOf(fits.reduce((a, b) => Math.max(a, b), 0))]
}

/** Finds each of Terraform's errors again by evaluating what it points at. One that does not recur is left as Terraform told it. */
export function errorTracer(context: RunContext): (diagnostic: PlanDiagnostic) => Finding[] {
  const { model } = context
  const evaluator = once(() => evaluatorFor(context, model))
  const located = new Map<string, Failure[]>()
  const told = new Map<string, Finding>()
  return (diagnostic) => {
    const candidates = (diagnostic.range ? declarationsAt(model, diagnostic.range) : []).flatMap(({ module, declaration }) => {
      const block = module.prefix + keyOf(declaration)
      return cached(located, block, () => failuresIn(model, evaluator(), module, declaration))
        .filter((failure) => isReported(failure, diagnostic))
        .map((failure) => ({ failure, module, declaration, block }))
    })
    const found = candidates.find(({ failure }) => failure.address === diagnostic.address) ?? candidates[0]
    if (!found) return []
    const { failure, module, declaration, block } = found
    const failsIn = (version: RootModel, over: Evaluator): boolean => {
      const same = version.configuration.modules.find(({ address }) => address === module.address)
      const former = same?.definition && declarationsIn(same.definition).find((each) => keyOf(each) === keyOf(declaration))
      const failures = same && former ? failuresIn(version, over, same, former) : []
      return failures.some(({ kind, argument }) => kind === failure.kind && argument === failure.argument)
    }
    return [
      cached(told, placeKey(failure), () => {
        const others = candidates.map((each) => each.failure).filter((other) => placeKey(other) === placeKey(failure))
        const meant = failure.address === diagnostic.address ? failure : (likeliest(model, others, diagnostic) ?? failure)
        const finding = withEdits(
          findingFor(model, evaluator(), meant, others),
          context,
          evaluator(),
          block,
          failsIn,
          resourcesBehind(meant),
        )
        const readsSecret = others.some(({ operands }) => operands.some(({ value }) => model.hides(value)))
        return withTerraformWords(finding, masked(model, diagnostic, readsSecret))
      }),
    ]
  }
}
