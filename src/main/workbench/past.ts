import path from 'node:path'
import { appliedExample } from '../history/applied-example'
import type { RootId } from '../store/runs'
import { readVersions, type StoredVersion } from '../store/versions'
import { findProgram } from '../terraform/binary'
import type { Context } from './context'
import { exampleIdOf } from './examples'

/** Where the plan thread finds old versions of a root's files. */
export interface Past {
  /** The Git program, if there is one and it may run. */
  git?: string
  /** Why it may not. */
  refusal?: string
  base?: string
  versions: StoredVersion[]
}

export async function pastOf(context: Context, { folder, root }: RootId, mayRun: boolean, base: string | undefined): Promise<Past> {
  const { store, home, examplesDir, env, otherStore } = context
  const rootDir = path.resolve(folder, root)
  const example = exampleIdOf(home, folder)
  const versions = [
    ...store.versions(rootDir),
    ...(otherStore === undefined ? [] : readVersions(otherStore, rootDir)),
    ...(example === undefined ? [] : appliedExample(path.join(examplesDir, example), folder)),
  ]
  if (!mayRun) return { refusal: 'Git runs only in a folder that is trusted.', versions }
  return { git: await findProgram('git', folder, env), base, versions }
}
