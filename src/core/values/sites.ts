import type { Position } from '../base/range'
import { iteratorOf } from '../config/references'
import type { Declaration, ModuleDefinition, ModuleNode } from '../config/types'
import { asString } from '../eval/convert'
import { enabledAttributeOf, expansionAttributeOf } from '../eval/expansion'
import { keyOf } from '../eval/failures'
import { bind, type Context, type ModuleInstance } from '../eval/module-instance'
import { blank, elementOf, isBlank, shapeOf } from '../eval/value'
import { attributeOf, childrenOf, constantOf, type Block, type Body, type Expression, type ExpressionOf } from '../hcl/ast'
import type { ParsedFile } from '../hcl/parse'
import { isIdentifier } from '../hcl/scanner'
import type { SourceFile, Span } from '../hcl/source'
import { blockFrame, dynamicFrame, framesThatMatter, loopFrames, namesIn, repeat, standInFor, valueIn, type Occurrence } from './frames'
import type { ValueScope } from './scope'
import { chainTo, covers, slotsIn, type Slot, type Stretch } from './slots'
import { parseTyped } from './typed'

/** An expression in a file, with all that decides how often it is evaluated. */
export interface Site {
  /** From the whole argument or template to the expression. */
  chain: Expression[]
  /** What the user is told was evaluated. */
  span: Span
  slot?: Slot
  declaration?: Declaration | undefined
  /** It is written into something that is declared sensitive. */
  isSecret: boolean
  notes: string[]
  /** `onEmpty` hears of each repetition that gives nothing. */
  occurrences(onEmpty?: (reason: string) => void): Iterable<Occurrence>
}

function declarationOf(definition: ModuleDefinition, { attribute, blocks: [top] }: Slot): Declaration | undefined {
  const [name = ''] = top?.labels ?? []
  switch (top?.type) {
    case undefined:
      return definition.variables.get(attribute.name)
    case 'locals':
      return definition.locals.get(attribute.name)
    case 'variable':
      return definition.variables.get(name)
    case 'output':
      return definition.outputs.get(name)
    case 'module':
      return definition.calls.get(name)
    case 'check':
      return definition.checks.get(name)
    case 'provider':
      return [...definition.providers.values()].find(({ block }) => block === top)
    default:
      return definition.resources.get([...(top?.type === 'resource' ? [] : [top?.type]), ...(top?.labels ?? [])].join('.'))
  }
}

function modulesWith({ model: { configuration, inputs } }: ValueScope, file: SourceFile): ModuleNode[] {
  return inputs.files.includes(file)
    ? [configuration.root]
    : configuration.modules.filter(({ definition }) => definition?.files.includes(file))
}

function standsForAny({ parent, module: { call }, key }: ModuleInstance): boolean {
  return parent !== undefined && ((key === undefined && call && expansionAttributeOf(call.body) !== undefined) || standsForAny(parent))
}

function declaresSecret(body: Body | undefined): boolean {
  return body !== undefined && ['sensitive', 'ephemeral'].some((name) => String(constantOf(body, name)) === 'true')
}

function isSecretSlot({ attribute: { name }, blocks }: Slot, declaration: Declaration | undefined, [module]: ModuleNode[]): boolean {
  if (blocks.length > 1) return false
  if (declaration?.kind === 'module') return declaresSecret(module?.children.get(declaration.name)?.definition?.variables.get(name)?.body)
  if (declaration?.kind === 'output') return name === 'value' && declaresSecret(declaration.body)
  return declaration?.kind === 'variable' && (blocks.length === 0 || name === 'default') && declaresSecret(declaration.body)
}

function notesOn({ model }: ValueScope, { attribute, blocks }: Slot, declaration: Declaration | undefined, module?: ModuleNode): string[] {
  if (blocks.length === 0 && !declaration) return [`No variable ${attribute.name} is declared, so this is not used.`]
  if (declaration?.kind !== 'variable' || module?.parent || (blocks.length > 0 && attribute.name !== 'default')) return []
  const winner = model.inputs.assignments.get(declaration.name)?.at(-1)
  if (!winner || ('attribute' in winner && winner.attribute === attribute)) return []
  const place = 'attribute' in winner ? winner.attribute.file.name : winner.kind === 'flag' ? 'a -var flag' : 'the environment'
  return [`var.${declaration.name} takes its value from ${place} instead.`]
}

