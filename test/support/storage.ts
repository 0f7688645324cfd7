import { vi } from 'vitest'

/** Its items are its own keys, as in a browser. */
class MemoryStorage {
  [key: string]: unknown

  getItem(key: string) {
    return this[key] ?? null
  }

  setItem(key: string, value: string) {
    this[key] = value
  }

  removeItem(key: string) {
    delete this[key]
  }

  clear() {
    for (const key of Object.keys(this)) this.removeItem(key)
  }
}

/** As much of a window as the page's state needs. */
export function stubBrowserStorage() {
  vi.stubGlobal('window', new EventTarget())
  vi.stubGlobal('localStorage', new MemoryStorage())
  vi.stubGlobal('sessionStorage', new MemoryStorage())
}
