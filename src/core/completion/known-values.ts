import { entriesOf, isBlank, itemsOf, routed, type Value } from '../eval/value'
import type { Expression } from '../hcl/ast'
import { valueIn, type Occurrence } from '../values/frames'
import { readersOf, siteIn, siteInTemplate } from '../values/sites'
import { isConcealed } from '../values/status'
import { scopeOf } from '../values/subject'
import type { Place } from './place'

/** Instances and elements are mostly alike, so a few of them give the keys. */
const SAMPLES = 12

function sample<Item>(items: Iterable<Item>): Item[] {
  const taken: Item[] = []
  for (const item of items) if (taken.push(item) === SAMPLES) break
  return taken
}

/** The values that may be looked into: an opaque one gives those that it is known to be one of. */
function revealed(place: Place, value: Value): Value[] {
  if (isConcealed(place.model, value)) return []
  if (value.outline?.kind === 'one-of') return value.outline.candidates.flatMap((each) => revealed(place, routed(each, value.route)))
  return isBlank(value) ? [] : [value]
}

function occurrencesOf(place: Place, expression: Expression): Iterable<Occurrence> {
  const { model, facts, file, blocks, loops, argument = '' } = place
  const span = { file, start: place.offset, end: place.offset }
  const chain = loops.reduceRight(
    (inner, loop): Expression[] => [
      { kind: 'for', ...span, ...loop, key: undefined, value: inner[0]!, condition: undefined, grouped: false },
      ...inner,
    ],
    [{ kind: 'group', ...span, inner: expression }],
  )
  const scope = scopeOf(model, facts)
  if (place.kind === 'template') return siteInTemplate(scope, chain).occurrences()
  const written = blocks.at(-1)?.body.attributes.find(({ name }) => name === argument)
  const attribute = written ?? { ...span, name: argument, nameSpan: span, expression }
  return siteIn(scope, { attribute, blocks }, chain).occurrences()
}

/** What an expression would give if it stood at the cursor, in some of its instances. Nothing that is sensitive. */
export function valuesAt(place: Place, expression: Expression): Value[] {
  const open = sample(occurrencesOf(place, expression)).filter(({ isSecret }) => !isSecret)
  const values = open.flatMap(({ context }) => revealed(place, valueIn(expression, context)))
  // What follows a splat applies to each element.
  return expression.kind === 'splat' ? values.flatMap((all) => sample(itemsOf(all)).flatMap((item) => revealed(place, item))) : values
}

export function keysOf(values: Value[]): string[] {
  return [...new Set(values.flatMap((value) => entriesOf(value).map(([key]) => key)))]
}

/** The names that the calls of `templatefile` give to the template at the cursor. */
export function templateVariables(place: Place): string[] {
  const readers = sample(readersOf(scopeOf(place.model, place.facts), place.file.name))
  return keysOf(readers.flatMap(({ call, outer }) => revealed(place, valueIn(call.args[1]!, outer.context))))
}
