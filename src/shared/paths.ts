/** How long a deleted file can be restored. */
export const TRASH_DAYS = 30

/** Whether a path is `entry`, or lies in the folder of that name. */
export const isUnder = (entry: string, path: string): boolean => path === entry || path.startsWith(`${entry}/`)

/** Where a path is once `from` has been renamed. */
export function afterRename(path: string, { from, to }: { from: string; to: string }): string {
  return isUnder(from, path) ? to + path.slice(from.length) : path
}
