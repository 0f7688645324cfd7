import type { Backend, Events, Params, Reply, RequestName, RequestOptions, Result } from '../../shared/api'
import { cancellable } from '../../shared/cancellation'
import { REQUESTS } from '../../shared/requests'
import { MAX_MESSAGE_BYTES, SOCKET_PATH, type CancelMessage, type HostMessage, type RequestMessage } from '../../shared/socket'

const FIRST_RETRY_MILLISECONDS = 200
const LONGEST_RETRY_MILLISECONDS = 3000

function disconnected(name: RequestName): Reply<never> {
  const [outcome, advice] =
    name === 'saveFile'
      ? ['the file may not be saved', 'Your edits are still in this page. Save again once it has reconnected.']
      : ['this may not have been done', 'Once it has reconnected, check and try again.']
  return { ok: false, problem: { code: 'disconnected', title: `The connection to Whyform was lost, so ${outcome}`, advice } }
}

const TOO_LARGE: Reply<never> = {
  ok: false,
  problem: { code: 'too-large', title: 'This is too large to send to Whyform', advice: `The limit is ${MAX_MESSAGE_BYTES / 2 ** 20} MB.` },
}

interface Pending {
  message: RequestMessage & { name: RequestName }
  settle: (reply: Reply<unknown>) => void
}

/**
 * The backend of a page that `whyform serve` served. Requests wait out a lost connection and are sent again, except
 * those that are not repeatable: the user hears at once that they may not have been done.
 */
export function connectSocket(page: Pick<URL, 'host' | 'search'> = window.location): Backend {
  const pending = new Map<number, Pending>()
  const listeners = new Set<(name: keyof Events, payload: unknown) => void>()
  let nextId = 0
  let lost = false
  let retryDelay = FIRST_RETRY_MILLISECONDS
  let socket = connect()

  function raise(name: keyof Events, payload: unknown): void {
    for (const listener of listeners) listener(name, payload)
  }

  function connect(): WebSocket {
    // The page's query holds the token.
    const opening = new WebSocket(`ws://${page.host}${SOCKET_PATH}${page.search}`)
    opening.addEventListener('open', () => {
      lost = false
      retryDelay = FIRST_RETRY_MILLISECONDS
      for (const { message } of pending.values()) opening.send(JSON.stringify(message))
      raise('connection', { connected: true })
    })
    opening.addEventListener('message', ({ data }: MessageEvent<string>) => {
      const message = JSON.parse(data) as HostMessage
      if ('event' in message) raise(message.event, message.payload)
      else finish(message.id, message.reply)
    })
    opening.addEventListener('close', () => {
      for (const [id, { message }] of pending) if (!REQUESTS[message.name].repeatable) finish(id, disconnected(message.name))
      if (!lost) raise('connection', { connected: false })
      lost = true
      setTimeout(() => (socket = connect()), retryDelay)
      retryDelay = Math.min(retryDelay * 2, LONGEST_RETRY_MILLISECONDS)
    })
    return opening
  }

  function sendIfOpen(message: RequestMessage | CancelMessage): void {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message))
  }

  function finish(id: number, reply: Reply<unknown>): void {
    pending.get(id)?.settle(reply)
    pending.delete(id)
  }

  return {
    async request<Name extends RequestName>(
      name: Name,
      params: Params<Name>,
      { signal }: RequestOptions = {},
    ): Promise<Reply<Result<Name>>> {
      if (lost && !REQUESTS[name].repeatable) return disconnected(name)
      const message = { id: nextId++, name, params }
      // It would end the connection, and again each time that it was repeated.
      if (new Blob([JSON.stringify(message)]).size > MAX_MESSAGE_BYTES) return TOO_LARGE
      const send = (): Promise<Reply<unknown>> =>
        new Promise((settle) => {
          pending.set(message.id, { message, settle })
          sendIfOpen(message)
        })
      const withdraw = (): void => {
        pending.delete(message.id)
        sendIfOpen({ cancel: message.id })
      }
      return (await cancellable(signal, send, withdraw)) as Reply<Result<Name>>
    },
    on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): () => void {
      const filtered = (raised: keyof Events, payload: unknown): void => {
        if (raised === name) listener(payload as Events[Name])
      }
      listeners.add(filtered)
      return () => void listeners.delete(filtered)
    },
  }
}
