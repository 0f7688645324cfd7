import { createReadStream, readFileSync, statSync } from 'node:fs'
import { UserError } from '../../core/base/errors'
import { planSizeProblem } from '../../shared/plan-size'
import { messageOf, ProblemError } from '../problem'
import { isMissing } from './disk'

const ZIP_SIGNATURE = 'PK\x03\x04'

export function checkPlanSize(bytes: number): void {
  const problem = planSizeProblem(bytes)
  if (problem) throw new ProblemError(problem)
}

/** OpenTofu wraps what it encrypts in JSON, which starts with the settings of its keys. */
export function isEncrypted(bytes: Buffer): boolean {
  return /^\{"meta":\{[^]*?\},"encrypted_data":"/.test(bytes.toString('latin1', 0, 2 ** 16))
}

export function isBinaryPlan(bytes: Buffer): boolean {
  return bytes.toString('latin1', 0, ZIP_SIGNATURE.length) === ZIP_SIGNATURE
}

async function drain(stream: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of stream) {
    checkPlanSize((size += chunk.length))
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

async function bytesOf(file: string): Promise<Buffer> {
  if (file === '-') return drain(process.stdin)
  const stats = statSync(file)
  if (stats.isDirectory()) throw new UserError(`${file} is a folder, not a plan.`, 'Give --plan the output of terraform show -json.')
  checkPlanSize(stats.size)
  // A pipe, as `<(terraform show -json tfplan)` makes, has no size to check beforehand.
  return stats.isFile() ? readFileSync(file) : drain(createReadStream(file))
}

/** `-` is standard input. */
export async function readPlanFile(file: string): Promise<Buffer> {
  try {
    return await bytesOf(file)
  } catch (error) {
    if (error instanceof UserError) throw error
    if (isMissing(error)) throw new UserError(`There is no plan file at ${file}.`, 'The path is relative to the current folder, not to -C.')
    throw new UserError(`${file} cannot be read.`, messageOf(error))
  }
}
