import type { CommandId } from './commands'
import type { Params, RequestName, Result } from './requests'
import type { Problem, WorkbenchState } from './state'

export type { Params, RequestName, Result } from './requests'
export type * from './state'

/** Failures travel as data, because IPC keeps only an error's message. `revision` is the open root's when the answer was made. */
export type Reply<Value> = { ok: true; value: Value; revision?: number } | { ok: false; problem: Problem }

export interface Events {
  state: WorkbenchState
  /** A file that was read has been changed on disk by anything, or deleted (`version` is `null`). */
  fileChanged: { path: string; version: string | null }
  draftsChanged: { path: string }
  /** A file or folder was renamed through Whyform, by this page or another. */
  pathRenamed: { from: string; to: string }
  output: { lines: string[]; reset: boolean }
  /** A native menu item was chosen. */
  command: { id: CommandId }
  /** Raised by the browser transport itself. */
  connection: { connected: boolean }
}

export interface RequestOptions {
  /** Once it is aborted, the request fails with the code `cancelled`. A write that has begun is still finished. */
  signal?: AbortSignal
}

/** All that the renderer knows of its host. */
export interface Backend {
  request<Name extends RequestName>(name: Name, params: Params<Name>, options?: RequestOptions): Promise<Reply<Result<Name>>>
  /** Returns a function that stops listening. */
  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): () => void
  /** Present on the desktop only. */
  desktop?: {
    chooseFolder(): Promise<string | null>
    pathOf(file: unknown): string
  }
}

/** What the desktop's preload exposes as `window.whyform`. A signal cannot cross the context bridge, so requests are cancelled by id. */
export interface Bridge extends Omit<Backend, 'request'> {
  request<Name extends RequestName>(name: Name, params: Params<Name>, id?: number): Promise<Reply<Result<Name>>>
  cancel(id: number): void
}
