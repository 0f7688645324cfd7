import { counted } from '../../core/base/words'

export const rootLabel = (root: string): string => (root === '.' ? 'top folder' : root)

export function splitPath(path: string): { folder: string; name: string } {
  const cut = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\'))
  return { folder: path.slice(0, Math.max(cut, 0)), name: path.slice(cut + 1) }
}

/** Without the folders that lead to a deep root, which the top bar names. */
export function shortPath(path: string, root: string): string {
  const { folder } = splitPath(root)
  return folder.includes('/') && path.startsWith(`${root}/`) ? `…${path.slice(folder.length)}` : path
}

export function durationOf(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000))
  if (seconds < 60) return `${seconds} s`
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min`
  if (seconds < 86_400) return `${Math.floor(seconds / 3600)} h`
  return counted(Math.floor(seconds / 86_400), 'day')
}

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' })

/** Git can hold a date that no calendar has. */
export const dayOf = (iso: string): string => (Number.isNaN(Date.parse(iso)) ? iso : DAY.format(Date.parse(iso)))
