import { ACTIONS, type Action, type ActionCounts } from './actions'
import type { Flavour } from './version'

export const PRODUCT_NAMES: Record<Flavour, string> = { terraform: 'Terraform', tofu: 'OpenTofu' }

const ACTION_NOUNS: Record<Action, string> = {
  create: 'creation',
  update: 'update',
  replace: 'replacement',
  delete: 'deletion',
  read: 'deferred read',
  forget: 'forgotten object',
}

function nounFor(count: number, noun: string): string {
  return count === 1 ? noun : noun + (noun.endsWith('x') ? 'es' : 's')
}

export function plural(count: number, noun: string): string {
  return `${count} ${nounFor(count, noun)}`
}

/** As `plural`, with thousands separated. It is for the window, as loading the locale would slow a command's start. */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${nounFor(count, noun)}`
}

/** `a, b and c`; past `most` items, `a, b and 3 more`. */
export function listOf(items: readonly string[], most: number = Infinity): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`
}

export function describeCount(action: Action, count: number): string {
  return plural(count, ACTION_NOUNS[action])
}

export function describeEachCount(counts: ActionCounts): string[] {
  return ACTIONS.filter((action) => counts[action] > 0).map((action) => describeCount(action, counts[action]))
}

/** `3 replacements and 1 deferred read`; empty when there is nothing. */
export function describeCounts(counts: ActionCounts): string {
  return listOf(describeEachCount(counts))
}
