import { existsSync, statSync } from 'node:fs'
import path from 'node:path'
import { watch, type ChokidarOptions, type FSWatcher } from 'chokidar'
import { isConfiguration, isVariables } from '../../core/config/module-files'
import type { Problem } from '../../shared/api'
import { diskSource, relativePath } from '../files/disk'
import { isInside } from '../files/location'
import { isSkipped } from '../files/tree'
import { messageOf } from '../problem'

/** Longer than the 50 ms in which chokidar drops a file's further changes, so that those are read as well. */
const SETTLE_MILLISECONDS = 75
const RETURN_POLL_MILLISECONDS = 500
const INIT_RECORD = /(^|\/)\.terraform(\/(environment|terraform\.tfstate|modules(\/modules\.json)?))?$/

export interface DiskChange {
  /** The list of files, or of root modules, may differ. */
  tree: boolean
  /** The analysis or the plan may differ. */
  inputs: boolean
}

/** Differs for a directory that was deleted and made again. */
function identityOf(directory: string): string | undefined {
  try {
    const { ino, birthtimeMs } = statSync(directory)
    return `${ino} ${birthtimeMs}`
  } catch {
    return undefined
  }
}

/** Watches the opened folder, and whatever the open root module reads from elsewhere. */
export class Watcher {
  problem: Problem | null = null
  private inside: FSWatcher
  private outside: FSWatcher | undefined
  private outsideDirectories = ''
  private inputs = new Set<string>()
  private searched: string[] = []
  private due: DiskChange | undefined
  private lastEventAt = 0
  private timer: NodeJS.Timeout | undefined
  private readonly poll: NodeJS.Timeout
  private readonly folder: string
  private readonly onChange: (change: DiskChange) => void

  constructor(folder: string, onChange: (change: DiskChange) => void) {
    this.folder = folder
    this.onChange = onChange
    this.inside = this.watchFolder()
    // A watch ends with its directory, so a folder that comes back needs a new one.
    let identity = identityOf(folder)
    this.poll = setInterval(() => {
      const now = identityOf(folder)
      if (now === identity) return
      identity = now
      void this.inside.close()
      if (now !== undefined) this.inside = this.watchFolder()
      this.note({ tree: true, inputs: true })
    }, RETURN_POLL_MILLISECONDS)
  }

  /** Sets the files, module directories and searched folders, relative to the folder, that the plan depends on. */
  follow(files: string[], moduleDirs: string[], searchedDirs: string[]): void {
    const source = diskSource(this.folder)
    const realFiles = files.map((file) => source.identify(file))
    this.inputs = new Set([...realFiles, ...files.map((file) => path.resolve(this.folder, file))])
    this.searched = searchedDirs.map((dir) => source.identify(dir))
    const directories = new Set([
      ...this.searched,
      ...realFiles.map((file) => path.dirname(file)),
      ...moduleDirs.map((dir) => source.identify(dir)),
    ])
    const outside = [...directories].filter((directory) => !isInside(this.folder, directory) && existsSync(directory)).sort()
    if (outside.join('\0') === this.outsideDirectories) return
    this.outsideDirectories = outside.join('\0')
    void this.outside?.close()
    this.outside = this.start(outside, { depth: 0, ignored: (file, stats) => stats?.isFile() === true && !this.isInput(file) })
  }

  async close(): Promise<void> {
    clearInterval(this.poll)
    clearTimeout(this.timer)
    await Promise.all([this.inside.close(), this.outside?.close()])
  }

  private watchFolder(): FSWatcher {
    return this.start([this.folder], {
      ignored: (file) => {
        const relative = relativePath(this.folder, file)
        const parts = relative.replace(INIT_RECORD, '').split('/')
        return parts.some(isSkipped)
      },
    })
  }

  private start(paths: string[], options: ChokidarOptions): FSWatcher {
    return (
      watch(paths, { ...options, ignoreInitial: true, followSymlinks: false, ignorePermissionErrors: true })
        .on('all', (event, file) => {
          const inputs = event.endsWith('Dir') || this.isInput(file)
          this.note({ tree: event !== 'change' || isConfiguration(file), inputs })
        })
        // Nothing reports what changed while the watch was being set up.
        .on('ready', () => this.note({ tree: true, inputs: true }))
        .on('error', (error) => {
          this.problem = {
            code: 'not-watching',
            title: `Edits made in other programs may go unnoticed: ${messageOf(error)}`,
            advice: 'Open a smaller folder, or raise the system’s limit on watched files.',
          }
          this.note({ tree: false, inputs: false })
        })
    )
  }

  private isInput(file: string): boolean {
    return (
      this.inputs.has(path.resolve(file)) || this.searched.some((dir) => isInside(dir, file)) || isConfiguration(file) || isVariables(file)
    )
  }

  private note(change: DiskChange): void {
    this.due = { tree: change.tree || this.due?.tree === true, inputs: change.inputs || this.due?.inputs === true }
    this.lastEventAt = performance.now()
    this.timer ??= this.reportSoon()
  }

  /** Reports at a steady pace through a burst, and once more after it. */
  private reportSoon(): NodeJS.Timeout {
    const armedAt = performance.now()
    return setTimeout(() => {
      const change = this.due
      this.timer = this.lastEventAt > armedAt ? this.reportSoon() : undefined
      if (!this.timer) this.due = undefined
      if (change) this.onChange(change)
    }, SETTLE_MILLISECONDS)
  }
}
