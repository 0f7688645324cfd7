import { groupBy } from '../base/collections'
import { argumentNamesOf, argumentValue } from '../eval/body'
import type { Found } from '../eval/sources'
import { traceOf } from '../eval/value'
import { Variation } from '../eval/variation'
import type { GraphNode } from '../graph/types'
import type { RootModel } from '../model/root-model'
import type { Instance } from '../plan/types'
import type { Basis } from '../predict/basis'
import { outputOf } from '../predict/foreseen-plan'
import { Foresight } from '../predict/foresight'
import { isPending, type Outcome } from '../predict/outcome'
import { EFFECTS, type Effect } from './effects'
import type { Subject } from './subject'

export interface Reach {
  effect?: Effect
  /** Those of its instances that are reached. */
  instances?: string[]
}

/** Settings that `argumentsOf` already follows into each resource. */
const FOLLOWED_SETTINGS = /^default_(tags|labels)$/

const signatureOf = ({ change: { action, foreseen }, doubts }: Outcome): string =>
  JSON.stringify([action, foreseen?.certain, foreseen?.mayReplace, doubts])

function effectOn({ change: { action, key, foreseen } }: Outcome, unchanged: Outcome | undefined): Effect {
  if (key.startsWith('data.')) return 'read'
  const pending = unchanged?.change.foreseen?.certain ? unchanged.change.action : undefined
  if (pending === 'create' || pending === 'replace') return 'planned'
  if (action === 'update') return foreseen?.mayReplace ? 'update-or-replace' : 'update'
  return action === 'replace' ? action : 'instances'
}

/** What the prediction engine makes of a supposed change: the next plan with it, less the next plan without. */
export class ForeseenImpact {
  readonly #supposed: Foresight
  readonly #outcomes: Map<string, Outcome[]>
  readonly #without: Map<string, Outcome>
  readonly #isMeant: (at: Instance) => boolean

  constructor(model: RootModel, basis: Basis, subject: Subject) {
    const { blocks, within, index } = subject
    const variation = new Variation(subject)
    const named = new Set(blocks.map(({ address }) => address))
    const providers = new Set(blocks.filter(({ kind }) => kind === 'provider'))
    const isUser = ({ block }: Instance): boolean =>
      model.graph.byAddress.get(block)?.dependencies.some(({ kind, to }) => kind === 'provider' && providers.has(to)) === true
    this.#isMeant = (at) => (named.has(at.block) && within?.(at.module) !== false && (index ?? at.index) === at.index) || isUser(at)
    const varies = (found: Found): boolean => variation.nameOf(found) !== undefined
    // A provider that is set up otherwise may do anything to all that uses it, and those may set up another.
    for (;;) {
      this.#supposed = new Foresight(model, basis, { varies, variation, changes: this.#isMeant })
      const swayed = model.graph.nodes.filter((node) => node.kind === 'provider' && !providers.has(node) && this.#isReconfigured(node))
      if (swayed.length === 0) break
      for (const node of swayed) providers.add(node)
    }
    this.#outcomes = groupBy(this.#supposed.outcomes(), ({ change }) => change.block)
    const without = new Foresight(model, basis, { varies: () => false }).outcomes()
    this.#without = new Map(without.map((outcome) => [outcome.change.address, outcome]))
  }

  hasInstances({ address }: GraphNode): boolean {
    return this.#outcomes.get(address)?.some(({ change: { action } }) => action !== 'delete' && action !== 'forget') === true
  }

  /** `undefined` for a block that the change leaves as it would be anyway. */
  of(node: GraphNode): Reach | undefined {
    const { kind, declaration, address, child } = node
    if (kind === 'output') return outputOf(this.#supposed, declaration?.name ?? '')?.isSwayed ? {} : undefined
    if (child) return this.#mayRegroup(node) ? { effect: 'instances' } : child.definition ? undefined : {}
    if (kind !== 'resource' && kind !== 'data') return {}
    const reached = (this.#outcomes.get(address) ?? []).filter((outcome) => {
      const unchanged = this.#without.get(outcome.change.address)
      const differs = !unchanged || signatureOf(unchanged) !== signatureOf(outcome)
      return isPending(outcome) && (differs || outcome.isSwayed)
    })
    const effects = new Set(reached.map((outcome) => effectOn(outcome, this.#without.get(outcome.change.address))))
    if (this.#mayRegroup(node) && (kind === 'resource' || reached.length === 0)) effects.add('instances')
    const effect = EFFECTS.find((each) => effects.has(each))
    return effect && { effect, instances: reached.map(({ change }) => change.address) }
  }

  /** Whether its `count` or `for_each`, or that of a module around it, is in doubt. */
  #mayRegroup({ module, declaration, kind, address }: GraphNode): boolean {
    const { expander } = this.#supposed
    if (!declaration || !('body' in declaration)) return false
    const key = address.slice(module.prefix.length)
    return expander
      .scopesOf(module)
      .some(({ scope, swayedBy }) => swayedBy ?? expander.keysOf(scope, key, kind, declaration.body, () => []).swayedBy)
  }

  #isReconfigured({ declaration, module, address }: GraphNode): boolean {
    const { evaluator, expander, doubtIn } = this.#supposed
    if (!declaration || !('body' in declaration)) return false
    const names = argumentNamesOf(declaration.body).filter((name) => !FOLLOWED_SETTINGS.test(name))
    return expander.scopesOf(module).some(({ scope }) => {
      const context = evaluator.contextOf(scope, address.slice(module.prefix.length), 'provider')
      return names.some((name) => {
        const value = evaluator.run(() => argumentValue(declaration.body, name, context))
        return value && doubtIn(traceOf(value))
      })
    })
  }
}
