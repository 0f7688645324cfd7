import { writeFile } from 'node:fs/promises'
import path from 'node:path'
import { UserError } from '../../core/base/errors'
import { messageOf } from '../problem'
import { findBinary } from './binary'
import { showPlan } from './runner'
import { withPrivateDirectory } from './scratch'

/** Has Terraform turn a binary plan into JSON, with the providers installed in `dir`. Without `dir`, only built-in ones can run. No binary is taken from `opened`. */
export function convertPlan(bytes: Uint8Array, dir: string | undefined, env: NodeJS.ProcessEnv, opened = dir): Promise<string> {
  return withPrivateDirectory(async (scratch) => {
    const file = path.join(scratch, 'plan')
    await writeFile(file, bytes)
    try {
      return await showPlan({ binary: await findBinary(opened ?? scratch, env), dir: dir ?? scratch, env }, file)
    } catch (error) {
      throw new UserError(
        `This binary plan cannot be read here, as that needs the Terraform version and providers that made it (${messageOf(error)}).`,
        'Where it was made, run: terraform show -json PLAN > PLAN.json. Then keep, or choose, the two files together.',
      )
    }
  })
}
