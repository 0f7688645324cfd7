import { existsSync } from 'node:fs'
import path from 'node:path'
import { interpret, learnOutput } from '../../core/api/interpret'
import { UserError } from '../../core/base/errors'
import type { VariableInput } from '../../core/config/options'
import type { RootModel } from '../../core/model/root-model'
import type { Plan, PlanOutput } from '../../core/plan/types'
import { mayHaveRemoteCauses, type PlanResult } from '../../core/results/plan-result'
import type { Problem } from '../../shared/api'
import { learnRemoteSecrets } from '../downstream/remote-secrets'
import { relativePath } from '../files/disk'
import { isBinaryPlan, isEncrypted, readPlanFile } from '../files/plan-file'
import { decodeText } from '../files/text'
import { refusePastLimits } from '../terraform/refusal'
import { openHistory } from './history'
import { openRoot } from './open-root'
import type { PlanCommandOptions } from './plan-options'

export interface Planned {
  model: RootModel
  output: PlanOutput
  plan: Plan | undefined
  result: PlanResult
  /** Why Terraform failed, when it did. */
  problem?: Problem
  /** The model is of the source that a binary plan holds, and not of the folder. */
  isArchived?: boolean
  /** The one that a plan file records. Plan JSON has none. */
  workspace?: string
}

export function inputsOf({ chdir, flags = [] }: PlanCommandOptions): VariableInput[] {
  return flags.flatMap(({ name, value }): VariableInput[] => {
    if (name === 'var-file') {
      const file = path.resolve(chdir, value)
      if (existsSync(file)) return [{ kind: 'file', path: relativePath(path.resolve(chdir), file) }]
      throw new UserError(`There is no variables file at ${file}.`, 'As in Terraform, -var-file is relative to the root module.')
    }
    if (name !== 'var') return []
    const equals = value.indexOf('=')
    // The value is not repeated, as it may be a secret.
    if (equals < 1) throw new UserError('A -var has no name.', 'Write it as -var name=value.')
    return [{ kind: 'flag', name: value.slice(0, equals), text: value.slice(equals + 1) }]
  })
}

/** Reads the plan that the options name, or else runs one, and explains it. */
export async function planned(options: PlanCommandOptions): Promise<Planned> {
  const inputs = inputsOf(options)
  const historyOf = await openHistory(options)
  const run = await planOutput(options, inputs)
  const { model, output } = run
  const learned = learnOutput(model, output)
  const { plan } = learned
  const result = interpret(model, output, historyOf(model), learned)
  if (!mayHaveRemoteCauses(result)) return { ...run, plan, result }
  const { nameRemoteCauses } = await import('../downstream/remote-causes')
  return { ...run, plan, result: await nameRemoteCauses(path.resolve(options.chdir), model.options, plan, result, historyOf) }
}

/** Reads the plan that the options name, or else runs one. */
export async function planOutput(options: PlanCommandOptions, inputs: VariableInput[]): Promise<Omit<Planned, 'plan' | 'result'>> {
  const run = await readOrRun(options, inputs)
  await learnRemoteSecrets(path.resolve(options.chdir), run.model)
  return run
}

async function readOrRun(options: PlanCommandOptions, inputs: VariableInput[]): Promise<Omit<Planned, 'plan' | 'result'>> {
  if (options.plan !== undefined) {
    const bytes = await readPlanFile(options.plan)
    if (isEncrypted(bytes)) {
      const model = openRoot(options, { inputs, flavour: 'tofu' })
      const json = await (await import('./run-plan')).runDecryption(bytes, options)
      return { model, output: { json } }
    }
    const { model, json } = isBinaryPlan(bytes)
      ? await (await import('./binary-plan')).openBinaryPlan(bytes, options.plan, options)
      : { model: openRoot(options, { inputs }), json: decodeText(bytes) }
    return {
      model,
      output: { json },
      isArchived: isBinaryPlan(bytes),
      workspace: isBinaryPlan(bytes) ? model.options.workspace : undefined,
    }
  }
  // Imported late, so that reading a plan does not pay for the runner's start-up.
  const { binaryFor, runPlan } = await import('./run-plan')
  const binary = await binaryFor(options)
  const model = openRoot(options, { inputs, flavour: binary.flavour })
  refusePastLimits([...model.configuration.diagnostics, ...model.inputs.diagnostics])
  const { problem, ...output } = await runPlan(binary, model, options)
  return { model, output, problem }
}
