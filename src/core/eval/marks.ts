import { attachment } from '../base/attachment'
import type { Path } from '../base/json'
import { HIDDEN, MARKED, REFINABLE, type Marking, type Route, type Trace } from './trace'
import { elementsOf, entriesOf, itemsOf, routed, shapeOf, traceOf, type Value } from './value'

const BOTH = MARKED | HIDDEN
const ALL = BOTH | REFINABLE

/** A sensitive variable, output or attribute, and `sensitive()`. */
export const SENSITIVE: Marking = { kind: 'marking', adds: BOTH }
/** An ephemeral value, which Terraform never shows but does not call sensitive. */
export const EPHEMERAL: Marking = { kind: 'marking', adds: HIDDEN }
/** `nonsensitive()` lifts Terraform's mark. What it returns is still made of a secret. */
export const NONSENSITIVE: Marking = { kind: 'marking', lifts: MARKED }
/** What tells nothing of a secret, or is shown regardless, as an instance's key is. */
export const PUBLIC: Marking = { kind: 'marking', lifts: BOTH }

/** Gives a value the marks of something that is no part of it. `like` runs only if the marks are asked for. */
export const markedLike = (value: Value, like: () => Trace[]): Value => routed(value, { kind: 'marking', like })

/** Whether Terraform marks the value itself, whatever its elements are: the answer of `issensitive()`. */
export const isSensitive = (value: Value): boolean => (marksOf(shapeOf(value)) & MARKED) !== 0

/** Whether Terraform marks a value or anything in it. */
export const holdsSensitive = (value: Value): boolean => (marksOf(traceOf(value)) & MARKED) !== 0

/** Whether anything in a value is sensitive, ephemeral, or derived from what is. Hosts ask `RootModel.hides`, which adds places. */
export const holdsSecret = (value: Value): boolean => (marksOf(traceOf(value)) & HIDDEN) !== 0

/** The outermost parts of a value that Terraform marks. */
export function markedPaths(value: Value, path: Path = []): Path[] {
  if (!holdsSensitive(value)) return []
  if (isSensitive(value) || (value.type !== 'map' && value.type !== 'list')) return [path]
  const parts: [string | number, Value][] = value.type === 'map' ? entriesOf(value) : [...itemsOf(value).entries()]
  return parts.flatMap(([key, part]) => markedPaths(part, [...path, key]))
}

/** For the result of a test that Terraform can sometimes decide although its operand is unknown. */
export const refinable = (value: Value): Value => (value.type === 'unknown' ? routed(value, { kind: 'marking', adds: REFINABLE }) : value)

/** Whether Terraform may know an unknown value after all. */
export const isRefinable = (value: Value): boolean => (marksOf(shapeOf(value)) & REFINABLE) !== 0

type Node = Trace | Route | Value | readonly Value[] | ReadonlyMap<string, Value>

/** The low bits are the marks that a node gives. A route's next bits are those that it lifts from what lies within it. */
const computed = attachment<Node, number>()
const LIFT_SHIFT = 3

const within = (outer: number, inner: number): number => outer | (inner & ~(outer >> LIFT_SHIFT))

const BRANCHES = new Set<(Trace | Route)['kind']>(['all', 'routed', 'joined', 'contents', 'control', 'marking'])

function inputsOf(node: Node): Node[] {
  if ('values' in node) return [...node.values()].flatMap((element) => (element.keyTrace ? [element, element.keyTrace] : [element]))
  if ('type' in node) return [node.trace, elementsOf(node), node.route].filter((input) => input !== undefined)
  switch (node.kind) {
    case 'all':
      return node.parts
    case 'routed':
      return [node.inner, node.route]
    case 'joined':
      return [node.inner, node.outer]
    case 'contents':
      return [node.value]
    case 'control':
      return [node.trace]
    case 'marking':
      return node.like?.() ?? []
    default:
      return []
  }
}

function combine(node: Node, inputs: number[]): number {
  const union = (some: number[]): number => some.reduce((all, marks) => all | marks, 0) & ALL
  const isRouted = 'type' in node ? node.route : 'kind' in node && node.kind === 'routed'
  if (isRouted) return within(inputs.at(-1) ?? 0, union(inputs.slice(0, -1))) & ALL
  if (!('kind' in node)) return union(inputs)
  if (node.kind === 'joined') return within(inputs[1] ?? 0, inputs[0] ?? 0)
  return node.kind === 'marking' ? union(inputs) | (node.adds ?? 0) | ((node.lifts ?? 0) << LIFT_SHIFT) : union(inputs)
}

/** Most nodes are leaves, whose marks are cheaper to tell than to remember. */
function knownMarks(node: Node): number | undefined {
  const { kind } = node as Partial<Trace | Route>
  if (kind !== undefined && !BRANCHES.has(kind)) return 0
  return computed.get(node)
}

/** Marks travel in traces, so they cost nothing until asked for. A trace can be as deep as a chain of locals is long. */
function marksOf(trace: Trace): number {
  const known = knownMarks(trace)
  if (known !== undefined) return known
  const stack: { node: Node; inputs?: Node[] }[] = [{ node: trace }]
  const entered = new Set<Node>()
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const { node, inputs } = top
    if (inputs) {
      const marks = inputs.map((input) => knownMarks(input) ?? 0)
      computed.set(node, combine(node, marks))
      stack.pop()
    } else if (computed.has(node) || entered.has(node)) stack.pop()
    else {
      entered.add(node)
      top.inputs = inputsOf(node)
      for (const input of top.inputs) if (knownMarks(input) === undefined) stack.push({ node: input })
    }
  }
  return computed.get(trace) ?? 0
}
