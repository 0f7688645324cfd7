import { mkdtempSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { build } from 'vite'
import { afterAll, beforeAll, onTestFinished, vi } from 'vitest'
import { createWorkbench, type WorkbenchOptions } from '../../src/main/workbench/workbench'
import type { Params, RequestName, Result, WorkspaceState } from '../../src/shared/api'
import { scratchFolder } from './terraform'

const PROJECT = path.resolve(import.meta.dirname, '../..')
const workerDir = mkdtempSync(path.join(tmpdir(), 'whyform-worker-'))

export const workerPath = path.join(workerDir, 'worker.mjs')
export const PATIENTLY = { timeout: 60_000, interval: 25 }

// Built from source, so that these tests never run against an outdated `out`.
beforeAll(async () => {
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true },
    build: {
      ssr: path.join(PROJECT, 'src/main/workbench/analysis-worker.ts'),
      outDir: workerDir,
      rollupOptions: { output: { entryFileNames: path.basename(workerPath) } },
    },
  })
  // SQLite is a native module, which the worker loads from beside itself.
  symlinkSync(path.join(PROJECT, 'node_modules'), path.join(workerDir, 'node_modules'), 'junction')
})
afterAll(() => rmSync(workerDir, { recursive: true }))

/** A real workbench, closed after the test. */
export function startWorkbench(options: Partial<WorkbenchOptions> = {}) {
  const home = options.home ?? scratchFolder()
  const workbench = createWorkbench({
    workerPath,
    examplesDir: path.join(PROJECT, 'resources/examples'),
    env: process.env,
    ...options,
    home,
  })
  onTestFinished(() => workbench.close())
  const events: { name: string; payload: unknown }[] = []
  workbench.onEvent((name, payload) => events.push({ name, payload }))

  async function ask<Name extends RequestName>(name: Name, params = {} as Params<Name>) {
    const reply = await workbench.handle(name, params)
    if (!reply.ok) throw new Error(`${reply.problem.code}: ${reply.problem.title}`)
    return reply.value as Result<Name>
  }

  const state = async () => (await ask('state')).workspace!

  function until(holds: (workspace: WorkspaceState) => unknown) {
    return vi.waitFor(async () => {
      const now = await state()
      if (!holds(now)) throw new Error(`Still waiting, at ${JSON.stringify(now)}`)
      return now
    }, PATIENTLY)
  }

  return {
    ...workbench,
    home,
    events,
    ask,
    state,
    until,
    /** Waits for a fresh plan that creates this many resources. */
    planned: (create: number) => until(({ plan, activity }) => plan?.counts.create === create && !plan.stale && activity?.kind !== 'plan'),
    async openTrusted(folder: string) {
      await ask('openFolder', { path: folder })
      await ask('setTrust', { trusted: true })
    },
    save: (file: string, text: string) => ask('saveFile', { path: file, text, version: null }),
  }
}

export const resources = (count: number) => `resource "terraform_data" "a" {\n  count = ${count}\n}\n`
