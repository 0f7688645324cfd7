import { UserError } from '../../base/errors'
import type { Key } from '../../base/json'
import { blockAddressOf, keySuffix } from '../../config/address'
import { asString } from '../../eval/convert'
import { sourcesOf } from '../../eval/sources'
import { elementOf, entriesOf, isBlank, itemsOf, keyValue, traceOf, type Value } from '../../eval/value'
import { isIdentifier } from '../../hcl/scanner'
import type { RootModel } from '../../model/root-model'
import { isConcealed } from '../../values/status'

/** Attributes that name a thing, best first. Any other is a setting, which may be unique only by chance. */
const NAMING = [/^name$/i, /^(key|id)$/i, /name$/i, /[_-](key|id)$/i]

interface Choice {
  step: string
  keys: string[][]
  isStrings: boolean
}

function elementsIn(value: Value): Value[] {
  return value.type === 'map' ? entriesOf(value).map(([key, entry]) => keyValue(value, key, entry)) : itemsOf(value)
}

/** The last plan may know such a value, but the plan that creates or replaces its resource does not. */
function isFromResource({ graph }: RootModel, key: Value): boolean {
  return sourcesOf(traceOf(key), false).some(
    ({ source }) => source.kind === 'attribute' && graph.byAddress.get(blockAddressOf(source.instance))?.kind === 'resource',
  )
}

/** Why values cannot be keys. It never quotes one that is sensitive. */
function faultOf(model: RootModel, keys: (Value | undefined)[]): string | undefined {
  const seen = new Set<string>()
  for (const key of keys) {
    if (key && isConcealed(model, key)) return 'is sensitive'
    if (key && isFromResource(model, key)) return 'comes from a resource, and is unknown until that is created'
    if (key && isBlank(key)) return 'is not known'
    const text = key && asString(key)
    if (text === undefined) return 'is not always a string or a number'
    if (seen.has(text)) return `has ${JSON.stringify(text)} twice`
    seen.add(text)
  }
  return undefined
}

function candidatesOf(first: Value): (Key | undefined)[] {
  if (first.type === 'list') return first.items.map((_, index) => index)
  if (first.type !== 'map') return [undefined]
  const rankOf = ([name, value]: [string, Value]): number => {
    const rank = NAMING.findIndex((pattern) => pattern.test(name))
    return rank >= 0 ? rank : NAMING.length + (value.type === 'scalar' && typeof value.scalar === 'string' ? 0 : 1)
  }
  return entriesOf(first)
    .filter(([, value]) => isBlank(value) || (value.type === 'scalar' && typeof value.scalar !== 'boolean'))
    .toSorted((a, b) => rankOf(a) - rankOf(b))
    .map(([name]) => name)
}

/** Finds what names each element of a collection, whose `values` give `sizes` instances in the instances of a module. */
export function chooseKey(model: RootModel, written: string, values: Value[], sizes: number[]): Choice {
  const lists = values.map(elementsIn)
  if (lists.some((items, index) => items.length < (sizes[index] ?? 0)))
    throw new UserError(`The elements of ${written} are not known, so they cannot be keys.`, 'Run a plan, and give each variable a value.')
  const first = lists.flat()[0]
  if (!first) throw new UserError(`${written} is empty, so nothing shows what its keys could be.`, 'Use variables that give it an element.')
  const faults: string[] = []
  for (const name of candidatesOf(first)) {
    const keys = lists.map((items) => items.map((item) => (name === undefined || isBlank(item) ? item : elementOf(item, name))))
    const fault = keys.map((each) => faultOf(model, each)).find(Boolean)
    if (fault)
      faults.push(`${typeof name === 'number' ? keySuffix(name) : (name ?? (fault.startsWith('has') ? 'it' : 'an element'))} ${fault}`)
    else
      return {
        step: name === undefined ? '' : typeof name === 'string' && isIdentifier(name) ? `.${name}` : keySuffix(name),
        keys: keys.map((each, index) => each.slice(0, sizes[index]).map((key) => (key && asString(key)) ?? '')),
        isStrings: lists.flat().every((item) => item.type === 'scalar' && typeof item.scalar === 'string'),
      }
  }
  throw new UserError(
    `Nothing in ${written} can be a key: ${faults.slice(0, 3).join('; ') || 'its elements have no string or number'}.`,
    'A key must be unique, known before the apply, and not sensitive. Give each element such a name.',
  )
}
