import { placeOf } from '../base/range'
import { plural } from '../base/words'
import { byEffect } from '../impact/effects'
import type { Affected, Impact } from '../impact/impact'
import { foldAddresses } from '../results/fold'
import { printableLine, stepLines, type Palette } from './terminal'

export function impactText({ address, defers, mayChange }: Impact, palette: Palette): string {
  const { bold, cyan, dim } = palette
  if (defers.length + mayChange.length === 0) return `No value of ${bold(printableLine(address))} reaches anything else.`
  const deferred = defers.flatMap((each) => [
    '',
    `  ${cyan('<=')} ${bold(printableLine(each.address))}`,
    ...stepLines(each.steps, '     ', palette),
  ])
  const lineOf = ({ address: affected, through, steps, instances = [] }: Affected): string => {
    const range = steps.at(-1)?.ranges[0]
    const name = instances.length > 0 ? foldAddresses(instances) : affected
    return `  ${printableLine(name)}  ${dim(printableLine(`from ${through}${range ? `, at ${placeOf(range)}` : ''}`))}`
  }
  const sections = [
    defers.length > 0 ? [bold(`Any change to ${printableLine(address)} defers ${plural(defers.length, 'data source')}`), ...deferred] : [],
    ...byEffect(mayChange).map(({ title, affected }) => [bold(`${title}: ${plural(affected.length, 'block')}`), ...affected.map(lineOf)]),
  ]
  return sections.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')
}
