/** Terraform counts columns in characters and Monaco in UTF-16 units. Both count from 1. */
export function toUnitColumn(line: string, characterColumn: number): number {
  return (
    Array.from(line)
      .slice(0, characterColumn - 1)
      .join('').length + 1
  )
}

export function toCharacterColumn(line: string, unitColumn: number): number {
  return Array.from(line.slice(0, unitColumn - 1)).length + 1
}
