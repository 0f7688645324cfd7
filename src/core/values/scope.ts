import { once } from '../base/collections'
import { UserError } from '../base/errors'
import type { Key } from '../base/json'
import { callsIn } from '../config/address'
import type { ModuleNode } from '../config/types'
import { evaluate } from '../eval/evaluate'
import { Evaluator } from '../eval/evaluator'
import { expansionOf, keysOf } from '../eval/expansion'
import type { Context, ModuleInstance } from '../eval/module-instance'
import { isBlank, type Value } from '../eval/value'
import type { Expression } from '../hcl/ast'
import type { RootModel } from '../model/root-model'
import type { Plan } from '../plan/types'
import type { ValueAnswer, ValueStatus } from '../results/value'
import { gapIn, isConcealed } from './status'
import { offering, parseTyped, undeclaredIn } from './typed'
import { plannedWorld, unplannedWorld } from './worlds'

/** A plan whose secrets the model has learned or inherited. */
export interface Planned {
  plan: () => Plan
  /** Set when the model's files are not those that were planned: the root variables whose planned value still holds. */
  kept?: ReadonlySet<string> | undefined
  /** The values of the version that is proven to give the state, if one is. */
  applied?: () => ValueScope | undefined
}

export interface Evaluated {
  expression: Expression
  context: Context
  value: Value
}

/** The values of one model, over a plan or over the source alone. It computes nothing until asked, and then remembers. */
export class ValueScope {
  readonly model: RootModel
  readonly planned: Planned | undefined
  /** Over what the plan leaves, if there is one. */
  readonly evaluator: () => Evaluator

  /** An old version brings its own `evaluator`. */
  constructor(model: RootModel, planned?: Planned, evaluator?: Evaluator) {
    this.model = model
    this.planned = planned
    const { configuration, source } = model
    this.evaluator = once(
      () =>
        evaluator ??
        new Evaluator(configuration, source, planned ? plannedWorld(model, planned.plan(), planned.kept) : unplannedWorld(model)),
    )
  }

  get basis(): ValueAnswer['basis'] {
    return !this.planned ? 'source' : this.planned.kept ? 'stale-plan' : 'plan'
  }

  /** Throws a `UserError` for a malformed expression, an undeclared name, or a module instance that does not exist. */
  evaluateTyped(text: string, module = ''): Evaluated {
    const expression = parseTyped(text)
    const evaluator = this.evaluator()
    const context = evaluator.contextOf(this.moduleAt(module), 'expression', 'local')
    const fault = undeclaredIn(expression, context)
    if (fault) throw fault
    return { expression, context, value: evaluator.run(() => evaluate(expression, context)) }
  }

  /** A collection is known once its keys are. Its `reason` then speaks of its parts. */
  statusOf(value: Value, mayHide?: boolean): { status: ValueStatus; reason?: string } {
    if (isConcealed(this.model, value, mayHide)) return { status: 'sensitive', reason: 'It is sensitive, or derived from what is.' }
    const gap = gapIn(value, this.basis === 'plan' && this.planned?.plan().complete === true)
    if (!gap) return { status: 'known' }
    return isBlank(value) ? gap : { status: 'known', reason: `Part of it is not known. ${gap.reason}` }
  }

  /** The keys of a call's instances. Where they are not known, one instance without a key stands for them all. */
  keysOfCall(parent: ModuleInstance, { call }: ModuleNode): (Key | undefined)[] | undefined {
    const evaluator = this.evaluator()
    const expansion = call && evaluator.run(() => expansionOf(call.body, evaluator.contextOf(parent, `module.${call.name}`, 'module')))
    if (!expansion) return [undefined]
    return isConcealed(this.model, expansion.value) ? undefined : keysOf(expansion)
  }

  *instancesOf(module: ModuleNode): Generator<ModuleInstance> {
    if (!module.parent || !module.call) yield this.evaluator().root
    else
      for (const parent of this.instancesOf(module.parent))
        for (const key of this.keysOfCall(parent, module) ?? [undefined]) {
          const child = parent.child(module.call.name, key)
          if (child) yield child
        }
  }

  moduleAt(address: string): ModuleInstance {
    const calls = callsIn(address.trim())
    if (address.trim() !== '' && (calls.length === 0 || !address.trim().startsWith('module.')))
      throw new UserError(`${address} is not the address of a module.`, 'Write it as Terraform does, such as module.network["a"].')
    return calls.reduce((parent, { name, key }) => {
      const child = parent.child(name, key)
      if (!child) {
        const names = Array.from(parent.module.children.keys(), (each) => `module.${each}`)
        throw new UserError(`module.${name} is not declared in ${parent.address || 'the root module'}.`, offering(names, `module.${name}`))
      }
      if (!child.module.definition) throw new UserError(`${child.address} is not installed.`, 'Run init to fetch its source.')
      const keys = this.keysOfCall(parent, child.module)
      if (!keys || keys.includes(key)) return child
      const instances = keys.flatMap((each) => parent.child(name, each)?.address ?? [])
      throw new UserError(`The call has no instance ${child.address}.`, offering(instances, child.address))
    }, this.evaluator().root)
  }
}
