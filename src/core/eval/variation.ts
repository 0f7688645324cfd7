import type { Path } from '../base/json'
import type { Span } from '../hcl/source'
import type { ModuleInstance } from './module-instance'
import { sourcesOf, type Found } from './sources'
import { allOf, NO_TRACE, type Source } from './trace'
import { blank, elementsOf, isBlank, traceOf, type Value } from './value'

/** A named value, or the part of it at `path`. */
export interface VariedName {
  /** Its node in the graph. */
  block: string
  path: Path
}

/** What is supposed to change. */
export interface Varied {
  names: VariedName[]
  /** The module instances that are meant, where that is not all of them. */
  within?: ((module: string) => boolean) | undefined
  /** A file that functions read, or only what is written in these stretches of it. */
  file?: { path: string; stretches?: Pick<Span, 'start' | 'end'>[] | undefined; label: string } | undefined
}

function withParts(value: Value, change: (part: Value, key: string | number) => Value): Value {
  if (value.type === 'list') return { ...value, items: value.items.map(change) }
  return value.type === 'map' ? { ...value, entries: new Map(Array.from(value.entries, ([key, part]) => [key, change(part, key)])) } : value
}

const anything = (value: Value): Value =>
  value.type === 'map' ? withParts(value, anything) : { ...blank('opaque', NO_TRACE), keyTrace: value.keyTrace }

/**
 * Makes what is supposed to change opaque, with an origin of its own. It could then be anything, so a null, an empty list or the branch
 * that a condition takes today hides nothing.
 */
export class Variation {
  readonly #varied: Varied
  readonly #paths: Map<string, Path>
  readonly #marks = new WeakSet<Source>()

  constructor(varied: Varied) {
    this.#varied = varied
    this.#paths = new Map(varied.names.map(({ block, path }) => [block, path]))
  }

  /** What a source is called, if it is among what changes. */
  readonly nameOf = ({ source }: Found): string | undefined =>
    source.kind === 'attribute' && this.#marks.has(source) ? source.instance : undefined

  pathIn(block: string): Path | undefined {
    return this.#paths.get(block)
  }

  named(scope: ModuleInstance, key: string, value: Value, isGeneric: boolean): Value {
    const block = scope.module.prefix + key
    const path = this.#paths.get(block)
    if (!path || (!isGeneric && this.#varied.within?.(scope.address) === false)) return value
    // With no plan, the rest of a root variable may hold anything too.
    return this.#opaqueAt(isGeneric && !scope.parent && key.startsWith('var.') ? anything(value) : value, path, block)
  }

  /** What a function makes of a file. `path` is missing where only a plan could tell which file it is. */
  read(path: string | undefined, value: Value): Value {
    const { file } = this.#varied
    if (!file || (path !== undefined && path !== file.path)) return value
    // The text itself stays, for a decoder to take apart.
    if (file.stretches && path !== undefined && value.type === 'scalar')
      return { ...value, trace: { kind: 'routed', route: { kind: 'control', trace: this.#mark(file.label) }, inner: value.trace } }
    return this.#opaqueAt(value, [], file.label)
  }

  /** `decode` is given the text without the mark of the whole file, as only some of its parts change. */
  decoded(text: Value | undefined, decode: (text: Value | undefined) => Value): Value {
    const { file } = this.#varied
    const { trace } = text ?? {}
    const isFile = trace?.kind === 'routed' && trace.route.kind === 'control' && this.#marks.has(trace.route.trace as Source)
    if (!text || !file?.stretches || !isFile) return decode(text)
    const { stretches, path, label } = file
    const isVaried = ({ source }: Found): boolean =>
      source.kind === 'literal' &&
      source.span.file.name === path &&
      stretches.some(({ start, end }) => start <= source.span.start && source.span.end <= end)
    const done = new Map<object, Value>()
    const visit = (part: Value): Value => {
      if (sourcesOf(part.trace, false).slice(0, 1).some(isVaried)) return this.#opaqueAt(part, [], label)
      const elements = elementsOf(part)
      if (!elements) return part
      // An alias shares its anchor's elements, and keeps its own route.
      if (!done.has(elements)) done.set(elements, withParts(part, visit))
      return { ...(done.get(elements) ?? part), route: part.route, keyTrace: part.keyTrace }
    }
    const value = decode({ ...text, trace: trace.inner })
    return isBlank(value) ? this.#opaqueAt(value, [], label) : visit(value)
  }

  #mark(name: string): Source {
    const mark: Source = { kind: 'attribute', instance: name, path: [], unknown: false }
    this.#marks.add(mark)
    return mark
  }

  #opaqueAt(value: Value, [key, ...rest]: Path, name: string): Value {
    if (key === undefined || (value.type !== 'map' && value.type !== 'list'))
      return { ...blank('opaque', allOf([this.#mark(name), traceOf(value)])), keyTrace: value.keyTrace }
    if (value.type === 'map' && !value.entries.has(String(key))) {
      const added = this.#mark(name)
      return { ...value, entries: new Map([...value.entries, [String(key), { ...blank('opaque', added), keyTrace: added }]]) }
    }
    if (value.type === 'list' && !(Number(key) in value.items)) return this.#opaqueAt(value, [], name)
    return withParts(value, (part, at) => (String(at) === String(key) ? this.#opaqueAt(part, rest, name) : part))
  }
}
