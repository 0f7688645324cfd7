import type { Key } from '../base/json'
import { argumentNamesOf, argumentValue } from '../eval/body'
import type { Evaluator } from '../eval/evaluator'
import { expansionOf, instanceContext, keysOf } from '../eval/expansion'
import { holdsSecret } from '../eval/marks'
import type { ModuleInstance } from '../eval/module-instance'
import { outputValue } from '../eval/named'
import type { Hop, Owner, Source, Trace } from '../eval/trace'
import { traceOf, type Value } from '../eval/value'
import { walk, type Walker } from '../eval/walk'
import { attributeOf, blockTypeOf, type Body } from '../hcl/ast'
import type { Span } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Step } from '../results/step'
import { headOf } from './provenance/citations'
import { behindResource, membershipOf } from './provenance/resources'
import type { Sought } from './provenance/sought'
import { newStation, type Station } from './provenance/stations'
import { Teller } from './provenance/telling'

/** An argument of an instance, or an output, that a value reaches. */
export interface ValueUse {
  address: string
  /** `value` for an output. It may be `count` or `for_each`. */
  argument: string
  /** From the value to the argument. */
  steps: () => Step[]
}

interface Consumer {
  address: string
  argument: string
  span: Span
  trace: Trace
}

/** The arguments and outputs whose value holds what is sought, or is chosen by it. */
export function usesOf(model: RootModel, evaluator: Evaluator, sought: Sought): ValueUse[] {
  const barren: Barren = [new Set(), new Set()]
  const uses: ValueUse[] = []
  for (const { address, argument, span, trace } of consumersIn(evaluator, evaluator.root)) {
    const way = wayTo(evaluator, sought, trace, barren)
    if (!way) continue
    const what = argument === 'value' && /(^|\.)output\.[^.]+$/.test(address) ? address : `${argument} of ${address}`
    const steps = (): Step[] => {
      const teller = new Teller(model, evaluator, model.hides({ type: 'opaque', trace }))
      const last = model.step(address, model.secrets.mask(`It ${way.isPart ? 'reaches' : 'helps to decide'} ${what}`), [headOf(span)])
      // A station's further steps tell what it overrides, which is no use of the value.
      return [...stationsOn(way).flatMap((station) => teller.tell(station).slice(0, 1)), way.isLikely ? { ...last, uncertain: true } : last]
    }
    uses.push({ address, argument, steps })
  }
  return uses
}

function* consumersIn(evaluator: Evaluator, scope: ModuleInstance): Generator<Consumer> {
  const { definition, children } = scope.module
  if (!definition) return
  /** Yields a block's `count` or `for_each`, and returns its keys. Where they are not known, one instance stands for them all. */
  function* expand(key: string, kind: Owner['kind'], body: Body): Generator<Consumer, (Key | undefined)[]> {
    const expansion = evaluator.run(() => expansionOf(body, evaluator.contextOf(scope, key, kind)))
    if (!expansion) return [undefined]
    yield { address: scope.prefix + key, argument: expansion.kind, span: expansion.attribute, trace: membershipOf(expansion.value) }
    return (
      (holdsSecret({ type: 'opaque', trace: expansion.value.trace, route: expansion.value.route }) ? undefined : keysOf(expansion)) ?? [
        undefined,
      ]
    )
  }
  function* argumentsOf(address: string, body: Body, valueOf: (name: string) => Value | undefined): Generator<Consumer> {
    for (const argument of argumentNamesOf(body)) {
      const value = evaluator.run(() => valueOf(argument))
      const span = attributeOf(body, argument) ?? body.blocks.find((block) => blockTypeOf(block) === argument)?.header
      if (value && span) yield { address, argument, span, trace: traceOf(value) }
    }
  }

  for (const resource of definition.resources.values()) {
    for (const key of yield* expand(resource.key, resource.kind, resource.body)) {
      const context = evaluator.run(() => instanceContext(evaluator, scope, resource, key))
      yield* argumentsOf(context.owner.address, resource.body, (name) => argumentValue(resource.body, name, context))
    }
  }
  for (const [name, { body }] of definition.providers) {
    const context = evaluator.contextOf(scope, `provider.${name}`, 'provider')
    yield* argumentsOf(context.owner.address, body, (argument) => argumentValue(body, argument, context))
  }
  for (const [name, { call, definition: installed }] of children) {
    if (!call) continue
    const keys = yield* expand(`module.${name}`, 'module', call.body)
    const context = evaluator.contextOf(scope, `module.${name}`, 'module')
    if (!installed) yield* argumentsOf(context.owner.address, call.body, (argument) => argumentValue(call.body, argument, context))
    for (const key of keys) {
      const child = scope.child(name, key)
      if (child) yield* consumersIn(evaluator, child)
    }
  }
  for (const { name, body, header } of definition.outputs.values()) {
    const trace = traceOf(evaluator.run(() => outputValue(evaluator, scope, name)))
    yield { address: `${scope.prefix}output.${name}`, argument: 'value', span: attributeOf(body, 'value') ?? header, trace }
  }
}

