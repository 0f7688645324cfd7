import { childOf, type Json, type Key, type Path } from '../base/json'
import { providerOf } from '../config/providers'
import type { Resource } from '../config/types'
import { argumentNamesOf, argumentValue } from '../eval/body'
import type { Evaluator } from '../eval/evaluator'
import { instanceContext } from '../eval/expansion'
import { inheritedArgument, MERGED_WITH_DEFAULTS } from '../eval/inherited'
import type { ModuleInstance } from '../eval/module-instance'
import { allOf, NO_TRACE } from '../eval/trace'
import { ignoredPathsOf } from '../eval/uses'
import { blank, entriesOf, fromJson, isBlank, isNull, map, partAt, scalar, shapeOf, traceOf, type Value } from '../eval/value'
import { BUILT_IN } from './lessons'
import { fieldsOf } from './outcome'

/** One instance of a block, in one version of the source. */
export interface Declared {
  scope: ModuleInstance
  resource: Resource
  index: Key | undefined
}

export interface Arguments extends Map<string, Value> {
  /** Those that are its provider's settings. Some providers apply a new one to the objects that exist, and others do not. */
  inherited?: string[]
}

/** What the source gives an instance, without nulls. `state` tells which of its provider's settings it takes on. */
export function argumentsOf(evaluator: Evaluator, { scope, resource, index }: Declared, state: Json, heedsIgnored = false): Arguments {
  const written = evaluator.run(() => {
    const context = instanceContext(evaluator, scope, resource, index)
    const entries = argumentNamesOf(resource.body).map((name): [string, Value] => [
      name,
      argumentValue(resource.body, name, context) ?? scalar(null, NO_TRACE),
    ])
    return map(entries, NO_TRACE)
  })
  const ignored = heedsIgnored ? ignoredPathsOf(resource, written) : []
  const values: Arguments = new Map(entriesOf(withIgnored(written, state, ignored) ?? written).filter(([, value]) => !isNull(value)))
  // Terraform ignores the whole of an unknown object for one key, but no key of an unknown map, and its type is not at hand.
  for (const [name, ...rest] of resource.type === BUILT_IN ? ignored : []) {
    const value = values.get(String(name))
    const isHidden = value && rest.some((_, depth) => partAt(value, rest.slice(0, depth))?.type === 'unknown')
    if (isHidden) values.set(String(name), blank('opaque', traceOf(value)))
  }
  if (resource.type.startsWith('terraform_')) return values

  const held = fieldsOf(state)
  const inherited = (name: string): Value | undefined => inheritedArgument(evaluator, scope, resource, name)?.value
  for (const [name, { own }] of resource.kind === 'resource' ? MERGED_WITH_DEFAULTS : []) {
    const layers = name in held ? [inherited(name), values.get(own)].filter((layer) => layer !== undefined) : undefined
    if (layers) values.set(name, layers.find(isBlank) ?? map(layers.flatMap(entriesOf), allOf(layers.map(shapeOf))))
  }
  const settings = providerOf(evaluator.configuration, scope.module, resource).block?.body.attributes ?? []
  for (const { name } of settings) {
    const value = PLACE_SETTINGS.has(name) && name in held && !values.has(name) ? inherited(name) : undefined
    if (!value || isNull(value)) continue
    values.set(name, value)
    values.inherited = [...(values.inherited ?? []), name]
  }
  return values
}

/** A provider's other settings, such as `password`, share a name with some resources' arguments only by chance. */
const PLACE_SETTINGS = new Set(['region', 'project', 'zone'])

/** A value with the state's own parts at the paths that `ignore_changes` names. */
function withIgnored(value: Value | undefined, state: Json | undefined, ignored: Path[]): Value | undefined {
  if (ignored.length === 0) return value
  if (ignored.some((path) => path.length === 0)) return state === undefined ? undefined : fromJson(state)
  const partOf = (key: string | number, part: Value | undefined): Value | undefined =>
    withIgnored(
      part,
      childOf(state, key),
      ignored.flatMap(([first, ...rest]) => (String(first) === String(key) ? [rest] : [])),
    )
  if (value?.type === 'list') return { ...value, items: value.items.map((item, index) => partOf(index, item) ?? item) }
  if (value && value.type !== 'map' && !isNull(value)) return value
  const written = value?.type === 'map' ? value.entries : new Map<string, Value>()
  const entries = [...new Set([...written.keys(), ...ignored.map(([key]) => String(key))])].flatMap((key): [string, Value][] => {
    const part = partOf(key, written.get(key))
    return part ? [[key, part]] : []
  })
  return value?.type !== 'map' && entries.length === 0 ? value : { trace: NO_TRACE, ...value, type: 'map', entries: new Map(entries) }
}
