import { cached, once } from '../base/collections'
import type { Key } from '../base/json'
import { keysByCall, keySuffix } from '../config/address'
import type { Evaluator } from '../eval/evaluator'
import { expansionOf, keysOf, type Expansion } from '../eval/expansion'
import type { ModuleInstance } from '../eval/module-instance'
import type { Found } from '../eval/sources'
import { elementOf, keyValue, shapeOf } from '../eval/value'
import { blockInModule } from '../eval/worlds'
import type { NodeKind } from '../graph/types'
import type { Body } from '../hcl/ast'
import type { Span } from '../hcl/source'
import type { Instance, InstanceChange } from '../plan/types'
import type { Facts } from './facts'
import { flowReasons, knownSourcesOf, mirroring } from './flows'
import type { Reason } from './reason'

/** A resource block or module call within one module instance. */
export interface Repeated {
  scope: ModuleInstance
  key: string
  kind: NodeKind
  body: Body
  /** The keys that its instances have in state. */
  oldKeys: Key[]
  /** A resource has one instance in state, with no key. */
  wasSingle?: boolean
}

/** What the plan and today's source alone say of an instance that comes or goes. */
export interface Account {
  title: string
  why: string
  /** The first is the origin's place, where there is no better. */
  spans: Span[]
  note?: string | undefined
  flows?: Reason[]
  /** What decides the instances, where an expression does. */
  found?: Found[]
  /** The source says so outright, so it holds without an old version. */
  isStated?: boolean
  /** The block has no instance in the state, so it may never have been applied. */
  mayBeNew?: boolean
}

/** Each instance that comes or goes looks through its block's sources, so their number is bounded. */
const MAX_DECIDERS = 500

interface KeyChange {
  expansion: Expansion
  keys: Set<Key | undefined>
  oldKeys: Set<Key>
  added: Key[]
  found: Found[]
  /** The keys that today's source gives over yesterday's resources. */
  uneditedKeys(): Set<Key> | undefined
}

/** Explains instances that come or go because a `count` or `for_each` changed. */
export class Expansions {
  readonly #facts: Facts
  readonly #keyChanges = new Map<string, KeyChange | undefined>()
  readonly #repeated = new Map<string, Repeated | undefined>()
  /** For each module call in state, the keys of its instances. */
  readonly #moduleKeys: () => Map<string, Set<Key | undefined>>

  constructor(facts: Facts) {
    this.#facts = facts
    this.#moduleKeys = once(() => keysByCall(facts.plan.changes.flatMap(({ before, module }) => (before === null ? [] : module))))
  }

