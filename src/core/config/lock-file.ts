import { joinPath } from '../base/paths'
import { stringOf } from '../hcl/ast'
import { parse } from '../hcl/parse'
import type { FileSource } from './types'

export const lockFileOf = (root: string): string => joinPath(root, '.terraform.lock.hcl')

/** The version that `init` chose for each provider, by its full source address. */
export function lockedVersions(source: FileSource, root: string): Map<string, string> {
  const path = lockFileOf(root)
  const { blocks } = parse(path, source.read(path) ?? '').body
  return new Map(blocks.map(({ labels, body }) => [labels.join(), stringOf(body, 'version') ?? '']))
}
