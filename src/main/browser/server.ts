import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import sirv from 'sirv'
import { WebSocketServer } from 'ws'
import { MAX_MESSAGE_BYTES, SOCKET_PATH } from '../../shared/socket'
import { messageOf, ProblemError } from '../problem'
import type { Workbench } from '../workbench/workbench'
import { hasToken, isOwnOrigin, securityHeaders, targetOf } from './guard'
import { relay } from './relay'

const LOOPBACK = '127.0.0.1'

export interface BrowserHost {
  /** Includes the token. */
  url: string
  close(): Promise<void>
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(`${reason}\n`)
}

/** Serves the renderer and its socket on loopback. Port 0 takes any that is free. */
export async function startBrowserHost(workbench: Workbench, rendererDir: string, port: number): Promise<BrowserHost> {
  // It stays in the address, not in a cookie, which the browser would also send to every other port on this machine.
  const token = randomBytes(32).toString('base64url')
  // In this mode files are looked up per request, so a rebuild needs no restart.
  const serveFile = sirv(rendererDir, { dev: true })
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES })

  const server = createServer((request, response) => {
    if (!isOwnOrigin(request, 'page')) return refuse(response, 403, 'Whyform answers only its own page, on 127.0.0.1 or localhost.')
    for (const [name, value] of Object.entries(securityHeaders(request.headers.host ?? ''))) response.setHeader(name, value)
    // Scripts and styles are the same for everyone, and the page requests them without the token.
    const isAsset = /^\/assets\/[\w-][\w.-]*$/.test(targetOf(request).pathname)
    if (!isAsset && !hasToken(request, token)) return refuse(response, 401, 'Open the full address that `whyform serve` printed.')
    return serveFile(request, response)
  })

  server.on('upgrade', (request, socket, head) => {
    if (isOwnOrigin(request, 'socket') && hasToken(request, token) && targetOf(request).pathname === SOCKET_PATH) {
      sockets.handleUpgrade(request, socket, head, (client) => sockets.emit('connection', client))
    } else {
      socket.on('error', () => socket.destroy())
      socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', () => socket.destroy())
    }
  })

  try {
    await once(server.listen(port, LOOPBACK), 'listening')
  } catch (error) {
    throw new ProblemError({
      code: 'cannot-listen',
      title: `Port ${port} cannot be used: ${messageOf(error)}`,
      advice: 'Choose another with --port, or leave it out to take a free port.',
    })
  }
  const stopRelay = relay(workbench, sockets)
  const address = server.address()

  return {
    url: `http://${LOOPBACK}:${typeof address === 'object' ? address?.port : port}/?token=${token}`,
    async close() {
      stopRelay()
      for (const client of sockets.clients) client.terminate()
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
}
