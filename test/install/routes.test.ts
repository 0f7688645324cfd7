import { once } from 'node:events'
import { cpSync, existsSync, readdirSync } from 'node:fs'
import path from 'node:path'
import { createInterface } from 'node:readline'
import { pathToFileURL } from 'node:url'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { version } from '../../package.json'
import { SOCKET_PATH } from '../../src/shared/socket'
import { exampleFolder } from '../support/cli'
import { onWindows, scratchFolder } from '../support/terraform'

const IGNORED = new Set(['.git', '.tools', 'dist', 'node_modules', 'out', 'test-results'])
const OLD_NODE = process.env.WHYFORM_OLD_NODE ?? process.execPath
/** As in a user's terminal, without the settings that `npm test` passes down. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_(registry|cache))|NODE_ENV$|VITEST)/.test(name)),
)

/** The working tree as a new repository, with nothing built or installed. */
async function freshClone() {
  const cwd = scratchFolder()
  for (const name of readdirSync('.')) if (!IGNORED.has(name)) cpSync(name, path.join(cwd, name), { recursive: true })
  const git = (...args: string[]) =>
    execa('git', ['-c', 'user.name=Whyform', '-c', 'user.email=', '-c', 'commit.gpgsign=false', ...args], { cwd })
  await git('init')
  await git('add', '.')
  await git('commit', '--message=Test')
  return cwd
}

function npm(node: string, cwd: string, ...args: string[]) {
  const PATH = [path.dirname(node), process.env.PATH].join(path.delimiter)
  return execa('npm', [...args, '--no-audit', '--no-fund'], { cwd, extendEnv: false, env: { ...env, PATH } })
}

async function installGlobally(node: string, source: string) {
  const prefix = scratchFolder()
  await npm(node, prefix, 'install', '--global', `--prefix=${prefix}`, source)
  expect(existsSync(path.join(prefix, onWindows ? 'whyform.cmd' : 'bin/whyform'))).toBe(true)
  return path.join(prefix, onWindows ? '' : 'lib', 'node_modules/whyform')
}

async function expectWorkbench(node: string, args: string[], stores: boolean) {
  const noDisplay = { WHYFORM_HOME: scratchFolder(), DISPLAY: '', WAYLAND_DISPLAY: '', SSH_CONNECTION: 'remote' }
  const server = execa(node, args, { env: noDisplay, reject: false })
  try {
    const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), server.then(({ stderr }) => [stderr])])
    const script = /src="([^"]+)"/.exec(await (await fetch(url)).text())![1]
    expect((await fetch(new URL(script, url))).status).toBe(200)
    const { host, origin, search } = new URL(url)
    const socket = new WebSocket(`ws://${host}${SOCKET_PATH}${search}`, { origin })
    const replies = {}
    socket.on('message', (data: Buffer) => {
      const { id, reply } = JSON.parse(data.toString())
      replies[id] = reply
    })
    await once(socket, 'open')
    socket.send(JSON.stringify({ id: 1, name: 'state', params: {} }))
    socket.send(JSON.stringify({ id: 2, name: 'searchNodes', params: { text: 'appliance' } }))
    await expect.poll(() => replies[2]?.value[0].address, { timeout: 60_000 }).toBe('module.firewall.terraform_data.appliance')
    expect(replies[1].value.examples).toHaveLength(6)
    expect(replies[1].value.storeProblem === null).toBe(stores)
  } finally {
    server.kill()
    await server
  }
}

async function expectWorking(installed: string) {
  expect(readdirSync(installed).sort()).toEqual(['LICENSE', 'README.md', 'bin', 'node_modules', 'out', 'package.json', 'resources'])
  expect(readdirSync(path.join(installed, 'out')).sort()).toEqual(['THIRD-PARTY-NOTICES.md', 'main', 'preload', 'renderer'])
  const whyform = path.join(installed, 'bin/whyform.js')
  const dir = await exampleFolder('tag')
  for (const node of new Set([process.execPath, OLD_NODE])) {
    const stores = Number.parseInt((await execa(node, ['-p', 'process.versions.node'])).stdout) >= 22
    expect((await execa(node, [whyform, '--version'])).stdout).toBe(version)
    expect((await execa(node, [whyform, 'why'], { cwd: dir })).stdout).toContain('depends_on = [terraform_data.network]')
    await expectWorkbench(node, [whyform, 'serve', dir], stores)
    await expectWorkbench(node, [whyform, dir], stores)
  }
}

test('the package that npm pack makes works outside the checkout', async () => {
  const clone = await freshClone()
  await npm(process.execPath, clone, 'pack')
  const installed = await installGlobally(process.execPath, path.join(clone, `whyform-${version}.tgz`))
  expect(existsSync(path.join(installed, 'node_modules/electron/install.js'))).toBe(true)
  await expectWorking(installed)
})

test('so does one that the oldest Node installs from a git URL', async () => {
  await expectWorking(await installGlobally(OLD_NODE, `git+${pathToFileURL(await freshClone()).href}`))
})
