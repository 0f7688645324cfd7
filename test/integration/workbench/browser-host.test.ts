import { once } from 'node:events'
import { symlinkSync } from 'node:fs'
import { get, type IncomingMessage } from 'node:http'
import { expect, it, onTestFinished, vi } from 'vitest'
import { WebSocket } from 'ws'
import { startBrowserHost } from '../../../src/main/browser/server'
import { connectSocket } from '../../../src/renderer/backend/socket'
import { MAX_MESSAGE_BYTES } from '../../../src/shared/socket'
import { connectPage } from '../../support/page'
import { scratchFolder } from '../../support/terraform'
import { PATIENTLY, resources, startWorkbench } from '../../support/workbench'

async function startHost() {
  const bench = startWorkbench()
  await bench.ask('openFolder', { path: scratchFolder({ 'main.tf': resources(1) }) })
  const files = scratchFolder({ 'renderer/index.html': 'page', 'renderer/assets/app.js': '', 'private.txt': '' })
  const host = await startBrowserHost(bench, `${files}/renderer`, 0)
  onTestFinished(() => host.close())
  return { bench, url: new URL(host.url) }
}

/** Returns the sockets that `connectSocket` goes on to open. */
function stubPageSockets(url: URL) {
  const sockets: WebSocket[] = []
  class PageSocket extends WebSocket {
    constructor(address: string) {
      super(address, { origin: url.origin })
      sockets.push(this.on('error', () => undefined))
    }
  }
  vi.stubGlobal('WebSocket', PageSocket)
  return sockets
}

it('serves the page only with the token, to its own host and origin', async () => {
  const { url } = await startHost()
  const request = (path: string, headers = {}) =>
    new Promise<IncomingMessage>((resolve) =>
      get({ host: '127.0.0.1', port: url.port, path, headers }, (response) => resolve(response.resume())),
    )
  const page = await request(`/${url.search}`)
  expect(page.statusCode).toBe(200)
  expect(page.headers['content-security-policy']).toContain("script-src 'self';")
  expect((await request('/assets/app.js')).statusCode).toBe(200)
  for (const path of ['/', '/index.html', '/?token=wrong', '/assets/../index.html'])
    expect((await request(path)).statusCode, path).toBe(401)
  expect((await request(`/../private.txt${url.search}`)).statusCode).toBe(404)
  expect((await request(`/assets/%2e%2e/%2e%2e/private.txt${url.search}`)).statusCode).toBe(404)
  expect((await request(`/${url.search}`, { host: `rebound.test:${url.port}` })).statusCode).toBe(403)
  expect((await request(`/${url.search}`, { origin: 'http://other.test' })).statusCode).toBe(403)
})

it('opens the socket on the same terms, and survives a malformed message', async () => {
  const { url } = await startHost()
  const open = async (search: string, headers: Record<string, string>) => {
    const socket = new WebSocket(`ws://${url.host}/socket${search}`, { headers })
    await once(socket, 'open')
    return socket
  }
  await expect(open('', { origin: url.origin })).rejects.toThrow('403')
  await expect(open('?token=wrong', { origin: url.origin })).rejects.toThrow('403')
  await expect(open(url.search, {})).rejects.toThrow('403')
  await expect(open(url.search, { origin: 'http://127.0.0.1:1' })).rejects.toThrow('403')
  await expect(open(url.search, { host: 'rebound.test', origin: 'http://rebound.test' })).rejects.toThrow('403')
  const socket = await open(url.search, { origin: url.origin })
  socket.send('not json')
  expect((await once(socket, 'close'))[0]).toBe(1003)
  await open(url.search, { origin: url.origin })
})

it('delivers an edit made while the connection was down', async () => {
  const { bench, url } = await startHost()
  const sockets = stubPageSockets(url)
  const backend = connectSocket(url)
  const connections: boolean[] = []
  backend.on('connection', ({ connected }) => connections.push(connected))
  expect(await backend.request('listFiles', {})).toEqual({ ok: true, value: ['main.tf'], revision: (await bench.state()).revision })

  sockets[0]!.terminate()
  const saved = backend.request('saveFile', { path: 'main.tf', text: resources(2), version: null })
  const undone = backend.request('undoFix', {})
  const controller = new AbortController()
  const withdrawn = backend.request('setTrust', { trusted: true }, { signal: controller.signal })
  controller.abort()
  const drafted = backend.request('setDraft', { path: 'main.tf', text: resources(2) })
  expect(await saved).toMatchObject({ problem: { code: 'disconnected' } })
  expect(await undone).toMatchObject({ problem: { code: 'disconnected' } })
  expect(await withdrawn).toMatchObject({ problem: { code: 'cancelled' } })
  expect((await drafted).ok).toBe(true)
  expect((await bench.state()).trusted).toBe(false)
  await expect.poll(() => connections, PATIENTLY).toEqual([true, false, true])
  expect((await bench.ask('readFile', { path: 'main.tf' })).draft).toBe(resources(2))
  expect((await backend.request('saveFile', { path: 'main.tf', text: resources(3), version: null })).ok).toBe(true)
  expect((await bench.ask('readFile', { path: 'main.tf' })).text).toBe(resources(3))
})

it('refuses a page that asks for a file outside the folder', async () => {
  const { bench, url } = await startHost()
  const outside = scratchFolder({ 'private.txt': 'private' })
  symlinkSync(outside, `${(await bench.state()).folder}/link`)
  const page = await connectPage(url)
  for (const path of [`../${outside.split('/').at(-1)}/private.txt`, 'link/private.txt']) {
    const refusal = { problem: { code: 'outside-workspace' } }
    expect(await page.request('readFile', { path }), path).toMatchObject(refusal)
    expect(await page.request('saveFile', { path, text: '', version: null }), path).toMatchObject(refusal)
  }
})

it('refuses a request that is too large for the socket, and stays connected', async () => {
  const { url } = await startHost()
  const sockets = stubPageSockets(url)
  const page = connectSocket(url)
  const reply = await page.request('setDraft', { path: 'main.tf', text: 'é'.repeat(MAX_MESSAGE_BYTES / 2) })
  expect(reply).toMatchObject({ problem: { code: 'too-large' } })
  expect(await page.request('listFiles', {})).toMatchObject({ value: ['main.tf'] })
  expect(sockets.filter((socket) => socket.url.includes(url.host))).toHaveLength(1)
})
