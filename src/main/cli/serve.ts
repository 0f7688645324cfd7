import path from 'node:path'
import type { WorkbenchState } from '../../shared/api'
import { startBrowserHost, type BrowserHost } from '../browser/server'
import { digest } from '../files/digest'
import { bundledPaths, dataHome } from '../paths'
import { ProblemError } from '../problem'
import { scratchRoot } from '../workbench/examples'
import { createWorkbench, type Workbench } from '../workbench/workbench'

const FIRST_EXAMPLE = 'tag'

/** Below the ports that systems hand out for outgoing connections. */
const USUAL_PORTS = { first: 20_000, count: 10_000 }

/** The same at each launch, because a browser gives the edits that it kept while the host was down only to a page on the same port. */
function usualPort(home: string, dir: string | undefined): number {
  const hash = digest(JSON.stringify([home, dir && path.resolve(dir)]))
  return USUAL_PORTS.first + (Number.parseInt(hash.slice(0, 8), 16) % USUAL_PORTS.count)
}

/** Resolves as soon as the folder is found, so that the page loads while the analysis runs. */
function beginOpening(workbench: Workbench, dir: string | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    const stopListening = workbench.onEvent((name, payload) => {
      if (name === 'state' && (payload as WorkbenchState).workspace) resolve()
    })
    const opening =
      dir === undefined ? workbench.handle('openExample', { id: FIRST_EXAMPLE }) : workbench.handle('openFolder', { path: dir })
    void opening.then((reply) => (reply.ok ? resolve() : reject(new ProblemError(reply.problem)))).finally(stopListening)
  })
}

/** Serves the workbench until the process is told to stop. */
export async function serve(dir: string | undefined, options: { port?: number }): Promise<void> {
  const { rendererDir, ...paths } = bundledPaths()
  const home = dataHome()
  const workbench = createWorkbench({ ...paths, home, env: process.env, confinedTo: dir ?? scratchRoot(home) })
  try {
    await beginOpening(workbench, dir)
    const listen = (port: number): Promise<BrowserHost> => startBrowserHost(workbench, rendererDir, port)
    const host = await (options.port === undefined ? listen(usualPort(home, dir)).catch(() => listen(0)) : listen(options.port))
    const stopped = stopRequested()
    process.stdout.write(`${host.url}\n`)
    if (process.stdout.isTTY) console.error('Open that address in a browser on this machine. Ctrl+C stops Whyform.')
    await stopped
    await host.close()
  } finally {
    await workbench.close()
  }
}

export function stopRequested(): Promise<void> {
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP']
  return new Promise((resolve) => {
    const stop = (): void => {
      // Later, or the exit hooks would find this signal unhandled and end the process before drafts are written.
      setImmediate(() => signals.forEach((signal) => process.off(signal, stop)))
      resolve()
    }
    for (const signal of signals) process.on(signal, stop)
  })
}
