import { isConfiguration } from '../../core/config/module-files'
import type { WorkspaceState } from '../../shared/api'
import { ask } from '../backend'
import { watch } from '../state/lifetime'
import { splitPath } from '../widgets/format'
import type { Documents } from './documents'

/** The root's `main.tf`, or else its first configuration file. */
function entryFileOf({ root, overview }: WorkspaceState): string | undefined {
  const files = overview?.files.filter((path) => (splitPath(path).folder || '.') === root && isConfiguration(path))
  return files?.find((path) => splitPath(path).name.startsWith('main.')) ?? files?.[0]
}

/** Chooses the tabs that a root opens with: those that the folder was left with, or else the root's entry file. */
export class FirstTabs {
  #isFirstRoot = true
  /** The tab that was opened for the last root. It gives way to the next root's, or browsing would pile them up. */
  #lastEntryFile: string | undefined

  constructor(
    private readonly folder: string,
    private readonly documents: Documents,
    private readonly signal: AbortSignal,
  ) {}

  async openFor(workspace: WorkspaceState): Promise<void> {
    const { documents } = this
    if (this.#isFirstRoot) {
      this.#isFirstRoot = false
      if (await this.#restore()) return
    }
    const entryFile = entryFileOf(workspace)
    if (!entryFile) return
    const previous = this.#lastEntryFile
    this.#lastEntryFile = documents.store.getState().tabs.includes(entryFile) ? undefined : entryFile
    await documents.open(entryFile)
    if (previous !== undefined && previous !== entryFile && !documents.dirtyPaths().includes(previous)) await documents.close(previous)
  }

  /** Resolves to whether any of the remembered files is still there. */
  async #restore(): Promise<boolean> {
    const { store } = this.documents
    const { tabs, active } = await ask('recallTabs', {}, this.signal)
    await Promise.allSettled(tabs.map((path) => this.documents.load(path)))
    this.signal.throwIfAborted()
    const found = tabs.filter((path) => store.getState().documents.has(path))
    store.setState((now) => ({
      tabs: [...new Set([...found, ...now.tabs])],
      active: found.find((path) => path === active) ?? now.active ?? found[0] ?? null,
    }))
    // Any earlier, and the tabs would be stored over those yet to be restored.
    watch(store, this.signal, (now, before) => {
      if (now.tabs !== before.tabs || now.active !== before.active)
        ask('rememberTabs', { folder: this.folder, tabs: now.tabs, active: now.active }).catch(() => undefined)
    })
    return found.length > 0
  }
}
