import path from 'node:path'
import { onExit } from 'signal-exit'
import { UserError } from '../../core/base/errors'
import { REMOTE_PLAN_NOTICES, remoteBackendOf } from '../../core/config/backend'
import type { RootModel } from '../../core/model/root-model'
import { printable } from '../../core/report/terminal'
import { messageOf } from '../problem'
import { findBinary, type Binary } from '../terraform/binary'
import { decryptPlan } from '../terraform/encrypted-plan'
import { REMOTE_RUN } from '../terraform/messages'
import { plan, withVariables, type Invocation, type PlanOptions, type PlanRun } from '../terraform/runner'
import { paletteFor } from './output'
import type { CommonOptions } from './workspace'

export async function binaryFor({ chdir }: CommonOptions): Promise<Binary> {
  return findBinary(chdir, process.env).catch((error: unknown) => {
    throw new UserError(messageOf(error), 'Install one, set WHYFORM_TERRAFORM to its path, or give plan JSON with --plan FILE.')
  })
}

/** Rewrites one line of a terminal. Only the address of a remote run stays, or reaches a pipe. */
function showProgress(line: string): void {
  const { stderr } = process
  if (stderr.isTTY) {
    stderr.cursorTo(0)
    stderr.clearLine(1)
  }
  if (line.startsWith(REMOTE_RUN)) console.error(line)
  else if (stderr.isTTY) stderr.write(paletteFor(stderr).dim(printable(line).slice(0, (stderr.columns || 80) - 1)))
}

/** On Ctrl-C, the runner's exit hooks end Terraform and remove its plan file. */
export async function withProgress<Value>(
  binary: Binary,
  { chdir }: CommonOptions,
  work: (invocation: Invocation) => Promise<Value>,
): Promise<Value> {
  const clear = (): void => showProgress('')
  const forgetExit = onExit(clear)
  showProgress(`Running ${binary.flavour}…`)
  try {
    return await work({ binary, dir: path.resolve(chdir), env: process.env, onProgress: showProgress })
  } finally {
    clear()
    forgetExit()
  }
}

export function runDecryption(bytes: Uint8Array, options: CommonOptions & PlanOptions): Promise<string> {
  return decryptPlan(bytes, withVariables({ dir: path.resolve(options.chdir), env: process.env }, options))
}

export function announceRemotePlan({ configuration }: RootModel): void {
  const backend = remoteBackendOf(configuration)
  if (backend) console.error(REMOTE_PLAN_NOTICES[backend])
}

export function runPlan(binary: Binary, model: RootModel, options: CommonOptions & PlanOptions): Promise<PlanRun> {
  announceRemotePlan(model)
  return withProgress(binary, options, (invocation) => plan(invocation, options))
}