/** What a value passed, the link nearest its origin first. */
interface Way {
  link: Hop | undefined
  next: Way | undefined
  /** False where it only helps to choose the argument's value, as a condition or an index does. */
  isPart: boolean
  hasPassedGate: boolean
  isLikely?: boolean
}

/** What is known not to lead there, before a gate and beyond one. It grows with each search that fails. */
type Barren = [Set<object>, Set<object>]

function wayTo(evaluator: Evaluator, sought: Sought, trace: Trace, barren: Barren): Way | undefined {
  const entered: Barren = [new Set(), new Set()]
  const seenIn = (side: 0 | 1): Pick<Set<object>, 'has' | 'add'> => ({
    has: (node) => barren[side].has(node) || entered[side].has(node),
    add: (node) => entered[side].add(node),
  })
  const [before, beyond] = [seenIn(0), seenIn(1)]
  const parts: [Trace, Way][] = [[trace, { link: undefined, next: undefined, isPart: true, hasPassedGate: false }]]
  const choosers: [Trace, Way][] = []
  let found: Way | undefined
  const walker: Walker<Way> = {
    pass(link, way) {
      if (found) return undefined
      if (link.kind === 'hop') return { link, next: way, isPart: way.isPart, hasPassedGate: way.hasPassedGate || sought.isGate(link) }
      if (link.kind === 'marking') return way
      choosers.push([link.trace, { ...way, isPart: false }])
      // To say that the chosen side is used would give away a secret that chose it.
      return holdsSecret({ type: 'opaque', trace: link.trace }) && link.remark && 'gave' in link.remark ? undefined : way
    },
    enter(node, way) {
      const match = found ? undefined : sought.match(node, way.hasPassedGate)
      if (match) found = { ...way, isLikely: match === 'likely' }
    },
    arrive(source: Source, way) {
      if (!found && (source.kind === 'attribute' || source.kind === 'instances'))
        for (const inner of behindResource(evaluator, source, false).traces()) parts.push([inner, way])
    },
  }
  for (let next = parts.pop(); next && !found; next = parts.pop() ?? choosers.pop())
    walk(next[0], next[1], walker, (way) => (way.hasPassedGate ? beyond : before))
  if (!found) for (const side of [0, 1] as const) for (const node of entered[side]) barren[side].add(node)
  return found
}

function stationsOn(way: Way): Station[] {
  const stations: Station[] = []
  // The gate, and what lies beyond it, is where the value comes from.
  for (let at: Way | undefined = way; at?.link; at = at.next) {
    if (at.hasPassedGate) continue
    const { owner, span } = at.link
    let station = stations.at(-1)
    if (station?.address !== owner.address || station.file !== span.file)
      stations.push((station = newStation(owner.address, { owner, file: span.file })))
    station.references.add(span)
  }
  return stations
}
