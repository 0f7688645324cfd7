import { statSync } from 'node:fs'
import path from 'node:path'
import { lockedProviders, type LockedProvider } from '../../core/config/lock-file'
import type { SchemaStatus } from '../../shared/state'
import { diskSource } from '../files/disk'
import { storeIn } from '../paths'
import { problemOf } from '../problem'
import { hasSchema } from '../store/schemas'
import { withProviderSchema } from '../terraform/provider-schema'
import type { Context } from './context'
import type { RootState } from './root-state'
import { coalesced } from './scheduling'
import type { TerraformJobs } from './terraform-jobs'
import type { FoundSchema } from './threads/schema-service'
import { ServiceThread } from './threads/thread'

const TIMEOUT_MILLISECONDS = 5 * 60_000

/** Keeps the query thread supplied with the schemas of a root's locked providers, and has Terraform print those that no store holds. */
export class ProviderSchemas {
  statuses: SchemaStatus[] = []
  /** By lock entry and time of installation, so that whatever `init` changes is tried anew. */
  private readonly failures = new Map<string, string>()
  private published = '[]'
  private reading: AbortController | undefined
  private fetched: Promise<void> = Promise.resolve()
  private closed = false
  private readonly fetchMissing = coalesced(() => this.fetchEach())
  private readonly context: Context
  private readonly root: RootState
  private readonly jobs: TerraformJobs

  constructor(context: Context, root: RootState, jobs: TerraformJobs) {
    this.context = context
    this.root = root
    this.jobs = jobs
  }

  /** Resolves once the stored schemas are in use. The others follow as they are read. */
  async refresh(): Promise<void> {
    if (this.closed || this.context.withoutSchemas) return
    if (this.jobs.obstacle()) this.reading?.abort()
    await this.publish().catch(() => undefined)
    if (this.statuses.some(({ state }) => state === 'reading')) this.fetched = this.fetchMissing().catch(() => undefined)
  }

  retry(): Promise<void> {
    this.failures.clear()
    return this.refresh()
  }

  async close(): Promise<void> {
    this.closed = true
    this.reading?.abort()
    await this.fetched
  }

  private locked(): LockedProvider[] {
    return lockedProviders(diskSource(this.root.id.folder), this.root.id.root)
  }

  private installedIn(): string {
    const { folder, options } = this.root.project()
    return path.resolve(folder, options.dataDir ?? '', 'providers')
  }

  /** Nothing when the provider is not installed. */
  private installationOf({ source, version, text }: LockedProvider): string | undefined {
    const stats = statSync(path.join(this.installedIn(), source, version), { throwIfNoEntry: false })
    return stats && `${stats.mtimeMs} ${text}`
  }

  private statusOf(provider: LockedProvider): FoundSchema {
    const { source, version } = provider
    const { home, otherStore } = this.context
    const store = [storeIn(home), otherStore].find((file) => file !== undefined && hasSchema(file, provider))
    if (store !== undefined) return { source, version, state: 'ready', store }
    const missing = (reason: string): SchemaStatus => ({ source, version, state: 'missing', reason })
    const installation = this.installationOf(provider)
    if (installation === undefined) return missing('It is not installed. Run init.')
    if (this.jobs.obstacle()) return missing('Reading it runs the provider, which Whyform may not do in this folder.')
    if (this.context.store.problem) return missing('There is no store to keep it in.')
    const failure = this.failures.get(installation)
    return failure === undefined ? { source, version, state: 'reading' } : { source, version, state: 'failed', reason: failure }
  }

  private async publish(): Promise<void> {
    const found = this.locked().map((provider) => this.statusOf(provider))
    const json = JSON.stringify(found)
    if (json === this.published) return
    this.published = json
    await this.root.setSchemas(found)
    this.statuses = found.map(({ source, version, state, reason }) => ({ source, version, state, reason }))
    this.context.changed()
  }

  private async fetchEach(): Promise<void> {
    for (const provider of this.locked()) {
      const installation = this.installationOf(provider)
      if (this.closed || installation === undefined || this.statusOf(provider).state !== 'reading') continue
      const { signal } = (this.reading = new AbortController())
      try {
        await this.fetch(provider, AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MILLISECONDS)]))
      } catch (error) {
        if (!signal.aborted) this.failures.set(installation, `${problemOf(error).title.replace(/\.$/, '')}. It is tried again after init.`)
      }
      await this.publish()
    }
  }

  private async fetch({ source, version, text: lock }: LockedProvider, signal: AbortSignal): Promise<void> {
    const invocation = await this.jobs.beside(signal)
    const thread = new ServiceThread(this.context.workerPath, 'schemas')
    try {
      await withProviderSchema(invocation, { source, lock, installedIn: this.installedIn() }, (file) =>
        thread.call('keep', this.context.otherStore ?? storeIn(this.context.home), { source, version }, file),
      )
    } finally {
      await thread.close()
    }
  }
}
