import { joinPath } from '../base/paths'
import { stringOf } from '../hcl/ast'
import { parse } from '../hcl/parse'
import { textOf } from '../hcl/source'
import type { FileSource } from './types'

export const lockFileOf = (root: string): string => joinPath(root, '.terraform.lock.hcl')

export interface LockedProvider {
  source: string
  version: string
  /** Its whole block. */
  text: string
}

export function lockedProviders(source: FileSource, root: string): LockedProvider[] {
  const path = lockFileOf(root)
  const { blocks } = parse(path, source.read(path) ?? '').body
  return blocks.map((block) => ({ source: block.labels.join(), version: stringOf(block.body, 'version') ?? '', text: textOf(block) }))
}

/** The version that `init` chose for each provider, by its full source address. */
export function lockedVersions(source: FileSource, root: string): Map<string, string> {
  return new Map(lockedProviders(source, root).map((provider) => [provider.source, provider.version]))
}
