import type { Params } from '../../shared/api'
import { ask } from '../backend'
import { attempt, useShell } from '../state/shell'
import { draftRequestOf, isUnsent, type Document } from './document'

/**
 * What the browser keeps of a folder's edits. A restarted host has a new token, so a page that was typed in meanwhile never reaches it:
 * its text waits in local storage for the next page that does.
 */
export class PageStorage {
  readonly #prefix: string
  /** By key, the documents whose text this page has stored. */
  readonly #stored = new Map<string, Document>()
  #lastDelivery: Promise<unknown> = Promise.resolve()

  constructor(
    folder: string,
    private readonly signal: AbortSignal,
  ) {
    this.#prefix = `whyform-draft ${JSON.stringify(folder)} `
    window.addEventListener('storage', () => useShell.getState().connected && attempt(this.deliver()), { signal })
  }

  /** Whose draft of a file this tab showed before it was reloaded. */
  lastAuthorOf(path: string): string | null {
    return unlessRefused(() => sessionStorage.getItem(this.#prefix + path), null)
  }

  /** Gives the host what other pages could not. */
  deliver(): Promise<void> {
    const delivery = this.#lastDelivery.then(async () => {
      for (const key of unlessRefused(() => Object.keys(localStorage), [])) {
        const json = localStorage.getItem(key)
        if (json === null || !key.startsWith(this.#prefix) || this.#stored.has(key)) continue
        try {
          await ask('setDraft', JSON.parse(json) as Params<'setDraft'>, this.signal)
          if (localStorage.getItem(key) === json) localStorage.removeItem(key)
        } catch (error) {
          // It stays for the next page, and must not hold up the rest.
          attempt(Promise.reject(error))
        }
      }
    })
    this.#lastDelivery = delivery.catch(() => undefined)
    return delivery
  }

  /** Stores the unsent text while the host is out of reach. Returns whether the browser took it. */
  keep(all: Document[]): boolean {
    return unlessRefused(() => {
      this.#write(all)
      return true
    }, false)
  }

  #write(all: Document[]): void {
    for (const document of all) {
      const author = isUnsent(document) ? document.author : document.held?.author
      if (author) sessionStorage.setItem(this.#prefix + document.path, author)
    }
    const unsent = new Map(all.filter(isUnsent).map((document) => [this.#prefix + document.author, document]))
    for (const key of this.#stored.keys()) {
      if (unsent.has(key)) continue
      this.#stored.delete(key)
      localStorage.removeItem(key)
    }
    if (useShell.getState().connected) return
    for (const [key, document] of unsent) {
      if (this.#stored.get(key)?.text === document.text) continue
      localStorage.setItem(key, JSON.stringify(draftRequestOf(document)))
      this.#stored.set(key, document)
    }
  }
}

/** Storage throws when it is full, or when the user blocks site data. Editing must work without it. */
function unlessRefused<Value>(access: () => Value, otherwise: Value): Value {
  try {
    return access()
  } catch {
    return otherwise
  }
}
