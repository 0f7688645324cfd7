import { backend } from '../backend'
import { Documents } from '../editor/documents'
import { FirstTabs } from '../editor/first-tabs'
import { EditorHandle } from '../editor/handle'
import { whenEnded } from './lifetime'
import { Panes } from './panes'
import { attempt } from './shell'

/** What outlasts a change of root, and ends with the folder. */
export class OpenFolder {
  readonly #lifetime = new AbortController()
  /** Aborted when the folder closes. */
  readonly signal = this.#lifetime.signal
  readonly documents = new Documents(this.signal)
  readonly editor = new EditorHandle()
  readonly panes = new Panes()
  readonly firstTabs: FirstTabs

  constructor(readonly path: string) {
    this.firstTabs = new FirstTabs(path, this.documents, this.signal)
    whenEnded(
      this.signal,
      backend.on('fileChanged', ({ path: file, version }) => attempt(this.documents.followDisk(file, version))),
    )
  }

  close(): void {
    this.#lifetime.abort()
  }
}
