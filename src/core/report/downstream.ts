import { countActions } from '../base/actions'
import { groupBy } from '../base/collections'
import { describeCounts, listOf, plural } from '../base/words'
import type { Downstream, ForeseenRoot, ReaderBlock } from '../results/downstream'
import { planDocument } from './plan-json'
import type { planText } from './plan-text'
import { printable, printableLine, type Palette } from './terminal'

export function downstreamDocument({ readers, warnings }: Downstream): object {
  const downstream = readers.map(({ prediction, ...reader }) => ({
    ...reader,
    ...(prediction ? planDocument(prediction) : { status: 'failed', changes: [] }),
  }))
  return { downstream, downstreamWarnings: warnings }
}

/** Such as `app, once network is applied`. */
export function readerTitle({ root, workspace, reads }: ForeseenRoot): string {
  return `${root}${workspace === 'default' ? '' : ` (workspace ${workspace})`}, once ${listOf(reads)} ${reads.length > 1 ? 'are' : 'is'} applied`
}

/** Tells the certain from the possible. */
export function readerSummary({ prediction }: ForeseenRoot): string {
  if (!prediction) return 'It could not be planned.'
  const tell = (label: string, certain: boolean): string => {
    const counts = describeCounts(countActions(prediction.changes.filter(({ foreseen }) => (foreseen?.certain ?? true) === certain)))
    return counts && `${label}: ${counts}.`
  }
  return [tell('Certain', true), tell('Possible', false)].filter(Boolean).join(' ') || 'No resource would change.'
}

export function downstreamText({ readers, warnings }: Downstream, print: typeof planText, palette: Palette): string {
  const sections = readers.map((reader) => {
    const { prediction, failure = '' } = reader
    const heading = palette.bold(palette.cyan(`── Prediction for ${printableLine(readerTitle(reader))} ──`))
    const isQuiet = prediction && prediction.changes.length + prediction.outputs.length + prediction.warnings.length === 0
    const body = isQuiet ? [] : [prediction ? `\n${print(prediction, undefined, palette)}` : printable(failure)]
    return [heading, readerSummary(reader), ...body].join('\n')
  })
  const remarks = warnings.map((warning) => `${palette.yellow('Warning')}: ${printableLine(warning)}`)
  return [...(readers.length > 0 ? sections : ['No root of this repository is known to read this one.']), ...remarks].join('\n\n')
}

export function readerBlocksText(blocks: ReaderBlock[], { bold, dim, yellow }: Palette): string {
  const sections = Array.from(
    groupBy(blocks, ({ root }) => root),
    ([root, own]) => [
      bold(`${plural(own.length, 'block')} in ${printableLine(root)} could change`),
      ...own.map(
        ({ address, from, output, uncertain }) =>
          `  ${printableLine(address)}  ${dim(printableLine(`from output.${output} of ${from}`))}${uncertain ? yellow(' (uncertain)') : ''}`,
      ),
    ],
  )
  return sections.map((lines) => lines.join('\n')).join('\n\n')
}
