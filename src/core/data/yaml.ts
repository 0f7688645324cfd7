import {
  isAlias,
  isMap,
  isScalar,
  parseDocument,
  type Document,
  type ErrorCode,
  type Pair,
  type ParsedNode,
  type Scalar,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml'
import { isNumeric, numeralOf } from '../base/numbers'
import { mergedBy, type DataEntry, type DataKey, type DataNode, type DataScalar, type Stretch, type Unread } from './tree'
import { resolveScalar } from './yaml-scalars'

const STANDARD_TAG = 'tag:yaml.org,2002:'
/** Terraform's parser is more lenient than the library about the other faults, such as indentation within brackets and quotes. */
const SURE_FAULTS = new Set<ErrorCode>(['MULTIPLE_DOCS', 'BLOCK_AS_IMPLICIT_KEY', 'MULTILINE_IMPLICIT_KEY', 'MULTIPLE_ANCHORS'])
/** A bare dash within brackets, or a block's sign at the margin: the library alone finds those faults in them. */
const MISREAD = /[[,]\s*-[,\]]|^[|>]/m
/** Within brackets, Terraform and the library end a bare scalar at different signs. */
const DISPUTED = /\?|^:|:$/
/** Lines with no comment that end in an opening bracket or a comma, or come before a closing bracket. */
const CONTINUED_LINES = /^(?:[^#\n]*(?:[[{,][ \r]*\n[\r\n]*|\n(?=\s*[\]}])))+/
const MAX_JOINS = 50
const OPTIONS = {
  schema: 'failsafe',
  strict: false,
  uniqueKeys: false,
  keepSourceTokens: true,
  prettyErrors: false,
  resolveKnownTags: false,
} as const
const UNPRINTABLE = /[^\t\n\r -~\x85\xA0-\uFFFD]/
/** Line breaks of YAML 1.1, which Terraform follows. */
const OTHER_BREAKS = /[\x85\u2028\u2029]|\r(?!\n)/

class Refusal extends Error {
  readonly reason: Unread

  constructor(reason: Unread) {
    super(reason)
    this.reason = reason
  }
}

function refuse(reason: Unread = 'invalid'): never {
  throw new Refusal(reason)
}

export function parseYaml(text: string): DataNode | Unread {
  if (UNPRINTABLE.test(text)) return 'invalid'
  if (OTHER_BREAKS.test(text)) return 'unsure'
  const { contents, errors } = documentOf(text)
  if (errors[0]) return SURE_FAULTS.has(errors[0].code) && !MISREAD.test(text) ? 'invalid' : 'unsure'
  if (!contents) return 'invalid'
  try {
    return new YamlReader(text).node(contents)
  } catch (thrown) {
    if (thrown instanceof Refusal) return thrown.reason
    throw thrown
  }
}

/** Terraform lets the lines within brackets have any indentation. Joining them, which moves no offset, makes the library agree. */
function documentOf(text: string, joins = MAX_JOINS): Document.Parsed {
  const document = parseDocument(text, OPTIONS)
  const [fault] = document.errors
  if (joins === 0 || fault?.code !== 'BAD_INDENT' || !fault.message.startsWith('Flow')) return document
  const start = text.lastIndexOf('\n', text.slice(0, fault.pos[0]).trimEnd().length - 1) + 1
  const lines = CONTINUED_LINES.exec(text.slice(start))?.[0]
  if (!lines) return document
  return documentOf(text.slice(0, start) + lines.replace(/[\r\n]/g, ' ') + text.slice(start + lines.length), joins - 1)
}

const nameOf = (tag = ''): string => (tag.startsWith(STANDARD_TAG) ? tag.slice(STANDARD_TAG.length) : tag && `!${tag}`)

class YamlReader {
  readonly #text: string
  readonly #anchors = new Map<string, DataNode>()
  /** Anchors whose value is still being read. */
  readonly #open: string[] = []

  constructor(text: string) {
    this.#text = text
  }

  node(node: ParsedNode): DataNode {
    if (isAlias(node)) {
      const target = this.#open.includes(node.source) ? undefined : this.#anchors.get(node.source)
      return { kind: 'alias', ...this.#stretch(node), name: node.source, target: target ?? refuse() }
    }
    const { anchor } = node
    if (!anchor) return this.#content(node)
    // Terraform ends an anchor's name at any other character.
    if (!/^[\w-]+$/.test(anchor)) refuse('unsure')
    this.#open.push(anchor)
    const content = { ...this.#content(node), anchor }
    this.#open.pop()
    this.#anchors.set(anchor, content)
    return content
  }

  #stretch({ range: [start, last] }: ParsedNode): Stretch {
    let end = last
    while (end > start && /[ \t\r\n]/.test(this.#text[end - 1] ?? '')) end--
    return { start, end }
  }

  #scalar({ type, range, source, tag }: Scalar.Parsed): DataScalar {
    const isBlock = type === 'BLOCK_LITERAL' || type === 'BLOCK_FOLDED'
    // The library adds the line end that the last line of a file lacks.
    const isCutShort = isBlock && range[1] === this.#text.length && !/\n *$/.test(this.#text)
    const value = resolveScalar(isCutShort ? source.replace(/\n$/, '') : source, nameOf(tag), !isBlock && type !== 'PLAIN')
    if (value === undefined) return refuse()
    // Terraform reads a block as if it were bare, and then converts what it found to a string.
    return isBlock && !tag ? asText(value) : value
  }

  #content(node: ParsedNode): DataNode {
    if (isScalar(node)) return { kind: 'scalar', ...this.#stretch(node), value: this.#scalar(node) }
    if (isAlias(node)) return refuse()
    if (node.tag && nameOf(node.tag) !== (isMap(node) ? 'map' : 'seq')) refuse()
    const entries = isMap(node) ? this.#pairs(node) : this.#elements(node)
    const written = this.#stretch(node)
    const isFlow = node.flow === true
    if (isFlow && entries.some(({ key, value }) => this.#isDisputed(value) || (key && this.#isDisputed(key, true)))) refuse('unsure')
    const stretch = isFlow ? written : { start: entries[0]?.start ?? written.start, end: entries.at(-1)?.end ?? written.end }
    return { kind: isMap(node) ? 'map' : 'list', ...stretch, entries, isFlow }
  }

  /** A key is disputed too when its colon touches a comma or a bracket. */
  #isDisputed({ start, end }: Stretch, isKey = false): boolean {
    if (/["'[{]/.test(this.#text[start] ?? '')) return false
    return DISPUTED.test(this.#text.slice(start, end)) || (isKey && /^:[,[\]{}]/.test(this.#text.slice(end, end + 2)))
  }

  #elements({ items, srcToken }: YAMLSeq.Parsed): DataEntry[] {
    const dashes =
      srcToken?.type === 'block-seq' ? srcToken.items.flatMap(({ start }) => start.filter(({ type }) => type === 'seq-item-ind')) : []
    return items.map((item, index) => {
      const value = this.node(item as ParsedNode)
      const start = dashes[index]?.offset ?? value.start
      return /^- *\t/.test(this.#text.slice(start, value.start)) ? refuse() : { start, end: value.end, value }
    })
  }

  #pairs({ items }: YAMLMap.Parsed): DataEntry[] {
    return items.map((pair: Pair<ParsedNode, ParsedNode | null>) => {
      const key = this.#key(pair.key)
      const value: DataNode = pair.value ? this.node(pair.value) : { kind: 'scalar', value: null, start: key.end, end: key.end }
      if (key.merges && mergedBy(value).some(({ kind }) => kind !== 'map')) refuse()
      return { start: key.start, end: value.end, key, value }
    })
  }

  #key(node: ParsedNode): DataKey {
    if (!isScalar(node)) return refuse()
    const stretch = this.#stretch(node)
    if (!node.tag && node.source === '<<') return { ...stretch, name: '<<', merges: true }
    if (nameOf(node.tag) === 'merge') refuse('unsure')
    return { ...stretch, name: asText(this.#scalar(node)) ?? refuse() }
  }
}

const asText = (value: DataScalar): string | null => (value === null ? null : isNumeric(value) ? numeralOf(value) : String(value))
