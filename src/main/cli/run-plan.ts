import path from 'node:path'
import { onExit } from 'signal-exit'
import { UserError } from '../../core/base/errors'
import { printable } from '../../core/report/terminal'
import { messageOf } from '../problem'
import { findBinary, type Binary } from '../terraform/binary'
import { plan, type Invocation, type PlanOptions, type PlanRun } from '../terraform/runner'
import { paletteFor } from './output'
import type { CommonOptions } from './workspace'

export async function binaryFor({ chdir }: CommonOptions): Promise<Binary> {
  return findBinary(chdir, process.env).catch((error: unknown) => {
    throw new UserError(messageOf(error), 'Install one, set WHYFORM_TERRAFORM to its path, or give plan JSON with --plan FILE.')
  })
}

/** Rewrites one line of a terminal. A pipe gets nothing. */
function showProgress(line: string): void {
  const { stderr } = process
  if (!stderr.isTTY) return
  stderr.cursorTo(0)
  stderr.clearLine(1)
  stderr.write(paletteFor(stderr).dim(printable(line).slice(0, (stderr.columns || 80) - 1)))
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

export function runPlan(binary: Binary, options: CommonOptions & PlanOptions): Promise<PlanRun> {
  return withProgress(binary, options, (invocation) => plan(invocation, options))
}
