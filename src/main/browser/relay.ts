import type { WebSocket, WebSocketServer } from 'ws'
import { z } from 'zod'
import type { HostMessage, RequestMessage } from '../../shared/socket'
import type { Workbench } from '../workbench/workbench'

const UNSUPPORTED_DATA = 1003
const requestSchema: z.ZodType<RequestMessage> = z.object({ id: z.number(), name: z.string(), params: z.unknown() })

function send(socket: WebSocket, message: HostMessage): void {
  socket.send(JSON.stringify(message))
}

/** Carries requests and events between a workbench and its pages. Returns a function that stops it. */
export function relay(workbench: Workbench, sockets: WebSocketServer): () => void {
  async function answer(socket: WebSocket, text: string): Promise<void> {
    const { id, name, params } = requestSchema.parse(JSON.parse(text))
    send(socket, { id, reply: await workbench.handle(name, params) })
  }

  async function catchUp(socket: WebSocket): Promise<void> {
    const state = await workbench.handle('state', {})
    if (state.ok) send(socket, { event: 'state', payload: state.value })
  }

  sockets.on('connection', (socket) => {
    socket.on('error', () => socket.terminate())
    socket.on('message', (data: Buffer) => void answer(socket, data.toString()).catch(() => socket.close(UNSUPPORTED_DATA)))
    void catchUp(socket)
  })

  return workbench.onEvent((event, payload) => {
    for (const socket of sockets.clients) send(socket, { event, payload })
  })
}
