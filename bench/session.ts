import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { createInterface } from 'node:readline'
import { execaNode } from 'execa'
import pidusage from 'pidusage'
import { WebSocket } from 'ws'
import type { Params, Reply, RequestName, Result } from '../src/shared/api.ts'
import { SOCKET_PATH, type HostMessage } from '../src/shared/socket.ts'
import { WHYFORM } from './measure.ts'

export interface Session {
  url: string
  ask<Name extends RequestName>(name: Name, params: Params<Name>): Promise<Result<Name>>
  megabytes(): Promise<number>
}

/** Runs `whyform serve` on a folder, with an empty store or that of `keptHome`, and talks to it as the page does. */
export async function withSession<Value>(dir: string, work: (session: Session) => Promise<Value>, keptHome?: string): Promise<Value> {
  const home = keptHome ?? mkdtempSync(path.join(tmpdir(), 'whyform-bench-'))
  const server = execaNode(WHYFORM, ['serve', dir], {
    env: { WHYFORM_HOME: home },
    ipc: false,
    reject: false,
    stderr: 'inherit',
  })
  try {
    const [url] = (await once(createInterface(server.stdout), 'line')) as [string]
    const { origin, host, search } = new URL(url)
    const socket = new WebSocket(`ws://${host}${SOCKET_PATH}${search}`, { origin })
    const waiting = new Map<number, (reply: Reply<unknown>) => void>()
    socket.on('message', (data: Buffer) => {
      const message = JSON.parse(data.toString()) as HostMessage
      if ('id' in message) waiting.get(message.id)?.(message.reply)
    })
    await once(socket, 'open')
    const ask = async <Name extends RequestName>(name: Name, params: Params<Name>): Promise<Result<Name>> => {
      const id = waiting.size
      socket.send(JSON.stringify({ id, name, params }))
      const reply = await new Promise<Reply<unknown>>((resolve) => waiting.set(id, resolve))
      waiting.set(id, () => undefined)
      if (!reply.ok) throw new Error(reply.problem.title)
      return reply.value as Result<Name>
    }
    return await work({ url, ask, megabytes: async () => (await pidusage(server.pid!)).memory / 2 ** 20 })
  } finally {
    server.kill()
    await server
    if (keptHome === undefined) rmSync(home, { recursive: true })
  }
}
