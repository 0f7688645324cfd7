import type { Key } from '../base/json'
import type { Location } from '../base/range'
import type { ModuleDefinition } from '../config/types'
import { readJson, readYaml } from '../data/read'
import type { DataNode, Stretch } from '../data/tree'
import { argumentNamesOf, argumentValue } from '../eval/body'
import { dataFile } from '../eval/data-files'
import type { Evaluator } from '../eval/evaluator'
import { expansionOf, instanceContext, keysOf } from '../eval/expansion'
import { holdsSecret } from '../eval/marks'
import type { ModuleInstance } from '../eval/module-instance'
import { outputValue } from '../eval/named'
import type { Hop, Owner, Source, Trace } from '../eval/trace'
import { traceOf, type Value } from '../eval/value'
import { walk, type Walker } from '../eval/walk'
import { attributeOf, blockTypeOf, childrenOf, type Body, type Expression } from '../hcl/ast'
import type { Span } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Step } from '../results/step'
import { headOf } from './provenance/citations'
import { behindResource, membershipOf } from './provenance/resources'
import { newStation, type Station } from './provenance/stations'
import { Teller } from './provenance/telling'

/** An argument of an instance, or an output, that a value reaches. */
export interface ValueUse {
  address: string
  /** `value` for an output. It may be `count` or `for_each`. */
  argument: string
  /** False where it only helps to choose the argument's value, as a condition or an index does. */
  isPart: boolean
  /** From the place that was asked about to the argument. */
  steps: Step[]
}

type Place = { owner: Owner; span: Span }

interface Consumer {
  address: string
  argument: string
  span: Span
  trace: Trace
}

/** What uses the key, leaf, local or variable at a place, in a module, a variable file or a data file. */
export function usesOf(model: RootModel, evaluator: Evaluator, at: Location): ValueUse[] {
  const isSought = soughtAt(model, evaluator, at)
  if (!isSought) return []
  const barren = new Set<object>()
  const uses: ValueUse[] = []
  for (const { address, argument, span, trace } of consumersIn(evaluator, evaluator.root)) {
    const way = wayTo(evaluator, isSought, trace, barren)
    if (!way) continue
    const teller = new Teller(model, evaluator, model.hides({ type: 'opaque', trace }))
    const what = argument === 'value' && /(^|\.)output\.[^.]+$/.test(address) ? address : `${argument} of ${address}`
    const last = model.step(address, way.isPart ? `It reaches ${what}` : `It helps to decide ${what}`, [headOf(span)])
    uses.push({ address, argument, isPart: way.isPart, steps: [...stationsOn(way).flatMap((station) => teller.tell(station)), last] })
  }
  return uses
}

const holds = ({ start, end }: Stretch, offset: number): boolean => start <= offset && offset <= end

/** A key stands for all that is written under it. */
function writtenAt(expression: Expression, offset: number): Stretch {
  const item = expression.kind === 'object' ? expression.items.find(({ key }) => holds(key, offset)) : undefined
  if (item) return { start: item.key.start, end: item.value.end }
  const isReference = expression.kind === 'get' || expression.kind === 'index' || expression.kind === 'splat'
  const child = childrenOf(expression).find(
    (each) => holds(each, offset) && !(isReference && each.start === expression.start && each.kind !== 'call'),
  )
  const isConstantKey = child?.kind === 'literal' && expression.kind === 'index'
  return child && !isConstantKey ? writtenAt(child, offset) : expression
}

function writtenIn({ attributes, blocks }: Body, offset: number): Stretch | undefined {
  const attribute = attributes.find((each) => holds(each, offset))
  if (attribute) return holds(attribute.expression, offset) ? writtenAt(attribute.expression, offset) : attribute.expression
  const block = blocks.find((each) => holds(each, offset))
  return block && writtenIn(block.body, offset)
}

function entryAt(node: DataNode, offset: number): Stretch {
  const entry = 'entries' in node ? node.entries.find((each) => holds(each, offset)) : undefined
  return !entry ? node : holds(entry.value, offset) && offset >= (entry.key?.end ?? 0) ? entryAt(entry.value, offset) : entry
}

