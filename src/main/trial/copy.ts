import { existsSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import path from 'node:path'
import { isConfiguration } from '../../core/config/module-files'
import type { RootOptions } from '../../core/config/options'
import { anchorPaths } from '../../core/fix/anchor-paths'
import type { Overview } from '../../core/results/answers'
import { readBytes } from '../files/disk'
import { isInside, realLocation } from '../files/location'
import { decodeText } from '../files/text'
import { init, pullState, type Invocation } from '../terraform/runner'
import { mirror, writeInMirror } from './mirror'
import { placeState } from './state'

const LOCAL_BACKEND = 'terraform {\n  backend "local" {}\n}\n'
const IS_STATE = /^(terraform\.tfstate(\.d|\.backup)?|\.terraform\.tfstate\.lock\.info)$/

/** What a root module is made of. */
export interface Layout {
  folder: string
  options: RootOptions
  overview: Overview
}

export interface Copy {
  invocation: Invocation
  /** Where a file of the opened folder lies in the copy. */
  pathOf: (file: string) => string
  /** Writes the text as it is. */
  write: (file: string, text: string) => Promise<void>
  /** Writes the text so that it plans as it would in the opened folder. */
  install: (file: string, text: string) => Promise<void>
}

function commonAncestor(first: string, others: string[]): string {
  let ancestor = first
  while (!others.every((other) => isInside(ancestor, other)) && path.dirname(ancestor) !== ancestor) ancestor = path.dirname(ancestor)
  return ancestor
}

/** What `abspath` resolves against in the original. Go takes the shell's name for the directory, links and all, if there is one. */
function workingDirectory({ dir, env }: Invocation): string {
  if (process.platform === 'win32') return dir
  return env.PWD && path.isAbsolute(env.PWD) && realLocation(env.PWD) === realLocation(dir) ? env.PWD : realLocation(dir)
}

/** Lays out a copy in `scratch` that plans as the original does, against a private copy of its state. */
export async function makeCopy(scratch: string, { folder, options, overview }: Layout, original: Invocation): Promise<Copy> {
  const absolute = (file: string): string => path.resolve(folder, file)
  const root = absolute(options.root)
  const dataDir = absolute(options.dataDir ?? path.join(options.root, '.terraform'))
  // Terraform reads a linked module from where the link leads.
  const followed = (dir: string): string => path.resolve(root, path.relative(realLocation(root), realLocation(dir)))
  const withLinkHolder = (dir: string): string[] => (followed(dir) === dir ? [dir] : [followed(dir), followed(path.dirname(dir))])
  const modules = overview.moduleDirs.flatMap((module) => (module.installed ? [] : withLinkHolder(absolute(module.path))))
  const base = commonAncestor(root, [
    ...modules,
    ...overview.files
      .map(absolute)
      .filter((file) => !isInside(dataDir, file))
      .map((file) => path.dirname(file)),
  ])
  const inCopy = (file: string): string => path.join(scratch, 'tree', path.relative(base, file))

  const real = new Set([base])
  for (const module of modules) for (let dir = module; !real.has(dir); dir = path.dirname(dir)) real.add(dir)
  const skips = (entry: string): boolean =>
    real.has(entry) ||
    isInside(entry, dataDir) ||
    path.basename(entry) === '.git' ||
    (path.dirname(entry) === root && IS_STATE.test(path.basename(entry)))
  // A link to a module must lead to its copy, where the edits are.
  const leadsTo = (dir: string): string => (real.has(followed(dir)) ? inCopy(followed(dir)) : dir)
  for (const dir of real) await mirror(dir, inCopy(dir), skips, leadsTo)

  // Downloaded modules keep their relative place, as path.module would differ otherwise.
  const copiedData = isInside(base, dataDir) ? inCopy(dataDir) : path.join(scratch, 'data')
  await mirror(
    dataDir,
    copiedData,
    (entry) => !(path.basename(entry) === 'modules' || (path.basename(entry) === 'providers' && !overview.hasBackend)),
  )
  const workspace = original.workspace ?? options.workspace ?? 'default'
  const invocation = { ...original, dir: inCopy(root), cwd: root, workspace, env: { ...original.env, TF_DATA_DIR: copiedData } }

  const pathOf = (file: string): string =>
    isInside(dataDir, absolute(file))
      ? path.join(copiedData, path.relative(dataDir, absolute(file)))
      : inCopy(path.join(followed(path.dirname(absolute(file))), path.basename(file)))
  const write = (file: string, text: string): Promise<void> => writeInMirror(scratch, pathOf(file), text)
  const anchor = workingDirectory(original)
  const moduleDirs = new Set(overview.moduleDirs.map((module) => absolute(module.path)))
  for (const file of overview.files.filter((each) => isConfiguration(each) && moduleDirs.has(path.dirname(absolute(each))))) {
    const text = decodeText(readBytes(absolute(file)) ?? new Uint8Array())
    const anchored = anchorPaths(file, text, anchor)
    if (anchored !== text) await write(file, anchored)
  }

  const state = await pullState(original)
  if (overview.hasBackend) {
    await writeFile(path.join(invocation.dir, 'zz_whyform_override.tf'), LOCAL_BACKEND)
    const providers = path.join(dataDir, 'providers')
    // Backend settings in these variables are meant for the real backend.
    const env = { ...invocation.env, TF_CLI_ARGS_init: undefined }
    await init({ ...invocation, env, onProgress: undefined }, [
      '-get=false',
      ...(existsSync(providers) ? [`-plugin-dir=${providers}`, '-lockfile=readonly'] : []),
    ])
  }
  await placeState(invocation, copiedData, state, overview.encrypts || Boolean(original.env.TF_ENCRYPTION))
  return { invocation, pathOf, write, install: (file, text) => write(file, isConfiguration(file) ? anchorPaths(file, text, anchor) : text) }
}