  resourceOf(instance: Instance): Repeated | undefined {
    return cached(this.#repeated, blockInModule(instance), () => {
      const { scope, resource } = this.#facts.declarationOf(instance) ?? {}
      const existing = this.#facts.instancesAt(blockInModule(instance)).filter(({ before }) => before !== null)
      const oldKeys = existing.flatMap(({ index }) => index ?? [])
      return (
        scope &&
        resource && {
          scope,
          key: resource.key,
          kind: resource.kind,
          body: resource.body,
          oldKeys,
          wasSingle: oldKeys.length < existing.length,
        }
      )
    })
  }

  callOf(scope: ModuleInstance, name: string): Repeated | undefined {
    const key = `module.${name}`
    return cached(this.#repeated, scope.prefix + key, (): Repeated | undefined => {
      const call = scope.module.definition?.calls.get(name)
      const oldKeys = [...this.oldModuleKeys(scope, name)].filter((each) => each !== undefined)
      return call && { scope, key, kind: 'module', body: call.body, oldKeys }
    })
  }

  oldModuleKeys(scope: ModuleInstance, name: string): Set<Key | undefined> {
    return this.#moduleKeys().get(`${scope.prefix}module.${name}`) ?? new Set()
  }

  /** Whether today's source gives the block this instance; `undefined` when that cannot be computed. */
  has(repeated: Repeated, key: Key | undefined): boolean | undefined {
    const keyChange = this.#keyChangeOf(repeated)
    if (!keyChange) return key === undefined
    return (key !== undefined || keyChange.expansion.kind === 'enabled') && keysOf(keyChange.expansion) && keyChange.keys.has(key)
  }

  /** How a `count` or `for_each` differs from the state, and the changes upstream that account for it. */
  account(change: InstanceChange, repeated: Repeated, key: Key | undefined): Account | undefined {
    const keyChange = this.#keyChangeOf(repeated)
    if (!keyChange) return undefined
    const facts = this.#facts
    const { expansion, keys, oldKeys, added } = keyChange
    const owner = repeated.kind === 'module' ? ` of ${repeated.scope.prefix}${repeated.key}` : ''
    const quoted = JSON.stringify(key)
    const isCreate = change.action === 'create'
    const counted = keysOf(expansion)
      ? `${keys.size > oldKeys.size ? 'rises' : 'falls'} from ${oldKeys.size} to ${keys.size}`
      : isCreate
        ? 'rises'
        : 'falls'
    const predicate =
      expansion.kind === 'enabled'
        ? `enabled${owner} is ${isCreate}`
        : expansion.kind === 'count'
          ? `count${owner} ${counted}`
          : `for_each${owner} ${isCreate ? 'gains' : 'loses'} the key ${quoted}`
    const fallback = expansion.attribute.nameSpan
    const spans = [fallback]

    // A key that is gone has no source left, but a lone new key beside it is most likely what it was renamed to.
    const newKey = isCreate ? key : added.length === 1 && oldKeys.size === keys.size ? added[0] : undefined
    const entry = expansion.kind === 'for_each' && newKey !== undefined ? elementOf(expansion.value, newKey) : undefined
    const ofKey = entry ? knownSourcesOf(facts, shapeOf(keyValue(expansion.value, String(newKey), entry))) : []
    const flowsFrom = (found: Found[]): Reason[] =>
      flowReasons(facts, change, mirroring(found, key), { why: () => predicate, fallback, spans }, { decisive: true })
    const own = flowsFrom(this.#decidersOf(isCreate ? facts.after : facts.before(), repeated, key))
    const flows = own.length > 0 ? own : flowsFrom(keyChange.found)
    const unedited = flows.length > 0 ? keyChange.uneditedKeys() : undefined
    return {
      title: owner ? predicate : predicate.replace(' ', ` of ${change.block} `),
      why: predicate,
      spans,
      note:
        !isCreate && entry ? `It gains the key ${JSON.stringify(newKey)}. If that is the same object, a moved block keeps it.` : undefined,
      flows: !unedited || unedited.has(key ?? '') !== isCreate ? flows : [],
      found: [...ofKey, ...keyChange.found],
    }
  }

  /** What makes one key of a `for_each`, and the conditions that let its element through. */
  #decidersOf(evaluator: Evaluator, repeated: Repeated, key: Key | undefined): Found[] {
    const { value } = this.#expand(evaluator, repeated) ?? {}
    const entry = value && typeof key === 'string' ? elementOf(value, key) : undefined
    if (!value || !entry) return []
    const facts = this.#facts
    const conditions = knownSourcesOf(facts, shapeOf(entry)).filter(({ control }) => control)
    const isSteadyMirror = ({ source }: Found): boolean =>
      source.kind === 'instances' && ['no-op', 'update', 'replace'].includes(facts.changeAt(source.address + keySuffix(key))?.action ?? '')
    return [...knownSourcesOf(facts, shapeOf(keyValue(value, String(key), entry))), ...conditions].filter((each) => !isSteadyMirror(each))
  }

  #expand(evaluator: Evaluator, { scope: { address }, key, kind, body }: Repeated): Expansion | undefined {
    const scope = evaluator.scopeAt(address)
    return scope && evaluator.run(() => expansionOf(body, evaluator.contextOf(scope, key, kind)))
  }

  #keysIn(evaluator: Evaluator, repeated: Repeated): Key[] | undefined {
    const expansion = this.#expand(evaluator, repeated)
    return expansion && keysOf(expansion)?.filter((key) => key !== undefined)
  }

  #keyChangeOf(repeated: Repeated): KeyChange | undefined {
    return cached(this.#keyChanges, repeated.scope.prefix + repeated.key, () => {
      const expansion = this.#expand(this.#facts.after, repeated)
      if (!expansion) return undefined
      const keys = new Set(keysOf(expansion))
      const oldKeys = new Set(repeated.oldKeys)
      const found = knownSourcesOf(this.#facts, shapeOf(expansion.value)).slice(0, MAX_DECIDERS)
      const added = [...keys].filter((key) => key !== undefined).filter((key) => !oldKeys.has(key))
      const uneditedKeys = once(() => {
        const unedited = this.#keysIn(this.#facts.before(), repeated)
        return unedited && new Set(unedited)
      })
      return { expansion, keys, oldKeys, added, found, uneditedKeys }
    })
  }
}
