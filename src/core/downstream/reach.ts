import { uniqueBy } from '../base/collections'
import { rangesOverlap } from '../base/range'
import { blockAddressOf } from '../config/address'
import { downstreamOf } from '../graph/walk'
import { rangeOf } from '../hcl/source'
import { impactOf } from '../impact/impact'
import type { RootModel } from '../model/root-model'
import type { ReaderBlock } from '../results/downstream'
import type { RootLink } from '../results/root-map'

/** The blocks that one output of another root could change, through one data source. */
function blocksUsing(model: RootModel, { address, outputs }: RootLink, output: string): string[] {
  const data = model.graph.byAddress.get(blockAddressOf(address))
  const ranges = outputs.find(({ name }) => name === output)?.ranges ?? []
  const users = [...downstreamOf(data ? [data] : [])].filter(
    ({ declaration, isEnd }) => declaration && !isEnd && ranges.some((range) => rangesOverlap(range, rangeOf(declaration.span))),
  )
  // An argument of a module call reaches only what uses that variable.
  const starts = users.flatMap((node) => {
    if (node.kind !== 'module') return node
    const passed = [...downstreamOf([node])].filter(
      ({ kind, module, dependencies }) =>
        kind === 'variable' &&
        module === node.child &&
        dependencies.some(({ origins }) => origins.some(({ span }) => ranges.some((range) => rangesOverlap(range, rangeOf(span))))),
    )
    return passed.length > 0 ? passed : node
  })
  return starts.flatMap((node) => [node.address, ...impactOf(model, node.address).mayChange.map((each) => each.address)])
}

/** The resources, data sources and outputs of other roots that `addresses` of `start` could change, through its outputs. */
export function readerBlocks(start: string, addresses: string[], models: ReadonlyMap<string, RootModel>, links: RootLink[]): ReaderBlock[] {
  const found: ReaderBlock[] = []
  const pending = new Map<string, { from: string; output: string; uncertain: boolean }>()
  const reach = (from: string, address: string, uncertain: boolean): void => {
    if (address.startsWith('output.') && !pending.has(`${from} ${address}`))
      pending.set(`${from} ${address}`, { from, output: address.slice('output.'.length), uncertain })
  }
  for (const address of addresses) reach(start, address, false)
  for (const { from, output, uncertain: isUnsure } of pending.values()) {
    for (const link of links.filter(({ root, reader }) => root === from && reader !== start)) {
      const model = models.get(link.reader)
      const uncertain = isUnsure || link.match === 'guess'
      for (const address of model ? blocksUsing(model, link, output) : []) {
        const kind = model?.graph.byAddress.get(address)?.kind
        if (kind === 'resource' || kind === 'data' || address.startsWith('output.'))
          found.push({ root: link.reader, address, from, output, uncertain })
        reach(link.reader, address, uncertain)
      }
    }
  }
  return uniqueBy(found, ({ root, address }) => `${root} ${address}`)
}
