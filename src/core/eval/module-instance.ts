import type { Key } from '../base/json'
import { keySuffix } from '../config/address'
import type { ModuleNode } from '../config/types'
import type { NodeKind } from '../graph/types'
import type { Expression } from '../hcl/ast'
import type { Evaluator } from './evaluator'
import type { Owner } from './trace'
import type { Value } from './value'

/** One instance of a module, with the values computed in it so far. */
export class ModuleInstance {
  readonly module: ModuleNode
  readonly parent: ModuleInstance | undefined
  readonly key: Key | undefined
  readonly address: string
  readonly prefix: string
  readonly memo = new Map<string | Expression, Value>()
  readonly #children = new Map<string, ModuleInstance>()

  constructor(module: ModuleNode, parent?: ModuleInstance, key?: Key) {
    this.module = module
    this.parent = parent
    this.key = key
    this.address = parent ? `${parent.prefix}module.${module.call?.name}${keySuffix(key)}` : ''
    this.prefix = this.address && `${this.address}.`
  }

  child(name: string, key: Key | undefined): ModuleInstance | undefined {
    const module = this.module.children.get(name)
    const id = name + keySuffix(key)
    if (module && !this.#children.has(id)) this.#children.set(id, new ModuleInstance(module, this, key))
    return this.#children.get(id)
  }

  /** `key` is an address within the module, such as `local.x`. */
  owner(key: string, kind: NodeKind, instance?: Key): Owner {
    return { address: this.prefix + key + keySuffix(instance), block: this.module.prefix + key, kind }
  }
}

/** Names that a `for` expression, a dynamic block, `count` or `for_each` has bound, innermost first. */
export interface Bindings {
  name: string
  value: Value
  outer: Bindings | undefined
}

export interface Context {
  evaluator: Evaluator
  scope: ModuleInstance
  owner: Owner
  bindings: Bindings | undefined
  /** Within an argument of `try` or `can`. */
  isTried?: boolean
  /** Tells the nearest `try` or `can` that a part of its argument cannot be computed, and so may fail. */
  onDoubt?: (() => void) | undefined
  /** The functions that may not be called here. */
  forbidden?: RegExp
}

export function bind(context: Context, name: string | undefined, value: Value): Context {
  return name === undefined ? context : { ...context, bindings: { name, value, outer: context.bindings } }
}

export function boundValue({ bindings }: Context, name: string): Value | undefined {
  for (let binding = bindings; binding; binding = binding.outer) if (binding.name === name) return binding.value
  return undefined
}
