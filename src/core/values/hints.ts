import { uniqueBy } from '../base/collections'
import { counted } from '../base/words'
import { expansionOf, keysOf } from '../eval/expansion'
import { elementsOf } from '../eval/value'
import { childrenOf, type Expression } from '../hcl/ast'
import { rangeOf, type SourceFile } from '../hcl/source'
import type { ShownValue, ValueHint } from '../results/value'
import { excuseFor } from './answer'
import type { Occurrence } from './frames'
import { evaluatedIn } from './occurrence'
import type { ValueScope } from './scope'
import { cut, shownValue } from './shown'
import { siteIn, siteInTemplate, templateIn, type Site } from './sites'
import { slotsIn, type Slot, type Stretch } from './slots'

const MAX_LINES = 1000
const INSTANCES_TRIED = 4
const HINT_WIDTH = 60

type Said = Pick<ShownValue, 'status' | 'text'>

/** Its text is its value already. */
function isWrittenOut(node: Expression): boolean {
  if (node.kind === 'literal' || node.kind === 'invalid') return true
  return /^(tuple|object|group|template|unary)$/.test(node.kind) && childrenOf(node).every(isWrittenOut)
}

const isOneLine = ({ file, start, end }: Expression): boolean => file.lineAt(start) === file.lineAt(end)

/** A list, object or text that is written over several lines gets a hint for each part, and anything else one for the whole. */
function* hinted(chain: Expression[], within: Stretch, inText = false): Generator<Expression[], void, void> {
  const node = chain.at(-1)!
  if (node.end < within.start || node.start > within.end || isWrittenOut(node)) return
  const isText = node.kind === 'template' || node.kind === 'join' || (inText && (node.kind === 'for' || node.kind === 'conditional'))
  if (isOneLine(node) || !(isText || node.kind === 'object' || node.kind === 'tuple')) return yield chain
  const parts = node.kind === 'object' ? node.items.map(({ value }) => value) : childrenOf(node)
  for (const part of parts) yield* hinted([...chain, part], within, isText)
}

function hintOf(site: Site, kind: ValueHint['kind'], say: (occurrence: Occurrence) => Said | undefined): ValueHint[] {
  const tried: (Said | undefined)[] = []
  let more = false
  for (const occurrence of site.occurrences()) {
    more = tried.length === INSTANCES_TRIED
    if (more) break
    tried.push(say(occurrence))
  }
  const said = tried.filter((each) => each !== undefined)
  const [first] = said
  // These would repeat on most lines of a module that has no plan.
  if (!first || said.every(({ status }) => status === 'needs-plan' || status === 'uncomputable')) return []
  const texts = [...new Set(said.map(({ text }) => text)), ...(more ? ['…'] : [])]
  const { filename, start, end } = rangeOf(site.span)
  return [{ line: start.line, kind, status: first.status, text: cut(texts.join(' | '), HINT_WIDTH), at: { filename, ...start }, end }]
}

function valueHint(scope: ValueScope, site: Site): ValueHint[] {
  return hintOf(site, 'value', (occurrence) => {
    const shown = shownValue(scope, evaluatedIn(site, occurrence).value)
    return shown.status === 'fails' && excuseFor(scope, site.chain, occurrence) ? undefined : shown
  })
}

function instancesHint(scope: ValueScope, slot: Slot): ValueHint[] {
  const site = siteIn(scope, slot, [slot.attribute.expression])
  const block = slot.blocks.at(-1)!
  return hintOf(site, 'instances', (occurrence) => {
    const { value, context } = evaluatedIn(site, occurrence)
    const shown = shownValue(scope, value)
    if (shown.status !== 'known') return shown
    // A set's unknown members may turn out to be one.
    if (value.type === 'set' && shown.reason) return { status: 'uncomputable', text: '?' }
    const expansion = block.type === 'dynamic' ? undefined : context.evaluator.run(() => expansionOf(block.body, context))
    const isListed = expansion?.kind === 'for_each' && value.type === 'list'
    const size = expansion ? keysOf(expansion)?.length : elementsOf(value) && shown.size
    if (size === undefined || isListed) return shown
    return { status: 'known', text: counted(size, expansion ? 'instance' : 'block') }
  })
}

function isRepetition({ attribute: { name }, blocks }: Slot): boolean {
  const type = blocks.at(-1)?.type ?? 'locals'
  return type === 'dynamic' ? name === 'for_each' : blocks.length === 1 && type !== 'locals' && (name === 'count' || name === 'for_each')
}

/** At most one for each line. */
export function valueHints(scope: ValueScope, filename: string, fromLine: number, toLine: number): ValueHint[] {
  const [first, last] = [Math.max(1, fromLine), Math.min(toLine, fromLine + MAX_LINES)]
  const linesOf = (file: SourceFile): Stretch => ({ start: file.line(first).start, end: file.line(last).end })
  const parsed = scope.model.parsed.get(filename)
  const template = parsed ? undefined : templateIn(scope, filename)
  const inSlot = (slot: Slot): ValueHint[] =>
    isRepetition(slot)
      ? instancesHint(scope, slot)
      : [...hinted([slot.attribute.expression], linesOf(slot.attribute.file))].flatMap((chain) =>
          valueHint(scope, siteIn(scope, slot, chain)),
        )
  const hints = parsed
    ? [...slotsIn(parsed.body, linesOf(parsed.file))].flatMap(inSlot)
    : [...(template ? hinted([template], linesOf(template.file)) : [])].flatMap((chain) => valueHint(scope, siteInTemplate(scope, chain)))
  const asked = hints.filter(({ line }) => first <= line && line <= last)
  return uniqueBy(asked, ({ line }) => line).sort((a, b) => a.line - b.line)
}
