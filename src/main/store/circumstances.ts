/** What a run was given besides its files. It holds nothing secret. */
export interface Circumstances {
  workspace: string
  varFiles: string[]
  refresh: boolean
  /** The environment variables that choose an account. */
  selectors: [name: string, value: string][]
  /** The Git reference that its edits are counted from. It changes the explanation, not the plan. */
  base?: string
}

/** Such as `workspace default → blue`. Nothing can be said of a run that was stored without its circumstances. */
export function differencesBetween(before: Circumstances | undefined, after: Circumstances | undefined): string[] {
  if (!before || !after) return []
  const factsOf = ({ workspace, varFiles, refresh, selectors }: Circumstances): Map<string, string> =>
    new Map([
      ['workspace', workspace],
      ['variable files', varFiles.join(', ') || 'none'],
      ['refresh', refresh ? 'on' : 'off'],
      ...selectors,
    ])
  const [was, is] = [factsOf(before), factsOf(after)]
  return [...new Set([...was.keys(), ...is.keys()])]
    .filter((name) => was.get(name) !== is.get(name))
    .map((name) => `${name} ${was.get(name) ?? 'unset'} → ${is.get(name) ?? 'unset'}`)
}
