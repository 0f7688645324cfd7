import { posix } from 'node:path'
import type { Checkout } from './checkout'
import type { Entry, Listing } from './objects'

const MAX_LINKS = 40

/** One commit's files. */
export interface Tree {
  checkout: Checkout
  commit: string
  /** The commits that are likely to be read next. */
  batch: string[]
}

/** Where a path led, links and submodules followed. */
export type Place = { tree: Tree; path: string } & (
  | { kind: 'file'; id: string }
  | { kind: 'folder'; listing: Listing }
  | { kind: 'absent' }
)

/** `undefined` when the commit says nothing of the path: it is ignored, lies outside the repository, or is not in this clone. */
export function placeIn(tree: Tree, path: string, links = 0): Place | undefined {
  const { checkout, commit, batch } = tree
  if (path.split('/')[0] === '..' || posix.isAbsolute(path) || links > MAX_LINKS) return undefined
  const names = path === '.' ? [] : path.split('/')
  let here = '.'
  let listing = checkout.objects.listing(commit, here, batch)
  for (const [index, name] of names.entries()) {
    if (!listing) break
    const entry: Entry | undefined = listing.get(name)
    const rest = names.slice(index + 1)
    const parent = here
    here = here === '.' ? name : `${here}/${name}`
    if (!entry) return isUnrecorded(checkout, here, rest) ? undefined : { tree, path, kind: 'absent' }
    if (entry.kind === 'file') return rest.length === 0 ? { tree, path, kind: 'file', id: entry.id } : { tree, path, kind: 'absent' }
    if (entry.kind === 'link') {
      const target = checkout.objects.blob(entry.id)?.toString()
      return target === undefined || posix.isAbsolute(target) ? undefined : placeIn(tree, joined(parent, target, ...rest), links + 1)
    }
    if (entry.kind === 'submodule') {
      const nested = checkout.nested(here)
      return nested && placeIn({ checkout: nested, commit: entry.id, batch: [] }, joined(...rest), links)
    }
    listing = checkout.objects.listing(commit, here, batch)
  }
  if (listing) return { tree, path, kind: 'folder', listing }
  checkout.objects.isIncomplete = true
  return undefined
}

const joined = (...parts: string[]): string => posix.join('.', ...parts).replace(/(?<=.)\/$/, '')

function isUnrecorded(checkout: Checkout, path: string, rest: string[]): boolean {
  if (checkout.nested(path) || checkout.ignores(path)) return true
  const [next, ...others] = rest
  return next !== undefined && isUnrecorded(checkout, posix.join(path, next), others)
}
