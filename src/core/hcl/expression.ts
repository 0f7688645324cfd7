import { parseNumber, type Numeric } from '../base/numbers'
import type { BinaryOperator, Expression, Loop, ObjectItem } from './ast'
import type { Scanner } from './scanner'
import { parseHeredoc, parseQuoted } from './template'

const PRECEDENCE: Record<BinaryOperator, number> = {
  '||': 1,
  '&&': 2,
  '==': 3,
  '!=': 3,
  '<': 4,
  '<=': 4,
  '>': 4,
  '>=': 4,
  '+': 5,
  '-': 5,
  '*': 6,
  '/': 6,
  '%': 6,
}
const OPERATORS = (Object.keys(PRECEDENCE) as BinaryOperator[]).toSorted((a, b) => b.length - a.length)
const OPERATOR_STARTS = new Set(OPERATORS.map((operator) => operator.charAt(0)))
const KEYWORDS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
])
/** Terraform takes every dot and exponent that follows a digit, and only then asks whether that is a number. */
const NUMERAL = /\d(?:\.*(?:\d|[eE][+-]?\d))*/y

export function parseExpression(scanner: Scanner): Expression {
  const { depth, file } = scanner
  scanner.descend()
  let expression = parseOperation(scanner, 1)
  if (scanner.accept('?')) {
    const whenTrue = parseExpression(scanner)
    scanner.expect(':', 'between the two results of a conditional')
    const whenFalse = parseExpression(scanner)
    expression = { kind: 'conditional', file, start: expression.start, end: whenFalse.end, condition: expression, whenTrue, whenFalse }
  }
  scanner.depth = depth
  return expression
}

function parseOperation(scanner: Scanner, lowest: number): Expression {
  let left = parseOperand(scanner)
  while (OPERATOR_STARTS.has(scanner.peek())) {
    const operator = OPERATORS.find((candidate) => scanner.text.startsWith(candidate, scanner.at))
    if (!operator || PRECEDENCE[operator] < lowest) break
    scanner.at += operator.length
    scanner.descend()
    const right = parseOperation(scanner, PRECEDENCE[operator] + 1)
    left = { kind: 'binary', file: scanner.file, start: left.start, end: right.end, operator, left, right }
  }
  return left
}

function parseOperand(scanner: Scanner): Expression {
  const { depth } = scanner
  const next = scanner.peek()
  let operand: Expression
  if (next === '!' || next === '-') {
    const start = scanner.at++
    scanner.descend()
    const inner = parseOperand(scanner)
    operand = { kind: 'unary', file: scanner.file, start, end: inner.end, operator: next, operand: inner }
  } else operand = parseSteps(scanner, parseTerm(scanner))
  scanner.depth = depth
  return operand
}

function atDot(scanner: Scanner): boolean {
  return scanner.peek() === '.' && !scanner.text.startsWith('...', scanner.at)
}

/** Reads attribute, index and splat steps. */
function parseSteps(scanner: Scanner, first: Expression): Expression {
  const { file } = scanner
  for (let source = first; ;) {
    const { start } = source
    if (atDot(scanner)) {
      scanner.descend()
      scanner.at++
      if (scanner.accept('*')) {
        let each: Expression = { kind: 'element', file, start: scanner.at, end: scanner.at }
        while (atDot(scanner)) {
          scanner.descend()
          scanner.at++
          each = parseDotted(scanner, each)
        }
        source = { kind: 'splat', file, start, end: each.end, source, each }
      } else source = parseDotted(scanner, source)
    } else if (scanner.peek() === '[') {
      scanner.descend()
      const open = scanner.at++
      if (!scanner.accept('*')) {
        scanner.at = open
        const key = inBrackets(scanner, ']', () => parseExpression(scanner))
        source = { kind: 'index', file, start, end: scanner.at, source, key }
      } else {
        scanner.expect(']', 'after [*')
        const each = parseSteps(scanner, { kind: 'element', file, start: scanner.at, end: scanner.at })
        source = { kind: 'splat', file, start, end: each.end, source, each }
      }
    } else return source
  }
}

function parseDotted(scanner: Scanner, source: Expression): Expression {
  const { file } = scanner
  scanner.peek()
  const keyStart = scanner.at
  const name = scanner.name()
  if (name) return { kind: 'get', file, start: source.start, end: scanner.at, source, name }
  const numeral =
    scanner.match(NUMERAL) ?? scanner.fail('Invalid attribute name', 'An attribute name is required after a dot.', keyStart - 1)
  if (numeral.includes('.')) scanner.fail('Invalid legacy index syntax', 'Write indexes in a row with brackets, as in [0][1].', keyStart)
  const key: Expression = { kind: 'literal', file, start: keyStart, end: scanner.at, value: numberOf(scanner, numeral) }
  return { kind: 'index', file, start: source.start, end: scanner.at, source, key }
}

function numberOf(scanner: Scanner, numeral: string): Numeric {
  return parseNumber(numeral) ?? scanner.fail('Invalid number literal', `${numeral} is not a number.`, scanner.at - numeral.length)
}

