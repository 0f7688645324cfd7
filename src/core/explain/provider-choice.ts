import { UserError } from '../base/errors'
import { plainAddress } from '../graph/describe'
import { providerOfNode, providerSteps } from '../model/providers'
import type { RootModel } from '../model/root-model'
import type { ProviderAnswer } from '../results/answers'

export function explainProvider(model: RootModel, typed: string): ProviderAnswer {
  const node = model.nodeAt(typed)
  const resolved = providerOfNode(model, node)
  if (!resolved) {
    const inside = node.child && model.graph.nodes.find((each) => each.module === node.child && each.kind === 'resource')
    const advice = `Name a resource or a data source${inside ? `, such as ${inside.address}` : ''}.`
    throw new UserError(`${plainAddress(node)} has no provider configuration of its own.`, advice)
  }
  return { address: plainAddress(node), provider: resolved.address, steps: providerSteps(model, node, resolved) }
}
