import { readYaml } from '../data/read'
import type { Evaluator } from '../eval/evaluator'
import { failuresOf, scopesOf } from '../eval/failures'
import type { GraphNode } from '../graph/types'
import type { RootModel } from '../model/root-model'
import type { Foresight } from './foresight'

const MAX_INSTANCES = 100

function fails({ inputs }: RootModel, evaluator: Evaluator, node: GraphNode | undefined): boolean {
  const declaration = node?.declaration
  if (!node || !declaration) return false
  const search = { evaluator, inputs, triesAbsent: false, maxInstances: MAX_INSTANCES }
  return scopesOf(search, node.module).some((scope) =>
    failuresOf(search, scope, declaration).some(({ fault, kind }) => fault !== undefined || kind === 'type'),
  )
}

function isYaml({ files }: Evaluator, path: string): boolean {
  const text = files.textAt(path)
  return text !== undefined && typeof readYaml(text.replace(/^\uFEFF/, '')) === 'object'
}

/** Whether the edits make an expression fail that did not in the last plan, as half-typed YAML or a half-typed template does. */
export function breaksExpression({ model, evaluator, altered, basis: { planned } }: Foresight): boolean {
  if (!planned) return false
  // The evaluator calls only some broken YAML an error, as Terraform's parser might accept the rest.
  if ([...evaluator.files.named].some((path) => /\.ya?ml$/.test(path) && !isYaml(evaluator, path) && isYaml(planned.after, path)))
    return true
  return [...altered].some(
    (node) => fails(model, evaluator, node) && !fails(planned.model, planned.after, planned.model.graph.byAddress.get(node.address)),
  )
}
