import type { Location, Range } from '../base/range'
import { rangeOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { OutputRead, RootLink } from '../results/root-map'

/** Whether a place is on the output's name, with which a read ends, quoted or not. The rest names something in the reader. */
export function namesOutputAt({ name, ranges }: OutputRead, at: Location): boolean {
  return ranges.some(
    ({ filename, end }) =>
      filename === at.filename && end.line === at.line && at.column <= end.column && at.column >= end.column - name.length - 2,
  )
}

/** The `output` blocks of other roots that `reader` names at a place. */
export function outputsAt(models: ReadonlyMap<string, RootModel>, links: RootLink[], reader: string, at: Location): Range[] {
  const outputs = links.flatMap((link) => {
    const declared = link.reader === reader && link.root !== null ? models.get(link.root)?.configuration.root.definition.outputs : undefined
    return link.outputs.flatMap((read) => (namesOutputAt(read, at) && declared?.get(read.name)) || [])
  })
  return Array.from(new Set(outputs), ({ header }) => rangeOf(header))
}
