import { TOP_LEVEL_HEADER } from '../hcl/native'

type Bracket = '(' | '[' | '{'

/** A string, or a pair of brackets with all that is between them, is one token. */
export interface Token {
  kind: 'name' | 'number' | 'mark' | 'string' | Bracket
  text: string
  start: number
  end: number
}

/** Something that was opened and is not yet closed. */
export interface Frame {
  kind: 'body' | Bracket | 'sequence' | 'directive' | 'quote' | 'heredoc' | 'template' | 'comment'
  start: number
  /** Those of the argument, header or element that is being read. */
  tokens: Token[]
  /** Those before the last comma. */
  previous: Token[]
  commas: number
  /** The arguments, blocks or keys that it has so far. */
  names: Token[]
  /** The tokens of a template's open `for` directives. */
  loops: Token[][]
  marker?: string
}

const NAME = /[\p{ID_Start}_][\p{ID_Continue}-]*(?:::[\p{ID_Continue}-]*)*/uy
const NUMBER = /\d(?:\.?\d|[eE][+-]?\d)*/y
const MARK = /\.\.\.|=>|[=!<>]=|[^]/uy
const BLANK = /[ \t\r\uFEFF~]+/y
const HEREDOC = /<<-?([\p{ID_Continue}-]+)\r?\n/uy
const LINE_COMMENT = /(?:#|\/\/)[^\n]*/y
const ASSIGNMENT = /[ \t]*[\p{ID_Continue}-]+[ \t]*=(?![=>])/uy
const PLAIN_TEXT = /\$\$\{|%%\{|[^"\\$%\n]+|[^]/y
const CLOSES: Record<string, Frame['kind'][]> = { ')': ['('], ']': ['['], '}': ['{', 'body', 'sequence', 'directive'] }

export const isText = ({ kind }: Frame): boolean => kind === 'quote' || kind === 'heredoc' || kind === 'template'
export const isLoop = ([first, second]: Token[]): boolean => first?.text === 'for' && second?.kind === 'name'
export const unquoted = ({ kind, text }: Token): string => (kind === 'string' ? text.slice(1, -1) : text)

/** The parser drops an argument that it cannot finish, and that is the one being typed. This keeps what is open where the text ends. */
export class Scan {
  /** Outermost first. */
  readonly open: Frame[] = []
  /** Every frame, by where it starts. */
  readonly frames = new Map<number, Frame>()
  readonly #text: string
  #at = 0

  constructor(text: string, outermost: 'body' | 'template') {
    this.#text = text
    this.#push(outermost, -1)
    while (this.#at < text.length) {
      if (isText(this.#top)) this.#readText()
      else this.#readCode()
    }
  }

  get #top(): Frame {
    return this.open.at(-1)!
  }

  #push(kind: Frame['kind'], start: number): Frame {
    const frame: Frame = { kind, start, tokens: [], previous: [], commas: 0, names: [], loops: [] }
    this.open.push(frame)
    this.frames.set(start, frame)
    return frame
  }

  #sees(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at
    return pattern.exec(this.#text)
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    const found = this.#sees(pattern)
    this.#at += found?.[0].length ?? 0
    return found
  }

  #add(kind: Token['kind'], start: number): void {
    const { tokens, names } = this.#top
    const token = { kind, text: this.#text.slice(start, this.#at), start, end: this.#at }
    if (tokens.push(token) === 1) names.push(token)
  }

  #close(): void {
    const { kind, start, tokens } = this.open.pop()!
    if (kind === 'body') this.#top.tokens = []
    else if (kind === 'quote' || kind === 'heredoc') this.#add('string', start)
    else if (kind === '(' || kind === '[' || kind === '{') this.#add(kind, start)
    else if (kind === 'directive' && isLoop(tokens)) this.#top.loops.push(tokens)
    else if (kind === 'directive' && tokens[0]?.text === 'endfor') this.#top.loops.pop()
  }

  #readText(): void {
    const [text, start, { kind, marker }] = [this.#text, this.#at, this.#top]
    const lineEnd = kind === 'heredoc' && text[start - 1] === '\n' ? text.indexOf('\n', start) : -1
    if (lineEnd >= 0 && text.slice(start, lineEnd).trim() === marker) {
      this.#at = lineEnd
      this.#close()
    } else if (text.startsWith('${', start) || text.startsWith('%{', start)) {
      this.#at += 2
      this.#push(text[start] === '$' ? 'sequence' : 'directive', start)
    } else if (kind === 'quote' && (text[start] === '"' || text[start] === '\n')) {
      if (text[start] === '"') this.#at++
      this.#close()
    } else if (kind === 'quote' && text[start] === '\\' && text[start + 1] !== '\n') this.#at += 2
    else this.#take(PLAIN_TEXT)
  }

  #readCode(): void {
    const [text, start] = [this.#text, this.#at]
    if (this.#take(BLANK)) return
    if (this.#take(NAME)) return this.#add('name', start)
    if (this.#take(NUMBER)) return this.#add('number', start)
    if (this.#take(LINE_COMMENT)) {
      if (this.#at === text.length) this.#push('comment', start)
    } else if (text.startsWith('/*', start)) {
      const end = text.indexOf('*/', start + 2)
      this.#at = end < 0 ? text.length : end + 2
      if (end < 0) this.#push('comment', start)
    } else {
      const marker = this.#take(HEREDOC)?.[1]
      if (marker) this.#push('heredoc', start).marker = marker
      else this.#readMark(this.#take(MARK)![0], start)
    }
  }

  #readMark(mark: string, start: number): void {
    const top = this.#top
    if (mark === '\n') this.#startLine()
    else if (mark === '"') this.#push('quote', start)
    else if (mark === '{' && top.kind === 'body' && top.tokens[1]?.text !== '=') this.#push('body', start)
    else if (mark === '(' || mark === '[' || mark === '{') this.#push(mark, start)
    else if (mark === ',' && top.kind !== 'body' && !isLoop(top.tokens)) {
      top.previous = top.tokens
      top.tokens = []
      top.commas++
    } else if (CLOSES[mark]) {
      // A brace also closes the brackets that were left open inside it.
      const index = this.open.findLastIndex(({ kind }) => CLOSES[mark]!.includes(kind) || (kind !== '(' && kind !== '['))
      if (index > 0 && CLOSES[mark].includes(this.open[index]!.kind)) while (this.open.length > index) this.#close()
    } else this.#add('mark', start)
  }

  /** What cannot be inside a bracket ends one that an earlier line left open. */
  #startLine(): void {
    const { open } = this
    if (open[0]?.kind === 'body' && this.#sees(TOP_LEVEL_HEADER)) open.length = 1
    else if (this.#sees(ASSIGNMENT)) while (open.length > 1 && !/^(body|\{|heredoc)$/.test(this.#top.kind)) open.pop()
    const top = this.#top
    if (top.kind === 'body' || (top.kind === '{' && !isLoop(top.tokens))) top.tokens = []
  }
}