const isWrapped = (chain: Expression[]): boolean => chain.some((node) => node.kind === 'call' && node.name === 'sensitive')

/** `isPerInstance` lists a resource's instances even where the expression is the same in all. */
export function siteIn(scope: ValueScope, slot: Slot, chain: Expression[], isPerInstance?: (site: Site) => boolean): Site {
  const { attribute, blocks } = slot
  const expression = chain.at(-1)!
  const modules = modulesWith(scope, attribute.file)
  const definition = modules[0]?.definition
  const declaration = definition && declarationOf(definition, slot)
  const name = declaration ? keyOf(declaration) : (blocks[0]?.type ?? `var.${attribute.name}`)
  const body = declaration && 'body' in declaration ? declaration.body : blocks[0]?.type === 'import' ? blocks[0].body : undefined
  const isExpansion = body && [expansionAttributeOf(body), enabledAttributeOf(body)].includes(attribute)
  const hasSelf = blocks.some(({ type }) => /^(postcondition|provisioner|connection)$/.test(type))
  const own =
    body && !isExpansion ? blockFrame(name, body, hasSelf && declaration && 'key' in declaration ? declaration : undefined) : undefined
  const dynamics = blocks.flatMap((block, depth) => {
    const each = block.type === 'dynamic' ? attributeOf(block.body, 'for_each') : undefined
    return each && each !== attribute ? dynamicFrame(block, each.expression, depth) : []
  })
  const site: Site = {
    chain,
    span: expression,
    slot,
    declaration,
    isSecret: isSecretSlot(slot, declaration, modules) || isWrapped(chain),
    notes: notesOn(scope, slot, declaration, modules[0]),
    *occurrences(onEmpty): Generator<Occurrence, void, void> {
      const all = [...(own ? [own] : []), ...dynamics, ...loopFrames(chain, blocks.length)]
      const { frames, names } = framesThatMatter(all, [expression], isPerInstance?.(site) ? own : undefined)
      const isConstant = names.size === 0 && frames.length === 0
      for (const module of modules) {
        let isEmpty = true
        for (const instance of scope.instancesOf(module)) {
          isEmpty = false
          const context = scope.evaluator().contextOf(instance, name, declaration?.kind ?? 'local')
          if (isConstant) return yield { context, parts: [], address: '', labels: [] }
          const { address } = instance
          const doubt = standsForAny(instance) ? `The instances of ${module.address} cannot be listed, so one stands for any.` : undefined
          yield* repeat(all, frames, { context, parts: address ? [address] : [], address, labels: [], doubt }, scope, onEmpty)
        }
        if (isEmpty) onEmpty?.(`${module.address} has no instances.`)
      }
    },
  }
  return site
}

/** The header of a variable stands for the value that it takes. */
function variableSite(scope: ValueScope, block: Block): Site {
  const expression = parseTyped(`var.${block.labels[0]}`)
  const attribute = { file: block.file, start: block.start, end: block.end, name: '', nameSpan: block.header, expression }
  return { ...siteIn(scope, { attribute, blocks: [block] }, [expression]), span: block.header }
}

function* callsIn(chain: Expression[]): Generator<Expression[], void, void> {
  const node = chain.at(-1)!
  if (node.kind === 'call' && node.name === 'templatefile' && node.args.length === 2) yield chain
  for (const child of childrenOf(node)) yield* callsIn([...chain, child])
}

