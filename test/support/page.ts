import { once } from 'node:events'
import { onTestFinished } from 'vitest'
import { WebSocket } from 'ws'
import { SOCKET_PATH } from '../../src/shared/socket'

/** Speaks to a browser host as its page does, without reconnecting. */
export async function connectPage(url: URL) {
  const socket = new WebSocket(`ws://${url.host}${SOCKET_PATH}${url.search}`, { origin: url.origin })
  onTestFinished(() => socket.terminate())
  await once(socket, 'open')
  const waiting: ((reply: unknown) => void)[] = []
  socket.on('error', () => undefined)
  socket.on('message', (data: Buffer) => {
    const { id, reply } = JSON.parse(data.toString())
    waiting[id]?.(reply)
  })
  return {
    request: (name: string, params: object) =>
      new Promise((resolve) => socket.send(JSON.stringify({ id: waiting.push(resolve) - 1, name, params }))),
  }
}
