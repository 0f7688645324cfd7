import path from 'node:path'
import { isConfiguration } from '../../core/config/module-files'
import { walkTree } from '../files/tree'
import { layoutOf, type Layout } from './roots'

/** A folder's files, and the root modules among them. */
export interface Listing extends Layout {
  files: string[]
  emptyFolders: string[]
}

export async function scan(folder: string): Promise<Listing> {
  const { files, emptyFolders } = await walkTree(folder)
  return { files, emptyFolders, ...(await layoutOf(folder, files)) }
}

export function hasConfiguration({ files }: Listing, directory: string): boolean {
  return files.some((file) => isConfiguration(file) && path.posix.dirname(file) === directory)
}
