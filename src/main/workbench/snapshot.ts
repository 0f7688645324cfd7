import { statSync } from 'node:fs'
import path from 'node:path'
import { groupBy } from '../../core/base/collections'
import { isConfiguration, isVariables } from '../../core/config/module-files'
import type { RootOptions } from '../../core/config/options'
import type { ParseCache } from '../../core/config/parse-cache'
import { remembering } from '../../core/config/remembering'
import type { FileSource } from '../../core/config/types'
import { RootModel } from '../../core/model/root-model'
import { digest } from '../files/digest'
import { diskSource, readBytes } from '../files/disk'

/** A root module and all that decides how it is read. */
export interface Project {
  folder: string
  options: RootOptions
  /** The settings that change a plan without changing the analysis. */
  planSettings: string
}

/** Identifies the saved files at one moment. */
export interface Fingerprint {
  /** Equal for equal contents and settings. */
  key: string
  /** Changes when configuration is written at all, so it reveals a checkout that was undone in mid-plan. */
  stamp: string
  /** Every file that the key covers. */
  files: string[]
}

export interface DiskSnapshot {
  /** It goes on seeing the texts that the fingerprint describes, whatever happens on disk. */
  model: RootModel
  fingerprint: Fingerprint
}

export function takeSnapshot(project: Project, cache: ParseCache): DiskSnapshot {
  const { folder, options } = project
  const source = remembering(diskSource(folder))
  const model = new RootModel(source, options, cache)
  const files = [...new Set([...model.overview().files, ...terraformFiles(options)])].sort()
  const contents = files.map((file) => [file, contentOf(source, folder, file)])
  const written = files.filter((file) => isConfiguration(file) || isVariables(file)).map((file) => [file, lastWrite(folder, file)])
  const key = digest(JSON.stringify([options, project.planSettings, contents]))
  return { model, fingerprint: { key, stamp: digest(JSON.stringify(written)), files } }
}

/** What `init`, `apply` and `workspace select` write. Running one in a terminal makes a plan stale. */
function terraformFiles({ root, dataDir = `${root}/.terraform`, workspace = 'default' }: RootOptions): string[] {
  const state = workspace === 'default' ? 'terraform.tfstate' : `terraform.tfstate.d/${workspace}/terraform.tfstate`
  return [
    ...['.terraform.lock.hcl', state].map((name) => path.posix.join(root, name)),
    ...['environment', 'terraform.tfstate', 'modules/modules.json'].map((name) => path.posix.join(dataDir, name)),
  ]
}

function contentOf(source: FileSource, folder: string, file: string): string {
  try {
    const text = source.read(file) ?? ''
    // Decoding loses the differences between binary files.
    return digest(text.includes('\uFFFD') ? (readBytes(path.resolve(folder, file)) ?? '') : text)
  } catch {
    return lastWrite(folder, file)
  }
}

function lastWrite(folder: string, file: string): string {
  try {
    const { ctimeMs, size } = statSync(path.resolve(folder, file))
    return `${ctimeMs} ${size}`
  } catch {
    return 'unreadable'
  }
}

/** Unsaved texts over what a snapshot has read, so that typing goes to the disk only for what is new. */
export function withDrafts({ model: { source } }: DiskSnapshot, folder: string, drafts: ReadonlyMap<string, string>): FileSource {
  const disk = diskSource(folder)
  const draftsByDir = groupBy(drafts.keys(), (file) => path.posix.dirname(file))
  return {
    ...source,
    list(dir) {
      const saved = source.list(dir) ?? disk.list(dir)
      // Other editors make a new file only when it is first saved.
      const drafted = draftsByDir.get(dir)?.map((file) => path.posix.basename(file))
      return saved && drafted ? [...new Set([...saved, ...drafted])].sort() : saved
    },
    read: (file) => drafts.get(file) ?? source.read(file) ?? disk.read(file),
  }
}