/** Each `templatefile` call that reads a file, in each of its contexts. */
export function* readersOf(
  scope: ValueScope,
  filename: string,
): Generator<{ site: Site; call: ExpressionOf<'call'>; outer: Occurrence }, void, void> {
  for (const { file, body } of scope.model.parsed.values())
    for (const { index } of file.text.matchAll(/\btemplatefile\s*\(/g))
      for (const slot of slotsIn(body, { start: index, end: index }))
        for (const chain of callsIn([slot.attribute.expression])) {
          const call = chain.at(-1)!
          if (call.kind !== 'call' || call.start > index || call.args[0]!.start < index) continue
          const site = siteIn(scope, slot, chain)
          for (const outer of site.occurrences()) {
            const path = asString(valueIn(call.args[0]!, outer.context))
            if (path !== undefined && scope.evaluator().files.resolve(path) === filename) yield { site, call, outer }
          }
        }
}

/** The text of a file that `templatefile` reads. */
export function templateIn(scope: ValueScope, filename: string): Expression | undefined {
  const [reader] = readersOf(scope, filename)
  return reader && scope.evaluator().files.templateAt(filename)
}

export function siteInTemplate(scope: ValueScope, chain: Expression[]): Site {
  const expression = chain.at(-1)!
  const all = loopFrames(chain, 0)
  const { frames } = framesThatMatter(all, [expression])
  const names = namesIn(chain[0]!)
  return {
    chain,
    span: expression,
    isSecret: isWrapped(chain),
    notes: [],
    *occurrences(onEmpty): Generator<Occurrence, void, void> {
      const seen = new Map<string, number>()
      for (const { site, call, outer } of readersOf(scope, expression.file.name)) {
        const given = valueIn(call.args[1]!, outer.context)
        let context: Context = { ...outer.context, bindings: undefined }
        // A template sees nothing but what it is given.
        for (const name of names)
          context = bind(
            context,
            name,
            isBlank(given) ? standInFor(scope, given) : (elementOf(given, name) ?? blank('error', shapeOf(given))),
          )
        const { address, block } = context.owner
        const place = JSON.stringify([block, outer.parts])
        seen.set(place, (seen.get(place) ?? 0) + 1)
        const parts = [...outer.parts, `${block} reads ${seen.get(place)}`]
        yield* repeat(all, frames, { ...outer, context, parts, address, isSecret: site.isSecret }, scope, onEmpty)
      }
    },
  }
}

/** A selection, without the blanks at its ends. */
function stretchOf(file: SourceFile, at: Position, to: Position | undefined): Stretch {
  const [start, end] = [file.offsetAt(at), file.offsetAt(to ?? at)]
  const text = file.text.slice(start, end)
  const trimmed = text.trim()
  const from = trimmed ? start + text.indexOf(trimmed) : start
  return { start: from, end: from + trimmed.length }
}

function siteInParsed(scope: ValueScope, { body }: ParsedFile, stretch: Stretch, isPerInstance: (site: Site) => boolean): Site | undefined {
  for (const slot of slotsIn(body, stretch)) {
    if (!covers(slot.attribute, stretch)) continue
    const isIterator = (name: string): boolean => slot.blocks.some((block) => block.type === 'dynamic' && iteratorOf(block) === name)
    const chain = chainTo(slot.attribute.expression, stretch, (name) => name === 'self' || isIterator(name))
    return chain.at(-1)?.kind === 'invalid' ? undefined : siteIn(scope, slot, chain, isPerInstance)
  }
  const variable = body.blocks.find(
    ({ type, header, labels }) => type === 'variable' && isIdentifier(labels[0] ?? '') && covers(header, stretch),
  )
  return variable && variableSite(scope, variable)
}

/** The innermost expression at a place or around a selection. An argument's name stands for its value. */
export function siteAt(
  scope: ValueScope,
  { filename, ...at }: Position & { filename: string },
  end: Position | undefined,
  isPerInstance: (site: Site) => boolean,
): Site | undefined {
  const parsed = scope.model.parsed.get(filename)
  if (parsed) return siteInParsed(scope, parsed, stretchOf(parsed.file, at, end), isPerInstance)
  const template = templateIn(scope, filename)
  return (
    template &&
    siteInTemplate(
      scope,
      chainTo(template, stretchOf(template.file, at, end), () => true),
    )
  )
}
