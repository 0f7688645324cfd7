import { constants, existsSync } from 'node:fs'
import { copyFile, mkdir, readdir, stat, symlink, writeFile } from 'node:fs/promises'
import path from 'node:path'
import type { RootOptions } from '../../core/config/options'
import type { Overview } from '../../core/results/answers'
import { isInside, realLocation } from '../files/location'
import { init, pullState, type Invocation } from '../terraform/runner'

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
}

function commonAncestor(first: string, others: string[]): string {
  let ancestor = first
  while (!others.every((other) => isInside(ancestor, other)) && path.dirname(ancestor) !== ancestor) ancestor = path.dirname(ancestor)
  return ancestor
}

/** Copies a directory's files, so that no edit can reach the originals, and links its subdirectories, however large. */
async function mirror(from: string, to: string, skips: (entry: string) => boolean, leadsTo = (dir: string) => dir): Promise<void> {
  await mkdir(to, { recursive: true })
  for (const name of existsSync(from) ? await readdir(from) : []) {
    const [source, target] = [path.join(from, name), path.join(to, name)]
    const stats = skips(source) ? undefined : await stat(source).catch(() => undefined)
    if (stats?.isDirectory()) await symlink(leadsTo(source), target, 'junction')
    else if (stats?.isFile()) await copyFile(source, target, constants.COPYFILE_FICLONE)
  }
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

  const stateDir = workspace === 'default' ? invocation.dir : path.join(invocation.dir, 'terraform.tfstate.d', workspace)
  const state = await pullState(original)
  await mkdir(stateDir, { recursive: true })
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
  if (state.trim() !== '') await writeFile(path.join(stateDir, 'terraform.tfstate'), state)
  return { invocation, pathOf: (file) => inCopy(path.join(followed(path.dirname(absolute(file))), path.basename(file))) }
}
