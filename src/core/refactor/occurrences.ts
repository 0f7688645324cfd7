import { resourceKey } from '../config/definition'
import { addressOf, iteratorOf } from '../config/references'
import type { Mode } from '../config/types'
import { attributeOf, type Attribute, type Block, type Body, type Expression } from '../hcl/ast'
import type { ParsedFile } from '../hcl/parse'
import type { Span } from '../hcl/source'
import { findTraversals, type Traversal } from '../hcl/traversal'
import type { Folder, Folders } from './folders'
import { ModuleObjects, type Bindings } from './module-objects'
import { headOf, MODES, nameEnding, type Name, type Occurrence } from './names'

/** The arguments of a module call that are not its module's variables. */
export const CALL_ARGUMENTS = ['source', 'version', 'providers', 'count', 'for_each', 'depends_on']

const PREFIXES = new Map([
  ['variable', 'var.'],
  ['output', 'output.'],
  ['module', 'module.'],
])

/** The arguments that hold the address of an object in the state. */
const ADDRESSES = new Map([
  ['moved', ['from', 'to']],
  ['removed', ['from']],
  ['import', ['to']],
])

/** An address such as `module.a[0].t.n`, as the names in it, each in the module that it belongs to. */
export function namesInAddress(folders: Folders, from: Folder, written: Expression): (Name & { span: Span })[] {
  const words: { key: string; indexed: false; end: number }[] = []
  let node = written
  for (; node.kind === 'get' || node.kind === 'index'; node = node.source)
    if (node.kind === 'get') words.unshift({ key: node.name, indexed: false, end: node.end })
  if (node.kind === 'name') words.unshift({ key: node.name, indexed: false, end: node.end })
  const names: (Name & { span: Span })[] = []
  for (let folder: Folder | undefined = from; folder;) {
    const head = headOf({ root: words.shift()?.key ?? '', steps: words })
    const end = head && words.splice(0, head.step + 1).at(-1)?.end
    const span = head && end !== undefined && nameEnding({ ...written, end }, head.name)
    if (!span) break
    names.push({ folder, prefix: head.prefix, name: head.name, span })
    folder = head.prefix === 'module.' ? folders.calledBy(folder, head.name) : undefined
  }
  return names
}

/** Every name that one module's files spell, its own and those of the modules that it calls. */
export class Occurrences {
  readonly #found: Occurrence[] = []
  readonly #folders: Folders
  readonly #folder: Folder
  readonly #objects: ModuleObjects

  constructor(folders: Folders, folder: Folder, files: ParsedFile[] = folder.files, tests = folder.tests()) {
    this.#folders = folders
    this.#folder = folder
    this.#objects = new ModuleObjects(folders, folder)
    for (const { body } of files) for (const block of body.blocks) this.#topLevel(block)
    for (const { body } of tests) for (const block of body.blocks) this.#test(block)
  }

