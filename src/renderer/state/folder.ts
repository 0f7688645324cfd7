import { backend } from '../backend'
import { Documents } from '../editor/documents'
import { FirstTabs } from '../editor/first-tabs'
import { EditorHandle } from '../editor/handle'
import { Files } from '../sidebar/files'
import { whenEnded } from './lifetime'
import { Panes } from './panes'
import { attempt } from './shell'

/** What outlasts a change of root, and ends with the folder. */
export class OpenFolder {
  readonly #lifetime = new AbortController()
  /** Aborted when the folder closes. */
  readonly signal = this.#lifetime.signal
  readonly documents: Documents
  readonly editor = new EditorHandle()
  readonly panes = new Panes()
  readonly files: Files
  readonly firstTabs: FirstTabs

  constructor(readonly path: string) {
    this.documents = new Documents(path, this.signal)
    this.firstTabs = new FirstTabs(path, this.documents, this.signal)
    this.files = new Files(this.documents, this.editor, this.signal)
    whenEnded(
      this.signal,
      backend.on('pathRenamed', (rename) => attempt(this.documents.follow(rename))),
    )
    for (const event of ['fileChanged', 'draftsChanged'] as const)
      whenEnded(
        this.signal,
        backend.on(event, (changed) => attempt(this.documents.refresh(changed.path))),
      )
  }

  close(): void {
    this.#lifetime.abort()
  }
}
