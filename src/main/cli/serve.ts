import { startBrowserHost } from '../browser/server'
import { bundledPaths } from '../paths'
import { ProblemError } from '../problem'
import { scratchRoot } from '../workbench/examples'
import { createWorkbench, dataHome } from '../workbench/workbench'

const FIRST_EXAMPLE = 'tag'

/** Serves the workbench until the process is told to stop. */
export async function serve(dir: string | undefined, options: { port?: number }): Promise<void> {
  const { rendererDir, ...paths } = bundledPaths()
  const home = dataHome()
  const workbench = createWorkbench({ ...paths, home, env: process.env, confinedTo: dir ?? scratchRoot(home) })
  try {
    const opened = await (dir === undefined
      ? workbench.handle('openExample', { id: FIRST_EXAMPLE })
      : workbench.handle('openFolder', { path: dir }))
    if (!opened.ok) throw new ProblemError(opened.problem)
    const host = await startBrowserHost(workbench, rendererDir, options.port ?? 0)
    const stopped = stopRequested()
    process.stdout.write(`${host.url}\n`)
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
