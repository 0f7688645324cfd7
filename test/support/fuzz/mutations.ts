import { isMap, isScalar, isSeq, parseDocument, visit as visitYaml, type ParsedNode } from 'yaml'
import { childrenOf, visit, type Body, type Expression } from '../../../src/core/hcl/ast'
import { parse, parseTemplateFile } from '../../../src/core/hcl/parse'
import { SourceFile } from '../../../src/core/hcl/source'

interface Stretch {
  start: number
  end: number
}

/** Puts `text` in the place of one syntax node. Many results are not valid, which Terraform is left to say. */
export interface Mutation extends Stretch {
  kind: string
  text: string
}

const OPERATORS = [
  ['+', '-', '*'],
  ['<', '>', '>='],
  ['==', '!='],
  ['&&', '||'],
]
const FUNCTIONS = [
  ['upper', 'lower', 'title', 'md5', 'sha256'],
  ['min', 'max'],
  ['floor', 'ceil'],
  ['startswith', 'endswith'],
  ['values', 'keys'],
  ['distinct', 'compact', 'reverse', 'sort'],
]
const othersLike = (groups: string[][], one: string) => groups.find((group) => group.includes(one))?.filter((each) => each !== one) ?? []

const put = (kind: string, { start, end }: Stretch, text: string): Mutation => ({ kind, start, end, text })

function otherScalar(text: string) {
  if (text === 'true' || text === 'false') return String(text === 'false')
  return /^\d+$/.test(text) ? String(Number(text) + 1) : text.replace(/\w+/, '$&x')
}

/** Each neighbouring pair is swapped, and each member of it is dropped or repeated. */
function* rearranged(kind: string, source: string, parts: Stretch[]): Generator<Mutation> {
  for (const [index, second] of parts.slice(1).entries()) {
    const first = parts[index]!
    const [a, between, b] = [
      source.slice(first.start, first.end),
      source.slice(first.end, second.start),
      source.slice(second.start, second.end),
    ]
    const pair = { start: first.start, end: second.end }
    yield put(`${kind} swapped`, pair, b + between + a)
    yield put(`${kind} dropped`, pair, a)
    yield put(`${kind} dropped`, pair, b)
    yield put(`${kind} inserted`, pair, a + between + otherScalar(a) + between + b)
  }
}

function* ofExpression(root: Expression, source: string, peers: Expression[]): Generator<Mutation> {
  const textOf = ({ start, end }: Stretch) => source.slice(start, end)
  const nodes: Expression[] = []
  visit(root, (node) => nodes.push(node))
  for (const node of nodes) {
    const text = textOf(node)
    for (const child of childrenOf(node)) yield put(`${node.kind} unwrapped`, node, textOf(child))
    const peer = peers.findLast(({ kind }) => kind === node.kind)
    if (peer) yield put(`${node.kind} rewired`, node, textOf(peer))
    peers.push(node)
    if (node.kind === 'literal') yield put('literal changed', node, otherScalar(text))
    else for (const wrapped of [`upper(${text})`, `(${text} + 1)`, `!(${text})`]) yield put(`${node.kind} wrapped`, node, wrapped)

    if (node.kind === 'call') {
      for (const name of othersLike(FUNCTIONS, node.name)) yield put('function changed', node, text.replace(node.name, name))
      yield* rearranged('argument', source, node.args)
    } else if (node.kind === 'binary') {
      for (const operator of othersLike(OPERATORS, node.operator))
        yield put('operator changed', node, `${textOf(node.left)} ${operator} ${textOf(node.right)}`)
    } else if (node.kind === 'conditional') yield* rearranged('branch', source, [node.whenTrue, node.whenFalse])
    else if (node.kind === 'tuple') yield* rearranged('element', source, node.items)
    else if (node.kind === 'object')
      yield* rearranged(
        'entry',
        source,
        node.items.map(({ key, value }) => ({ start: key.start, end: value.end })),
      )
  }
}

function* ofBody({ attributes, blocks }: Body, source: string, peers: Expression[]): Generator<Mutation> {
  for (const attribute of attributes) {
    yield put('attribute dropped', attribute, '')
    yield* ofExpression(attribute.expression, source, peers)
  }
  for (const block of blocks) {
    const renamed = (stretch: Stretch) => source.slice(stretch.start, stretch.end).replace(`"${block.labels.at(-1)}"`, '"other"')
    yield put('block dropped', block, '')
    if (block.type === 'resource') {
      yield put('block renamed', block.header, renamed(block.header))
      yield put('block added', { start: block.start, end: block.start }, `${renamed(block)}\n`)
    }
    yield* ofBody(block.body, source, peers)
  }
}

/** JSON is read as the YAML that it also is. */
function ofDocument(source: string) {
  const stretchOf = (node: unknown): Stretch => {
    const [start, end] = (node as ParsedNode).range
    return { start, end: source.slice(0, end).trimEnd().length }
  }
  const mutations: Mutation[] = []
  visitYaml(parseDocument(source), (_, node) => {
    if (isScalar(node))
      mutations.push(put('scalar changed', stretchOf(node), otherScalar(source.slice(node.range![0], stretchOf(node).end))))
    if (isSeq(node)) mutations.push(...rearranged('item', source, node.items.map(stretchOf)))
    if (isMap(node))
      mutations.push(
        ...rearranged(
          'member',
          source,
          node.items.map(({ key, value }) => ({ start: stretchOf(key).start, end: stretchOf(value).end })),
        ),
      )
  })
  return mutations
}

function ofText(source: string) {
  const matches = (pattern: RegExp) =>
    [...source.matchAll(pattern)].map(({ 0: text, index }) => ({ text, start: index, end: index + text.length }))
  return [
    ...matches(/\w+/g).map((word) => put('word changed', word, otherScalar(word.text))),
    ...rearranged('line', source, matches(/.+/g)),
  ]
}

function ofFile(name: string, source: string) {
  if (/\.(tf|tfvars)$/.test(name)) return [...ofBody(parse(name, source).body, source, [])]
  if (/\.(yaml|json)$/.test(name)) return ofDocument(source)
  if (name.endsWith('.tftpl')) return [...ofExpression(parseTemplateFile(new SourceFile(name, source))!, source, []), ...ofText(source)]
  return ofText(source)
}

export const mutationsOf = (name: string, source: string) =>
  ofFile(name, source).filter(({ start, end, text }) => source.slice(start, end) !== text)

export const mutated = (source: string, { start, end, text }: Mutation) => source.slice(0, start) + text + source.slice(end)
