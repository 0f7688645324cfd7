import { writeFile } from 'node:fs/promises'
import path from 'node:path'
import { ProblemError, problemOf } from '../problem'
import { findBinary } from './binary'
import { showPlan, type Invocation } from './runner'
import { withPrivateDirectory } from './scratch'

/** Has OpenTofu decrypt a plan to JSON, with the keys that the root module's configuration and variables give. */
export function decryptPlan(bytes: Uint8Array, invocation: Omit<Invocation, 'binary'>, opened = invocation.dir): Promise<string> {
  return withPrivateDirectory(async (scratch) => {
    const file = path.join(scratch, 'plan')
    await writeFile(file, bytes)
    try {
      return await showPlan({ ...invocation, binary: await findBinary(opened, invocation.env, 'tofu') }, file)
    } catch (error) {
      throw new ProblemError({
        code: 'encrypted-plan',
        title: `This file is encrypted, and OpenTofu cannot read it as a plan here (${problemOf(error).title})`,
        advice: 'Use it with its initialised root module and the variables that give its key, or give the output of tofu show -json.',
      })
    }
  })
}