  get all(): Occurrence[] {
    return [...this.#found, ...this.#objects.outputs]
  }

  get escapes(): ModuleObjects['escapes'] {
    return this.#objects.escapes
  }

  #topLevel(block: Block): void {
    const { type, labels, header, body } = block
    const name = labels.at(-1) ?? ''
    const prefix = MODES.includes(type) ? resourceKey(type as Mode, labels[0] ?? '', '') : PREFIXES.get(type)
    if (prefix) this.#add(this.#folder, prefix, name, header, 'declaration')
    if (type === 'locals') return body.attributes.forEach((attribute) => this.#local(attribute))
    const called = type === 'module' ? this.#folders.calledBy(this.#folder, name) : undefined
    // An override may leave the repetition to the block that it overrides.
    const { calls, resources } = this.#folder.definition
    const merged = (type === 'module' ? calls.get(name) : resources.get(`${prefix}${name}`))?.body ?? body
    const forEach = attributeOf(body, 'for_each') ?? attributeOf(merged, 'for_each')
    const bindings: Bindings = new Map(forEach ? [['each.value', this.#objects.iterate(forEach.expression, new Map())]] : [])
    for (const { name: argument, nameSpan, expression } of body.attributes) {
      if (called && !CALL_ARGUMENTS.includes(argument)) this.#add(called, 'var.', argument, nameSpan, 'use')
      if (ADDRESSES.get(type)?.includes(argument)) this.#address(expression, type === 'moved' ? 'history' : 'use', bindings)
      else if (argument === 'depends_on') this.#dependencies(expression)
      else if (argument === 'for_each') this.#references(expression, bindings)
      else if (argument === (type === 'module' ? 'providers' : 'provider')) this.#providers(expression, bindings)
      else this.#expression(expression, bindings)
    }
    for (const nested of body.blocks) {
      if (type === 'check' && nested.type === 'data') this.#topLevel(nested)
      else if (nested.type === 'lifecycle') this.#body(nested.body, bindings, 'ignore_changes')
      else if (nested.type !== 'required_providers') this.#nested(nested, bindings)
    }
  }

  #test({ type, body }: Block): void {
    const target = type === 'override_module' ? attributeOf(body, 'target')?.expression : undefined
    const call = target && namesInAddress(this.#folders, this.#folder, target).at(-1)
    const overridden = call && this.#folders.calledBy(call.folder, call.name)
    for (const { name, nameSpan, expression } of body.attributes) {
      if (type === 'variables') this.#add(this.#folder, 'var.', name, nameSpan, 'use')
      if (type === 'plan_options' || (type.startsWith('override_') && name === 'target')) {
        for (const address of expression.kind === 'tuple' ? expression.items : [expression]) this.#address(address, 'use', new Map())
        continue
      }
      this.#expression(expression, new Map())
      for (const { key } of overridden && name === 'outputs' && expression.kind === 'object' ? expression.items : [])
        if (overridden && key.kind === 'literal') this.#add(overridden, 'output.', String(key.value), key, 'use')
      findTraversals(expression, [], ({ root, steps: [, output], file, start }) => {
        if (root === 'run' && output) this.#add(this.#folder, 'output.', String(output.key), { file, start, end: output.end }, 'use')
      })
    }
    for (const block of body.blocks) this.#test(block)
  }

  #local({ name, nameSpan, expression }: Attribute): void {
    this.#add(this.#folder, 'local.', name, nameSpan, 'declaration')
    this.#references(expression, new Map())
    this.#objects.shapeOf(expression, new Map())
  }

  #nested(block: Block, bindings: Bindings): void {
    const forEach = block.type === 'dynamic' ? attributeOf(block.body, 'for_each')?.expression : undefined
    if (!forEach) return this.#body(block.body, bindings)
    this.#references(forEach, bindings)
    const iterator = iteratorOf(block)
    const inner = new Map(bindings).set(iterator, undefined).set(`${iterator}.value`, this.#objects.iterate(forEach, bindings))
    this.#body(block.body, inner, 'for_each')
  }

  #body({ attributes, blocks }: Body, bindings: Bindings, skipped?: string): void {
    for (const { name, expression } of attributes) if (name !== skipped) this.#expression(expression, bindings)
    for (const block of blocks) this.#nested(block, bindings)
  }

  /** The name selects a provider, but OpenTofu's instance key is an expression. */
  #providers(expression: Expression, bindings: Bindings): void {
    for (const selection of expression.kind === 'object' ? expression.items.map(({ value }) => value) : [expression])
      if (selection.kind === 'index') this.#expression(selection.key, bindings)
  }

  #dependencies(list: Expression): void {
    for (const entry of list.kind === 'tuple' ? list.items : []) {
      const traversal = addressOf(entry)
      if (traversal) this.#traversal(traversal)
      this.#objects.shapeOf(entry, new Map())
    }
  }

  #address(address: Expression, role: Occurrence['role'], bindings: Bindings): void {
    for (const named of namesInAddress(this.#folders, this.#folder, address)) this.#found.push({ ...named, role })
    for (let node = address; node.kind === 'get' || node.kind === 'index'; node = node.source)
      if (node.kind === 'index') this.#expression(node.key, bindings)
  }

  #expression(expression: Expression, bindings: Bindings): void {
    this.#references(expression, bindings)
    this.#objects.consume(expression, bindings)
  }

  #references(expression: Expression, bindings: Bindings): void {
    findTraversals(expression, [...bindings.keys()], (traversal) => this.#traversal(traversal))
  }

  #traversal(traversal: Traversal): void {
    const head = headOf(traversal)
    const end = head && traversal.steps[head.step]?.end
    if (head && end !== undefined) this.#add(this.#folder, head.prefix, head.name, { ...traversal, end }, 'use')
  }

  #add(folder: Folder, prefix: string, name: string, written: Span, role: Occurrence['role']): void {
    const span = nameEnding(written, name)
    if (span) this.#found.push({ folder, prefix, name, span, role })
  }
}
