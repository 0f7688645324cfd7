import type { Events, Reply } from './api'

/** The browser host's wire format: one JSON object a message. */
export const SOCKET_PATH = '/socket'
/** The host drops a connection that sends more at once. */
export const MAX_MESSAGE_BYTES = 100 * 2 ** 20

export interface RequestMessage {
  id: number
  name: string
  params: unknown
}

/** Withdraws the request of that id. Its reply is still sent. */
export interface CancelMessage {
  cancel: number
}

export type HostMessage = { id: number; reply: Reply<unknown> } | { event: keyof Events; payload: unknown }
