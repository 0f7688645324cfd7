import { placeOf } from '../base/range'
import { plural } from '../base/words'
import type { Impact } from '../impact/impact'
import { printableLine, stepLines, type Palette } from './terminal'

export function impactText({ address, defers, mayChange }: Impact, palette: Palette): string {
  const { bold, cyan, dim } = palette
  if (defers.length + mayChange.length === 0) return `No value of ${bold(printableLine(address))} reaches anything else.`
  const deferred = defers.flatMap((each) => [
    '',
    `  ${cyan('<=')} ${bold(printableLine(each.address))}`,
    ...stepLines(each.steps, '     ', palette),
  ])
  const possible = mayChange.map(({ address: affected, through, steps }) => {
    const range = steps.at(-1)?.ranges[0]
    return `  ${printableLine(affected)}  ${dim(printableLine(`from ${through}${range ? `, at ${placeOf(range)}` : ''}`))}`
  })
  const sections = [
    defers.length > 0 ? [bold(`Any change to ${printableLine(address)} defers ${plural(defers.length, 'data source')}`), ...deferred] : [],
    possible.length > 0 ? [bold(`${plural(possible.length, defers.length > 0 ? 'other block' : 'block')} could change`), ...possible] : [],
  ]
  return sections.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')
}
