import { characterEnds, MAY_COMBINE } from './characters'

/** Terraform counts columns in characters and editors in UTF-16 units. Both count from 1. */
export function toUnitColumn(line: string, characterColumn: number): number {
  if (characterColumn <= 1 || !MAY_COMBINE.test(line)) return Math.min(characterColumn, line.length + 1)
  return (characterEnds(line)[characterColumn - 2] ?? line.length) + 1
}

export function toCharacterColumn(line: string, unitColumn: number): number {
  return MAY_COMBINE.test(line) ? characterEnds(line).filter((end) => end < unitColumn).length + 1 : unitColumn
}
