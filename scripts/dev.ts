import { once } from 'node:events'
import { createInterface } from 'node:readline'
import react from '@vitejs/plugin-react'
import { execa } from 'execa'
import { createServer } from 'vite'
import { findElectron, NoDesktop } from '../src/main/cli/electron.ts'
import { SOCKET_PATH } from '../src/shared/socket.ts'

const folder = process.argv.slice(2, 3)
const electronVite = (args: string[]) => execa('electron-vite', args, { preferLocal: true, stdio: 'inherit' })

/** Vite serves the page, and passes its socket on to `whyform serve`, which still checks the token and origin. */
async function reloadInBrowser(): Promise<void> {
  await electronVite(['build', '--logLevel', 'warn'])
  const host = execa(process.execPath, ['bin/whyform.js', 'serve', ...folder], { stderr: 'inherit', reject: false })
  const [address] = await Promise.race([
    once(createInterface(host.stdout), 'line'),
    host.then(({ exitCode }) => process.exit(exitCode ?? 1)),
  ])
  const { origin, search } = new URL(address)
  const proxy = { [SOCKET_PATH]: { target: origin, ws: true } }
  const vite = await createServer({ root: 'src/renderer', plugins: [react()], server: { host: '127.0.0.1', proxy } })
  await vite.listen()
  console.log(`${vite.resolvedUrls?.local[0]}${search}`)
}

try {
  // electron-vite does not read ELECTRON_OVERRIDE_DIST_PATH.
  process.env.ELECTRON_EXEC_PATH = await findElectron()
  await electronVite(['dev', '--watch', '--', ...folder])
} catch (error) {
  if (!(error instanceof NoDesktop)) throw error
  console.error(`${error.message}, so the renderer reloads in your browser instead.`)
  await reloadInBrowser()
}
