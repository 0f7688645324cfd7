import { uniqueBy } from '../../base/collections'
import { hopsIn, sourcesOf } from '../../eval/sources'
import type { Owner } from '../../eval/trace'
import { traceOf, type Value } from '../../eval/value'
import { showPath } from '../../explain/show'
import { attributeOf, constantOf, visit, visitAttributes, type Expression } from '../../hcl/ast'
import { encloses, type Span } from '../../hcl/source'
import type { RootModel } from '../../model/root-model'
import type { Step } from '../../results/step'

interface Place {
  owner: Owner
  span: Span
}

/** The innermost call of a function around a place. */
function callAround({ graph }: RootModel, { owner, span }: Place, name: string): Span | undefined {
  const node = graph.byAddress.get(owner.block)
  let found: Span | undefined
  const search = (expression: Expression): void =>
    visit(expression, (part) => {
      if (part.kind === 'call' && part.name === name && encloses(part, span)) found = part
    })
  // A variable's value is written in the call of its module.
  for (const declaration of [node?.declaration, owner.kind === 'variable' ? node?.module.call : undefined]) {
    if (declaration?.kind === 'local') search(declaration.expression)
    else if (declaration) visitAttributes(declaration.body, ({ expression }) => search(expression))
  }
  return found
}

function markAt(model: RootModel, place: Place): Step | undefined {
  const { address, block } = place.owner
  const declaration = model.graph.byAddress.get(block)?.declaration
  const isDeclared =
    (declaration?.kind === 'variable' || declaration?.kind === 'output') && String(constantOf(declaration.body, 'sensitive')) === 'true'
  if (isDeclared)
    return model.step(address, `${address} is declared sensitive`, [attributeOf(declaration.body, 'sensitive') ?? declaration.header])
  const call = callAround(model, place, 'sensitive')
  return call && model.step(address, `${address} marks it with sensitive()`, [call])
}

/** Where a value became sensitive, and the references that carry the mark on. */
export function whereMarked(model: RootModel, value: Value): Step[] {
  const found = sourcesOf(traceOf(value), true)
  const passing = (places: Place[]): Step[] =>
    places.map(({ owner, span }) => model.step(owner.address, `${owner.address} takes the mark with the value`, [span]))
  const steps = found.flatMap(({ source, hops }) => {
    const way: Place[] = [...('owner' in source ? [source] : []), ...hopsIn(hops)]
    const lifted = way.findLastIndex((place) => callAround(model, place, 'nonsensitive'))
    for (const [index, place] of way.entries()) {
      const mark = index > lifted && markAt(model, place)
      if (mark) return [mark, ...passing(way.slice(index + 1, -1))]
    }
    // With no other origin, the mark can only have come with the attribute.
    if (source.kind !== 'attribute' || found.some((other) => other.source !== source && other.source.kind !== 'literal')) return []
    const header = model.graph.byAddress.get(source.instance.replace(/\[[^\]]*\]/g, ''))?.declaration?.header
    const origin = model.step(source.instance, `${showPath(source.path)} of ${source.instance} is sensitive`, header ? [header] : [])
    return lifted < 0 ? [origin, ...passing(way.slice(0, -1))] : []
  })
  return uniqueBy(steps, ({ summary, ranges }) => JSON.stringify([summary, ranges]))
}
