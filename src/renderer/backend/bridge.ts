import type { Backend, Bridge } from '../../shared/api'
import { cancellable } from '../../shared/cancellation'

/** The backend of the desktop's page. */
export function connectBridge(bridge: Bridge): Backend {
  let nextId = 0
  return {
    on: (name, listener) => bridge.on(name, listener),
    desktop: bridge.desktop,
    request(name, params, { signal } = {}) {
      const id = nextId++
      return cancellable(
        signal,
        () => bridge.request(name, params, id),
        () => bridge.cancel(id),
      )
    },
  }
}
