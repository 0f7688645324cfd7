import { readYaml } from '../data/read'
import type { Evaluator } from '../eval/evaluator'
import { failuresOf, scopesOf, type Failure } from '../eval/failures'
import type { GraphNode } from '../graph/types'
import type { Body } from '../hcl/ast'
import type { RootModel } from '../model/root-model'
import type { Foresight } from './foresight'

const MAX_INSTANCES = 100

function failuresAt({ inputs }: RootModel, evaluator: Evaluator, node: GraphNode | undefined): Failure[] {
  const declaration = node?.declaration
  if (!node || !declaration) return []
  const search = { evaluator, inputs, triesAbsent: false, maxInstances: MAX_INSTANCES }
  return scopesOf(search, node.module).flatMap((scope) => failuresOf(search, scope, declaration))
}

const fails = (model: RootModel, evaluator: Evaluator, node: GraphNode | undefined): boolean =>
  failuresAt(model, evaluator, node).some(({ fault, kind }) => fault !== undefined || kind === 'type')

const hasRules = ({ blocks }: Body): boolean =>
  blocks.some(({ type, body }) => /^(validation|(pre|post)condition)$/.test(type) || (type === 'lifecycle' && hasRules(body)))

/** The blocks that the edits reach, and whose validation, precondition or postcondition is then false. */
export function failedRules({ model, evaluator, altered }: Foresight): string[] {
  const isFalse = ({ kind }: Failure): boolean => kind === 'validation' || kind === 'condition'
  return [...altered].flatMap((node) => {
    const { declaration } = node
    const isRuled = declaration && 'body' in declaration && hasRules(declaration.body)
    return isRuled && failuresAt(model, evaluator, node).some(isFalse) ? node.address : []
  })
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

/** The root outputs that the edits make hold a sensitive value, which they do not declare. */
export function exposedOutputs({ model, evaluator, altered }: Foresight): string[] {
  return [...altered].flatMap((node) => {
    const isRootOutput = node.kind === 'output' && !node.module.parent
    return isRootOutput && failuresAt(model, evaluator, node).some(({ kind }) => kind === 'sensitive') ? node.address : []
  })
}
