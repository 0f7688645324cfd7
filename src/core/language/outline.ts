import { isConfiguration, isNativeSyntax, isVariables } from '../config/module-files'
import { attributeOf, blockTypeOf, type Attribute, type Block } from '../hcl/ast'
import { parse } from '../hcl/parse'
import { encloses, rangeOf, type Span } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { OutlineSymbol, SymbolKind } from '../results/outline'

const DECLARATIONS = new Map<string, { kind: SymbolKind; prefix: string[] }>([
  ['resource', { kind: 'resource', prefix: [] }],
  ['data', { kind: 'data', prefix: ['data'] }],
  ['ephemeral', { kind: 'data', prefix: ['ephemeral'] }],
  ['module', { kind: 'module', prefix: ['module'] }],
  ['variable', { kind: 'variable', prefix: ['var'] }],
  ['output', { kind: 'output', prefix: ['output'] }],
  ['provider', { kind: 'provider', prefix: ['provider'] }],
])

function symbolOf(name: string, kind: SymbolKind, whole: Span, header: Span, children: OutlineSymbol[] = []): OutlineSymbol {
  return { name: name.trim() || '""', kind, range: rangeOf(encloses(whole, header) ? whole : header), selection: rangeOf(header), children }
}

const assigned = (attribute: Attribute, kind: SymbolKind, prefix = ''): OutlineSymbol =>
  symbolOf(prefix + attribute.name, kind, attribute, attribute.nameSpan)

function nested(block: Block): OutlineSymbol[] {
  const inner = block.body.blocks.flatMap(nested)
  if (block.type === 'content') return inner
  const name = block.type === 'dynamic' ? blockTypeOf(block) : [block.type, ...block.labels].join(' ')
  return [symbolOf(name, 'block', block, block.header, inner)]
}

function topLevel(block: Block): OutlineSymbol[] {
  if (block.type === 'locals') return block.body.attributes.map((attribute) => assigned(attribute, 'local', 'local.'))
  const declaration = DECLARATIONS.get(block.type)
  if (!declaration || block.labels.length === 0) return nested(block)
  const alias = block.type === 'provider' ? attributeOf(block.body, 'alias')?.expression : undefined
  const name = [...declaration.prefix, ...block.labels, ...(alias?.kind === 'literal' ? [String(alias.value)] : [])].join('.')
  return [symbolOf(name, declaration.kind, block, block.header, block.body.blocks.flatMap(nested))]
}

/** What a file declares, in order. It need not belong to this root, and broken text gives what could be read. */
export function outlineOf(model: RootModel, filename: string): OutlineSymbol[] {
  if (!isNativeSyntax(filename) && !isConfiguration(filename) && !isVariables(filename)) return []
  const { body } = model.parsed.get(filename) ?? parse(filename, model.source.read(filename) ?? '')
  return [...body.attributes.map((attribute) => assigned(attribute, 'argument')), ...body.blocks.flatMap(topLevel)].toSorted(
    ({ range: a }, { range: b }) => a.start.line - b.start.line || a.start.column - b.start.column,
  )
}
