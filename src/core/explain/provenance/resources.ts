import { cached } from '../../base/collections'
import type { Key } from '../../base/json'
import { blockAddressOf, keySuffix } from '../../config/address'
import type { Resource } from '../../config/types'
import { argumentNamesOf, argumentValue } from '../../eval/body'
import { asString } from '../../eval/convert'
import type { Evaluator } from '../../eval/evaluator'
import { expansionOf, instanceContext, type Expansion } from '../../eval/expansion'
import type { ModuleInstance } from '../../eval/module-instance'
import { keysTraceOf } from '../../eval/outline'
import { allOf, type Source, type Trace } from '../../eval/trace'
import { entriesOf, isBlank, itemsOf, partAt, scalar, shapeOf, traceOf, type Value } from '../../eval/value'
import { parseLoneExpression } from '../../hcl/parse'
import { traversalOf } from '../../hcl/traversal'

type ResourceSource = Extract<Source, { kind: 'attribute' | 'instances' }>

/** What the source says of a resource's attribute, or of which instances it has. */
export interface Behind {
  address: string
  block: string
  resource: Resource | undefined
  expansion?: Expansion | undefined
  traces(): Trace[]
}

interface Found {
  scope: ModuleInstance
  resource: Resource
  key: Key | undefined
  arguments: Map<string, Value | undefined>
}

const found = new WeakMap<Evaluator, Map<string, Found | undefined>>()

function find(evaluator: Evaluator, address: string): Found | undefined {
  const expression = parseLoneExpression(address)
  const traversal = expression && traversalOf(expression)
  if (!traversal) return undefined
  const steps = [{ key: traversal.root, indexed: false }, ...traversal.steps]
  const key = steps.at(-1)?.indexed ? steps.pop()?.key : undefined
  let scope: ModuleInstance | undefined = evaluator.root
  while (steps[0]?.key === 'module') {
    const [, name] = steps.splice(0, 2)
    scope = scope?.child(String(name?.key), steps.at(0)?.indexed ? steps.shift()?.key : undefined)
  }
  const resource = scope?.module.definition?.resources.get(steps.map((step) => step.key).join('.'))
  return scope && resource && { scope, resource, key, arguments: new Map() }
}

/** What decides which elements a collection has: a map's keys, and a set's members, as equal ones merge. */
export function membershipOf(value: Value): Trace {
  if (value.type === 'set') return allOf([shapeOf(value), ...itemsOf(value).map(traceOf)])
  return allOf([keysTraceOf(value), ...entriesOf(value).flatMap(([, { keyTrace }]) => keyTrace ?? [])])
}

export function behindResource(evaluator: Evaluator, source: ResourceSource, allArguments: boolean): Behind {
  const address = source.kind === 'attribute' ? source.instance : source.address + keySuffix(source.key)
  const known = found.get(evaluator) ?? new Map<string, Found | undefined>()
  found.set(evaluator, known)
  const instance = cached(known, address, () => find(evaluator, address))
  const behind = { address, block: blockAddressOf(address), resource: instance?.resource }
  if (!instance) return { ...behind, traces: () => [] }
  if (source.kind === 'attribute') return { ...behind, traces: () => argumentsBehind(evaluator, instance, source, allArguments) }
  const { scope, resource } = instance
  const expansion = evaluator.run(() => expansionOf(resource.body, evaluator.contextOf(scope, resource.key, resource.kind)))
  return { ...behind, expansion, traces: () => (expansion ? [membershipOf(expansion.value)] : []) }
}

/** `terraform_data` hands its `input` back as `output`. */
export function argumentFor({ type }: Resource, attribute: Key | undefined): string {
  return type === 'terraform_data' && attribute === 'output' ? 'input' : String(attribute)
}

const everyArgument = new WeakMap<Found, Trace>()

function argumentsBehind(evaluator: Evaluator, instance: Found, source: Extract<Source, { kind: 'attribute' }>, all: boolean): Trace[] {
  const { scope, resource, key } = instance
  const valueOf = (name: string): Value | undefined =>
    cached(instance.arguments, name, () =>
      evaluator.run(() => argumentValue(resource.body, name, instanceContext(evaluator, scope, resource, key))),
    )
  const [attribute, ...rest] = source.path
  const names = argumentNamesOf(resource.body)
  const name = argumentFor(resource, attribute)
  const argument = names.includes(name) ? valueOf(name) : undefined
  const part = argument && partAt(argument, rest)
  const traces: Trace[] = []
  if (part && source.value === undefined) traces.push(source.unknown || part.type === 'set' ? traceOf(part) : shapeOf(part))
  // With `ignore_changes`, or a provider that rewrites it, the attribute is not what the argument says.
  else if (part && (isBlank(part) || part.type === 'set' || asString(part) === asString(scalar(source.value ?? null, source))))
    traces.push(traceOf(part))
  const isAnswer = resource.kind === 'data' && !part && attribute !== undefined
  if (isAnswer || (all && source.unknown)) {
    const trace = everyArgument.get(instance) ?? allOf(names.flatMap((each) => valueOf(each) ?? []).map(traceOf))
    everyArgument.set(instance, trace)
    traces.push(trace)
  }
  return traces
}
