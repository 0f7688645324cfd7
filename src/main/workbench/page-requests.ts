import type { Reply } from '../../shared/api'
import type { Workbench } from './workbench'

/** The requests that one page has under way, which it cancels by the ids that it gave them. */
export class PageRequests {
  private readonly running = new Map<number | undefined, AbortController>()
  private readonly workbench: Workbench

  constructor(workbench: Workbench) {
    this.workbench = workbench
  }

  async handle(name: string, params: unknown, id?: number): Promise<Reply<unknown>> {
    const controller = new AbortController()
    this.running.set(id, controller)
    const reply = await this.workbench.handle(name, params, controller.signal)
    // A page that was reloaded uses its ids again.
    if (this.running.get(id) === controller) this.running.delete(id)
    return reply
  }

  cancel(id: number): void {
    this.running.get(id)?.abort()
  }
}
