import { writeFile } from 'node:fs/promises'
import path from 'node:path'
import { UserError } from '../../core/base/errors'
import type { Flavour } from '../../core/base/version'
import type { PlanArchive } from '../files/plan-archive'
import { messageOf } from '../problem'
import { findBinary, findProgram } from './binary'
import { showPlan, withVariables, type PlanOptions } from './runner'
import { withPrivateDirectory } from './scratch'

interface Choice extends Pick<PlanOptions, 'flags'> {
  /** No binary is taken from this folder. */
  opened?: string
  /** With `auto`, and no `WHYFORM_TERRAFORM`, the program that made the plan is used if it is installed. */
  program?: Flavour | 'auto'
}

/** Has Terraform turn a binary plan into JSON, with the providers installed in `dir`. Without `dir`, only built-in ones can run. */
export function convertPlan(
  { bytes, flavour }: PlanArchive,
  dir: string | undefined,
  env: NodeJS.ProcessEnv,
  { opened = dir, program = 'auto', flags }: Choice = {},
): Promise<string> {
  return withPrivateDirectory(async (scratch) => {
    const file = path.join(scratch, 'plan')
    await writeFile(file, bytes)
    try {
      const folder = opened ?? scratch
      const hasMaker = program === 'auto' && !env.WHYFORM_TERRAFORM && flavour && (await findProgram(flavour, folder, env))
      const binary = await findBinary(folder, env, hasMaker ? flavour : program)
      return await showPlan(withVariables({ binary, dir: dir ?? scratch, env }, { flags }), file)
    } catch (error) {
      throw new UserError(
        `This binary plan cannot be read here, as that needs the Terraform version and providers that made it (${messageOf(error)}).`,
        `Where it was made, run: ${flavour ?? 'terraform'} show -json PLAN > PLAN.json. Then keep, or choose, the two files together. Or use it with an initialised checkout.`,
      )
    }
  })
}
