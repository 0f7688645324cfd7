import type { Range } from '../../src/core/base/range'
import { SourceFile } from '../../src/core/hcl/source'
import { viewQueries } from '../../src/core/view/queries'
import type { ViewOptions } from '../../src/core/view/types'
import { modelOf } from './model'

export const block = (name: string, body = '') => `resource "t" "${name}" {\n${body}\n}\n`
export const times = (count: number, text: (index: number) => string) => Array.from({ length: count }, (_, index) => text(index)).join('')

export function look(files: Record<string, string>, changes: Partial<ViewOptions> = {}, model = modelOf(files), plan?) {
  const options: ViewOptions = { scope: { kind: 'overview' }, expanded: {}, showValues: false, ...changes }
  const queries = viewQueries(model, plan)
  const view = queries.view(options)
  const textAt = ({ filename, start, end }: Range) => {
    const file = new SourceFile(filename, files[filename]!)
    return file.text.slice(file.offsetAt(start), file.offsetAt(end))
  }
  return {
    ...view,
    queries,
    textAt,
    ids: view.nodes.map(({ id }) => id).toSorted(),
    edgeIds: view.edges.map(({ id }) => id).toSorted(),
    node: (id: string) => view.nodes.find((node) => node.id === id),
    edge: (id: string) => view.edges.find((edge) => edge.id === id)!,
    hops: (id: string) => queries.viewEdge({ view: options, id })!,
    cursorOn(filename: string, text: string) {
      const file = new SourceFile(filename, files[filename]!)
      return queries.viewHighlight({ view: options, at: { filename, ...file.positionAt(file.text.indexOf(text) + 1) } })
    },
  }
}

export const FIREWALL = {
  'main.tf': `
    ${block('network')}
    ${block('key')}
    locals { key = t.key.id }
    module "firewall" {
      source     = "./firewall"
      key        = local.key
      depends_on = [t.network]
    }
    ${block('dns', 'target = module.firewall.address')}`,
  'firewall/main.tf': `
    variable "key" {}
    data "t" "zones" {}
    ${block('subnet', 'zone = data.t.zones.names[0]\nbackup = data.t.zones.names[1]')}
    ${block('appliance', 'subnet = t.subnet.id\nkey = var.key')}
    output "address" { value = t.appliance.ip }`,
}
