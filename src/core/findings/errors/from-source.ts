import { groupBy } from '../../base/collections'
import type { Declaration } from '../../config/types'
import { ONLY_IN } from '../../eval/calls'
import { Evaluator, type World } from '../../eval/evaluator'
import { declarationsIn, failuresOf, scopesOf, type Failure, type Search } from '../../eval/failures'
import { FILE_FUNCTION } from '../../eval/file-functions'
import { withInstances } from '../../eval/instances-world'
import { sourceWorld } from '../../eval/source-world'
import { blankIn } from '../../eval/value'
import { STATIC_WORLD } from '../../eval/worlds'
import { spanKey } from '../../explain/reason'
import { visit } from '../../hcl/ast'
import { traversalOf } from '../../hcl/traversal'
import type { RootModel } from '../../model/root-model'
import type { Finding } from '../../results/finding'
import { findingFor } from './tell'

/** Findings are sought on every keystroke, so the search ends after this many expressions. */
const BUDGET = 50_000
const MAX_INSTANCES = 100
const MAX_FINDINGS = 20

export const placeKey = ({ kind, span, places = [] }: Failure): string => [kind, ...[span, ...places].map(spanKey)].join(' ')

/** The `unknown-output` rule tells these. */
export function namesMissingOutput({ fault }: Failure): boolean {
  if (fault?.node.kind !== 'get' || fault.operands[0]?.value.type !== 'map') return false
  const { source } = fault.node
  const call = traversalOf(source.kind === 'index' ? source.source : source)
  return call?.root === 'module' && call.steps.length === 1 && (source.kind === 'index' ? source.source : source).end === call.steps[0]?.end
}

/** Leaves out what may come right before a plan, or rests on something that is not computed. */
function isProven(failure: Failure): boolean {
  const { kind, fault, operands } = failure
  let needsMore = false
  // A build may yet write the file, and the other product may be the one to run.
  if (fault?.kind === 'call')
    visit(fault.node, (node) => {
      const counts = node === fault.node || (fault.node.kind === 'call' && fault.node.name === 'try')
      needsMore ||= counts && node.kind === 'call' && (FILE_FUNCTION.test(node.name) || ONLY_IN.has(node.name))
    })
  if (needsMore || namesMissingOutput(failure)) return false
  if (kind === 'condition' || kind === 'validation' || kind === 'key') return true
  // An empty list may have been made a set by a branch whose type is not known.
  if (kind === 'expansion') return operands.every(({ value }) => value.type !== 'list' || value.items.length > 0)
  return operands.every(({ value }) => !blankIn(value))
}

/** An unused provider is never configured, a check's errors are warnings, and JSON hides its dynamic blocks among arguments. */
function stopsPlan(declaration: Declaration): boolean {
  const { file } = declaration.span
  if (declaration.kind === 'provider' || declaration.kind === 'action') return false
  return !('check' in declaration) || !(declaration.check || (file.name.endsWith('.json') && file.text.includes('"dynamic"')))
}

/** The errors that the source proves. One that rests on a value that a flag could replace is a warning. */
export function failingExpressions(model: RootModel): Finding[] {
  const { configuration, inputs, options } = model
  if (model.diagnostics.some(({ severity }) => severity === 'error')) return []
  const searchOver = (world: World): Search => ({
    // The hash of an archive would be slow to compute.
    evaluator: new Evaluator(configuration, { ...model.source, bytes: undefined }, withInstances(world), BUDGET),
    inputs,
    triesAbsent: false,
    maxInstances: MAX_INSTANCES,
  })
  const given = sourceWorld(inputs, options.workspace)
  const search = searchOver(given)
  const found = configuration.modules.flatMap((module) => {
    const declarations = module.definition && !search.evaluator.isSpent ? declarationsIn(module.definition).filter(stopsPlan) : []
    return (declarations.length > 0 ? scopesOf(search, module) : []).flatMap((scope) =>
      declarations.flatMap((declaration) =>
        (search.evaluator.isSpent ? [] : failuresOf(search, scope, declaration))
          .filter(isProven)
          .map((failure) => ({ failure, module, declaration })),
      ),
    )
  })

  const regardless = searchOver({ ...given, workspace: undefined, input: (...args) => STATIC_WORLD.input(...args) })
  return [...groupBy(found, ({ failure }) => placeKey(failure))].slice(0, MAX_FINDINGS).flatMap(([key, group]): Finding[] => {
    if (!group[0]) return []
    const { failure, module, declaration } = group[0]
    const others = group.map((each) => each.failure)
    const finding = findingFor(model, search.evaluator, failure, others)
    const isCertain = scopesOf(regardless, module).some((scope) =>
      failuresOf(regardless, scope, declaration).some(
        (other) => placeKey(other) === key && (other.kind === 'sensitive' || isProven(other)),
      ),
    )
    return isCertain
      ? [{ ...finding, advice: 'A plan will fail here.' }]
      : [{ ...finding, severity: 'warning', advice: 'A plan will fail here, unless it is given other variables or another workspace.' }]
  })
}
