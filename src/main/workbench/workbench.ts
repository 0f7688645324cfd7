import path from 'node:path'
import type { Events, Reply, WorkbenchState } from '../../shared/api'
import { CANCELLED } from '../../shared/cancellation'
import { storeIn } from '../paths'
import { problemOf } from '../problem'
import { Store } from '../store/store'
import type { Context, Surroundings } from './context'
import { scratchRoot } from './examples'
import { Folders } from './folders'
import { handlersFor } from './handlers'
import { isQuery, parseRequest } from './requests'

export interface WorkbenchOptions extends Surroundings {
  /** When set, only this folder, those under it and the examples can be opened. */
  confinedTo?: string
}

type EventListener = <Name extends keyof Events>(name: Name, payload: Events[Name]) => void

export interface Workbench {
  /** Never rejects, whatever it is sent. `signal` drops a query that has not begun, and ends a trial. */
  handle(name: string, params: unknown, signal?: AbortSignal): Promise<Reply<unknown>>
  /** Returns a function that stops listening. */
  onEvent(listener: EventListener): () => void
  /** Resolves once drafts are on disk and Terraform has stopped. */
  close(): Promise<void>
}

export function createWorkbench({
  home,
  workerPath,
  examplesDir,
  env,
  otherStore,
  withoutSchemas,
  confinedTo,
}: WorkbenchOptions): Workbench {
  const store = new Store(storeIn(home))
  const listeners = new Set<EventListener>()
  const servedFolder = confinedTo === undefined || confinedTo === scratchRoot(home) ? null : path.resolve(confinedTo)
  let revision = 0
  let announcement: NodeJS.Immediate | undefined
  let announced = ''

  const context: Context = {
    home,
    workerPath,
    examplesDir,
    env,
    otherStore,
    withoutSchemas,
    store,
    emit: (name, payload) => listeners.forEach((listener) => listener(name, payload)),
    changed: () => void (announcement ??= setImmediate(announce)),
    nextRevision: () => ++revision,
  }

  const folders = new Folders(context, confinedTo)
  const handlers = handlersFor(context, folders, state)

  function state(): WorkbenchState {
    const { recent, examples, example, workspace } = folders
    return { servedFolder, recent, examples, example, storeProblem: store.problem, workspace: workspace?.state() ?? null }
  }

  function announce(): void {
    announcement = undefined
    const now = state()
    const json = JSON.stringify(now)
    if (json !== announced) context.emit('state', now)
    announced = json
  }

  return {
    async handle(requested, sent, signal) {
      try {
        signal?.throwIfAborted()
        const { name, params } = parseRequest(requested, sent)
        const value: unknown = await (isQuery(name)
          ? folders.current().query(name, params, signal)
          : Reflect.apply(handlers[name], handlers, [params, signal]))
        return { ok: true, value, revision: folders.workspace?.root.revision }
      } catch (error) {
        return { ok: false, problem: signal?.aborted ? CANCELLED : problemOf(error) }
      }
    },
    onEvent(listener) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
    async close() {
      listeners.clear()
      await folders.shutDown()
      store.close()
    },
  }
}
