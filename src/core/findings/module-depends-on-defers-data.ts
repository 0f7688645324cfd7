import { cached, once } from '../base/collections'
import { listOf, plural } from '../base/words'
import { Uses } from '../eval/uses'
import { ifItExists, stepsToUse } from '../explain/use-steps'
import { plainAddress, spansOf } from '../graph/describe'
import type { Edge, GraphNode } from '../graph/types'
import { downstreamOf } from '../graph/walk'
import { watchesOf } from '../graph/watch'
import { rangeOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Finding } from '../results/finding'
import type { Step } from '../results/step'

const MAX_TOLD = 4
const MAX_CONSUMERS = 2

/** A module call whose `depends_on` makes data sources wait. */
export interface Deferring {
  call: GraphNode
  entries: Set<Edge>
  dataSources: Set<GraphNode>
}

export function deferringCalls(model: RootModel, terraformVersion: string | undefined, uses: Uses = new Uses(model)): Deferring[] {
  const { graph, options } = model
  const followsResource = once(() => downstreamOf(graph.nodes.filter(({ kind }) => kind === 'resource')))
  const calls = new Map<GraphNode, Deferring>()
  for (const data of graph.nodes) {
    if (data.kind !== 'data' || !data.module.parent) continue
    for (const { rule, edges, target } of watchesOf(data, { flavour: options.flavour, version: terraformVersion })) {
      const entry = edges.at(-1)
      if (rule !== 'module' || !entry || entry.from.module.installed || !followsResource().has(target) || !uses.mayExist(data)) continue
      const deferring = cached(calls, entry.from, () => ({ call: entry.from, entries: new Set<Edge>(), dataSources: new Set<GraphNode>() }))
      deferring.entries.add(entry)
      deferring.dataSources.add(data)
    }
  }
  return [...calls.values()]
}

export function moduleDependsOnDefersData(model: RootModel, terraformVersion: string | undefined): Finding[] {
  const uses = new Uses(model)
  const tell = (data: GraphNode, call: GraphNode): Step[] => {
    const read = {
      ...model.step(data.address, `${data.address} is then read during apply`, data.declaration ? [data.declaration.header] : []),
      edge: { from: data.address, to: call.address },
    }
    const fed: Step[][] = []
    for (const use of uses.consumersOf(data)) if (fed.push(stepsToUse(model, use, data.address)) === MAX_CONSUMERS) break
    return [uses.surelyExists(data) ? read : ifItExists(read), ...fed.flat()]
  }
  return deferringCalls(model, terraformVersion, uses).map(({ call, entries, dataSources }) => {
    const awaited = listOf(
      [...entries].map(({ to }) => plainAddress(to)),
      2,
    )
    const [span] = [...entries].flatMap(spansOf)
    const names = [...dataSources].map(({ address }) => address.slice(call.address.length + 1))
    const subject = names.length > 2 ? plural(names.length, 'data source') : listOf(names)
    const waits = (entry: Edge): Step => ({
      ...model.stepOf(entry),
      summary: `Everything in ${call.address}, data sources included, waits for ${plainAddress(entry.to)}`,
    })
    return {
      rule: 'module-depends-on-defers-data',
      severity: 'warning',
      summary: `Any change to ${awaited} puts off reading ${subject} in ${call.address}`,
      advice:
        'All that uses their results becomes unknown, and may be replaced. Pass the module a value from what it needs instead, so that only its resources wait. Keep the depends_on if a data source looks up something that its target creates.',
      range: span && rangeOf(span),
      subject: call.address,
      steps: [...[...entries].map(waits), ...[...dataSources].slice(0, MAX_TOLD).flatMap((data) => tell(data, call))],
    }
  })
}
