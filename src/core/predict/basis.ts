import { groupBy, once } from '../base/collections'
import type { PastVersion } from '../edits/history'
import { PlanWorld } from '../eval/worlds'
import { Facts } from '../explain/facts'
import type { RootModel } from '../model/root-model'
import type { InstanceChange, Plan } from '../plan/types'
import { mergedLessons, type Lessons } from '../results/lessons'
import { lessonsOf } from './lessons'
import { AS_PLANNED, standing, type Outcome } from './outcome'

/** The files that a plan was made from. */
export interface Reference {
  model: RootModel
  version: PastVersion
  /** The blocks for which it does not give what was planned, where it is only the nearest version at hand. */
  strays?: ReadonlySet<string>
}

/** A real plan, indexed once for all the predictions that start from it. It holds secrets in clear text. */
export class Basis {
  readonly plan: Plan
  readonly reference: Reference | undefined
  /** The reference over the plan. An argument that still has the value it has here does what the plan says, whatever the provider makes of it. */
  readonly planned: Facts | undefined
  readonly world: PlanWorld
  readonly lessons: Lessons
  /** Every instance in the plan or its state, by block. Deposed objects are not among them. */
  readonly byBlock: Map<string, Outcome[]>
  readonly byAddress: Map<string, Outcome>
  /** Whether the plan speaks for every block that is not edited. */
  readonly isWhole: boolean
  /** One instance of each type, such as `data.t`, which shows what attributes it has. */
  readonly samples: () => Map<string, InstanceChange>

  /** `model` is any version of the files, for where there is no reference. */
  constructor(plan: Plan, model: RootModel, reference: Reference | undefined, lessons: Lessons = {}) {
    const known = reference?.model ?? model
    this.plan = plan
    this.reference = reference
    this.planned = reference && new Facts(reference.model, plan)
    this.world = new PlanWorld(plan, 'after', known.inputs, known.options.workspace)
    this.lessons = mergedLessons(lessons, lessonsOf(known, plan))
    const changes = [
      ...Array.from(plan.priorState.values(), (instance) => standing(instance, instance.values, instance.sensitive)),
      ...plan.changes.flatMap((change) => (change.deposed ? [] : change.action === 'no-op' ? change : { ...change, foreseen: AS_PLANNED })),
    ]
    this.byAddress = new Map(changes.map((change) => [change.address, { change, doubts: [] }]))
    this.byBlock = groupBy(this.byAddress.values(), ({ change }) => change.block)
    this.isWhole = plan.complete && plan.changes.every(({ action, reason, deposed }) => action !== 'delete' || reason || deposed)
    this.samples = once(() => new Map(changes.map((change) => [typeOf(change), change])))
  }
}

export const typeOf = ({ key }: { key: string }): string => key.slice(0, key.lastIndexOf('.'))