/** Runs `parse` between the opening bracket at the cursor and `close`. */
function inBrackets<Parsed>(scanner: Scanner, close: string, parse: () => Parsed): Parsed {
  const { multiline } = scanner
  const open = scanner.at++
  scanner.multiline = true
  const parsed = parse()
  if (!scanner.accept(close)) {
    const line = scanner.text === scanner.file.text ? ` on line ${scanner.file.lineAt(open)}` : ''
    scanner.fail(`Missing comma or ${close}`, `Expected a comma, or ${close} to close the ${scanner.text[open]}${line}.`)
  }
  scanner.multiline = multiline
  return parsed
}

function parseTerm(scanner: Scanner): Expression {
  const { file, at: start } = scanner
  const name = scanner.name()
  if (name) return parseNamed(scanner, name, start)
  switch (scanner.text[start] ?? '') {
    case '"':
      return parseQuoted(scanner)
    case '<':
      return parseHeredoc(scanner)
    case '(': {
      const inner = inBrackets(scanner, ')', () => parseExpression(scanner))
      return { kind: 'group', file, start, end: scanner.at, inner }
    }
    case '[': {
      const parsed = inBrackets(scanner, ']', () => (scanner.acceptKeyword('for') ? parseLoop(scanner, false) : parseList(scanner, ']')))
      return Array.isArray(parsed)
        ? { kind: 'tuple', file, start, end: scanner.at, items: parsed }
        : { kind: 'for', file, start, end: scanner.at, ...parsed }
    }
    case '{': {
      const parsed = inBrackets(scanner, '}', () => (scanner.acceptKeyword('for') ? parseLoop(scanner, true) : parseItems(scanner)))
      return Array.isArray(parsed)
        ? { kind: 'object', file, start, end: scanner.at, items: parsed }
        : { kind: 'for', file, start, end: scanner.at, ...parsed }
    }
    case "'":
      return scanner.fail('Invalid character', 'Single quotes are not valid. Write strings in double quotes.')
    case '“':
    case '”':
      return scanner.fail('Invalid character', 'Curly quotes are not valid. Replace them with straight double quotes.')
    default: {
      const number = scanner.match(NUMERAL) ?? scanner.fail('Invalid expression', 'Expected the start of an expression.')
      return { kind: 'literal', file, start, end: scanner.at, value: numberOf(scanner, number) }
    }
  }
}

function parseNamed(scanner: Scanner, first: string, start: number): Expression {
  const { file, at: end } = scanner
  let name = first
  while (scanner.accept('::')) name += `::${scanner.expectName('after ::')}`
  if (scanner.peek() === '(') {
    if (first === 'core') name = name.replace(/^core::/, '')
    let expandsLast = false
    const args = inBrackets(scanner, ')', () => {
      const list = parseList(scanner, ')')
      expandsLast = list.length > 0 && scanner.accept('...')
      return list
    })
    return { kind: 'call', file, start, end: scanner.at, name, args, expandsLast }
  }
  if (name !== first) scanner.fail('Missing (', 'A name that contains :: must be called as a function.')
  const value = KEYWORDS.get(name)
  return value === undefined ? { kind: 'name', file, start, end, name } : { kind: 'literal', file, start, end, value }
}

function parseList(scanner: Scanner, close: string): Expression[] {
  const items: Expression[] = []
  while (scanner.peek() !== close) {
    items.push(parseExpression(scanner))
    if (!scanner.accept(',')) break
  }
  return items
}

function parseItems(scanner: Scanner): ObjectItem[] {
  const items: ObjectItem[] = []
  scanner.multiline = false
  while (scanner.peek(true) !== '}') {
    const key = parseExpression(scanner)
    if (!scanner.accept('=') && !scanner.accept(':'))
      scanner.fail('Missing key/value separator', 'Expected = between an object key and its value.')
    const value = parseExpression(scanner)
    items.push({
      key: key.kind === 'name' ? { kind: 'literal', file: key.file, start: key.start, end: key.end, value: key.name } : key,
      value,
    })
    if (!scanner.accept(',') && scanner.peek() !== '\n') break
  }
  return items
}

/** Reads `k, v in collection`. */
export function parseLoopHead(scanner: Scanner): Pick<Loop, 'keyName' | 'valueName' | 'collection'> {
  const first = scanner.expectName('after for')
  const second = scanner.accept(',') ? scanner.expectName('after the comma') : undefined
  if (!scanner.acceptKeyword('in')) scanner.fail('Invalid for expression', 'Expected the keyword in after the names.')
  return { keyName: second && first, valueName: second ?? first, collection: parseExpression(scanner) }
}

function parseLoop(scanner: Scanner, buildsObject: boolean): Loop {
  const head = parseLoopHead(scanner)
  scanner.expect(':', 'after the collection of a for expression')
  const key = buildsObject ? parseExpression(scanner) : undefined
  if (key) scanner.expect('=>', 'between the key and the value')
  const value = parseExpression(scanner)
  const grouped = buildsObject && scanner.accept('...')
  const condition = scanner.acceptKeyword('if') ? parseExpression(scanner) : undefined
  return { ...head, key, value, condition, grouped }
}
