import { groupBy } from '../base/collections'
import { placeOf } from '../base/range'
import { listOf, plural } from '../base/words'
import type { MappedRoot, RootLink, RootMap } from '../results/root-map'
import { printableLine, type Palette } from './terminal'

/** The roots that can be applied together, group after group. */
export function stagesIn({ roots }: RootMap): MappedRoot[][] {
  return [...groupBy(roots, ({ stage }) => stage).values()]
}

/** Why a root is affected; empty when it is not. */
export function affectedBecause({ edited, through }: MappedRoot): string {
  return [edited.length > 0 && `edited: ${listOf(edited, 3)}`, through.length > 0 && `affected by ${listOf(through, 3)}`]
    .filter(Boolean)
    .join('; ')
}

/** What the map cannot draw. */
export function remarksOn({ cycles, removed, warnings }: RootMap): string[] {
  return [
    ...cycles.map((cycle) => `${listOf(cycle)} read each other, so no order of applying them is right.`),
    ...removed.map((root) => `The edits delete ${root}. What its state holds is not destroyed by that.`),
    ...warnings,
  ]
}

function linkLines({ address, range, root, workspace, outputs, match, why }: RootLink, { dim, yellow }: Palette): string[] {
  const names = outputs.map(({ name }) => name)
  const where = workspace === null || workspace === 'default' ? '' : ` (workspace ${workspace})`
  const read = `reads ${root ?? (match === 'set' ? 'a state from elsewhere' : 'an unmatched state')}${where}`
  return [
    `${printableLine(names.length > 0 ? `${read}: ${listOf(names, 6)}` : read)}  ${dim(printableLine(placeOf(outputs[0]?.ranges[0] ?? range)))}`,
    ...(why ? [yellow(printableLine(`  ${match === 'guess' ? 'A guess' : 'No match'} for ${address}: ${why}.`))] : []),
  ]
}

export function rootsText(map: RootMap, isAffectedOnly: boolean, palette: Palette): string {
  const { bold, dim, cyan, yellow } = palette
  const links = groupBy(map.links, ({ reader }) => reader)
  const stages = stagesIn(map)
  const width = String(stages.length).length
  const rows = stages.flatMap((stage, index) =>
    stage.flatMap((each) => [
      `${dim(`${String(index + 1).padStart(width)}.`)} ${bold(printableLine(each.root))}  ${dim(printableLine(each.backend))}${each.affected ? `  ${cyan(printableLine(affectedBecause(each)))}` : ''}`,
      ...(links.get(each.root) ?? []).flatMap((link) => linkLines(link, palette)).map((line) => ' '.repeat(width + 4) + line),
    ]),
  )
  const count = plural(map.roots.length, isAffectedOnly ? 'affected root' : 'root')
  const heading = map.roots.length === 0 ? 'The edits affect no root.' : map.roots.length === 1 ? count : `${count}, in order of applying`
  const advice = 'To settle a match, write # whyform:reads DIR above the data block, with DIR relative to the reading root, or none.'
  const sections = [
    [bold(heading)],
    rows,
    remarksOn(map).map((remark) => yellow(printableLine(remark))),
    map.links.some(({ why }) => why) ? [dim(advice)] : [],
  ]
  return sections.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')
}
