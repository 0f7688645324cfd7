import type { WebSocket, WebSocketServer } from 'ws'
import * as z from 'zod/mini'
import type { CancelMessage, HostMessage, RequestMessage } from '../../shared/socket'
import { PageRequests } from '../workbench/page-requests'
import type { Workbench } from '../workbench/workbench'

const UNSUPPORTED_DATA = 1003
const messageSchema: z.ZodMiniType<RequestMessage | CancelMessage> = z.union([
  z.object({ id: z.number(), name: z.string(), params: z.unknown() }),
  z.object({ cancel: z.number() }),
])

function send(socket: WebSocket, message: HostMessage): void {
  socket.send(JSON.stringify(message))
}

/** Carries requests and events between a workbench and its pages. Returns a function that stops it. */
export function relay(workbench: Workbench, sockets: WebSocketServer): () => void {
  async function answer(socket: WebSocket, requests: PageRequests, text: string): Promise<void> {
    const message = messageSchema.parse(JSON.parse(text))
    if ('cancel' in message) requests.cancel(message.cancel)
    else send(socket, { id: message.id, reply: await requests.handle(message.name, message.params, message.id) })
  }

  async function catchUp(socket: WebSocket): Promise<void> {
    const state = await workbench.handle('state', {})
    if (state.ok) send(socket, { event: 'state', payload: state.value })
  }

  sockets.on('connection', (socket) => {
    const requests = new PageRequests(workbench)
    socket.on('error', () => socket.terminate())
    socket.on('message', (data: Buffer) => void answer(socket, requests, data.toString()).catch(() => socket.close(UNSUPPORTED_DATA)))
    void catchUp(socket)
  })

  return workbench.onEvent((event, payload) => {
    for (const socket of sockets.clients) send(socket, { event, payload })
  })
}
