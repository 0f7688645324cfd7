import type { Evaluator } from '../eval/evaluator'
import type { Found } from '../eval/sources'
import type { Trace } from '../eval/trace'
import type { GraphNode } from '../graph/types'
import type { Instance } from '../plan/types'
import type { InstanceChange } from '../plan/types'
import type { Lesson } from '../results/lessons'
import { argumentsOf, type Arguments, type Declared } from './arguments'
import { typeOf, type Basis } from './basis'
import { namesReadFrom } from './objects'
import { fieldsOf, type Outcome } from './outcome'

/** One instance that today's source declares, with what has been foreseen of all that it waits for. */
export interface Site {
  basis: Basis
  evaluator: Evaluator
  node: GraphNode
  at: Instance
  declared: Declared
  lesson: Lesson
  /** Whether the source gives it for certain. */
  surelyExists: boolean
  doubtIn: (trace: Trace) => Found | undefined
  /** Of a block within one module instance. */
  outcomesAt: (block: string) => Outcome[]
}

export function sampleOf({ basis, at }: Site): InstanceChange | undefined {
  return basis.samples().get(typeOf(at))
}

export function attributeNamesOf(site: Site): string[] {
  const sample = sampleOf(site)
  return sample
    ? Object.keys({ ...fieldsOf(sample.before), ...fieldsOf(sample.after), ...fieldsOf(sample.afterUnknown) })
    : namesReadFrom(site.node)
}

/** The arguments that a planned instance had in the files that were planned. */
export function formerArguments({ basis: { planned: facts, reference } }: Site, planned: InstanceChange): Arguments | undefined {
  const declared = reference?.strays?.has(planned.block) ? undefined : facts?.declarationOf(planned)
  return facts && declared && argumentsOf(facts.after, declared, planned.before, planned.before !== null)
}
