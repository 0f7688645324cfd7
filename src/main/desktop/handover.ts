import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { json } from 'node:stream/consumers'
import type { Launch } from './launch'

/**
 * Where the running app collects a later launch. Electron's own message between instances holds 32 KB, which an environment can
 * exceed, and a file would put credentials on disk. So that message carries this ticket, and the launch follows on a local socket.
 */
export interface Ticket {
  address: string
  secret: string
}

export interface Offer {
  ticket: Ticket
  collected: Promise<void>
  withdraw(): void
}

export async function offer(launch: Launch): Promise<Offer> {
  const name = `whyform-${randomUUID().slice(0, 13)}`
  const ticket = { address: path.join(process.platform === 'win32' ? '\\\\.\\pipe' : tmpdir(), name), secret: randomUUID() }
  const server = createServer()
  const collected = new Promise<void>((resolve) => {
    server.on('connection', (socket) => {
      socket.on('error', () => socket.destroy())
      socket.once('data', (said) => {
        if (said.toString() === ticket.secret) socket.once('close', () => resolve()).end(JSON.stringify(launch))
        else socket.destroy()
      })
    })
  })
  await once(server.listen(ticket.address), 'listening')
  return { ticket, collected, withdraw: () => void server.close() }
}

export async function collect({ address, secret }: Ticket): Promise<Launch> {
  const socket = connect(address)
  socket.write(secret)
  return (await json(socket)) as Launch
}
