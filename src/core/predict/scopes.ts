import { cached } from '../base/collections'
import type { Key } from '../base/json'
import type { ModuleNode } from '../config/types'
import type { Evaluator } from '../eval/evaluator'
import { expansionOf, keysOf } from '../eval/expansion'
import { isRefinable, isSensitive } from '../eval/marks'
import type { ModuleInstance } from '../eval/module-instance'
import { keysTraceOf } from '../eval/outline'
import { sourcesOf, type Found } from '../eval/sources'
import { allOf, type Trace } from '../eval/trace'
import { entriesOf, traceOf, type Value } from '../eval/value'
import { printOf } from '../explain/prints'
import type { NodeKind } from '../graph/types'
import type { Body } from '../hcl/ast'
import type { Basis } from './basis'

/** The instances that a block would have. */
export interface Keys {
  keys: (Key | undefined)[]
  isSure: boolean
  swayedBy?: Found | undefined
}

const arePositions = (keys: (Key | undefined)[]): boolean =>
  keys.length > 0 && keys.every((key) => typeof key === 'string' && /^\d+$/.test(key))

/** Expands module calls and blocks. Keys that cannot be computed are taken from the last plan. */
export class Expander {
  /** Blocks whose `count` or `for_each` would be unknown or sensitive, which Terraform refuses. */
  readonly refused = new Set<string>()
  /** Those of them that Terraform may be able to expand after all. */
  readonly mayPass = new Set<string>()
  readonly #evaluator: Evaluator
  readonly #basis: Basis
  readonly #doubtIn: (trace: Trace) => Found | undefined
  readonly #scopes = new Map<ModuleNode, (Omit<Keys, 'keys'> & { scope: ModuleInstance })[]>()

  constructor(evaluator: Evaluator, basis: Basis, doubtIn: (trace: Trace) => Found | undefined) {
    this.#evaluator = evaluator
    this.#basis = basis
    this.#doubtIn = doubtIn
  }

  scopesOf(module: ModuleNode): (Omit<Keys, 'keys'> & { scope: ModuleInstance })[] {
    return cached(this.#scopes, module, () => {
      const { parent, call } = module
      if (!parent || !call) return [{ scope: this.#evaluator.root, isSure: true }]
      return this.scopesOf(parent).flatMap((outer) => {
        const key = `module.${call.name}`
        const { keys, isSure, swayedBy } = this.keysOf(outer.scope, key, 'module', call.body, () =>
          this.#basis.world.moduleKeys(outer.scope.prefix + key),
        )
        return keys.flatMap((each) => {
          const scope = outer.scope.child(call.name, each)
          return scope ? { scope, isSure: isSure && outer.isSure, swayedBy: swayedBy ?? outer.swayedBy } : []
        })
      })
    })
  }

  keysOf(scope: ModuleInstance, key: string, kind: NodeKind, body: Body, planned: () => (Key | undefined)[]): Keys {
    const expansion = this.#evaluator.run(() => expansionOf(body, this.#evaluator.contextOf(scope, key, kind)))
    if (!expansion) return { keys: [undefined], isSure: true }
    const { value } = expansion
    const swayedBy = this.#doubtIn(allOf([keysTraceOf(value), ...entriesOf(value).flatMap(([, entry]) => entry.keyTrace ?? [])]))
    const keys = keysOf(expansion)
    // Sensitive keys must not become addresses. Those that the last plan has were accepted, and are shown.
    if (keys && expansion.kind === 'for_each' && isSensitive(value)) {
      const known = new Set(planned())
      if (keys.some((each) => !known.has(each))) {
        this.refused.add(scope.prefix + key)
        return { keys: [...known], isSure: false, swayedBy }
      }
    }
    // Plan JSON does not tell a set from a list. A loop over a set gives its elements as keys, which shows in the last plan's instances.
    if (keys && arePositions(keys) && planned().some((each) => typeof each === 'string' && !arePositions([each]))) {
      const former = this.#formerExpansion(scope, key, kind)
      const isFromState = sourcesOf(traceOf(value), false).some(({ source }) => source.kind === 'attribute')
      if (isFromState && (!former || arePositions(entriesOf(former).map(([each]) => each))))
        return { keys: planned(), isSure: false, swayedBy }
    }
    if (keys) return { keys, isSure: !swayedBy, swayedBy }
    if (value.type === 'unknown' && !swayedBy) this.refused.add(scope.prefix + key)
    if (value.type === 'unknown' && isRefinable(value)) this.mayPass.add(scope.prefix + key)
    const former = this.#formerExpansion(scope, key, kind)
    const isSure = !swayedBy && value.type === 'opaque' && (!this.#basis.planned || printOf(former) === printOf(value))
    return { keys: planned(), isSure, swayedBy }
  }

  #formerExpansion({ address }: ModuleInstance, key: string, kind: NodeKind): Value | undefined {
    const evaluator = this.#basis.planned?.after
    const scope = evaluator?.scopeAt(address)
    const definition = scope?.module.definition
    const body = (kind === 'module' ? definition?.calls.get(key.slice('module.'.length)) : definition?.resources.get(key))?.body
    return evaluator && scope && body && evaluator.run(() => expansionOf(body, evaluator.contextOf(scope, key, kind)))?.value
  }
}
