import { isSameEnvironment, userEnvironment } from './environment'
import { startHost, type Host } from './host'
import type { Launch } from './launch'

/** Gives each launch a window that plans with that launch's environment. */
export class Windows {
  /** Each with its environment as launched, before the login shell added to it. */
  private readonly hosts = new Map<Host, NodeJS.ProcessEnv>()
  private queue: Promise<unknown>

  constructor(ready: Promise<unknown>) {
    this.queue = ready
  }

  /** Launches take turns, so that each finds what the last one opened. */
  open(launch: Launch): Promise<void> {
    const opened = this.queue.then(() => this.place(launch))
    this.queue = opened.catch(() => undefined)
    return opened
  }

  /** Resolves once every launch so far has its window. */
  async settled(): Promise<void> {
    await this.queue
  }

  /** Resolves once the drafts of every window are on disk and its Terraform has stopped. */
  async closed(): Promise<void> {
    await Promise.all([...this.hosts.keys()].map((host) => host.closed))
  }

  private async place({ target, env }: Launch): Promise<void> {
    const alike = [...this.hosts].filter(([host, own]) => host.isOpen() && isSameEnvironment(own, env)).map(([host]) => host)
    const showing = alike.find((host) => host.shows(target))
    const host = showing ?? alike.find((other) => other.isEmpty()) ?? (await this.add(env))
    host.raise()
    if (!showing) await host.open(target)
  }

  private async add(env: NodeJS.ProcessEnv): Promise<Host> {
    const host = await startHost(await userEnvironment(env))
    this.hosts.set(host, env)
    void host.closed.finally(() => this.hosts.delete(host))
    return host
  }
}
