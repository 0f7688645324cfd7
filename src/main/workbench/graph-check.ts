import type { GraphVerdict } from '../../core/graph/types'
import { graph, type Invocation } from '../terraform/runner'
import type { Context } from './context'
import type { RootState } from './root-state'

/** Checks a root module's graph against Terraform's, which is drawn again only when the dependencies change. */
export class GraphCheck {
  verdict: GraphVerdict | null = null
  private drawn: { signature: string; dot: string } | undefined
  private readonly context: Context
  private readonly root: RootState

  constructor(context: Context, root: RootState) {
    this.context = context
    this.root = root
    this.drawn = context.store.graph(root.id)
  }

  /** Uses the last drawing, and runs nothing. */
  async compare(): Promise<void> {
    this.verdict = (this.drawn && (await this.root.queries.call('compare', this.drawn.signature, this.drawn.dot))) ?? null
    this.context.changed()
  }

  /** `onStart` is called only if Terraform has to run. */
  async redraw(invocation: Invocation, onStart: () => void): Promise<void> {
    const signature = await this.root.queries.call('signature')
    if (signature === undefined || signature === this.drawn?.signature) return
    invocation.signal?.throwIfAborted()
    onStart()
    const dot = await graph(invocation)
    await this.root.diskChanged()
    if (signature !== (await this.root.queries.call('signature'))) return
    this.drawn = { signature, dot }
    this.context.store.setGraph(this.root.id, signature, dot)
    await this.compare()
  }
}