function soughtAt(model: RootModel, evaluator: Evaluator, at: Location): ((place: Place | Source) => boolean) | undefined {
  const parsed = model.parsed.get(at.filename)
  const text = parsed ? undefined : evaluator.files.textAt(at.filename)
  const file = parsed?.file ?? (text === undefined ? undefined : dataFile(at.filename, text.replace(/^\uFEFF/, '')))
  if (!file) return undefined
  const offset = file.offsetAt(at)
  const namedIn = ({ variables, locals, outputs }: ModuleDefinition): string[] =>
    [...variables.values(), ...locals.values(), ...outputs.values()]
      .filter(({ header }) => header.file === file && holds(header, offset))
      .map(({ kind, name }) => `${kind === 'variable' ? 'var' : kind}.${name}`)
  const blocks = new Set(
    model.configuration.modules.flatMap(({ prefix, definition }) => (definition ? namedIn(definition).map((key) => prefix + key) : [])),
  )
  if (blocks.size > 0) return (place) => 'owner' in place && blocks.has(place.owner.block)

  const tree = parsed
    ? undefined
    : /\.ya?ml$/i.test(file.name)
      ? readYaml(file.text)
      : /\.json$/i.test(file.name)
        ? readJson(file.text)
        : undefined
  const region = parsed ? writtenIn(parsed.body, offset) : typeof tree === 'object' ? entryAt(tree, offset) : { start: offset, end: offset }
  if (!region) return undefined
  return (place) => {
    if ('kind' in place && place.kind === 'file') return place.path === file.name
    if (!('span' in place) || place.span.file.name !== file.name) return false
    const { span } = place
    const isWithin = region.start <= span.start && span.end <= region.end
    // Text in a data file or a template may be wider than the place. A collection that is wider only holds it.
    const isCollection = 'kind' in place && place.kind === 'literal' && place.value === undefined
    return isWithin || (!parsed && !isCollection && holds(span, offset))
  }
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
  link: Hop | Source | undefined
  next: Way | undefined
  isPart: boolean
}

/** `barren` holds what is known not to lead there, and grows with each search that fails. */
function wayTo(evaluator: Evaluator, isSought: (place: Place | Source) => boolean, trace: Trace, barren: Set<object>): Way | undefined {
  const entered = new Set<object>()
  const seen = { has: (node: object) => barren.has(node) || entered.has(node), add: (node: object) => entered.add(node) }
  const parts: [Trace, Way][] = [[trace, { link: undefined, next: undefined, isPart: true }]]
  const choosers: [Trace, Way][] = []
  let found: Way | undefined
  const walker: Walker<Way> = {
    pass(link, way) {
      if (found) return undefined
      if (link.kind === 'control') choosers.push([link.trace, { ...way, isPart: false }])
      if (link.kind !== 'hop') return way
      const longer = { link, next: way, isPart: way.isPart }
      if (isSought(link)) found = longer
      return found ? undefined : longer
    },
    arrive(link, way) {
      if (found) return
      const longer = { link, next: way, isPart: way.isPart }
      if (isSought(link)) found = longer
      else if (link.kind === 'attribute' || link.kind === 'instances')
        for (const inner of behindResource(evaluator, link, false).traces()) parts.push([inner, longer])
    },
  }
  for (let next = parts.pop(); next && !found; next = parts.pop() ?? choosers.pop()) walk(next[0], next[1], walker, seen)
  if (!found) for (const node of entered) barren.add(node)
  return found
}

function stationsOn(way: Way): Station[] {
  const stations: Station[] = []
  for (let at: Way | undefined = way; at?.link; at = at.next) {
    const { link } = at
    if (!('owner' in link)) continue
    const { owner, span } = link
    let station = stations.at(-1)
    if (station?.address !== owner.address || station.file !== span.file)
      stations.push((station = newStation(owner.address, { owner, file: span.file })))
    if (link.kind === 'hop' || link.kind === 'file') station.references.add(span)
    else station.sources.push(link)
  }
  return stations
}
