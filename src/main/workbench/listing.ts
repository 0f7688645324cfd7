import path from 'node:path'
import { isConfiguration } from '../../core/config/module-files'
import { walkTree } from '../files/tree'
import { findRoots } from './roots'

/** A folder's files, and the root modules among them. */
export interface Listing {
  files: string[]
  emptyFolders: string[]
  roots: string[]
}

export async function scan(folder: string): Promise<Listing> {
  const { files, emptyFolders } = await walkTree(folder)
  return { files, emptyFolders, roots: await findRoots(folder, files) }
}

export function hasConfiguration({ files }: Listing, directory: string): boolean {
  return files.some((file) => isConfiguration(file) && path.posix.dirname(file) === directory)
}
