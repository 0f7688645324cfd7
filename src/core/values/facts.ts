import type { History } from '../edits/history'
import { attributeOf } from '../hcl/ast'
import { textOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Plan } from '../plan/types'

/** The last plan, in clear text, for a model that has inherited its secrets. */
export interface LiveFacts {
  /** Parsed on first use. */
  readonly plan: Plan
  /** Set exactly when the plan is stale: the root variables whose planned value still holds. */
  kept: ReadonlySet<string> | undefined
  isStale: boolean
  /** The files that were planned, if they are still at hand. */
  planned?: RootModel | undefined
  /** The old versions that the plan was explained against. It is made on first use, and is the same until the next plan or base. */
  history?: (() => History) | undefined
  /** The label of the version in `history` that the plan's edits are counted from. */
  baseline?: () => string | undefined
}

function givenTo({ configuration, inputs }: RootModel, name: string): string | undefined {
  const variable = configuration.root.definition.variables.get(name)
  const type = variable && attributeOf(variable.body, 'type')
  const texts = inputs.assignments.get(name)?.map((each) => ('text' in each ? each.text : textOf(each.attribute.expression)))
  return texts && JSON.stringify([type && textOf(type.expression), texts])
}

/** The root variables that are typed and assigned in `model` as they were in `planned`. */
export function keptVariables(model: RootModel, planned: RootModel | undefined): Set<string> {
  const names = [...model.inputs.assignments.keys()]
  return new Set(planned ? names.filter((name) => givenTo(model, name) === givenTo(planned, name)) : [])
}
