import type { Key } from '../base/json'
import { relativePath } from '../base/paths'
import { callsIn } from '../config/address'
import type { Configuration, FileSource, ModuleNode, Resource, Variable } from '../config/types'
import type { NodeKind } from '../graph/types'
import type { Expression } from '../hcl/ast'
import { DataFiles } from './data-files'
import { ModuleInstance, type Context } from './module-instance'
import { NO_TRACE } from './trace'
import { blank, type Value } from './value'
import type { Variation } from './variation'

/** What the source cannot say: the values of resources and of root variables. */
export interface World {
  /** There is no plan, so one instance of each block stands for them all. */
  generic: boolean
  /** Whether `false && unknown` is false, as it is in recent releases. */
  shortCircuits: boolean
  workspace: string | undefined
  resource(scope: ModuleInstance, resource: Resource, evaluator: Evaluator): Value
  /** `typed` converts to the variable's type. */
  input(variable: Variable, context: Context, typed: (value: Value) => Value): Value
  /** The instance keys that a module call is known to have. Only a plan can tell. */
  moduleKeys(address: string): Key[] | undefined
  /** Its instances need not be those that the source gives, as when today's source is tried over the state. */
  isMixed?: boolean
  /** What is supposed to change. */
  variation?: Variation | undefined
}

/** Past this many nested expressions, a named value is computed from the top of the stack instead. */
const MAX_DEPTH = 250
/** Past this many expressions in one question, the rest are opaque. */
const MAX_WORK = 5_000_000

class Postponed {
  readonly task: () => Value

  constructor(task: () => Value) {
    this.task = task
  }
}

const IN_PROGRESS = blank('opaque', NO_TRACE)

/** Evaluates lazily, and remembers each named value of each module instance. */
export class Evaluator {
  readonly world: World
  readonly flavour: Configuration['flavour']
  readonly configuration: Configuration
  readonly root: ModuleInstance
  readonly rootDir: string
  readonly files: DataFiles
  readonly #scopes = new Map<string, ModuleInstance | undefined>()
  #depth = 0
  #work = 0
  #budget: number

  /** After `budget` expressions in all, the rest are opaque. */
  constructor(configuration: Configuration, source: FileSource, world: World, budget = Infinity) {
    this.#budget = budget
    const { root, flavour } = configuration
    this.configuration = configuration
    this.world = world
    this.flavour = flavour
    this.root = new ModuleInstance(root)
    this.rootDir = root.definition.dir
    this.files = new DataFiles(source, this.rootDir)
  }

  /** Every evaluation starts here, so that a chain of any length overflows no stack. */
  run<Result>(question: () => Result): Result {
    const tasks: (() => Value)[] = []
    for (this.#work = 0; ;) {
      try {
        const task = tasks.at(-1)
        if (!task) return question()
        task()
        tasks.pop()
      } catch (thrown) {
        if (!(thrown instanceof Postponed)) throw thrown
        tasks.push(thrown.task)
      }
    }
  }

  get isSpent(): boolean {
    return this.#budget <= 0
  }

  enter(): boolean {
    if (this.#budget-- <= 0) return false
    // Only a template file that includes itself gets this deep without naming a value.
    if (++this.#work > MAX_WORK || this.#depth > 4 * MAX_DEPTH) return false
    this.#depth++
    return true
  }

  leave(): void {
    this.#depth--
  }

  /** A value that is asked for while it is being computed is part of a cycle, and is opaque. */
  remember(scope: ModuleInstance, key: string | Expression, compute: () => Value): Value {
    const { memo } = scope
    const known = memo.get(key)
    if (known) return known
    memo.set(key, IN_PROGRESS)
    const task = (): Value => {
      const { variation, generic } = this.world
      const value = variation && typeof key === 'string' ? variation.named(scope, key, compute(), generic) : compute()
      memo.set(key, value)
      return value
    }
    if (this.#depth > MAX_DEPTH) throw new Postponed(task)
    try {
      return task()
    } catch (thrown) {
      memo.delete(key)
      throw thrown
    }
  }

  contextOf(scope: ModuleInstance, key: string, kind: NodeKind): Context {
    return { evaluator: this, scope, owner: scope.owner(key, kind), bindings: undefined }
  }

  /** The module instance at an address such as `module.a["k"].module.b`. */
  scopeAt(address: string): ModuleInstance | undefined {
    if (!this.#scopes.has(address)) {
      this.#scopes.set(
        address,
        callsIn(address).reduce<ModuleInstance | undefined>((scope, { name, key }) => scope?.child(name, key), this.root),
      )
    }
    return this.#scopes.get(address)
  }

  pathOf({ definition }: ModuleNode): string {
    return relativePath(this.rootDir, definition?.dir ?? this.rootDir)
  }
}
