import { existsSync } from 'node:fs'
import { mkdir, realpath, writeFile } from 'node:fs/promises'
import path, { posix } from 'node:path'
import { isConfiguration } from '../../core/config/module-files'
import type { RootSettings } from '../../shared/api'
import { diskSource } from '../files/disk'
import type { PlanArchive } from '../files/plan-archive'
import { ProblemError } from '../problem'
import { convertPlan } from '../terraform/convert'
import { decryptPlan } from '../terraform/encrypted-plan'
import { withVariables, type PlanFlag } from '../terraform/runner'
import { privateDirectory } from '../terraform/scratch'
import type { Context } from './context'
import { scan } from './listing'
import type { Workspace } from './workspace'

/** A binary plan's source, unpacked where only this user can read it. */
export interface PlanFolder {
  /** The root module, so that paths read as Terraform wrote them. */
  folder: string
  remove: () => Promise<void>
}

/** The root module lies deep enough that no `../` in a module's path leaves the private directory. */
export async function unpack(files: Map<string, string>, name: string): Promise<PlanFolder> {
  const scratch = await privateDirectory()
  try {
    const depth = [...files.keys()].reduce((most, file) => Math.max(most, file.split(/[/\\]/).filter((part) => part === '..').length), 0)
    const parents = Array.from({ length: depth }, () => '_')
    const folder = path.join(await realpath(scratch.path), ...parents, name.replace(/[^\w-]+/g, '-') || 'plan')
    for (const [file, text] of files) {
      const target = path.join(folder, file)
      await mkdir(path.dirname(target), { recursive: true })
      await writeFile(target, text)
    }
    return { folder, remove: scratch.remove }
  } catch (error) {
    await scratch.remove()
    throw error
  }
}

/** Whether the configuration saved in and around the root module `dir` is the one that was planned. */
function hasSourceOf({ files }: PlanArchive, dir: string): boolean {
  const disk = diskSource(dir)
  const planned = [...files.keys()].filter(isConfiguration)
  const directories = [...new Set(planned.map((file) => posix.dirname(file)))]
  try {
    const saved = directories.flatMap((directory) => disk.list(directory)?.filter(isConfiguration) ?? [])
    return saved.length === planned.length && planned.every((file) => disk.read(file) === files.get(file))
  } catch {
    return false
  }
}

export function isPlanOf(archive: PlanArchive, { folder, root }: Workspace): boolean {
  return archive.workspace === root.workspace && hasSourceOf(archive, path.join(folder, root.id.root))
}

interface Converter {
  folder?: string
  /** A trusted root module, whose providers may run. */
  dir?: string
  program?: RootSettings['binary']
  flags?: PlanFlag[]
}

/** The open root, then each trusted root of a recent folder that has locked the plan's very providers. */
async function* convertersFor(
  archive: PlanArchive,
  { store }: Context,
  open: Workspace | undefined,
  recent: string[],
): AsyncGenerator<Converter> {
  const openDir = open && !open.obstacle() ? path.join(open.folder, open.root.id.root) : undefined
  yield { folder: open?.folder, dir: openDir, program: open?.root.settings.binary, flags: openDir ? open?.root.planOptions().flags : [] }
  for (const folder of recent.filter((each) => store.preference('trusted', [each]) === true && existsSync(each))) {
    for (const root of (await scan(folder)).roots) {
      const dir = path.join(folder, root)
      if (dir !== openDir && archive.isLockedBy(diskSource(dir).read('.terraform.lock.hcl') ?? ''))
        yield { folder, dir, program: store.preference('settings', [folder, root])?.binary }
    }
  }
}

/** The plan's JSON, from the first place that has its providers. It fails as the first attempt did. */
export async function convertWherePossible(
  archive: PlanArchive,
  context: Context,
  open: Workspace | undefined,
  recent: string[],
): Promise<Buffer> {
  const failures: unknown[] = []
  for await (const { folder, dir, ...choice } of convertersFor(archive, context, open, recent)) {
    try {
      return Buffer.from(await convertPlan(archive, dir, context.env, { opened: folder, ...choice }))
    } catch (error) {
      failures.push(error)
    }
  }
  throw failures[0]
}

/** An encrypted plan's JSON. Only a trusted root is asked for the keys, as a key provider can run a program. */
export async function decryptIn(open: Workspace | undefined, bytes: Buffer, { env }: Context): Promise<Buffer> {
  if (!open || open.obstacle()) {
    throw new ProblemError({
      code: 'encrypted-plan',
      title: 'This plan is encrypted',
      advice: 'Open and trust its folder, whose configuration gives the key. Then open the plan again.',
    })
  }
  const { folder, root } = open
  const invocation = { dir: path.join(folder, root.id.root), env, workspace: root.settings.workspace ?? undefined }
  return Buffer.from(await decryptPlan(bytes, withVariables(invocation, root.planOptions()), folder))
}

/** What this machine's environment would give to a plan made here says nothing of one that was made elsewhere. */
export function environmentOf({ workspace }: PlanArchive, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return { ...Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('TF_'))), TF_WORKSPACE: workspace }
}
