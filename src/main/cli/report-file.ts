import { accessSync, constants, fstatSync, statSync, type BigIntStats } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import path from 'node:path'
import { UserError } from '../../core/base/errors'
import { unlessMissing } from '../files/disk'
import { realLocation } from '../files/location'
import { isBinaryPlan, readPlanFile } from '../files/plan-file'
import { writeAtomically } from '../files/save'
import { decodeText } from '../files/text'
import { messageOf } from '../problem'
import { print } from './stdout'

const TERRAFORM_NAME = /\.((tf|tofu|tfvars|tftest)(\.json)?|hcl|tfstate(\..*)?)$/i
/** Top-level keys of plan JSON, of state, and of either once OpenTofu has encrypted it. */
const TERRAFORM_KEYS = ['planned_values', 'lineage', 'encrypted_data']

const statsOf = (file: string): BigIntStats | undefined => unlessMissing(() => statSync(file, { bigint: true }))
const isSameFile = (a: BigIntStats, b: BigIntStats | undefined): boolean => a.dev === b?.dev && a.ino === b.ino

function refusal(output: string, what: string): UserError {
  return new UserError(`${output} is ${what}, so the report was not written over it.`, 'Give -o another name, such as report.html.')
}

async function holdsPlanOrState(file: string): Promise<boolean> {
  const bytes = await readPlanFile(path.resolve(file))
  try {
    const document = isBinaryPlan(bytes) || (JSON.parse(decodeText(bytes)) as object)
    return document === true || TERRAFORM_KEYS.some((key) => key in document)
  } catch {
    return false
  }
}

/** Files are compared, not their names, so a link to an input counts as that input. */
export function refuseInputs(output: string, inputs: string[]): void {
  const stats = statsOf(output)
  if (stats?.isFile() && inputs.some((input) => isSameFile(stats, statsOf(input)))) throw refusal(output, 'an input of this report')
}

export async function refuseTerraformFiles(output: string): Promise<void> {
  if ([output, realLocation(path.resolve(output))].some((name) => TERRAFORM_NAME.test(name)))
    throw refusal(output, 'named like Terraform’s configuration, variables or state')
  if (statsOf(output)?.isFile() && (await holdsPlanOrState(output))) throw refusal(output, 'a Terraform plan or state')
}

/** An earlier report stays whole until the new one is. */
export async function writeReport(output: string, text: string): Promise<void> {
  const stats = statsOf(output)
  if (stats && isSameFile(stats, fstatSync(process.stdout.fd, { bigint: true }))) return print(text)
  try {
    // A pipe or a device must be written to, not replaced.
    if (stats && !stats.isFile()) return await writeFile(output, text)
    accessSync(stats ? output : path.dirname(output), constants.W_OK)
    await writeAtomically(output, Buffer.from(text))
  } catch (error) {
    throw new UserError(`${output} cannot be written.`, messageOf(error))
  }
}
